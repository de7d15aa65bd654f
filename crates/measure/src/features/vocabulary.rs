//! Features that need only the words.

use super::{EASIER, Group, HARDER, Layer, Values, column, ratio};
use crate::embedding::DIMENSIONS;

pub(super) const SURFACE: Group = Group {
    name: "surface",
    layer: Layer::Words,
    columns: || {
        vec![
            column("words_per_sentence", HARDER, "Words per sentence"),
            column("syllables_per_word", HARDER, "Syllables (morae in Japanese) per word"),
            column("characters_per_word", HARDER, "Letters and digits per word"),
            column(
                "frequent_words",
                EASIER,
                "Share of words that are names or on the list of familiar words",
            ),
            column("polysyllables", HARDER, "Share of words with three syllables or more"),
        ]
    },
    measure: |text| {
        let all = text.tally.all;
        let per_word = [all.syllables, all.characters, all.words - all.unfamiliar_words, all.polysyllables];
        [Some(text.tally.words_per_sentence())]
            .into_iter()
            .chain(per_word.map(|count| ratio(count as usize, all.words as usize)))
            .collect()
    },
};

pub(super) const LENGTH: Group = Group {
    name: "length",
    layer: Layer::Words,
    columns: || {
        vec![
            column("characters", None, "Letters and digits"),
            column("words", None, "Words"),
            column("sentences", None, "Sentences"),
        ]
    },
    measure: |text| {
        [text.tally.all.characters, text.tally.all.words, text.tally.all.sentences]
            .map(|count| Some(count.into()))
            .into()
    },
};

pub(super) const VECTORS: Group = Group {
    name: "vectors",
    layer: Layer::Words,
    columns: || {
        (1..=DIMENSIONS)
            .map(|axis| {
                column(
                    axis.to_string(),
                    None,
                    "The mean word vector, along the axes on which reference passages differ most",
                )
            })
            .collect()
    },
    measure: |text| {
        text.pack
            .embedding()
            .mean(text.passage.doc, text.passage.words())
            .map_or([None; DIMENSIONS], |mean| mean.map(Some))
            .into()
    },
};

const WINDOW: usize = 50;
const MTLD_THRESHOLD: f64 = 0.72;

pub(super) const DIVERSITY: Group = Group {
    name: "diversity",
    layer: Layer::Words,
    columns: || {
        vec![
            column(
                "mtld",
                HARDER,
                format!(
                    "MTLD: the mean run of words whose type-token ratio stays above {MTLD_THRESHOLD}, read both ways"
                ),
            ),
            column("moving_ttr", HARDER, format!("Mean type-token ratio of every run of {WINDOW} words")),
        ]
    },
    measure: |text| diversity(text.word_types()),
};

/// `types` numbers each word by its first use.
fn diversity(types: &[usize]) -> Values {
    let both_ways = mtld(types.iter())
        .zip(mtld(types.iter().rev()))
        .map(|(forward, backward)| forward.midpoint(backward));
    vec![both_ways, moving_ratio(types)]
}

/// `None` if no word is ever repeated.
fn mtld<'a>(types: impl ExactSizeIterator<Item = &'a usize>) -> Option<f64> {
    let words = types.len();
    let mut last_run = vec![usize::MAX; words];
    let (mut runs, mut length, mut different) = (0, 0, 0);
    for &word in types {
        length += 1;
        different += usize::from(std::mem::replace(&mut last_run[word], runs) != runs);
        if different as f64 <= MTLD_THRESHOLD * length as f64 {
            (runs, length, different) = (runs + 1, 0, 0);
        }
    }
    let runs = runs as f64 + (1.0 - ratio(different, length).unwrap_or(1.0)) / (1.0 - MTLD_THRESHOLD);
    (runs > 0.0).then(|| words as f64 / runs)
}

fn moving_ratio(types: &[usize]) -> Option<f64> {
    let (mut uses, mut different, mut sum) = (vec![0u8; types.len()], 0, 0);
    for (index, &word) in types.iter().enumerate() {
        different += usize::from(uses[word] == 0);
        uses[word] += 1;
        if let Some(first) = (index + 1).checked_sub(WINDOW) {
            sum += different;
            uses[types[first]] -= 1;
            different -= usize::from(uses[types[first]] == 0);
        }
    }
    ratio(sum, (types.len() + 1).saturating_sub(WINDOW) * WINDOW)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diversity_of_five_words_in_turn() {
        // The ratio first falls to 0.72 at the seventh word, and every window holds the same five.
        let types: Vec<usize> = (0..70).map(|index| index % 5).collect();
        assert_eq!(diversity(&types), [Some(7.0), Some(0.1)]);
    }

    #[test]
    fn a_short_text_with_no_repeats_has_no_diversity() {
        assert_eq!(diversity(&[0, 1, 2]), [None, None]);
    }
}
