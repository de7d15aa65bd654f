//! Word documents, read as they would be with every tracked change accepted.

mod breaks;
mod package;
mod paragraphs;
mod revise;
mod styles;
mod xml;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::archive::Archive;
use crate::builder::Builder;
use crate::source_map::Origin;
use crate::{Document, HyphenJudge, ReadError};
use paragraphs::{NoteId, Paragraph, Run};
pub(crate) use revise::{comment, track};
use styles::Styles;
use xml::Node;

const NOTES: [&str; 2] = ["word/footnotes.xml", "word/endnotes.xml"];

/// Some of a document's text, and where it is written.
pub(crate) struct Piece {
    text: Range<usize>,
    /// Zero for the main part, and then one for each of [`NOTES`].
    part: usize,
    xml: Range<usize>,
}

pub(crate) fn read(bytes: &[u8], judge_hyphen: HyphenJudge) -> Result<Document, ReadError> {
    read_pieces(bytes, judge_hyphen, &mut |_| {})
}

pub(crate) fn read_pieces(
    bytes: &[u8],
    judge_hyphen: HyphenJudge,
    each: &mut dyn FnMut(Piece),
) -> Result<Document, ReadError> {
    let mut archive = Archive::open(bytes, "DOCX")?;
    let main_part = main_part(&mut archive)?;
    let body = archive.xml(&main_part)?.filter(|_| main_part.starts_with("word/"));
    let body = body.ok_or_else(|| ReadError::damaged("DOCX", "it holds no Word document"))?;
    let styles = Styles::parse(&archive.xml("word/styles.xml")?.unwrap_or_default())?;

    let mut builder = Builder::new(judge_hyphen, body.len() / 8);
    // Paragraphs are numbered as a reader would count them. A text box or a note takes the number
    // of the paragraph that it hangs from.
    let mut number = 0;
    let mut cited: FxHashMap<NoteId, usize> = FxHashMap::default();
    paragraphs::read(&body, &styles, |group, _| {
        number += usize::from(group.iter().any(Paragraph::has_text));
        for paragraph in group {
            cited.extend(paragraph.notes.iter().map(|note| (note.clone(), number.max(1))));
            write(paragraph, number, 0, &mut builder, each);
        }
    })?;
    for (name, part) in NOTES.into_iter().zip(1..) {
        paragraphs::read(&archive.xml(name)?.unwrap_or_default(), &styles, |group, note| {
            if let Some(&number) = note.and_then(|note| cited.get(note)) {
                group.iter().for_each(|paragraph| write(paragraph, number, part, &mut builder, each));
            }
        })?;
    }
    Ok(builder.finish(Origin::Paragraphs))
}

fn relation_target(relations: &str, kind: &str) -> Result<Option<String>, ReadError> {
    let mut target = None;
    xml::walk(relations, |node| {
        if let Node::Start(tag) = node
            && tag.attribute("Type").is_some_and(|own| own.ends_with(kind))
        {
            target = tag.attribute("Target");
        }
        true
    })?;
    Ok(target)
}

/// Word for the web names it `document2.xml`.
fn main_part(archive: &mut Archive) -> Result<String, ReadError> {
    let target = relation_target(&archive.xml("_rels/.rels")?.unwrap_or_default(), "/officeDocument")?;
    Ok(target.map_or("word/document.xml".into(), |target| target.trim_start_matches('/').into()))
}

fn write(
    paragraph: &Paragraph,
    number: usize,
    part: usize,
    builder: &mut Builder,
    each: &mut dyn FnMut(Piece),
) {
    let Some(kind) = paragraph.kind else { return };
    builder.start_block(kind);
    for run in &paragraph.runs {
        match run {
            Run::Text(text, pieces) => {
                builder.push_numbered(&text.replace(['\r', '\n'], " "), number);
                // The builder may drop spaces from the start, so pieces are placed from the end.
                let first = text.len() - builder.last_added();
                let ends = pieces.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
                for ((start, xml), end) in
                    pieces.iter().zip(ends).filter(|((_, xml), end)| *end > first && !xml.is_empty())
                {
                    let at = |offset: usize| builder.position() + offset - text.len();
                    let dropped = first.saturating_sub(*start);
                    each(Piece {
                        text: at(start + dropped)..at(end),
                        part,
                        xml: xml.start + dropped..xml.end,
                    });
                }
            }
            Run::Code(code) => builder.as_code(|builder| builder.push_numbered(code, number)),
            Run::LineBreak => builder.line_break(),
        }
    }
}
