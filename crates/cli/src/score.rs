use std::process::ExitCode;

use plainly::batch::Item;
use plainly::{Score, ScoreOptions, Scorer, Unit};

use crate::Stop;
use crate::arguments::{By, OutputFormat, ScoreArguments};
use crate::render::{Layout, Renderer};
use crate::run::{Output, open_batch, write_results};

pub fn run(arguments: ScoreArguments) -> Result<ExitCode, Stop> {
    let ScoreArguments { input, by, only, explain, output, .. } = arguments;
    let batch = open_batch(&input.paths, &input.options, output.output.as_deref())?;
    let unit = by.map(|by| if matches!(by, By::Paragraph) { Unit::Paragraph } else { Unit::Sentence });
    let only_formulas = only.is_some();
    let renderer = Renderer::new(&output, Layout { has_parts: unit.is_some(), only_formulas, explain })?;
    let scorer =
        |explain| Scorer::new(&ScoreOptions { lang: input.options.lang.clone(), only_formulas, explain });
    let (plain_scorer, explaining_scorer) = (scorer(explain)?, scorer(true)?);
    let is_one_input = batch.inputs().count() == 1;

    let job = |item: Item, output: &mut Output| {
        // People get a full report on a single document, and a line each on many.
        let is_alone = is_one_input && item.row_id.is_none();
        let is_report =
            renderer.records.format == OutputFormat::Table && unit.is_none() && (explain || is_alone);
        let mut write = |score: Score| {
            let is_foreign = output.refuse_other_language(&item, &score.warnings);
            output.has_rows |= !is_report;
            if !is_report {
                renderer.row(&item, &score, &mut output.results);
            } else if !is_foreign || item.row_id.is_some() {
                renderer.report(&item, &score, &mut output.results);
            }
        };
        match unit {
            Some(unit) => plain_scorer.score_each(item.document, unit, write),
            None => write(if is_report { explaining_scorer } else { plain_scorer }.score(item.document)),
        }
    };
    write_results(batch, output.output.as_deref(), &renderer.records, job)
}
