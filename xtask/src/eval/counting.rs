//! Counts, sentence boundaries, syllables and language detection.

use anyhow::Result;

use super::percent;
use crate::data::{Data, Record, records};
use crate::packs::en::pronunciation::Pronunciations;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

pub fn run(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let cases = records(&std::fs::read_to_string(
        crate::repository().join("crates/plainly/tests/data/counting.jsonl"),
    )?)?;
    let counts_rightly = |case: &Record| {
        let score = product.run(&["score"], case.text("format"), case.text("text"))?;
        Ok(case.0["expect"]
            .as_object()
            .into_iter()
            .flatten()
            .all(|(name, count)| score[0].0["counts"][name] == *count))
    };
    pass_all(
        "Counting cases, English",
        cases.iter().filter(|case| case.text("lang") == "en"),
        counts_rightly,
        0,
        board,
    )?;

    let splits_rightly = |case: &Record| {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let found = product.run(&["score", "--by", "sentence", "--lang", "en"], "txt", case.text("text"))?;
        Ok(found
            .iter()
            .map(|sentence| squeezed(sentence.text("text")))
            .eq(case.texts("sentences").map(squeezed)))
    };
    pass_all(
        "Golden Rules for sentence boundaries, English",
        data.for_measuring("sentence-boundaries/en.jsonl")?.iter(),
        splits_rightly,
        4,
        board,
    )?;
    board.add(
        "Syllables of words held out of the dictionary, % right",
        100.0 * Pronunciations::read(data)?.held_out_accuracy(),
        ..,
        "",
    );

    let taken_for_english = |file: &str, field: &str| -> Result<f64> {
        let scores = product.run_on_texts(
            &["score", "--only", "formulas"],
            data.for_measuring(file)?.iter().map(|text| text.text(field)),
        )?;
        Ok(percent(scores.iter().map(|score| score.0["lang"] == "en")))
    };
    board.add(
        "Medical sentences (MedReadMe) detected as English, %",
        taken_for_english("en/medreadme/train.jsonl", "text")?,
        99.0..,
        "",
    );
    board.add(
        "Dutch sentences taken for English, %",
        taken_for_english("nl/amsterdam-municipal/pairs.jsonl", "easy")?,
        ..=1.0,
        "",
    );
    Ok(())
}

/// Reports how many cases pass, and names those that do not.
fn pass_all<'a>(
    name: &str,
    cases: impl Iterator<Item = &'a Record>,
    passes: impl Fn(&Record) -> Result<bool>,
    failures_allowed: usize,
    board: &mut Scoreboard,
) -> Result<()> {
    let (mut total, mut failed) = (0, Vec::new());
    for case in cases {
        total += 1;
        if !passes(case)? {
            failed.push(case.0["id"].to_string());
        }
    }
    let beside = if failed.is_empty() { String::new() } else { format!("fails {}", failed.join(", ")) };
    board.add(
        &format!("{name}, of {total}"),
        (total - failed.len()) as f64,
        (total - failures_allowed) as f64..,
        &beside,
    );
    Ok(())
}
