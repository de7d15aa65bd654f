//! How many different words a passage has, and how often they return.

use plainly_lang::{Facts, Kind, Token};
use plainly_stats::interpolate;

use super::sums::{DIVISORS, Sums};
use super::table::{FRESH_AGE, FRESH_CONCRETE, FRESH_HARDNESS, FRESH_ZIPF, HARD_REPEATS, Per, REPEATS};
use crate::Passage;

/// Few enough that the loop in [`add_fresh_words`] seldom meets itself in a text of any breadth.
const RECENT_WORDS: usize = 36;
const WORD_BUCKETS: usize = 4096;

/// Counts different words, not words, so that repeating a text leaves it as it was.
pub(super) fn breadth(passage: Passage) -> f32 {
    const SENTENCE: u32 = 25;
    const PASSAGE: u32 = 55;
    let mut seen = [0u64; WORD_BUCKETS / 64];
    let mut different = 0;
    for word in passage.words() {
        let (bits, bit) = (&mut seen[word.id as usize % WORD_BUCKETS / 64], 1 << (word.id % 64));
        different += u32::from(*bits & bit == 0);
        *bits |= bit;
        if different == PASSAGE {
            break;
        }
    }
    // It rises slowly as far as long sentences reach, and then fast, since the simplest passages have few words too.
    interpolate(&[[SENTENCE as f32, 0.0], [45.0, 0.45], [PASSAGE as f32, 1.0]], different as f32)
}

/// A word is less work each time it returns. The passage is read as a loop, whose end comes before
/// its start, so that repeating it changes nothing.
pub(super) fn add_fresh_words(passage: Passage, sentences: &mut [Sums]) {
    let is_content = |token: &&Token| (token.kind == Kind::Word) & (token.facts.zipf < Facts::steps(6.0));
    let bucket = |token: &Token| (token.id as usize % WORD_BUCKETS) as u16;
    let mut recent = [0u16; RECENT_WORDS];
    let mut uses = [0u8; WORD_BUCKETS];
    let before_start = passage.words().filter(is_content).rev().cycle();
    recent.iter_mut().rev().zip(before_start).for_each(|(slot, token)| *slot = bucket(token));
    recent.iter().for_each(|&bucket| uses[usize::from(bucket)] += 1);
    let mut oldest = 0;
    for (sentence, sums) in passage.sentences.iter().zip(sentences) {
        let (mut weighted, mut total) = ([0.0f32; 4], 0.0);
        for token in passage.doc.tokens_of(sentence).iter().filter(is_content) {
            uses[usize::from(std::mem::replace(&mut recent[oldest], bucket(token))) % WORD_BUCKETS] -= 1;
            oldest = if oldest + 1 == RECENT_WORDS { 0 } else { oldest + 1 };
            let uses = &mut uses[usize::from(bucket(token))];
            *uses += 1;
            let share = if token.id == Token::UNLISTED { 1.0 } else { 1.0 / f32::from(*uses) };
            let Facts { zipf, hardness, age, concreteness, .. } = token.facts;
            weighted
                .iter_mut()
                .zip([zipf, hardness, age, concreteness])
                .for_each(|(sum, value)| *sum += share * f32::from(value));
            total += share;
            sums.0[REPEATS] += 1.0 - share;
            sums.0[HARD_REPEATS] += (1.0 - share) * f32::from(age.saturating_sub(50));
        }
        [sums.0[FRESH_ZIPF], sums.0[FRESH_HARDNESS], sums.0[FRESH_AGE], sums.0[FRESH_CONCRETE]] = weighted;
        sums.0[DIVISORS + Per::FreshWord as usize] = total;
    }
}
