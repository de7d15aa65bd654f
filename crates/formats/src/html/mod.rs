//! HTML: the main content of a page, or a fragment inside Markdown.

mod content;
pub(crate) mod tags;
mod tree;

use std::ops::Range;

use crate::builder::Builder;
use crate::marker::is_note_mark;
use crate::source_map::{Anchors, Origin};
use crate::{BlockKind, Document, HyphenJudge, ReadError};
use tags::Role;
use tree::{Node, Tree};

pub(crate) fn read(source: String, judge_hyphen: HyphenJudge) -> Result<Document, ReadError> {
    let mut tree = Tree::parse(&source)?;
    let main = content::select(&mut tree);
    let mut builder = Builder::new(judge_hyphen, tree.text.len());
    write(&tree, main, &source, 0, &mut builder);
    Ok(builder.finish(Origin::bytes_of(source, Anchors::default())))
}

/// Writes all the prose of `fragment`, which starts at byte `origin` of its file.
pub(crate) fn write_fragment(fragment: &str, origin: usize, builder: &mut Builder) -> Result<(), ReadError> {
    let tree = Tree::parse(fragment)?;
    write(&tree, 0..tree.nodes.len(), fragment, origin, builder);
    builder.start_block(BlockKind::Paragraph);
    Ok(())
}

fn write(tree: &Tree, nodes: Range<usize>, source: &str, origin: usize, builder: &mut Builder) {
    // Each open block: where it ends, and its kind.
    let mut open = vec![(usize::MAX, BlockKind::Paragraph)];
    let (mut code_end, mut raised_end) = (0, 0);
    let mut index = nodes.start;
    while index < nodes.end {
        while open.pop_if(|(end, _)| *end <= index).is_some() {
            builder.start_block(open[open.len() - 1].1);
        }
        match &tree.nodes[index] {
            Node::Text { text, .. } if index < raised_end && is_note_mark(&tree.text[text.clone()]) => {}
            Node::Text { text, raw } => {
                let push = |builder: &mut Builder| {
                    push_decoded(&tree.text[text.clone()], &source[raw.clone()], origin + raw.start, builder);
                };
                if index < code_end { builder.as_code(push) } else { push(builder) }
            }
            Node::Element(element) => {
                let inherited = open[open.len() - 1].1;
                match element.role {
                    Role::Block(kind) => {
                        open.push((element.end, kind.unwrap_or(inherited)));
                        builder.start_block(open[open.len() - 1].1);
                    }
                    Role::LineBreak => builder.line_break(),
                    Role::Code => code_end = code_end.max(element.end),
                    Role::Raised => raised_end = raised_end.max(element.end),
                    Role::Inline => {}
                }
                if element.hidden {
                    index = element.end;
                    continue;
                }
            }
        }
        index += 1;
    }
}

fn push_wrapped(text: &str, origin: usize, builder: &mut Builder) {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        builder.push(&text[start..end], origin + start);
        // A browser shows a space there, and the hyphen mostly hangs, as in "short- and long-term".
        if text[..end].ends_with('-') {
            builder.push(" ", origin + end)
        } else {
            builder.wrap()
        }
        start = end + 1;
    }
    builder.push(&text[start..], origin + start);
}

/// Pushes `text`, with a new anchor after each place where decoding made it differ from `raw`.
fn push_decoded(mut text: &str, mut raw: &str, mut origin: usize, builder: &mut Builder) {
    loop {
        let shared = text.bytes().zip(raw.bytes()).take_while(|(a, b)| a == b && *a != b'&').count();
        let shared = text.floor_char_boundary(shared);
        push_wrapped(&text[..shared], origin, builder);
        (text, raw, origin) = (&text[shared..], &raw[shared..], origin + shared);
        let (Some(decoded), Some(written)) = (text.chars().next(), raw.chars().next()) else {
            return push_wrapped(text, origin, builder);
        };
        let name = raw[written.len_utf8()..]
            .bytes()
            .take(32)
            .take_while(|b| b.is_ascii_alphanumeric() || *b == b'#')
            .count();
        let entity = &raw[..written.len_utf8() + name];
        let consumed = match written {
            '&' if entity == "&amp" || !text.starts_with(entity) => {
                entity.len() + usize::from(raw[entity.len()..].starts_with(';'))
            }
            '\r' if raw.starts_with("\r\n") => 2,
            _ => written.len_utf8(),
        };
        push_wrapped(&text[..decoded.len_utf8()], origin, builder);
        (text, raw, origin) = (&text[decoded.len_utf8()..], &raw[consumed..], origin + consumed);
    }
}
