use std::ops::Range;

use crate::document::{Block, BlockKind, Document};
use crate::marker::list_marker_len;
use crate::source_map::{Anchors, Origin, SourceMap};

/// In bytes. Without a bound, a word that is split over ever more lines would be read again for each.
const LONGEST_WORD: usize = 100;

/// What a hyphen at the end of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hyphen {
    /// It was only put there to split the word: "hos-pital".
    Typeset,
    /// The word is written both ways: "re-elect".
    Optional,
    /// It belongs to the word: "long-term".
    Own,
}

/// Judges a hyphen from the letters on either side. Readers know no language, so their caller supplies this.
pub type HyphenJudge = fn(&str, &str) -> Hyphen;

/// What stands between the text so far and the next. It is settled once the next text is known.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Gap {
    None,
    Wrap,
    LineBreak,
}

/// Every reader writes through this, so that one text gives the same blocks in each format.
pub(crate) struct Builder {
    text: String,
    blocks: Vec<Block>,
    code: Vec<Range<usize>>,
    anchors: Anchors,
    block_start: usize,
    last_added: usize,
    kind: BlockKind,
    gap: Gap,
    judge: HyphenJudge,
    /// Typesetting splits words anywhere, but editors wrap only at a hyphen that is there.
    least_kept: Hyphen,
}

impl Builder {
    pub fn new(judge: HyphenJudge, expected_bytes: usize) -> Self {
        Builder {
            text: String::with_capacity(expected_bytes + 1),
            blocks: Vec::new(),
            code: Vec::new(),
            anchors: Anchors::default(),
            block_start: 0,
            last_added: 0,
            kind: BlockKind::Paragraph,
            gap: Gap::None,
            judge,
            least_kept: Hyphen::Optional,
        }
    }

    pub fn typeset(self) -> Self {
        Builder { least_kept: Hyphen::Own, ..self }
    }

    /// Closes the open block. Text that follows goes in a block of `kind`.
    pub fn start_block(&mut self, kind: BlockKind) {
        self.trim_end();
        let prose = &self.text[self.block_start..];
        if !prose.is_empty() {
            let is_typed_item = self.kind == BlockKind::Paragraph && list_marker_len(prose).is_some();
            let kind = if is_typed_item { BlockKind::ListItem } else { self.kind };
            self.blocks.push(Block { bytes: self.block_start..self.text.len(), kind });
            self.text.push('\n');
        }
        (self.block_start, self.kind, self.gap) = (self.text.len(), kind, Gap::None);
    }

    /// A line end that only the width of the page caused.
    pub fn wrap(&mut self) {
        if self.gap < Gap::Wrap {
            self.gap = Gap::Wrap;
        }
    }

    /// A line end that the writer asked for. It closes the block unless the sentence plainly runs on.
    pub fn line_break(&mut self) {
        self.gap = Gap::LineBreak;
    }

    /// Adds text that starts at byte `origin` of the source.
    pub fn push(&mut self, text: &str, origin: usize) {
        self.append(text, |skipped| origin + skipped);
    }

    /// Adds text from the page or paragraph with this number.
    pub fn push_numbered(&mut self, text: &str, number: usize) {
        self.append(text, |_| number);
    }

    /// The length of the text so far.
    pub fn position(&self) -> usize {
        self.text.len()
    }

    /// How many bytes of the last text were kept.
    pub fn last_added(&self) -> usize {
        self.last_added
    }

    /// Whatever `push` adds counts as one word of code.
    pub fn as_code(&mut self, push: impl FnOnce(&mut Self)) {
        self.close_gap("code");
        let start = self.text.len();
        push(self);
        let start = start.max(self.block_start).min(self.text.len());
        let added = &self.text[start..];
        let range = start + added.len() - added.trim_start().len()..start + added.trim_end().len();
        match self.code.last_mut() {
            _ if range.is_empty() => {}
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.code.push(range),
        }
    }

    fn append(&mut self, text: &str, origin: impl Fn(usize) -> usize) {
        let opens_line = self.gap != Gap::None || self.text.len() == self.block_start;
        let kept = if opens_line { text.trim_start() } else { text };
        self.last_added = kept.len();
        if !kept.is_empty() {
            self.close_gap(kept);
            self.anchors.push(self.text.len(), origin(text.len() - kept.len()));
            self.text.push_str(kept);
        }
    }

    fn close_gap(&mut self, next: &str) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        if gap == Gap::None {
            return;
        }
        self.trim_end();
        let before = &self.text[self.block_start..];
        let (Some(last), Some(first)) = (before.chars().next_back(), next.chars().next()) else { return };
        if gap == Gap::LineBreak && (!first.is_lowercase() || list_marker_len(next).is_some()) {
            return self.start_block(self.kind);
        }
        let stem = &before[..before.len() - last.len_utf8()];
        let in_code = self.code.last().is_some_and(|code| code.end == self.text.len());
        if matches!(last, '-' | '‐' | '\u{ad}') && !in_code && stem.ends_with(char::is_alphanumeric) {
            let stem = &stem[stem.ceil_char_boundary(stem.len().saturating_sub(LONGEST_WORD))..];
            let left = stem.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            let right = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            if last == '\u{ad}'
                || (!left.is_empty() && !right.is_empty() && (self.judge)(left, right) < self.least_kept)
            {
                self.text.pop();
            }
        } else if !(is_unspaced_script(last) && is_unspaced_script(first)) {
            self.text.push(' ');
        }
    }

    fn trim_end(&mut self) {
        self.text.truncate(self.block_start + self.text[self.block_start..].trim_end().len());
    }

    pub fn finish(mut self, origin: Origin) -> Document {
        self.start_block(BlockKind::Paragraph);
        let map = SourceMap { anchors: self.anchors, origin };
        Document {
            text: self.text,
            blocks: self.blocks,
            code: self.code,
            map,
            is_conllu: false,
            warnings: Vec::new(),
        }
    }
}

/// Chinese and Japanese characters and their punctuation.
pub(crate) fn is_unspaced_script(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff9f}')
}

/// Whether a line of Japanese prose stops in mid-sentence, and `next` could go on with it. There is no letter case to tell by.
pub(crate) fn breaks_off_unspaced(line: &str, next: &str) -> bool {
    next.starts_with(is_unspaced_script)
        && !ends_sentence(line)
        && line.contains(['、', '。', '，'])
        && list_marker_len(next).is_none()
}

/// Whether `line` ends as a sentence does, perhaps inside quotes or brackets.
pub(crate) fn ends_sentence(line: &str) -> bool {
    let closers = ['"', '\'', '”', '’', ')', ']', '」', '』', '）', ' '];
    line.trim_end_matches(closers).ends_with(['.', '!', '?', ':', '…', '。', '！', '？'])
}
