//! Trained models, shipped and made on the spot, and the arithmetic of judgments.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use plainly_stats::{mean, pearson, quantile};
use serde_json::json;

use super::percent;
use crate::data::{Data, Record, records};
use crate::packs::{en, nl};
use crate::product::{Product, json_lines, temporary};
use crate::scoreboard::{Scoreboard, at_least};

fn named<'r>(records: &'r [Record], name: &str) -> Result<&'r Record> {
    records
        .iter()
        .find(|record| record.text("name") == name)
        .with_context(|| format!("evaluate gave no record named {name}"))
}

fn lines(rows: impl Iterator<Item = serde_json::Value>) -> String {
    rows.map(|row| format!("{row}\n")).collect()
}

pub fn evaluated(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let evaluate =
        |texts: &str, options: &[&str]| product.run(&[&["evaluate"], options].concat(), "jsonl", texts);
    let accuracies = |found: &[Record], names: &[&str]| -> Result<String> {
        let shown = names
            .iter()
            .map(|name| Ok(format!("{name} {:.1}", 100.0 * named(found, name)?.number("accuracy"))));
        Ok(shown.collect::<Result<Vec<_>>>()?.join(", "))
    };

    let (pairs, features) =
        (data.text_for_measuring("nl/amsterdam-municipal/pairs.jsonl")?, nl::models::FEATURES.join(","));
    let versions = ["--easier", "easy", "--harder", "hard", "--group", "doc_id"];
    for (settings, options) in [
        (
            "the open model's settings",
            &["--learner", "ranking-svm", "--known-signs", "--features", &features][..],
        ),
        ("default settings", &[]),
    ] {
        let found = evaluate(&pairs, &[&versions, options].concat())?;
        let name = format!("Dutch pairs, documents held out, {settings}, %");
        board.add(
            &name,
            100.0 * found[0].number("accuracy"),
            76.0..,
            &accuracies(&found, &["douma", "length"])?,
        );
    }

    let paragraphs = data.for_measuring("en/onestop-reading-times/paragraph-means.jsonl")?;
    let row = |paragraph: &Record| json!({ "text": paragraph.0["text"], "group": paragraph.0["article"], "time": paragraph.number("mean_milliseconds") / paragraph.number("words") });
    let (table, features) = (lines(paragraphs.iter().map(row)), en::models::TIME_FEATURES.join(","));
    for (settings, options) in [
        ("the shipped model's settings", &["--known-signs", "--features", &features][..]),
        ("default settings", &[]),
    ] {
        let found = evaluate(&table, &[&["--label", "time"], options].concat())?;
        let beside =
            format!("Flesch-Kincaid {:.3}", named(&found, "flesch_kincaid_grade")?.number("pearson"));
        board.add(
            &format!("OneStop time per word, articles held out, {settings}, Pearson"),
            found[0].number("pearson"),
            0.56..,
            &beside,
        );
    }

    let found = evaluate(&data.text_for_measuring("en/clear/train.jsonl.gz")?, &["--label", "easiness"])?;
    let [ours, baseline] = [found[0].number("rmse"), named(&found, "5-gram")?.number("rmse")];
    let beside = format!("RMSE {ours:.3} against {baseline:.3}; Pearson {:.3}", found[0].number("pearson"));
    board.add(
        "CLEAR training texts, ridge's RMSE below the 5-gram baseline's, %",
        100.0 * (1.0 - ours / baseline),
        30.0..,
        &beside,
    );

    let (texts, pairs) = (
        data.text_for_measuring("en/arts94/texts.jsonl")?,
        temporary("jsonl", &data.text_for_measuring("en/arts94/pairs.jsonl")?)?,
    );
    let pairs = pairs.path().to_string_lossy();
    for (learner, folds, floor) in
        [("forest", "text", Some(80.0)), ("forest", "pair", None), ("ranking-svm", "text", None)]
    {
        // With 94 texts, the draw of the folds alone moves the figure by a point or two.
        let run = |seed| {
            evaluate(&texts, &["--pairs", &pairs, "--learner", learner, "--folds-by", folds, "--seed", seed])
        };
        let runs = ["1", "2", "3", "4", "5"].into_iter().map(run).collect::<Result<Vec<_>>>()?;
        let found: Vec<f64> = runs.iter().map(|run| 100.0 * run[0].number("accuracy")).collect();
        let beside = format!(
            "mean of five seeds, {:.1} to {:.1}; {}",
            quantile(&found, 0.0),
            quantile(&found, 1.0),
            accuracies(&runs[0], &["flesch_kincaid_grade", "length"])?
        );
        let name = format!("ARTS94, two labels against the judges' majority, {learner}, folds by {folds}, %");
        board.add(&name, mean(&found), at_least(floor), &beside);
    }
    Ok(())
}

