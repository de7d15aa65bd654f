//! Findings: what a writer could change, and where.

mod dutch;
mod english;
mod explained;
mod japanese;
mod memory;
mod messages;
mod rule;
mod sentences;
mod words;

use std::fmt::Display;
use std::ops::Range;

pub use memory::Memory;
use memory::Share;
pub use messages::Message;
use plainly_lang::Doc;
use plainly_measure::{Parse, Passage};
pub use rule::{Audience, Demands, KnownWords, Limit, Rule, Severity};
use rustc_hash::FxHashSet;

use crate::{Adviser, Sentence, Spot, Suggestion};

#[derive(Clone)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    /// `None` for the document as a whole.
    pub target: Option<Spot>,
    pub message: String,
    pub suggestions: Vec<Suggestion>,
    /// How bad it is beside others of its severity. One is just bad enough to be found.
    pub weight: f32,
    /// For a word or a term, its dictionary form, which its other uses share.
    pub term: Option<String>,
}

/// One language's own rules.
struct OwnRules {
    language: &'static str,
    /// What stands after a term, or before it, where it is being explained. All in lower case.
    explains_after: &'static [&'static str],
    explains_before: &'static [&'static str],
    /// Those that leave a familiar word easy.
    prefixes: &'static [&'static str],
    suffixes: &'static [&'static str],
    /// The lemmas that mark a passive's doer, and those that make it a duty.
    doer_marks: &'static [&'static str],
    duties: &'static [&'static str],
    find: fn(&mut Review, &Sentence),
}

/// A check of one sentence, as it goes.
struct Review<'a> {
    adviser: &'a Adviser,
    demands: &'a Demands,
    own: &'static OwnRules,
    findings: Vec<Finding>,

    /// The terms that the sentence explains.
    explained: Vec<String>,
}

impl Review<'_> {
    fn is_on(&self, rule: Rule) -> bool {
        self.demands.severity(rule) != Severity::Off
    }

    fn add(
        &mut self,
        rule: Rule,
        sentence: &Sentence,
        words: Range<usize>,
        weight: f32,
        message: Message,
        values: &[&dyn Display],
    ) -> &mut Finding {
        self.findings.push(Finding {
            rule,
            severity: self.demands.severity(rule),
            target: Some(Spot::new(sentence, &words, self.adviser.grammar)),
            message: message.text(self.demands.messages.unwrap_or(self.own.language), values),
            suggestions: Vec::new(),
            weight,
            term: None,
        });
        self.findings.last_mut().expect("one was just added")
    }
}

impl Adviser {
    /// Every finding, in the document's order. `difficulty` takes a sentence's number.
    pub fn check(
        &self,
        doc: &Doc,
        trees: Parse,
        demands: &Demands,
        difficulty: &dyn Fn(usize) -> f64,
        mut memory: Option<&mut Memory>,
    ) -> Vec<Finding> {
        let own = [&dutch::RULES, &japanese::RULES]
            .into_iter()
            .find(|own| own.language == self.pack.language.code())
            .unwrap_or(&english::RULES);

        let (vocabulary, mut explained, mut findings) =
            (words::Vocabulary::of(doc, self, demands), FxHashSet::default(), Vec::new());
        let analyse = |number: usize, passage: Passage| {
            let sentence = match trees.known(&passage.sentences[0]) {
                Some(tree) => self.with_mended_lemmas(Sentence::of_words(passage, tree.words.clone())),
                None => self.parse(passage),
            };
            let mut review =
                Review { adviser: self, demands, own, findings: Vec::new(), explained: Vec::new() };
            vocabulary.find(&mut review, &sentence);
            sentences::find(&mut review, &sentence, &|| difficulty(number));
            (own.find)(&mut review, &sentence);
            Share {
                start: passage.start(),
                findings: review.findings,
                explained: review.explained,
                asked: vocabulary.asked.take(),
            }
        };
        let mut earlier = memory.as_deref_mut().map(std::mem::take).unwrap_or_default();
        for (number, passage) in Passage::whole(doc).each_sentence().enumerate() {
            let Some(Memory { shares, analysed }) = memory.as_deref_mut() else {
                let share = analyse(number, passage);
                findings.extend(share.findings);
                explained.extend(share.explained);
                continue;
            };
            let key = passage.fingerprint();
            let share = shares.entry(key).or_insert_with(|| {
                let known = earlier.shares.remove(&key).filter(|share| vocabulary.still_gives(&share.asked));
                *analysed += usize::from(known.is_none());
                known.unwrap_or_else(|| analyse(number, passage))
            });
            findings.extend(share.findings_at(passage.start()));
            explained.extend(share.explained.iter().cloned());
        }
        findings.retain(|finding| {
            finding.severity != Severity::Off
                && finding
                    .term
                    .as_ref()
                    .is_none_or(|term| !explained.contains(term) && !demands.known_words.contains(term))
        });
        findings.sort_by_key(|finding| finding.target.as_ref().map(|target| target.bytes.start));
        findings
    }
}
