use anyhow::Result;
use plainly_measure::Lint;
use plainly_stats::mean;
use serde_json::Value;

use crate::data::Data;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

pub fn run(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let texts = data.for_measuring("nl/lint-ii-examples/texts.jsonl")?;
    let sentences = texts.iter().flat_map(|text| text.0["sentences"].as_array().into_iter().flatten());
    let scored: Vec<(&Value, f64)> =
        sentences.filter_map(|sentence| Some((sentence, sentence["lint_score"].as_f64()?))).collect();
    let error = |(sentence, score): &(&Value, f64)| {
        let feature = |name: &str| sentence[name].as_f64().unwrap_or(f64::NAN);
        let lint = Lint {
            frequency: feature("mean_log_word_frequency"),
            longest_dependency: feature("max_sdl"),
            content_words_per_clause: feature("content_words_per_clause"),
            concrete_nouns: feature("proportion_of_concrete_nouns"),
        };
        (lint.score() - score).abs()
    };
    let errors: Vec<f64> = scored.iter().map(error).collect();
    board.add("LiNT-II example sentences, from their features, mean error", mean(&errors), ..=0.001, "");

    let written = |sentence: &Value| {
        sentence["tokens"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let whole = texts.iter().map(|text| (text.text("text").to_owned(), text.number("lint_score")));
    for (unit, examples) in [
        ("sentences", scored.iter().map(|(sentence, score)| (written(sentence), *score)).collect::<Vec<_>>()),
        ("texts", whole.collect()),
    ] {
        let found = product.run_on_texts(
            &["score", "--lang", "nl", "--only", "formulas"],
            examples.iter().map(|(text, _)| text),
        )?;
        let errors = found
            .iter()
            .zip(&examples)
            .filter_map(|(found, (_, right))| Some(found.0["formulas"]["lint_ii"].as_f64()? - right));
        let errors: Vec<f64> = errors.collect();
        let beside = format!("{} of {} scored; bias {:+.1}", errors.len(), examples.len(), mean(&errors));
        let sizes: Vec<f64> = errors.iter().map(|error| error.abs()).collect();
        board.add(&format!("LiNT-II example {unit}, from text, mean error"), mean(&sizes), ..=8.0, &beside);
    }
    Ok(())
}
