use std::process::ExitCode;

use plainly::{Comparison, ScoreOptions, Scorer, Texts};
use serde::Serialize;

use crate::arguments::{CompareArguments, OutputFormat};
use crate::destination::refuse_overwriting;
use crate::render::{RowWriter, Theme, Value, aligned, listed, printable, significant};
use crate::{ERROR, Stop, messages};

#[derive(Serialize)]
struct Record<'a> {
    left: &'a str,
    right: &'a str,
    #[serde(flatten)]
    comparison: Comparison,
}

pub fn run(
    CompareArguments { left, right, model, input, output }: CompareArguments,
) -> Result<ExitCode, Stop> {
    refuse_overwriting(output.output.as_deref(), [&left, &right, &model.name.clone().into()])?;
    let scorer = Scorer::new(&ScoreOptions {
        lang: input.lang.clone(),
        model: model.find()?,
        ..ScoreOptions::default()
    })?;
    let writer = RowWriter::open(&output)?;
    let (left, right) = (
        Texts::read_documents(&left, &input.batch_options())?,
        Texts::read_documents(&right, &input.batch_options())?,
    );
    let (outcomes, mut records) = (
        plainly::with_threads(input.batch_options().threads, || scorer.compare_all(&left, &right))?,
        Vec::new(),
    );
    let count = outcomes.len();
    for ([left, right], outcome) in outcomes {
        match outcome {
            Ok(comparison) => records.push(Record { left, right, comparison }),
            Err(error) => messages::error(&format!("{left} and {right}: {error}")),
        }
    }
    let code = ExitCode::from(if records.len() < count { ERROR } else { 0 });
    match (writer.records.format, &records[..]) {
        (_, []) => Ok(()),
        (OutputFormat::Table, [record]) => {
            let text = report(record, writer.records.theme);
            writer.write_text(&text)
        }
        (OutputFormat::Json | OutputFormat::Jsonl, _) => {
            writer.write_each(records.iter(), |records, record, bytes| records.write_json(record, bytes))
        }
        (format, _) => {
            let shown = if format == OutputFormat::Csv { usize::MAX } else { 1 };
            let reasons = |record: &Record| {
                let features = &record.comparison.features;
                listed(&features[..shown.min(features.len())], |reason| {
                    format!("{} ({:+})", reason.feature, reason.effect)
                })
            };
            let reasons: Vec<String> = records.iter().map(reasons).collect();
            let rows = records.iter().zip(&reasons).map(|(Record { left, right, comparison }, reasons)| {
                let numbers =
                    [comparison.p_left_easier, comparison.left_difficulty, comparison.right_difficulty]
                        .map(Value::exact);
                [*left, right, comparison.label]
                    .map(Value::Text)
                    .into_iter()
                    .chain(numbers)
                    .chain([Value::Text(reasons)])
                    .collect()
            });
            writer.write_rows(
                &[
                    "left",
                    "right",
                    "label",
                    "p_left_easier",
                    "left_difficulty",
                    "right_difficulty",
                    "features",
                ],
                rows,
            )
        }
    }
    .map(|()| code)
}

fn report(Record { left, right, comparison }: &Record, theme: Theme) -> String {
    let Comparison { label, p_left_easier, .. } = *comparison;
    let (easier, chance) =
        if p_left_easier >= 0.5 { (left, p_left_easier) } else { (right, 1.0 - p_left_easier) };
    let verdict = match label {
        "ED" => "They are about equally hard".into(),
        "LME" | "RME" => format!("{} is much easier", printable(easier)),
        _ => format!("{} is somewhat easier", printable(easier)),
    };
    let chance = format!(
        "The chance that readers find {} the easier is {:.0}%.",
        printable(easier),
        (100.0 * chance).min(99.0)
    );
    let shown = |value: Option<f64>| value.map_or("–".into(), significant);
    let difficulties =
        [("Left", left, comparison.left_difficulty), ("Right", right, comparison.right_difficulty)];
    let difficulties =
        difficulties.map(|(side, id, difficulty)| vec![side.into(), significant(difficulty), id.to_string()]);
    let mut text = format!(
        "{}\n{}\n\n{}",
        theme.bold(&verdict),
        theme.dim(&chance),
        aligned(&["", "Difficulty", "Text"], difficulties.into(), theme)
    );
    let has_values = comparison.features.iter().any(|reason| reason.left.is_some());
    let width = if has_values { 5 } else { 3 };
    let reasons = comparison.features.iter().map(|reason| {
        let side = if reason.effect > 0.0 { "left" } else { "right" };
        [
            reason.meaning.clone(),
            side.into(),
            format!("{:.2}", reason.effect.abs()),
            shown(reason.left),
            shown(reason.right),
        ][..width]
            .to_vec()
    });
    if !comparison.features.is_empty() {
        text += &format!(
            "\n{}",
            aligned(&["Why", "Easier", "Logits", "Left", "Right"][..width], reasons.collect(), theme)
        );
    }
    text
}
