use std::sync::Arc;

use plainly::{Corpus, CorpusBuilder, CorpusReader, Extractor, Selection, Warning};
use serde_json::Value;

fn built(documents: &[String]) -> Corpus {
    let (mut builder, reader) =
        (CorpusBuilder::new(&std::env::temp_dir()), CorpusReader::new(Some("en")).unwrap());
    documents.iter().for_each(|text| builder.add(&reader.read(&plainly::read_text(text)).unwrap()).unwrap());
    builder.finish(1000).unwrap()
}

fn extractor(names: &[&str], corpus: Corpus) -> Extractor {
    Extractor::new(Selection::new(names).unwrap(), None, Some(Arc::new(corpus))).unwrap()
}

/// Checks features of an oracle's text, against its reference, by the names of its expected values.
fn assert_oracle(oracle: &str, features: [&str; 2], expected: [&str; 2]) {
    let oracle: Value = serde_json::from_str(oracle).unwrap();
    let joined = |words: &Value| {
        words.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    for case in oracle["cases"].as_array().unwrap() {
        let corpus =
            built(&case["input"]["reference"].as_array().unwrap().iter().map(joined).collect::<Vec<_>>());
        let found =
            extractor(&features, corpus).measure(&plainly::read_text(&joined(&case["input"]["text"]))).values;
        for (found, name) in found.into_iter().zip(expected) {
            assert!(
                (found.unwrap() - case["expected"][name].as_f64().unwrap()).abs() < 1e-6,
                "{name} is {found:?}"
            );
        }
    }
}

#[test]
fn tf_idf_matches_the_oracle() {
    let oracle = include_str!("../../../../tests/oracles/tf_idf.json");
    assert_oracle(
        oracle,
        ["keyness.tf_idf.tokens", "keyness.tf_idf.types"],
        ["mean_over_tokens", "mean_over_types"],
    );
}

#[test]
fn pmi_matches_the_oracle() {
    let oracle = include_str!("../../../../tests/oracles/pmi.json");
    assert_oracle(oracle, ["keyness.pmi.mean", "keyness.pmi.coverage"], ["text_mean_pmi", "text_coverage"]);
}

#[test]
fn character_sequences_are_counted_inside_words() {
    // Of the corpus's four bigrams, "th" and "he" are two each.
    let extractor = extractor(&["characters.bigram.per_million"], built(&["The the.".into()]));
    assert_eq!(extractor.measure(&plainly::read_text("they")).values, [Some(333_333.333333)]);
}

#[test]
fn a_text_in_another_language_than_the_corpus_is_not_measured() {
    let text =
        extractor(&[], built(&["Go home.".into()])).measure(&plainly::read_text("Ga nu maar naar huis."));
    assert_eq!(text.warnings, [Warning::NotTheCorpusLanguage("Dutch")]);
}

#[test]
fn usual_wording_is_likelier_than_the_same_words_shuffled_in_every_language() {
    for [usual, shuffled] in [
        ["It is one of the largest cities in the world.", "Of largest the it world one in is cities the."],
        ["Het is van belang dat we dit doen.", "Belang we het doen van dit is dat."],
        ["事故の原因を調べている。", "をいるの調べ原因て事故。"],
    ] {
        let likelihood = |text| crate::features::value("likelihood.order5", text).unwrap();
        assert!(likelihood(usual) > likelihood(shuffled) + 0.5, "{usual}");
    }
}
