use std::path::Path;
use std::process::ExitCode;

use plainly::batch::{Batch, Item};
use plainly::rows::RowJob;
use plainly::{Score, ScoreOptions, Scorer, Texts, Unit};

use crate::arguments::{By, OutputFormat, ScoreArguments};
use crate::destination::refuse_overwriting;
use crate::render::{Layout, Renderer};
use crate::run::{Output, Results, open_batch, write_results};
use crate::{Stop, parquet};

pub fn run(arguments: ScoreArguments) -> Result<ExitCode, Stop> {
    let ScoreArguments { input, by, only, explain, output, model, reader_speed } = arguments;
    refuse_overwriting(output.output.as_deref(), [&model.name])?;
    let (model, reader_speed) = (model.find()?, reader_speed.unwrap_or_default());
    let batch = open_batch(&input.paths, &input.options, output.output.as_deref())?;
    let unit = by.map(|by| if matches!(by, By::Paragraph) { Unit::Paragraph } else { Unit::Sentence });
    let only_formulas = only.is_some();
    let renderer = Renderer::new(&output, Layout { has_parts: unit.is_some(), only_formulas, explain })?;
    let scorer = |explain| {
        Scorer::new(&ScoreOptions {
            lang: input.options.lang.clone(),
            only_formulas,
            explain,
            model: model.clone(),
            reader_speed,
        })
    };
    let (plain_scorer, explaining_scorer) = (scorer(explain)?, scorer(true)?);
    if !model.own_columns().is_empty() && !only_formulas {
        if unit.is_some() {
            return Err(Stop::Error(
                "the model reads the columns of a table, which paragraphs and sentences do not have".into(),
            ));
        }
        let text_column =
            input.options.batch_options().text_column.or(model.language().map(|_| "text".into()));
        return score_tables(
            &batch,
            text_column.as_deref(),
            &model.own_columns()[0],
            &plain_scorer,
            &renderer,
            output.output.as_deref(),
        );
    }
    if renderer.records.is_parquet && unit.is_none() && parquet::is_all_parquet(&batch, &input.options) {
        return parquet::pass_through(
            &batch,
            &input.options,
            &RowJob::Score(plain_scorer),
            output.output.as_deref(),
        );
    }
    let is_one_input = batch.inputs().count() == 1;

    let job = |item: Item, output: &mut Output| {
        // People get a full report on a single document, and a line each on many.
        let is_alone = is_one_input && item.row_id.is_none();
        let is_report =
            renderer.records.format == OutputFormat::Table && unit.is_none() && (explain || is_alone);
        let mut write = |score: Score| {
            let is_refused = output.refuse(&item, &score.warnings);
            output.has_rows |= !is_report;
            if !is_report {
                renderer.row(&item, &score, &mut output.results);
            } else if !is_refused || item.row_id.is_some() {
                renderer.report(&item, &score, &mut output.results);
            }
        };
        match unit {
            Some(unit) => plain_scorer.score_each(item.document, unit, write),
            None => write(if is_report { &explaining_scorer } else { &plain_scorer }.score(item.document)),
        }
    };
    write_results(batch, output.output.as_deref(), &renderer.records, job)
}

/// A model of a user's own columns needs whole tables, whose numbers are read a column at a time.
fn score_tables(
    batch: &Batch,
    text_column: Option<&str>,
    own_column: &str,
    scorer: &Scorer,
    renderer: &Renderer,
    output: Option<&Path>,
) -> Result<ExitCode, Stop> {
    let (mut results, mut bytes, document) =
        (Results::open(&renderer.records, output)?, Vec::new(), plainly::read_text(""));
    if let Some(error) = batch.failures().next() {
        return Err(Stop::Error(error.to_string()));
    }
    for input in batch.inputs() {
        let texts = Texts::read(Path::new(input.name()), text_column.as_slice(), own_column)?;
        for (score, row) in scorer.score_table(&texts)?.iter().zip(0..) {
            renderer.row(
                &Item { source: input.name(), row_id: Some(texts.ids.name(row)), document: &document },
                score,
                &mut bytes,
            );
        }
    }
    results.push(bytes, true)?;
    results.finish(false)
}
