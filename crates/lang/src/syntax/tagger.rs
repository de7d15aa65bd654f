use plainly_stats::{MOST_CLASSES, Perceptron, best_class};

use super::clues::Clues;
use super::features;

pub(super) fn tag_with(tagger: &Perceptron, classes: usize, words: &[Clues]) -> Vec<u8> {
    tag(words, |_, features| {
        best_class(&tagger.scores::<MOST_CLASSES>(features)[..classes], |_| true).unwrap_or(0)
    })
}

/// Asks `choose` for each word's class in turn, given its index and its features.
#[inline]
pub(super) fn tag(words: &[Clues], mut choose: impl FnMut(usize, &[u32]) -> usize) -> Vec<u8> {
    let edge = Clues::default();
    let (mut last, mut before_last) = (u8::MAX, u8::MAX);
    // Dutch puts a clause's other verbs at its end, and they tell an auxiliary from a main verb.
    let mut clause_end = 0;
    let tag_word = |(index, word): (usize, &Clues)| {
        let at = |offset: isize| words.get(index.wrapping_add_signed(offset)).unwrap_or(&edge);
        let (left, right) = (at(-1), at(1));
        if clause_end <= index {
            clause_end = index + words[index + 1..].iter().take_while(|word| !word.is_mark).count();
        }
        let closer = &words[clause_end];
        let [coarse, fine] = word.clusters;
        let features = features! {
            [word.word] [word.word, word.shape] [word.shape, word.habit, index == 0] [coarse] [fine] [fine, word.shape]
            [word.prefixes[0], word.shape] [word.prefixes[1]]
            [word.suffixes[0]] [word.suffixes[1]] [word.suffixes[2]] [word.suffixes[3]]
            [last] [last, before_last] [last, word.word] [last, word.suffixes[1]] [last, coarse, right.clusters[0]]
            [left.word] [left.clusters[1]] [left.word, word.word] [at(-2).word]
            [right.word] [right.clusters[1]] [right.suffixes[1]] [word.word, right.word] [word.word, right.clusters[0]]
            [at(2).word] [right.clusters[0], at(2).clusters[0]] [word.word, at(2).clusters[0]]
            [word.word, closer.clusters[0]] [word.word, closer.prefixes[0], closer.suffixes[0]] [fine, closer.clusters[1]]
            [left.shape, word.shape, right.shape] [right.shape, right.habit, word.shape]
        };
        (before_last, last) = (last, choose(index, &features) as u8);
        last
    };
    words.iter().enumerate().map(tag_word).collect()
}
