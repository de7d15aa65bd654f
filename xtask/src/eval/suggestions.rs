use anyhow::Result;
use plainly_stats::pearson;
use serde_json::Value;

use super::percent;
use crate::data::{Data, Record, records};
use crate::product::Product;
use crate::scoreboard::{Scoreboard, at_least};

/// The items of a set, each with what `suggest` made of it.
pub(super) fn suggested(items: &str, options: &[&str], product: &Product) -> Result<Vec<(Record, Record)>> {
    let file = crate::product::temporary("jsonl", items)?;
    // A word that is not in its sentence makes the command fail, and counts as a miss.
    let output =
        product.command().args(["suggest", "--format", "jsonl"]).args(options).arg(file.path()).output()?;
    let (items, found) = (records(items)?, records(&String::from_utf8(output.stdout)?)?);
    anyhow::ensure!(
        items.len() == found.len(),
        "plainly failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(items.into_iter().zip(found).collect())
}

fn texts<'r>(
    record: &'r Record,
    field: &str,
    kind: Option<&'r str>,
) -> impl Iterator<Item = &'r str> + use<'r> {
    let all = record.0[field].as_array().into_iter().flatten();
    all.filter(move |one| kind.is_none_or(|kind| one["kind"] == kind))
        .map(|one| &one["text"])
        .filter_map(Value::as_str)
}

/// The share of items with a gold substitute among the first `count` replacements.
pub(super) fn potential(results: &[(Record, Record)], count: usize) -> f64 {
    percent(results.iter().map(|(item, found)| {
        texts(found, "suggestions", Some("replacement"))
            .take(count)
            .any(|text| texts(item, "substitutes", None).any(|gold| gold == text))
    }))
}

pub fn run(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let sets = [
        ("TSAR-2022 test", "tsar2022-en/test", "en", Some([62.0, 83.0])),
        ("MultiLS English", "multils2024/en-trial", "en", None),
        ("Dutch municipal", "dutch-municipal/all", "nl", None),
        ("MultiLS Japanese", "multils2024/ja-trial", "ja", None),
    ];
    for (name, file, lang, floors) in sets {
        let items = data.text_for_measuring(&format!("simplify/{file}.jsonl"))?;
        let (own, paper) = (
            suggested(&items, &["--lang", lang], product)?,
            suggested(&items, &["--lang", lang, "--ranking", "familiarity"], product)?,
        );
        let offered =
            |kind| percent(own.iter().map(|(_, found)| texts(found, "suggestions", kind).next().is_some()));
        let coverage = format!(
            "; {:.0}% get a replacement, and {:.0}% any suggestion",
            offered(Some("replacement")),
            offered(None)
        );
        for (at, (count, measure)) in
            [(1, "first suggestion right"), (3, "one of the first three")].into_iter().enumerate()
        {
            let beside = format!(
                "the paper's ranking {:.1}{}",
                potential(&paper, count),
                if at == 0 { &coverage } else { "" }
            );
            board.add(
                &format!("{name}, {measure}, %"),
                potential(&own, count),
                at_least(floors.map(|floors| floors[at])),
                &beside,
            );
        }
    }
    let rated = suggested(
        &data.text_for_measuring("simplify/complex2/single-test.jsonl")?,
        &["--lang", "en"],
        product,
    )?;
    let (right, found): (Vec<f64>, Vec<f64>) = rated
        .iter()
        .filter_map(|(item, found)| Some((item.number("complexity"), found.0["complexity"].as_f64()?)))
        .unzip();
    board.add(
        "Word complexity, CompLex single words, Pearson",
        pearson(&right, &found),
        0.74..,
        &format!("{} of {} words", found.len(), rated.len()),
    );
    let terms =
        suggested(&data.text_for_measuring("simplify/jebs/test.jsonl.gz")?, &["--lang", "en"], product)?;
    let helped = percent(terms.iter().map(|(_, found)| texts(found, "suggestions", None).next().is_some()));
    board.add("JEBS test terms that get any suggestion, %", helped, .., "");
    Ok(())
}
