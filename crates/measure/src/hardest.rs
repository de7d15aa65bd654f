//! The sentences and words that a writer should look at first.

use plainly_lang::{Facts, Flags, Kind, Token, lookup_key};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Passage, Text};

/// The `count` sentences with the highest `difficulty`, hardest first, each wording once.
/// `difficulty` takes a sentence's number.
pub fn hardest_sentences<'a>(
    passage: Passage<'a>,
    count: usize,
    difficulty: impl Fn(usize) -> f64,
) -> Vec<(Passage<'a>, f64)> {
    // A label of a few rare words is hard, but it shows among the hardest words.
    const FEWEST_WORDS: usize = 6;
    let is_long = |sentence: &Passage| sentence.words().nth(FEWEST_WORDS - 1).is_some();
    let any_long = passage.each_sentence().any(|sentence| is_long(&sentence));
    let candidates =
        passage.each_sentence().enumerate().filter(|(_, sentence)| !any_long || is_long(sentence));
    let mut ranked: Vec<_> = candidates.map(|(number, sentence)| (sentence, difficulty(number))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut seen = FxHashSet::default();
    ranked.into_iter().filter(|(sentence, _)| seen.insert(sentence.text())).take(count).collect()
}

#[derive(Clone, Copy, Debug)]
pub struct HardWord<'a> {
    /// Its first use in lower case, or else its first.
    pub token: &'a Token,
    pub uses: usize,
}

/// Rated complexity and age of learning agree on most words, and each mends the other's slips.
/// A language with no ages goes by rarity, which is hard from a Zipf frequency of 3.4 down.
fn hardness(facts: Facts, has_ages: bool) -> f32 {
    if has_ages {
        Facts::rating(facts.hardness) + f32::from(facts.age) / 40.0
    } else {
        8.6 - Facts::rating(facts.zipf)
    }
}

/// Up to `count` words that many adults would find hard, hardest first. Names, numbers and code are never among them.
pub fn hardest_words<'a>(text: &Text<'a>, count: usize) -> Vec<HardWord<'a>> {
    let (passage, has_ages) = (text.passage, text.pack.profiler().is_some());
    let hardness = |facts| hardness(facts, has_ages);
    const HARD: f32 = 5.2;
    let is_hard = |token: &&Token| {
        let is_known = token.has(Flags::FAMILIAR) || token.facts.zipf > Facts::steps(4.5);
        token.kind == Kind::Word && token.bytes().len() > 3 && !is_known && hardness(token.facts) >= HARD
    };
    let mut found: FxHashMap<String, (HardWord, bool)> = FxHashMap::default();
    let mut key = String::new();
    for token in passage.words().filter(is_hard) {
        lookup_key(passage.doc.word(token), &mut key);
        let singular = key.trim_end_matches("'s");
        let singular = singular.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(singular);
        let (word, is_name) =
            found.entry(singular.to_owned()).or_insert((HardWord { token, uses: 0 }, false));
        word.uses += 1;
        // A name that opens a sentence looks like a word. One use in lower case shows that it is one.
        *is_name |= token.has(Flags::NAME);
        if word.token.has(Flags::CAPITALISED) && !token.has(Flags::CAPITALISED) {
            word.token = token;
        }
    }
    let words = found
        .into_values()
        .filter(|(word, is_name)| !(*is_name && word.token.has(Flags::CAPITALISED.with(Flags::NAME))));
    let mut words: Vec<HardWord> = words.map(|(word, _)| word).collect();
    let order = |word: &HardWord| (-hardness(word.token.facts), word.token.bytes().start);
    words.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("hardness is a number"));
    words.truncate(count);
    words
}
