//! Markdown and MDX.

mod blocks;
mod inline;
mod tags;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::builder::Builder;
use crate::source_map::{Anchors, Origin};
use crate::{BlockKind, Document, HyphenJudge, ReadError, html, limits};
use tags::InlineTags;

/// The source without what site generators add to CommonMark.
#[derive(Default)]
struct Filtered {
    text: String,
    anchors: Anchors,
    /// Where the last copied stretch ended in the source.
    copied_to: usize,
}

impl Filtered {
    fn copy(&mut self, text: &str, origin: usize) {
        if origin != self.copied_to {
            self.anchors.push(self.text.len(), origin);
        }
        self.text.push_str(text);
        self.copied_to = origin + text.len();
    }
}

pub(crate) fn read(source: String, is_mdx: bool, judge_hyphen: HyphenJudge) -> Result<Document, ReadError> {
    let Filtered { text, anchors, .. } = blocks::filter(&source, is_mdx);
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_DEFINITION_LIST
        | Options::ENABLE_GFM;
    let mut builder = Builder::new(judge_hyphen, text.len());
    let mut open_kinds = vec![BlockKind::Paragraph];
    // How many open tags hide their content.
    let mut hidden = 0;
    let (mut inline_html, mut block_ends) = (InlineTags::default(), vec![text.len()]);
    // An HTML block and its start, with spaces for the marks of any quotation around it.
    let mut fragment = (String::new(), 0);
    for (event, range) in Parser::new_ext(&text, options).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. } | Tag::Strikethrough) => hidden += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Image | TagEnd::Strikethrough) => hidden -= 1,
            Event::Start(Tag::HtmlBlock) => fragment = (String::new(), range.start),
            Event::Html(_) if range.start >= fragment.1 + fragment.0.len() => {
                fragment.0.extend(std::iter::repeat_n(' ', range.start - fragment.1 - fragment.0.len()));
                fragment.0.push_str(&text[range]);
            }
            Event::End(TagEnd::HtmlBlock) => html::write_fragment(&fragment.0, fragment.1, &mut builder)?,
            Event::Start(tag) if is_block(tag.to_end()) => {
                open_kinds.push(match tag {
                    Tag::Heading { .. } | Tag::DefinitionListTitle => BlockKind::Heading,
                    Tag::Item => BlockKind::ListItem,
                    Tag::TableCell => BlockKind::Cell,
                    _ => open_kinds[open_kinds.len() - 1],
                });
                block_ends.push(range.end);
                if open_kinds.len() > limits::NESTING {
                    return Err(ReadError::TooDeep);
                }
                builder.start_block(open_kinds[open_kinds.len() - 1]);
            }
            Event::End(tag) if is_block(tag) => {
                open_kinds.pop();
                block_ends.pop();
                builder.start_block(open_kinds[open_kinds.len() - 1]);
                inline_html = InlineTags::default();
            }
            Event::InlineHtml(tag) => inline_html.see(
                &tag,
                text.get(range.end..block_ends[block_ends.len() - 1]).unwrap_or_default(),
                &mut builder,
            ),
            _ if hidden > 0 || inline_html.hides() => {}
            Event::Text(text) if inline_html.is_note_mark(&text) => {}
            Event::Text(words) if !inline_html.is_code() => builder.push(&words, range.start),
            Event::Text(code) | Event::Code(code) => {
                builder.as_code(|builder| builder.push(&code, range.start))
            }
            Event::SoftBreak => builder.wrap(),
            Event::HardBreak => builder.line_break(),
            Event::Rule => builder.start_block(open_kinds[open_kinds.len() - 1]),
            _ => {}
        }
    }
    Ok(builder.finish(Origin::bytes_of(source, anchors)))
}

fn is_block(tag: TagEnd) -> bool {
    !matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::HtmlBlock)
}