pub fn shipped(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    for (name, file, floor) in [
        ("MATCHA", "ja/matcha/pairs.jsonl.gz", Some(78.0)),
        ("JADES test", "ja/jades-rated/test-pairs.jsonl", None),
    ] {
        let pairs = data.for_measuring(file)?;
        let scores = product.run_on_texts(
            &["score", "--lang", "ja"],
            pairs.iter().flat_map(|pair| [pair.text("easy"), pair.text("hard")]),
        )?;
        let right = |hardness: &dyn Fn(&Record) -> Option<f64>| {
            percent(scores.chunks(2).map(|pair| hardness(&pair[0]) < hardness(&pair[1])))
        };
        let beside = format!(
            "Lee-Hasebe {:.1}; a tie counts as wrong",
            right(&|score| Some(-score.0["formulas"]["lee_hasebe"].as_f64()?))
        );
        board.add(
            &format!("Japanese {name} pairs ordered rightly, %"),
            right(&|score| score.0["difficulty"].as_f64()),
            at_least(floor),
            &beside,
        );
    }
    for (model, floor) in [("default", Some(76.0)), ("deep", None)] {
        // Its folds need the deep model's states, so the figure is the one taken when the pack was built.
        let output =
            product.command().args(["models", model, "--lang", "nl", "--format", "jsonl"]).output()?;
        let accuracy =
            crate::data::records(&String::from_utf8(output.stdout)?)?[0].0["accuracy"][0]["value"].as_f64();
        let name = format!("Dutch pairs, documents held out, the model `{model}`, from its card, %");
        board.add(&name, 100.0 * accuracy.unwrap_or(f64::NAN), at_least(floor), "");
    }
    for (name, file, label, sign, floor) in [
        ("CLEAR test", "en/clear/test.jsonl.gz", "easiness", -1.0, Some(0.68)),
        ("MedReadMe dev", "en/medreadme/dev.jsonl", "difficulty", 1.0, None),
    ] {
        let texts = data.for_measuring(file)?;
        let scores = product.run(
            &["score", "--lang", "en", "--model", "open"],
            "jsonl",
            &json_lines(texts.iter().map(|text| text.text("text"))),
        )?;
        let (x, y): (Vec<f64>, Vec<f64>) = scores
            .iter()
            .zip(&texts)
            .map(|(score, text)| (score.number("difficulty"), sign * text.number(label)))
            .unzip();
        board.add(&format!("English `open` on {name}, Pearson"), pearson(&x, &y), at_least(floor), "");
    }
    Ok(())
}

pub fn reliability(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let mut tables: BTreeMap<String, String> = BTreeMap::new();
    for line in data.text_for_measuring("en/comparative-judgement-sessions/pairs.jsonl.gz")?.lines() {
        let pair = records(line)?.remove(0);
        // A few rows pair an item with itself, which Plainly refuses.
        if pair.text("left") != pair.text("right") {
            tables
                .entry(pair.text("session").into())
                .or_default()
                .extend([&line.replace("left_chosen", "left_harder"), "\n"]);
        }
    }
    let measures = [
        ("scale_separation_reliability", "published_ssr"),
        ("split_half_correlation", "published_split_half_correlation"),
    ];
    let mut gaps = [Vec::new(), Vec::new()];
    for session in data.for_measuring("en/comparative-judgement-sessions/sessions.jsonl")? {
        let found = product.run(&["judgments", "agreement"], "jsonl", &tables[session.text("id")])?;
        for ((ours, published), gaps) in measures.iter().zip(&mut gaps) {
            gaps.extend(
                named(&found, ours)?.0["value"]
                    .as_f64()
                    .zip(session.0[published].as_f64())
                    .map(|(ours, theirs)| (ours - theirs).abs()),
            );
        }
    }
    for ((name, _), gaps) in measures.iter().zip(gaps) {
        let title = format!("`{name}` against the published value in {} sessions, median gap", gaps.len());
        board.add(
            &title,
            quantile(&gaps, 0.5),
            ..=0.02,
            &format!("90th percentile {:.3}", quantile(&gaps, 0.9)),
        );
    }
    Ok(())
}
