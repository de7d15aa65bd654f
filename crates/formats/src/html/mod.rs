//! HTML: the main content of a page, or a fragment inside Markdown.

mod content;
mod tags;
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

/// Pushes `text`, with a new anchor after each place where decoding made it differ from `raw`.
fn push_decoded(mut text: &str, mut raw: &str, mut origin: usize, builder: &mut Builder) {
    loop {
        let shared = text.bytes().zip(raw.bytes()).take_while(|(a, b)| a == b && *a != b'&').count();
        let shared = text.floor_char_boundary(shared);
        builder.push(&text[..shared], origin);
        (text, raw, origin) = (&text[shared..], &raw[shared..], origin + shared);
        let (Some(decoded), Some(written)) = (text.chars().next(), raw.chars().next()) else {
            return builder.push(text, origin);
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
        builder.push(&text[..decoded.len_utf8()], origin);
        (text, raw, origin) = (&text[decoded.len_utf8()..], &raw[consumed..], origin + consumed);
    }
}

/// Follows the HTML tags inside one block of Markdown.
#[derive(Default)]
pub(crate) struct InlineTags {
    hiding: Option<String>,
    in_code: bool,
    is_raised: bool,
}

impl InlineTags {
    pub fn see(&mut self, tag: &str, builder: &mut Builder) {
        let opens = !tag.starts_with("</");
        let name: String =
            tag.trim_start_matches(['<', '/']).chars().take_while(char::is_ascii_alphanumeric).collect();
        let name = name.to_ascii_lowercase();
        match tags::role(&name) {
            Role::Code => self.in_code = opens,
            Role::Raised => self.is_raised = opens,
            Role::LineBreak | Role::Block(_) => builder.line_break(),
            Role::Inline => {}
        }
        if opens && self.hiding.is_none() && tags::is_never_prose(&name) && !tag.ends_with("/>") {
            self.hiding = Some(name);
        } else if !opens && self.hiding.as_ref().is_some_and(|open| *open == name || name == "ruby") {
            self.hiding = None;
        }
    }

    pub fn hides(&self) -> bool {
        self.hiding.is_some()
    }

    pub fn is_note_mark(&self, text: &str) -> bool {
        self.is_raised && is_note_mark(text)
    }

    pub fn is_code(&self) -> bool {
        self.in_code
    }
}
