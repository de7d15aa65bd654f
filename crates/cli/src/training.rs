//! `train` and `evaluate`.

use std::process::ExitCode;

use plainly::training::{Experiment, Kind, Record, Training, evaluation_page};

use crate::Stop;
use crate::arguments::{EvaluateArguments, ExperimentArguments, TrainArguments};
use crate::destination::{Destination, refuse_overwriting};
use crate::messages::{self, Progress};
use crate::render::{RowWriter, Theme, Value, aligned, estimate, figure_cells, printable};

/// Reads and measures the texts, runs `work` on them with a progress bar, and writes the report if one is asked for.
fn experiments<T: Send>(
    arguments: &ExperimentArguments,
    work: impl FnOnce(&mut Training, &Progress) -> Result<(Vec<Experiment>, T), Stop> + Send,
) -> Result<(Vec<Experiment>, T), Stop> {
    refuse_overwriting(arguments.report.as_deref(), arguments.inputs())?;
    let report = arguments.report.as_deref().map(|path| Destination::open(Some(path), false)).transpose()?;
    let (experiments, result, notes) = plainly::with_threads(arguments.threads, || {
        let progress = Progress::start(Some(1));
        let mut training = Training::prepare(&arguments.texts, arguments.plan()?, &progress)?;
        training.notes.iter().for_each(|note| progress.pause(|| messages::note(note)));
        work(&mut training, &progress).map(|(experiments, result)| (experiments, result, training.notes))
    })?;
    if let Some(mut report) = report {
        report.write(evaluation_page(&experiments, &notes).as_bytes())?;
        report.commit()?;
    }
    Ok((experiments, result))
}

pub fn train(
    TrainArguments { experiment: arguments, output, learner, name, terms }: TrainArguments,
) -> Result<ExitCode, Stop> {
    refuse_overwriting(Some(&output), arguments.inputs().into_iter().chain(&arguments.report))?;
    let mut file = Destination::open(Some(&output), false)?;
    if file.folder().is_none() {
        return Err(Stop::Error("a model is written to a file; name one with --output".into()));
    }
    let name = name.unwrap_or_else(|| output.file_stem().unwrap_or_default().display().to_string());
    let (experiments, model) = experiments(&arguments, |training, progress| {
        let (model, experiment) = training.train(
            learner.unwrap_or(training.task().learners()[0]),
            &name,
            &terms,
            arguments.ablate,
            progress,
        )?;
        Ok((vec![experiment], model))
    })?;
    file.write(&model.to_bytes().unwrap_or_default())?;
    file.commit()?;
    let theme = Theme::of_terminal();
    Destination::open(None, theme.has_colour)?.write(tables(&experiments, theme).as_bytes())?;
    messages::note(&format!("wrote {0}; use it with --model {0}", output.display()));
    Ok(ExitCode::SUCCESS)
}

pub fn evaluate(
    EvaluateArguments { experiment: arguments, learner, model, output }: EvaluateArguments,
) -> Result<ExitCode, Stop> {
    let model_path = model.as_ref().map(Into::into);
    refuse_overwriting(
        output.output.as_deref(),
        arguments.inputs().into_iter().chain(&arguments.report).chain(&model_path),
    )?;
    let (writer, model) =
        (RowWriter::open(&output)?, model.as_deref().map(crate::arguments::find_model).transpose()?);
    let (experiments, ()) = experiments(&arguments, |training, progress| {
        model.iter().try_for_each(|model| training.add_baseline(model))?;
        let needs_learner = learner.is_empty() && (model.is_none() || arguments.ablate);
        let learners = if needs_learner { &training.task().learners()[..1] } else { &learner };
        Ok((training.evaluate(learners, arguments.ablate, progress)?, ()))
    })?;
    if writer.is_for_people() {
        let text = tables(&experiments, writer.records.theme);
        return writer.write_text(&text).map(|()| ExitCode::SUCCESS);
    }
    let measures = experiments[0].records[0]
        .figures
        .iter()
        .flat_map(|figure| ["", "_low", "_high"].map(|end| format!("{}{end}", figure.name)));
    let measures: Vec<String> = measures.collect();
    let columns: Vec<&str> = ["name", "kind", "task", "target", "cases"]
        .into_iter()
        .chain(measures.iter().map(String::as_str))
        .collect();
    let rows = experiments.iter().flat_map(|experiment| {
        experiment.records.iter().map(|record| {
            let names = [&record.name, record.kind.name(), experiment.task.name(), &experiment.target]
                .map(Value::Text);
            let cases = Value::Count(u32::try_from(record.outcomes.cases()).ok());
            names.into_iter().chain([cases]).chain(record.figures.iter().flat_map(figure_cells)).collect()
        })
    });
    writer.write_rows(&columns, rows).map(|()| ExitCode::SUCCESS)
}

fn tables(experiments: &[Experiment], theme: Theme) -> String {
    let mut text = String::new();
    for Experiment { task, target, design, records } in experiments {
        text += &format!(
            "{}\n{}\n",
            theme.bold(&format!("Task {}: {}", task.name(), printable(target))),
            theme.dim(design)
        );
        for same in records.chunk_by(|a, b| a.kind == b.kind) {
            let kind = if same[0].kind == Kind::Model {
                "Learner"
            } else if same[0].kind == Kind::Baseline {
                "Baseline"
            } else {
                "Features"
            };
            let width = records.iter().map(|record| record.name.len()).max().unwrap_or(0);
            let columns: Vec<String> = [format!("{kind:width$}")]
                .into_iter()
                .chain(same[0].figures.iter().map(|figure| figure.title()))
                .collect();
            let row = |record: &Record| {
                [record.name.clone()].into_iter().chain(record.figures.iter().map(estimate)).collect()
            };
            text += &format!("\n{}", aligned(&columns, same.iter().map(row).collect(), theme));
        }
        text.push('\n');
    }
    text + &theme.dim("All figures are on held-out folds, with 95% intervals.") + "\n"
}
