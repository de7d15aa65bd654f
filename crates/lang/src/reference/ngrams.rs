//! An n-gram model in back-off form, as an ARPA file has it.

use super::table::Table;
use super::{Term, extended};
use crate::pack::{PackError, Part, PartWriter};
use crate::{Doc, Sentence, Token};

pub const ORDER: usize = 5;
pub(super) const START: &str = "<s>";
pub(super) const END: &str = "</s>";
pub(super) const UNKNOWN: &str = "<unk>";
/// Logs are kept in steps of one over this.
const STEPS: f32 = 1024.0;

#[derive(Clone, Copy)]
pub struct NgramModel<'a> {
    probabilities: Table<'a, i16>,
    backoffs: Table<'a, i16>,
    /// Its words are as another tool wrote them, in any letter case.
    is_imported: bool,
}

/// The hash of an n-gram whose words are given from the last to the first.
pub(super) fn ngram_hash(backwards: impl IntoIterator<Item = Term>) -> u64 {
    let mut words = backwards.into_iter();
    words.next().map_or(0, |last| words.fold(last.0, extended))
}

impl<'a> NgramModel<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(NgramModel {
            probabilities: Table::open(part, "probabilities")?,
            backoffs: Table::open(part, "backoffs")?,
            is_imported: *part.value::<u8>("is_imported")? != 0,
        })
    }

    /// Takes logs to base ten, by [`ngram_hash`].
    pub(super) fn write(
        probabilities: Vec<(u64, f32)>,
        backoffs: Vec<(u64, f32)>,
        is_imported: bool,
        part: &mut PartWriter,
    ) {
        for (name, logs) in [("probabilities", probabilities), ("backoffs", backoffs)] {
            Table::write(
                logs.into_iter().map(|(hash, log)| (hash, (log * STEPS).round() as i16)).collect(),
                name,
                part,
            );
        }
        part.add("is_imported", &[u8::from(is_imported)]);
    }

    /// The sentence's words as the model knows them, between the marks for its start and its end.
    pub fn terms(&self, doc: &Doc, sentence: &Sentence, terms: &mut Vec<Term>) {
        let mut key = String::new();
        let known = |word: &str| Some(Term::of(word)).filter(|term| self.probabilities.get(term.0).is_some());
        let term = |token: &Token| {
            Term::key_of(doc, token, &mut key);
            let found = match self.is_imported {
                true => known(doc.word(token)).or_else(|| known(&key)).or_else(|| known(&key.to_uppercase())),
                false => known(&key),
            };
            found.unwrap_or_else(|| Term::of(UNKNOWN))
        };
        terms.clear();
        terms.push(Term::of(START));
        terms.extend(doc.tokens_of(sentence).iter().filter(|token| token.is_word()).map(term));
        terms.push(Term::of(END));
    }

    /// The log, to base ten, of the chance of each term but the first, given up to `order − 1` terms before it.
    pub fn log_probabilities(&self, terms: &[Term], order: usize) -> impl Iterator<Item = f32> {
        // The hashes of the n-grams that end at the previous term, and the length of the longest that is listed.
        let (mut contexts, mut matched) = ([terms.first().map_or(0, |first| first.0); ORDER], 1);
        (1..terms.len()).map(move |at| {
            let longest = (matched + 1).min(order).min(ORDER);
            let mut hashes = [terms[at].0; ORDER];
            (1..longest).for_each(|back| hashes[back] = extended(hashes[back - 1], terms[at - back]));
            let mut steps = 0;
            for length in (1..=longest).rev() {
                matched = length;
                match self.probabilities.get(hashes[length - 1]) {
                    Some(probability) => {
                        steps += i32::from(probability);
                        break;
                    }
                    None if length > 1 => {
                        steps += i32::from(self.backoffs.get(contexts[length - 2]).unwrap_or(0))
                    }
                    None => {}
                }
            }
            contexts = hashes;
            steps as f32 / STEPS
        })
    }
}
