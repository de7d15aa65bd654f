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
    for (language, lang, failures_allowed) in
        [("English", "en", 4), ("Dutch", "nl", 0), ("Japanese", "ja", 0)]
    {
        let own_cases = cases.iter().filter(|case| case.text("lang") == lang);
        pass_all(&format!("Counting cases, {language}"), own_cases, counts_rightly, 0, board)?;
        let splits_rightly = |case: &Record| {
            let squeezed = |text: &str| text.split_whitespace().collect::<String>();
            let found =
                product.run(&["score", "--by", "sentence", "--lang", lang], "txt", case.text("text"))?;
            Ok(found
                .iter()
                .map(|sentence| squeezed(sentence.text("text")))
                .eq(case.texts("sentences").map(squeezed)))
        };
        let rules = data.for_measuring(&format!("sentence-boundaries/{lang}.jsonl"))?;
        pass_all(
            &format!("Golden Rules for sentence boundaries, {language}"),
            rules.iter(),
            splits_rightly,
            failures_allowed,
            board,
        )?;
    }
    let hyphenated = data.text_for_measuring("nl/hyphenation/words.tsv.gz")?;
    let words = hyphenated
        .lines()
        .skip(1)
        .filter_map(|line| Some((line.split('\t').next()?, line.rsplit('\t').next()?.parse::<u8>().ok()?)));
    let agreement = percent(words.map(|(word, parts)| plainly_lang::nl::syllables(word) == parts));
    board.add(
        "Dutch words whose syllables equal their hyphenation's parts, %",
        agreement,
        ..,
        "hyphenation undercounts syllables",
    );
    board.add(
        "English syllables of words held out of the dictionary, % right",
        100.0 * Pronunciations::read(data)?.held_out_accuracy(),
        ..,
        "",
    );

    let taken_for = |lang: &str, file: &str, field: &str| -> Result<f64> {
        let scores = product.run_on_texts(
            &["score", "--only", "formulas"],
            data.for_measuring(file)?.iter().map(|text| text.text(field)),
        )?;
        Ok(percent(scores.iter().map(|score| score.0["lang"] == lang)))
    };
    board.add(
        "Medical sentences (MedReadMe) detected as English, %",
        taken_for("en", "en/medreadme/train.jsonl", "text")?,
        99.0..,
        "",
    );
    board.add(
        "Municipal sentences detected as Dutch, %",
        taken_for("nl", "nl/amsterdam-municipal/pairs.jsonl", "easy")?,
        99.0..,
        "",
    );
    board.add(
        "SNOW sentences detected as Japanese, %",
        taken_for("ja", "ja/snow/t23.jsonl.gz", "hard")?,
        99.0..,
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
