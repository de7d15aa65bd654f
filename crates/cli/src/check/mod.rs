mod machines;
mod people;
mod projects;

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use clap::ValueEnum;
use plainly::batch::{Batch, Item};
use plainly::check::{CheckError, Checker, Finding, History, Review, Severity};
use plainly::{Edit, Suggester, Warning};
pub use projects::Projects;

use crate::arguments::{CheckArguments, CheckFormat, OutputArguments, OutputFormat};
use crate::destination::Destination;
use crate::render::{Records, counted};
use crate::run::{Output, open_batch, run_batch, write_results};
use crate::{ERROR, Stop, messages};

const FAILED: u8 = 1;

/// One run over many documents.
struct Run {
    checkers: HashMap<String, Checker>,
    history: Option<History>,
    format: Option<plainly::Format>,
    documents: AtomicUsize,
    by_severity: [AtomicUsize; Severity::ALL.len()],
}

impl Run {
    /// The findings come worst first. What cannot be checked is reported to `output`.
    fn review<T>(&self, item: &Item, output: &mut Output<T>) -> Option<(Review, Vec<Finding>)> {
        let (checker, name) = (&self.checkers[item.source], people::name_of(item));
        let compared = |mut review: Review| {
            let Some(history) = &self.history else { return Ok(review) };
            if item.row_id.is_some() {
                return Err("--since compares documents, not the rows of a table".to_owned());
            }
            let earlier = history
                .bytes_of(Path::new(item.source))?
                .and_then(|bytes| plainly::read_named(bytes, Path::new(item.source), self.format).ok());
            earlier
                .and_then(|document| checker.check(&document).ok())
                .inspect(|earlier| review.keep_what_got_harder(earlier));
            Ok(review)
        };
        let review =
            checker.check(item.document).map_err(|error: CheckError| error.to_string()).and_then(compared);
        let review = review.inspect_err(|error| output.errors.push(format!("{name}: {error}"))).ok()?;
        let left_out = review
            .score
            .warnings
            .iter()
            .filter(|warning| matches!(warning, Warning::Reader(_) | Warning::ForeignWordsLeftOut(_)));
        output.notes.extend(left_out.map(|warning| format!("{name}: {warning}")));
        let findings = review.worst_first();
        findings
            .iter()
            .for_each(|finding| _ = self.by_severity[finding.severity as usize].fetch_add(1, Relaxed));
        self.documents.fetch_add(1, Relaxed);
        Some((review, findings))
    }

    fn summary(&self) -> String {
        let counts = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| counted(self.by_severity[severity as usize].load(Relaxed), severity.name()));
        format!("checked {}: {}", counted(self.documents.load(Relaxed), "document"), counts.join(", "))
    }
}

pub fn run(arguments: CheckArguments) -> Result<ExitCode, Stop> {
    let CheckArguments { input, since, all, settings, format, output } = arguments;
    let extension =
        output.as_ref().and_then(|path| path.extension()).map(|extension| extension.to_string_lossy());
    let format = format
        .map(Ok)
        .or(extension.map(|extension| CheckFormat::from_str(&extension, true)))
        .unwrap_or(Ok(CheckFormat::Table));
    let format = format.map_err(|_| {
        Stop::Error(
            "end the output's name in .html, .docx, .sarif, .csv, .json, .jsonl, .parquet or .txt, or pass --format"
                .into(),
        )
    })?;
    let (mut batch, suggester) =
        (open_batch(&input.paths, &input.options, output.as_deref())?, Suggester::of_user()?);
    let (mut projects, mut checkers) =
        (Projects::new(&settings, input.options.lang.as_deref())?, HashMap::new());
    for name in batch.names() {
        let settings = projects.settings_for(Path::new(name))?;
        if !settings.is_excluded {
            checkers.insert(name.to_owned(), Checker::new(settings, &suggester)?);
        }
    }
    if checkers.is_empty() && batch.names().next().is_some() {
        messages::note("plainly.toml excludes every input");
    }
    batch.insist_on(|name| checkers.contains_key(name));
    let folder = batch
        .inputs()
        .next()
        .and_then(|first| Path::new(first.name()).parent())
        .map_or(".".into(), |folder| Path::new(".").join(folder));
    let history = since
        .map(|reference| History::open(&folder, &reference))
        .transpose()
        .map_err(|error| Stop::Error(format!("--since: {error}")))?;
    let run = Run {
        checkers,
        history,
        format: input.options.batch_options().format,
        documents: 0.into(),
        by_severity: Default::default(),
    };

    let has_errors = match format {
        CheckFormat::Docx => commented(batch, &run, output.as_deref())?,
        CheckFormat::Html => page(batch, &run, output.as_deref())?,
        _ => listed(batch, &run, format, all, output)?,
    };
    messages::note(&run.summary());
    Ok(ExitCode::from(if has_errors {
        ERROR
    } else if run.by_severity[Severity::Error as usize].load(Relaxed) > 0 {
        FAILED
    } else {
        0
    }))
}

