//! A writer's choices for the hard words of one file.

use std::path::Path;

use plainly_advise::{Side, Spot, Suggestion};
use plainly_formats::{Edit, EditError, Format, Original};

use crate::check::{CheckError, Checker, Finding, Review};
use crate::{Score, packs};

/// Opens a file that is to be changed or commented on.
pub fn open_original(path: &Path, format: Option<Format>) -> Result<Original, EditError> {
    Original::open(path, format, packs::judge_hyphen)
}

/// The same from its bytes.
pub fn read_original(bytes: Vec<u8>, format: crate::DocumentFormat) -> Result<Original, EditError> {
    Original::new(bytes, format, packs::judge_hyphen)
}

pub enum Choice {
    Keep,
    /// Keeps the word wherever it comes later, too.
    KeepAll,
    Use(Suggestion, Side),
}

struct Step {
    question: usize,
    edits: Vec<Edit>,
    /// Whether the term needs no more asking about.
    settles: bool,
}

pub struct Revision<'a> {
    pub original: &'a Original,
    checker: &'a Checker,
    pub before: Review,
    steps: Vec<Step>,
    edited: (Vec<u8>, Score),
}

impl<'a> Revision<'a> {
    pub fn new(original: &'a Original, checker: &'a Checker) -> Result<Revision<'a>, CheckError> {
        let mut before = checker.check(&original.document)?;
        before.findings.retain(|finding| finding.term.is_some() && finding.target.is_some());
        Ok(Revision {
            original,
            checker,
            edited: (original.bytes().into(), before.score.clone()),
            before,
            steps: Vec::new(),
        })
    }

    /// The numbers of the findings that are still to be asked about.
    fn open_questions(&self) -> impl Iterator<Item = usize> {
        let (findings, next) = (&self.before.findings, self.steps.last().map_or(0, |step| step.question + 1));
        let settled: rustc_hash::FxHashSet<_> =
            self.steps.iter().filter(|step| step.settles).map(|step| &findings[step.question].term).collect();
        let changed_to = self
            .steps
            .iter()
            .rfind(|step| step.edits.iter().any(|edit| !edit.bytes.is_empty()))
            .map_or(0, |step| findings[step.question].bytes().end);
        (next..findings.len()).filter(move |&at| {
            !settled.contains(&findings[at].term) && findings[at].bytes().start >= changed_to
        })
    }

    /// The next hard word, with its place.
    pub fn question(&self) -> Option<(&Finding, &Spot)> {
        let finding = &self.before.findings[self.open_questions().next()?];
        Some((finding, finding.target.as_ref()?))
    }

    /// How many have been answered, and how many are left.
    pub fn progress(&self) -> (usize, usize) {
        (self.steps.len(), self.open_questions().count())
    }

    pub fn changes(&self) -> usize {
        self.steps.iter().filter(|step| !step.edits.is_empty()).count()
    }

    /// The words of a writer's own wording that are neither familiar nor more so than the hard word.
    pub fn hard_words_in<'w>(&self, wording: &'w str) -> Vec<&'w str> {
        let (Some((finding, _)), Some(pack)) =
            (self.question(), self.before.score.lang.and_then(|code| packs::find(code).ok()))
        else {
            return Vec::new();
        };
        let (adviser, document) = (self.checker.suggester().adviser(pack), crate::read_text(wording));
        let familiar = adviser.least_familiar(&self.checker.settings().demands);
        let (doc, least) =
            (pack.language.segment(&document), adviser.familiarity(&finding.text).min(familiar));
        let words = doc
            .tokens
            .iter()
            .filter(|token| token.kind == plainly_lang::Kind::Word)
            .map(|token| doc.word(token));
        words
            .filter(|word| adviser.familiarity(word) <= least && !finding.text.contains(word))
            .filter_map(|word| wording.find(word).map(|at| &wording[at..at + word.len()]))
            .collect()
    }

    /// Answers the question. After an error it still stands.
    pub fn choose(&mut self, choice: Choice) -> Result<(), EditError> {
        let Some((question, (_, target))) = self.open_questions().next().zip(self.question()) else {
            return Ok(());
        };
        let (edits, settles) = match &choice {
            Choice::Use(suggestion, side) => {
                (target.edits(self.original.document.text(), suggestion, *side), suggestion.explains())
            }
            keep => (Vec::new(), matches!(keep, Choice::KeepAll)),
        };
        let has_edits = !edits.is_empty();
        self.steps.push(Step { question, edits, settles });
        if has_edits { self.apply().inspect_err(|_| _ = self.steps.pop()) } else { Ok(()) }
    }

    /// Returns whether there was an answer to take back.
    pub fn undo(&mut self) -> Result<bool, EditError> {
        self.steps.pop().map_or(Ok(false), |_| self.apply().map(|()| true))
    }

    fn apply(&mut self) -> Result<(), EditError> {
        let (bytes, document) = self
            .original
            .edited(&self.steps.iter().flat_map(|step| step.edits.clone()).collect::<Vec<_>>())?;
        self.edited = (bytes, self.checker.scorer().score(&document));
        Ok(())
    }

    /// The file with the choices so far.
    pub fn bytes(&self) -> &[u8] {
        &self.edited.0
    }

    pub fn score(&self) -> &Score {
        &self.edited.1
    }
}
