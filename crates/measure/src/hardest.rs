//! The sentences and words that a writer should look at first.

use plainly_lang::{Facts, Flags, Kind, Token, lookup_key};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Passage;

/// The `count` sentences with the highest `difficulty`, hardest first, each wording once.
pub fn hardest_sentences<'a>(
    passage: Passage<'a>,
    count: usize,
    difficulty: impl Fn(Passage) -> f64,
) -> Vec<(Passage<'a>, f64)> {
    // A label of a few rare words is hard, but it shows among the hardest words.
    const FEWEST_WORDS: usize = 6;
    let is_long = |sentence: &Passage| sentence.words().nth(FEWEST_WORDS - 1).is_some();
    let any_long = passage.each_sentence().any(|sentence| is_long(&sentence));
    let candidates = passage.each_sentence().filter(|sentence| !any_long || is_long(sentence));
    let mut ranked: Vec<_> = candidates.map(|sentence| (sentence, difficulty(sentence))).collect();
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
fn hardness(facts: Facts) -> f32 {
    Facts::rating(facts.hardness) + f32::from(facts.age) / 40.0
}

/// Up to `count` words that many adults would find hard, hardest first. Names, numbers and code are never among them.
pub fn hardest_words<'a>(passage: Passage<'a>, count: usize) -> Vec<HardWord<'a>> {
    const HARD: f32 = 5.2;
    let is_hard = |token: &&Token| {
        let is_known = token.has(Flags::FAMILIAR) || token.facts.zipf > Facts::steps(4.5);
        token.kind == Kind::Word && token.characters > 3 && !is_known && hardness(token.facts) >= HARD
    };
    let mut found: FxHashMap<String, (HardWord, bool)> = FxHashMap::default();
    let mut key = String::new();
    for token in passage.words().filter(is_hard) {
        lookup_key(passage.doc.word(token), &mut key);
        let singular = key.trim_end_matches("'s").trim_end_matches('s');
        let (word, is_name) =
            found.entry(singular.to_owned()).or_insert((HardWord { token, uses: 0 }, false));
        word.uses += 1;
        // A name that opens a sentence looks like a word. One use in lower case shows that it is one.
        *is_name |= token.has(Flags::NAME);
        if word.token.has(Flags::CAPITALISED) && !token.has(Flags::CAPITALISED) {
            word.token = token;
        }
    }
    let words =
        found.into_values().filter(|(word, is_name)| !(*is_name && word.token.has(Flags::CAPITALISED)));
    let mut words: Vec<HardWord> = words.map(|(word, _)| word).collect();
    let order = |word: &HardWord| (-hardness(word.token.facts), word.token.bytes().start);
    words.sort_by(|a, b| order(a).partial_cmp(&order(b)).expect("hardness is a number"));
    words.truncate(count);
    words
}