/// Returns whether a document could not be checked.
fn listed(
    batch: Batch,
    run: &Run,
    format: CheckFormat,
    all: bool,
    path: Option<std::path::PathBuf>,
) -> Result<bool, Stop> {
    let shape = match format {
        CheckFormat::Table => OutputFormat::Table,
        CheckFormat::Csv => OutputFormat::Csv,
        CheckFormat::Parquet => OutputFormat::Parquet,
        CheckFormat::Json | CheckFormat::Sarif => OutputFormat::Json,
        _ => OutputFormat::Jsonl,
    };
    let (output, is_alone) =
        (OutputArguments { format: Some(shape), output: path }, batch.inputs().count() == 1);
    let frame = machines::Framed {
        records: Records::new(&output, machines::COLUMNS)?,
        is_sarif: format == CheckFormat::Sarif,
    };
    let job = |item: Item, output: &mut Output| {
        let Some((review, findings)) = run.review(&item, output) else { return };
        if format != CheckFormat::Table {
            let path = machines::path_for(format, item.source);
            for finding in &findings {
                machines::write(&item, &path, finding, format, &frame.records, &mut output.results)
            }
        } else if !findings.is_empty() || (is_alone && item.row_id.is_none()) {
            output.results.extend(
                people::report(
                    &item,
                    &review,
                    &findings,
                    all || frame.records.theme.columns.is_none(),
                    frame.records.theme,
                )
                .bytes(),
            );
        }
    };
    // A reader that stops early, as `head` does, must not turn a failed check into a passed one.
    match write_results(batch, output.output.as_deref(), &frame, job) {
        Err(Stop::ClosedPipe) => Ok(run.by_severity[Severity::Error as usize].load(Relaxed) == 0
            && run.documents.load(Relaxed) < run.checkers.len()),
        code => Ok(code? != ExitCode::SUCCESS),
    }
}

fn page(batch: Batch, run: &Run, path: Option<&Path>) -> Result<bool, Stop> {
    let (mut destination, mut sections) = (Destination::open(path, false)?, Vec::new());
    let job = |item: Item, output: &mut Output<Vec<_>>| {
        let reviewed = run.review(&item, output);
        output
            .results
            .extend(reviewed.map(|(review, _)| review.section(&people::name_of(&item), item.document)));
    };
    let has_errors = run_batch(batch, job, |output, _| {
        sections.append(&mut output.results);
        Ok(())
    })?;
    if !sections.is_empty() {
        destination.write(plainly::findings_page(&sections).as_bytes())?;
        destination.commit()?;
    }
    Ok(has_errors)
}

fn commented(batch: Batch, run: &Run, path: Option<&Path>) -> Result<bool, Stop> {
    let names: Vec<String> = batch.inputs().map(|input| input.name().into()).collect();
    let ([name], Some(_)) = (&names[..], path) else {
        return Err(Stop::Error(
            "comments go in a copy of one DOCX file; name it, and the copy with --output".into(),
        ));
    };
    let in_file = |error: plainly::EditError| Stop::Error(format!("{name}: {error}"));
    let (original, mut destination) = (
        plainly::open_original(Path::new(name), run.format).map_err(in_file)?,
        Destination::open(path, false)?,
    );
    let comment = |finding: Finding| {
        let suggestions = finding
            .suggestions
            .iter()
            .take(people::SUGGESTIONS_SHOWN)
            .map(|suggestion| format!("\n→ {}", suggestion.text));
        Edit {
            bytes: finding.bytes(),
            text: [finding.message.clone()].into_iter().chain(suggestions).collect(),
        }
    };
    let comments = Mutex::new(None);
    let job = |item: Item, output: &mut Output<()>| {
        *comments.lock().expect("no job panics") = run
            .review(&item, output)
            .map(|(_, findings)| findings.into_iter().map(comment).collect::<Vec<_>>())
    };
    let has_errors = run_batch(batch, job, |_, _| Ok(()))?;
    if let Ok(Some(comments)) = comments.into_inner() {
        destination.write(&original.commented(&comments).map_err(in_file)?)?;
        destination.commit()?;
    }
    Ok(has_errors)
}
