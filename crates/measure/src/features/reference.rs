//! Features that compare a text with a reference corpus.

use plainly_lang::reference::{PAIR_DISTANCE, Reference, SEQUENCE_LENGTHS, Term};
use plainly_lang::{Flags, Kind};
use rustc_hash::FxHashMap;

use super::{Column, EASIER, Group, HARDER, Layer, Text, Values, column, ratio};
use crate::formulas::Scripts;

fn mean(sum: f64, count: usize) -> Option<f64> {
    (count > 0).then(|| sum / count as f64)
}

pub(super) const CHARACTERS: Group = Group {
    name: "characters",
    layer: Layer::Reference,
    columns: || {
        let sequences = ["bigram", "trigram"].into_iter().flat_map(|name| {
            [
                column(
                    format!("{name}.per_million"),
                    EASIER,
                    format!("Mean reference frequency of the words' character {name}s, per million"),
                ),
                column(
                    format!("{name}.log"),
                    EASIER,
                    format!("Mean log10 of one more than the reference frequency of character {name}s"),
                ),
            ]
        });
        let japanese = [
            column("script.hiragana", EASIER, "Share of letters and digits that are hiragana"),
            column("script.katakana", None, "Share of letters and digits that are katakana"),
            column("script.kanji", HARDER, "Share of letters and digits that are kanji"),
            column("script.alphabet", None, "Share of letters and digits that are Latin or other letters"),
            column("script.digits", None, "Share of letters and digits that are digits"),
            column("kanji_over_hiragana", HARDER, "Kanji for each hiragana; null with no hiragana"),
            column("origin.kango", HARDER, "Share of words of Chinese origin"),
            column("origin.wago", EASIER, "Share of native words"),
        ];
        sequences.chain(japanese.map(|column| Column { languages: &["ja"], ..column })).collect()
    },
    measure: characters,
};

fn characters(text: &Text) -> Values {
    let (reference, mut key) = (text.reference(), String::new());
    // For each length: the sum of the frequencies, the sum of their logs, and their number.
    let mut sums = [(0.0, 0.0, 0); 2];
    for token in text.passage.words().filter(|token| token.kind == Kind::Word) {
        Term::key_of(text.passage.doc, token, &mut key);
        for (sums, length) in sums.iter_mut().zip(SEQUENCE_LENGTHS) {
            for frequency in reference.sequence_frequencies(&key, length) {
                *sums = (
                    sums.0 + f64::from(frequency),
                    sums.1 + f64::from((1.0 + frequency).log10()),
                    sums.2 + 1,
                );
            }
        }
    }
    let scripts = Scripts::of(text.passage).characters;
    let [hiragana, _, kanji, ..] = scripts;
    let of_origin = |flag| {
        ratio(text.passage.words().filter(|word| word.has(flag)).count(), text.tally.all.words as usize)
    };
    (sums.into_iter().flat_map(|(sum, logs, count)| [mean(sum, count), mean(logs, count)]))
        .chain(scripts.map(|count| ratio(count, scripts.iter().sum())))
        .chain([ratio(kanji, hiragana), of_origin(Flags::KANGO), of_origin(Flags::WAGO)])
        .collect()
}

pub(super) const KEYNESS: Group = Group {
    name: "keyness",
    layer: Layer::Reference,
    columns: || {
        vec![
            column(
                "tf_idf.tokens",
                HARDER,
                "Mean TF-IDF over the words, with the text added to the reference documents",
            ),
            column("tf_idf.types", HARDER, "Mean TF-IDF over the different words"),
            column(
                "g2",
                HARDER,
                "Mean two-term log-likelihood G² of the different words, against the reference",
            ),
            column(
                "pmi.mean",
                None,
                format!(
                    "Mean pointwise mutual information of word pairs 1 to {PAIR_DISTANCE} apart that the reference has"
                ),
            ),
            column("pmi.coverage", EASIER, "Share of nearby word pairs that the reference has"),
        ]
    },
    measure: |text| {
        let mut key = String::new();
        let term = |token| {
            Term::key_of(text.passage.doc, token, &mut key);
            Term::of(&key)
        };
        keyness(&text.passage.words().map(term).collect::<Vec<_>>(), text.reference())
    },
};

