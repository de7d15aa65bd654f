use anyhow::Result;
use plainly_measure::difficulty::Scale;
use plainly_measure::{Direction, FORMULAS};
use plainly_stats::pearson;

use super::percent;
use crate::data::{Data, Record};
use crate::product::Product;
use crate::scoreboard::{Scoreboard, at_least};

const SCORE: [&str; 3] = ["score", "--lang", "en"];

/// Reads one score from a record, signed so that higher is harder.
type Measure<'a> = &'a dyn Fn(&Record) -> f64;

/// The model's figure, and a note on the best formula's.
fn against_formulas(figure: impl Fn(Measure) -> f64) -> (f64, String) {
    let formulas = FORMULAS.iter().filter(|formula| formula.languages.contains(&"en")).map(|formula| {
        let sign = if formula.direction == Direction::HigherIsHarder { 1.0 } else { -1.0 };
        (
            figure(&|record| sign * record.0["formulas"][formula.name].as_f64().unwrap_or(f64::NAN)),
            formula.title,
        )
    });
    let (best, title) = formulas.max_by(|a, b| a.0.total_cmp(&b.0)).expect("English has formulas");
    (
        figure(&|record| record.number("difficulty")),
        format!("best formula: {title}, {best:.*}", if best < 1.0 { 3 } else { 1 }),
    )
}

pub fn english(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let mut correlate =
        |name: &str, texts: &[Record], label: Measure, floor: Option<f64>| -> Result<Vec<Record>> {
            let scores = product.run_on_texts(&SCORE, texts.iter().map(|text| text.text("text")))?;
            let labels: Vec<f64> = texts.iter().map(label).collect();
            let (figure, beside) =
                against_formulas(|measure| pearson(&scores.iter().map(measure).collect::<Vec<_>>(), &labels));
            board.add(name, figure, at_least(floor), &beside);
            Ok(scores)
        };
    let clear = data.for_measuring("en/clear/test.jsonl.gz")?;
    let clear_scores =
        correlate("CLEAR test, Pearson", &clear, &|text| -text.number("easiness"), Some(0.825))?;
    let mut medical = data.for_measuring("en/medreadme/train.jsonl")?;
    medical.extend(data.for_measuring("en/medreadme/dev.jsonl")?);
    correlate("MedReadMe sentences, Pearson", &medical, &|text| text.number("difficulty"), Some(0.72))?;
    correlate(
        "ARTS94, Pearson",
        &data.for_measuring("en/arts94/texts.jsonl")?,
        &|text| text.number("difficulty"),
        Some(0.68),
    )?;
    let brunato = data.for_measuring("en/brunato-sentence-complexity/sentences.jsonl")?;
    correlate("Brunato sentences, Pearson", &brunato, &|text| text.number("mean_complexity"), None)?;

    let scale = Scale::open(&crate::packs::load("en/scale")?)?;
    let is_inside = |(text, score): (&Record, &Record)| {
        let bound = |index: usize| score.0["difficulty_interval"][index].as_f64().unwrap_or(f64::NAN);
        (bound(0)..=bound(1)).contains(&scale.difficulty(-text.number("easiness") as f32))
    };
    board.add(
        "CLEAR test labels inside the 80% interval, %",
        percent(clear.iter().zip(&clear_scores).map(is_inside)),
        75.0..=85.0,
        "",
    );

    let cochrane = data.for_measuring("en/cochrane-plain-language/dev.jsonl.gz")?;
    let whole: Vec<[String; 2]> = cochrane
        .iter()
        .map(|pair| ["harder_text", "easier_text"].map(|side| pair.text(side).into()))
        .collect();
    let cut: Vec<[String; 2]> = whole.iter().map(cut_to_equal_length).collect();
    for (name, pairs, floor) in [
        ("Cochrane pairs ordered rightly, %", whole, Some(94.0)),
        ("The same, cut to equal length, %", cut, None),
    ] {
        let scores = product.run_on_texts(&SCORE, pairs.iter().flatten())?;
        let (figure, beside) = against_formulas(|measure| {
            percent(scores.chunks(2).map(|pair| measure(&pair[0]) > measure(&pair[1])))
        });
        board.add(name, figure, at_least(floor), &beside);
    }

    let repeated = clear.iter().map(|text| [text.text("text"); 3].join("\n\n"));
    let rewrapped = clear.iter().map(|text| curled_and_wrapped(text.text("text")));
    for (name, texts) in [
        ("repeated three times", repeated.collect::<Vec<_>>()),
        ("with curly quotes, CRLF and hard wrapping", rewrapped.collect()),
    ] {
        let moved = product.run_on_texts(&SCORE, texts)?.into_iter().zip(&clear_scores);
        let moves: Vec<f64> = moved
            .map(|(after, before)| (after.number("difficulty") - before.number("difficulty")).abs())
            .collect();
        let largest = format!("largest move {:.2}", moves.iter().copied().fold(0.0, f64::max));
        board.add(
            &format!("CLEAR test texts that move under one point when {name}, %"),
            percent(moves.iter().map(|&moved| moved < 1.0)),
            99.0..,
            &largest,
        );
    }
    Ok(())
}

/// Length alone orders most of these pairs, so it is taken away.
fn cut_to_equal_length(pair: &[String; 2]) -> [String; 2] {
    let words = pair.iter().map(|text| text.split(' ').count()).min().unwrap_or(0);
    pair.each_ref().map(|text| text.split(' ').take(words).collect::<Vec<_>>().join(" "))
}

fn curled_and_wrapped(text: &str) -> String {
    let curled =
        format!(" {text}").replace(" \"", " “").replace("\n\"", "\n“").replace('"', "”").replace('\'', "’");
    let mut wrapped = String::new();
    for paragraph in curled.lines() {
        let mut width = 0;
        for word in paragraph.split_whitespace() {
            let length = word.chars().count();
            let gap = if width == 0 {
                ""
            } else if width + 1 + length > 72 {
                "\r\n"
            } else {
                " "
            };
            width = if gap == " " { width + 1 + length } else { length };
            wrapped.extend([gap, word]);
        }
        wrapped.push_str("\r\n\r\n");
    }
    wrapped
}
