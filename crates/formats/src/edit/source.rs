//! Edits in text, Markdown and HTML, which leave every other byte as it is.

use std::ops::Range;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::{Edit, EditError, Original};
use crate::decode::encoding_of;
use crate::{Document, DocumentFormat};

pub(super) fn edited(original: &Original, edits: &[Edit]) -> Result<Vec<u8>, EditError> {
    encoded(&original.bytes, &original.document.source_edits(edits, original.format)?, original.format)
}

impl Document {
    /// The edits of [`Document::source`] that make these edits of its text.
    pub fn source_edits(&self, edits: &[Edit], format: DocumentFormat) -> Result<Vec<Edit>, EditError> {
        let source = self.source().ok_or(EditError::Format)?;
        let (mut in_source, is_ascii) = (Vec::new(), source.is_ascii());
        for edit in edits {
            let mut text = escaped(&edit.text, format, is_ascii);
            let stretches = stretches(edit, self, source).ok_or(EditError::Tangled)?;
            in_source
                .extend(stretches.into_iter().map(|bytes| Edit { bytes, text: std::mem::take(&mut text) }));
        }
        in_source
            .is_sorted_by(|a, b| a.bytes.end <= b.bytes.start)
            .then_some(in_source)
            .ok_or(EditError::Tangled)
    }
}

/// The parts of the source that an edit replaces. Markup between them stays, and a line end does not.
fn stretches(edit: &Edit, document: &Document, source: &str) -> Option<Vec<Range<usize>>> {
    let written = |(at, letter): (usize, char)| {
        let start = document.map.source_offset(at);
        let rest = source.get(start..)?;
        let name =
            rest.bytes().skip(1).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
        let is_reference = rest.starts_with('&')
            && rest[1 + name..].starts_with(';')
            && !document.text[at..].starts_with(&rest[..name + 2]);
        if is_reference {
            Some(start..start + name + 2)
        } else {
            rest.starts_with(letter).then_some(start..start + letter.len_utf8())
        }
    };
    if edit.bytes.is_empty() {
        let at = match edit.joins_word_before(&document.text) {
            true => written(document.text[..edit.bytes.start].char_indices().next_back()?)?.end,
            false => source.floor_char_boundary(document.map.source_offset(edit.bytes.start)),
        };
        return Some(std::iter::once(at..at).collect());
    }
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (at, letter) in document.text[edit.bytes.clone()].char_indices() {
        let bytes = match written((edit.bytes.start + at, letter)) {
            None if letter.is_whitespace() => continue,
            bytes => bytes?,
        };
        let is_wrap = |gap: &str| gap.chars().all(|c| c.is_whitespace() || matches!(c, '>' | '-' | '\u{ad}'));
        match stretches.last_mut() {
            Some(last) if source.get(last.end..bytes.start).is_some_and(is_wrap) => last.end = bytes.end,
            _ => stretches.push(bytes),
        }
    }
    // The end of a block has no place in the source, so what replaces it joins the block.
    let start = edit.bytes.start..edit.bytes.start;
    if stretches.is_empty() {
        self::stretches(&Edit { bytes: start, text: String::new() }, document, source)
    } else {
        Some(stretches)
    }
}

/// Character references work in Markdown, in HTML and in HTML inside Markdown. A page that is all ASCII may
/// declare any encoding, so it stays ASCII.
fn escaped(text: &str, format: DocumentFormat, is_ascii: bool) -> String {
    let is_special = |c: char| match format {
        DocumentFormat::Html => "&<>".contains(c) || (is_ascii && !c.is_ascii()),
        DocumentFormat::Markdown | DocumentFormat::Mdx => "&<>\\`*_[]{}|~#$".contains(c),
        _ => false,
    };
    let text: String =
        text.chars().map(|c| if is_special(c) { format!("&#{};", u32::from(c)) } else { c.into() }).collect();
    text.replace('\n', if format == DocumentFormat::Html { "<br><br>" } else { "\n\n" })
}

/// Takes edits in the decoded text.
fn encoded(bytes: &[u8], edits: &[Edit], format: DocumentFormat) -> Result<Vec<u8>, EditError> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_of(bytes), 0));
    let (mut decoder, mut read, mut decoded) = (encoding.new_decoder_without_bom_handling(), mark, 0);
    let mut offset_in_file = |offset: usize| {
        while decoded < offset && read < bytes.len() {
            decoded += decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false).2;
            read += 1;
        }
        read
    };
    let (mut edited, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for edit in edits {
        edited.extend(&bytes[copied..offset_in_file(edit.bytes.start)]);
        copied = offset_in_file(edit.bytes.end);
        if encoding == UTF_16LE || encoding == UTF_16BE {
            edited.extend(edit.text.encode_utf16().flat_map(if encoding == UTF_16LE {
                u16::to_le_bytes
            } else {
                u16::to_be_bytes
            }));
        } else {
            let (text, _, has_references) = encoding.encode(&edit.text);
            if has_references && format == DocumentFormat::Text {
                return Err(EditError::Encoding(encoding.name()));
            }
            edited.extend(&*text);
        }
    }
    edited.extend(&bytes[copied..]);
    Ok(edited)
}
