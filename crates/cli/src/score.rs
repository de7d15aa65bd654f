use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use plainly::batch::{Batch, Event, Item};
use plainly::{Score, ScoreOptions, Scorer, Unit, Warning};

use crate::arguments::{By, OutputFormat, ScoreArguments};
use crate::destination::Destination;
use crate::messages::{self, Progress};
use crate::render::{Layout, Renderer, Theme, grouped};
use crate::{ERROR, Stop};

/// What one thread made of a run of texts.
#[derive(Default)]
struct Rendered {
    bytes: Vec<u8>,
    /// Why documents were not scored.
    errors: Vec<String>,
    foreign_rows: usize,
    has_rows: bool,
}

pub fn run(arguments: ScoreArguments) -> Result<ExitCode, Stop> {
    let ScoreArguments { input, by, only, explain, output, .. } = arguments;
    let paths = match input.paths.is_empty() {
        true if std::io::stdin().is_terminal() => {
            return Err(Stop::Error("name a file or folder to score, or pipe a text in".into()));
        }
        true => vec![PathBuf::from("-")],
        false => input.paths.clone(),
    };
    let batch = Batch::new(&paths, input.batch_options());
    refuse_to_overwrite(&batch, output.output.as_deref())?;

    let unit = by.map(|by| if matches!(by, By::Paragraph) { Unit::Paragraph } else { Unit::Sentence });
    let options = ScoreOptions { lang: input.lang, only_formulas: only.is_some(), explain };
    let format = output.format()?;
    let theme = if format == OutputFormat::Table && output.output.is_none() {
        Theme::of_terminal()
    } else {
        Theme::PLAIN
    };
    let renderer = Renderer {
        format,
        theme,
        layout: Layout { has_parts: unit.is_some(), only_formulas: options.only_formulas, explain },
    };
    let scorer = |explain| {
        Scorer::new(&ScoreOptions { explain, ..options.clone() })
            .map_err(|error| Stop::Error(error.to_string()))
    };
    let (plain_scorer, explaining_scorer) = (scorer(explain)?, scorer(true)?);
    // People get a full report on a single document, and a line each on many.
    let is_one_input = batch.inputs().count() == 1;
    let wants_report = |item: &Item| {
        format == OutputFormat::Table && unit.is_none() && (explain || is_one_input && item.row_id.is_none())
    };

    let job = |item: Item, rendered: &mut Rendered| {
        let is_report = wants_report(&item);
        let mut write = |score: Score| {
            match (score.warnings.first(), item.row_id) {
                (Some(Warning::OtherLanguage(_)), Some(_)) => rendered.foreign_rows += 1,
                (Some(warning @ Warning::OtherLanguage(_)), None) => {
                    rendered.errors.push(format!("{}: {warning}", item.source));
                    if is_report {
                        return;
                    }
                }
                _ => {}
            }
            rendered.has_rows |= !is_report;
            if is_report {
                renderer.report(&item, &score, &mut rendered.bytes)
            } else {
                renderer.row(&item, &score, &mut rendered.bytes)
            }
        };
        match unit {
            Some(unit) => plain_scorer.score_each(item.document, unit, write),
            None => write(if is_report { explaining_scorer } else { plain_scorer }.score(item.document)),
        }
    };

    let mut destination = Destination::open(output.output.as_deref(), theme.has_colour)?;
    let total_bytes = batch.inputs().map(|input| Some(input.bytes()).filter(|_| input.name() != "-")).sum();
    let mut progress = Progress::start(total_bytes);
    let (mut has_written, mut has_failed, mut foreign_rows) = (false, false, 0);
    batch.run(job, |event: Event<Rendered>| {
        match event {
            Event::Done { output, texts, bytes_read } => {
                progress.advance(texts, bytes_read);
                let is_first = !output.bytes.is_empty() && !std::mem::replace(&mut has_written, true);
                let bytes =
                    if is_first { renderer.opened(&output.bytes, output.has_rows) } else { output.bytes };
                if destination.is_terminal() {
                    progress.pause(|| destination.write(&bytes))?
                } else {
                    destination.write(&bytes)?
                }
                output.errors.iter().for_each(|error| progress.pause(|| messages::error(error)));
                has_failed |= !output.errors.is_empty();
                foreign_rows += output.foreign_rows;
            }
            Event::Skipped(error) => progress.pause(|| messages::note(&format!("skipped {error}"))),
            Event::Failed(error) => {
                has_failed = true;
                progress.pause(|| messages::error(&error.to_string()));
            }
        }
        Ok(())
    })?;
    drop(progress);

    if !has_written && !has_failed {
        messages::note("the input holds no texts");
    }
    if foreign_rows > 0 {
        let rows = if foreign_rows == 1 { "row is" } else { "rows are" };
        messages::note(&format!(
            "{} {rows} in a language that Plainly lacks, and not scored",
            grouped(foreign_rows)
        ));
    }
    // A run that scored nothing must not replace the results of one that did.
    if has_written || !has_failed || output.output.is_none() {
        destination.write(&renderer.closing(has_written))?;
        destination.commit()?;
    }
    Ok(ExitCode::from(if has_failed { ERROR } else { 0 }))
}

fn refuse_to_overwrite(batch: &Batch, output: Option<&Path>) -> Result<(), Stop> {
    let Some(output) = output.and_then(|output| output.canonicalize().ok()) else { return Ok(()) };
    let is_at_risk = |input: &&plainly::batch::Input| {
        Path::new(input.name()).canonicalize().is_ok_and(|input| input == output)
    };
    match batch.inputs().find(is_at_risk) {
        Some(input) => Err(Stop::Error(format!(
            "{} is an input, so --output would destroy it; choose another name",
            input.name()
        ))),
        None => Ok(()),
    }
}
