//! Features that sort words by their part of speech.

use plainly_lang::{Facts, Word};
use plainly_stats::{mean, quantile};

use super::{Column, EASIER, Group, HARDER, Layer, Text, Values, column, ratio};

const CONTENT: [&str; 4] = ["NOUN", "VERB", "ADJ", "ADV"];
const FUNCTION: [&str; 7] = ["ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"];
const UNIVERSAL: [&str; 16] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "SCONJ",
    "SYM", "VERB", "X",
];
const CGN: [&str; 11] = ["ADJ", "BW", "LID", "N", "SPEC", "TSW", "TW", "VG", "VNW", "VZ", "WW"];
const LOW_PERCENTILES: [u8; 3] = [5, 10, 25];

pub(super) const POS: Group = Group {
    name: "pos",
    layer: Layer::Syntax,
    columns: || {
        let universal = UNIVERSAL.map(|tag| {
            let direction = match tag {
                "NOUN" | "ADJ" => HARDER,
                "VERB" | "ADV" => EASIER,
                _ => None,
            };
            column(tag.to_lowercase(), direction, format!("Share of words tagged {tag}"))
        });
        let function =
            column("function_words", EASIER, format!("Share of words tagged {}", FUNCTION.join(", ")));
        let cgn = CGN.map(|tag| Column {
            languages: &["nl"],
            ..column(
                format!("cgn.{}", tag.to_lowercase()),
                None,
                format!("Share of words in the CGN class {tag}"),
            )
        });
        universal.into_iter().chain([function]).chain(cgn).collect()
    },
    measure: shares,
};

fn shares(text: &Text) -> Values {
    let words: Vec<&Word> = text.trees().iter().flat_map(|tree| tree.spoken_words()).collect();
    let count = |tags: &[&str], tag_of: for<'w> fn(&'w Word) -> &'w str| {
        let mut counts = vec![0; tags.len()];
        words
            .iter()
            .map(|word| tag_of(word))
            .filter_map(|tag| tags.iter().position(|&known| known == tag))
            .for_each(|at| counts[at] += 1);
        counts
    };
    let universal = count(&UNIVERSAL, |word| word.upos);
    let function = UNIVERSAL
        .iter()
        .zip(&universal)
        .filter(|(tag, _)| FUNCTION.contains(tag))
        .map(|(_, count)| count)
        .sum();
    let cgn = count(&CGN, |word| word.xpos.split('|').next().unwrap_or_default());
    universal.into_iter().chain([function]).chain(cgn).map(|count| ratio(count, words.len())).collect()
}

pub(super) const FAMILIARITY: Group = Group {
    name: "familiarity",
    layer: Layer::Syntax,
    columns: || {
        let means = [
            column("per_million", EASIER, "Mean frequency of content words, per million words"),
            column("zipf.mean", EASIER, "Mean Zipf frequency of content words"),
        ];
        let low = LOW_PERCENTILES.map(|p| {
            column(
                format!("zipf.p{p}"),
                EASIER,
                format!("The {p}th percentile of content words' Zipf frequency"),
            )
        });
        let rated = [
            Column {
                languages: &["en", "ja"],
                ..column("complexity", HARDER, "Mean predicted complexity of content words, from 1 to 6")
            },
            Column {
                languages: &["en", "nl"],
                ..column("concreteness", EASIER, "Mean predicted concreteness of content words, from 1 to 5")
            },
        ];
        means.into_iter().chain(low).chain(rated).collect()
    },
    measure: familiarity,
};

fn familiarity(text: &Text) -> Values {
    let mut key = String::new();
    let content =
        text.trees().iter().flat_map(|tree| &tree.words).filter(|word| CONTENT.contains(&word.upos));
    let facts: Vec<Facts> = content.map(|word| text.pack.language.facts(word, &mut key)).collect();
    let ratings = |steps: fn(&Facts) -> u8| {
        facts.iter().map(|facts| Facts::rating(steps(facts)).into()).collect::<Vec<f64>>()
    };
    let zipfs = ratings(|facts| facts.zipf);
    let per_million: Vec<f64> = zipfs.iter().map(|zipf| 10f64.powf(zipf - 3.0)).collect();
    let low = LOW_PERCENTILES.map(|percent| quantile(&zipfs, f64::from(percent) / 100.0));
    [mean(&per_million), mean(&zipfs)]
        .into_iter()
        .chain(low)
        .chain([mean(&ratings(|facts| facts.hardness)), mean(&ratings(|facts| facts.concreteness))])
        .map(|value| (!zipfs.is_empty()).then_some(value))
        .collect()
}
