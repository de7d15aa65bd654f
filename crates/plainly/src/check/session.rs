//! A text that is checked again and again while it is being written.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use plainly_advise::check::Memory;
use plainly_advise::{Side, Spot};

use plainly_measure::{Passage, Tree};

use super::trees::{ParsedOnce, Rounds};
use super::{CheckError, Checker, Review};
use crate::{Document, DocumentFormat, Edit, ReadError, Suggestion};

/// What a check can take over from the one before.
#[derive(Default)]
pub(super) struct Cache {
    pub findings: Memory,
    pub difficulties: RefCell<Rounds<f64>>,
    pub trees: RefCell<Rounds<Arc<Tree<'static>>>>,
    /// Whether to give every sentence's difficulty.
    pub rates_sentences: bool,
}

/// Text as an editor holds it, with its prose.
pub struct Draft {
    pub source: String,
    pub document: Document,
    format: DocumentFormat,
    /// The bytes of a byte order mark, which reading leaves out.
    skipped: usize,
}

impl Draft {
    /// The format is one whose files are text.
    pub fn new(source: String, format: DocumentFormat) -> Result<Draft, ReadError> {
        let skipped = if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Ok(Draft { document: crate::read(source.clone().into(), format)?, source, format, skipped })
    }

    /// Where bytes of the prose stand in the source.
    pub fn in_source(&self, bytes: Range<usize>) -> Range<usize> {
        let own = self.document.source_bytes(bytes);
        own.start + self.skipped..own.end + self.skipped
    }

    /// The prose at or after a byte of the source.
    pub fn in_prose(&self, offset: usize) -> usize {
        self.document.offset_from_source(offset.saturating_sub(self.skipped))
    }

    /// The edits of the source that put a suggestion in its place. `None` where they would break its markup.
    pub fn edits(&self, target: &Spot, suggestion: &Suggestion) -> Option<Vec<Edit>> {
        let edits = self
            .document
            .source_edits(&target.edits(self.document.text(), suggestion, Side::After), self.format)
            .ok()?;
        let moved =
            |Edit { bytes, text }| Edit { bytes: bytes.start + self.skipped..bytes.end + self.skipped, text };
        Some(edits.into_iter().map(moved).collect())
    }
}

/// A word or term, and what could stand for it.
pub struct LookUp {
    pub target: Spot,
    /// Its Zipf frequency: 3 is once in a million words, and each step is ten times as often.
    pub familiarity: f32,
    pub suggestions: Vec<Suggestion>,
}

/// Gives what [`Checker::check`] gives, and analyses only the sentences that have changed.
pub struct Session {
    pub checker: Checker,
    cache: Cache,
}

impl Session {
    /// With `rates_sentences`, reviews have [`Review::sentences`].
    pub fn new(checker: Checker, rates_sentences: bool) -> Session {
        Session { checker, cache: Cache { rates_sentences, ..Cache::default() } }
    }

    pub fn check(&mut self, document: &Document) -> Result<Review, CheckError> {
        self.cache.difficulties.get_mut().begin();
        self.cache.trees.get_mut().begin();
        self.checker.check_with(document, Some(&mut self.cache))
    }

    /// How many sentences the last check had to analyse.
    #[doc(hidden)]
    pub fn analysed(&self) -> usize {
        self.cache.findings.analysed
    }

    /// The draft's difficulty after edits of its source.
    pub fn difficulty_after(&self, draft: &Draft, edits: &[Edit]) -> Option<f64> {
        let document = Draft::new(Edit::apply(&draft.source, edits), draft.format).ok()?.document;
        let (analysis, _) = self.checker.scorer.analyse(&document).ok()?;
        let whole = Passage::whole(&analysis.doc);
        let parse = ParsedOnce::new(analysis.pack, whole, Some(&self.cache.trees));
        self.checker.scorer.score_parsed(analysis.pack, whole, &document, &[], Some(&parse)).difficulty
    }

    /// The word at a byte of the prose.
    pub fn look_up(&self, document: &Document, offset: usize) -> Option<LookUp> {
        let (analysis, _) = self.checker.scorer.analyse(document).ok()?;
        let adviser = self.checker.suggester.adviser(analysis.pack);
        let sentence =
            Passage::whole(&analysis.doc).each_sentence().take_while(|own| own.start() <= offset).last()?;
        let (target, suggestions) = adviser.look_up(sentence, offset)?;
        Some(LookUp {
            familiarity: adviser.familiarity(&document.text()[target.bytes.clone()]),
            target,
            suggestions,
        })
    }
}