/// For a word that has `uses` in a reference and in a text of these `sizes`.
fn g2(uses: [f64; 2], sizes: [f64; 2]) -> f64 {
    let rate = (uses[0] + uses[1]) / (sizes[0] + sizes[1]);
    let term = |side: usize| {
        if uses[side] > 0.0 { uses[side] * (uses[side] / (sizes[side] * rate)).ln() } else { 0.0 }
    };
    2.0 * (term(0) + term(1))
}

fn keyness(terms: &[Term], reference: &Reference) -> Values {
    let mut types = FxHashMap::default();
    let count = |&term: &Term| {
        let (uses, frequency) = types.entry(term).or_insert_with(|| (0.0, reference.frequency(term)));
        *uses += 1.0;
        f64::from(frequency.uses)
    };
    let reference_uses: Vec<f64> = terms.iter().map(count).collect();
    let (size, documents) = (reference.tokens as f64, reference.documents as f64);
    let (mut over_tokens, mut over_types, mut likelihoods) = (0.0, 0.0, 0.0);
    for &(uses, frequency) in types.values() {
        let weight = uses * ((documents + 1.0) / (f64::from(frequency.documents) + 1.0)).ln();
        (over_tokens, over_types) = (over_tokens + uses * weight, over_types + weight);
        likelihoods += g2([frequency.uses.into(), uses], [size, terms.len() as f64]);
    }
    let (mut pairs, mut seen, mut information) = (0, 0, 0.0);
    for second in 0..terms.len() {
        for first in second.saturating_sub(PAIR_DISTANCE)..second {
            let chance = reference_uses[first] * reference_uses[second];
            let joint = if chance > 0.0 { reference.pair_uses(terms[first], terms[second]) } else { 0 };
            pairs += 1;
            if joint > 0 {
                (seen, information) = (seen + 1, information + (f64::from(joint) * size / chance).log2());
            }
        }
    }
    vec![
        mean(over_tokens, terms.len()),
        mean(over_types, types.len()),
        mean(likelihoods, types.len()),
        mean(information, seen),
        ratio(seen, pairs),
    ]
}

const ORDERS: [usize; 2] = [3, 5];

pub(super) const LIKELIHOOD: Group = Group {
    name: "likelihood",
    layer: Layer::Reference,
    columns: || {
        let meaning = |order| {
            format!("Mean log10 probability of each word and sentence end under the {order}-gram model")
        };
        ORDERS.map(|order| column(format!("order{order}"), EASIER, meaning(order))).into()
    },
    measure: |text| {
        let (model, mut terms, mut sums, mut count) = (text.ngrams(), Vec::new(), [0.0; 2], 0);
        for sentence in text.passage.sentences {
            model.terms(text.passage.doc, sentence, &mut terms);
            count += terms.len() - 1;
            sums.iter_mut().zip(ORDERS).for_each(|(sum, order)| {
                *sum += model.log_probabilities(&terms, order).map(f64::from).sum::<f64>()
            });
        }
        sums.map(|sum| mean(sum, count)).into()
    },
};

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn g2_matches_the_oracle() {
        let oracle: Value =
            serde_json::from_str(include_str!("../../../../tests/oracles/log_likelihood_g2.json")).unwrap();
        for case in oracle["cases"].as_array().unwrap() {
            let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| case["input"][name].as_f64().unwrap());
            assert!(
                (g2([a, b], [c, d]) - case["expected"]["g2_two_term"].as_f64().unwrap()).abs() < 1e-9,
                "{case}"
            );
        }
    }
}
