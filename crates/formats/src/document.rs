use std::ops::Range;

use crate::source_map::{Place, SourceMap};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockKind {
    #[default]
    Paragraph,
    Heading,
    ListItem,
    Cell,
}

/// A stretch of prose that no sentence crosses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub bytes: Range<usize>,
    pub kind: BlockKind,
}

/// The prose of one text, without its markup.
#[derive(Debug)]
pub struct Document {
    pub(crate) text: String,
    pub(crate) blocks: Vec<Block>,
    pub(crate) code: Vec<Range<usize>>,
    pub(crate) map: SourceMap,
    pub(crate) is_conllu: bool,
    pub(crate) warnings: Vec<String>,
}

impl Document {
    /// All blocks, with a line feed after each.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Byte ranges of inline code, formulas and placeholders, in order. Each stands for one word.
    pub fn code(&self) -> &[Range<usize>] {
        &self.code
    }

    /// Where the byte at `offset` in [`Document::text`] stands in the source.
    pub fn place(&self, offset: usize) -> Place {
        self.map.place(offset)
    }

    /// The place just after the bytes.
    pub fn end_place(&self, bytes: Range<usize>) -> Place {
        match self.place(self.text.floor_char_boundary(bytes.end.saturating_sub(1))) {
            Place::Line { line, column } => Place::Line { line, column: column + 1 },
            place => place,
        }
    }

    /// The decoded file, for the formats whose files are text.
    pub fn source(&self) -> Option<&str> {
        self.map.source()
    }

    /// Where bytes of the text stand in [`Document::source`].
    pub fn source_bytes(&self, bytes: Range<usize>) -> Range<usize> {
        let source = self.source().unwrap_or_default();
        let start = source.floor_char_boundary(self.map.source_offset(bytes.start));
        let last = self.text.floor_char_boundary(bytes.end.saturating_sub(1));
        start..if bytes.is_empty() {
            start
        } else {
            source.ceil_char_boundary(self.map.source_offset(last) + 1).max(start)
        }
    }

    /// What the reader had to leave out.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
