//! What every command that reads texts and writes results has in common.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use plainly::batch::{Batch, Event, Input, Item};
use plainly::{DeepError, Warning};

use crate::arguments::InputOptions;
use crate::destination::{Destination, refuse_overwriting};
use crate::messages::{self, Progress};
use crate::render::grouped;
use crate::{ERROR, Stop};

/// What one thread made of a run of texts.
#[derive(Default)]
pub struct Output<T = Vec<u8>> {
    pub results: T,
    /// Whether the results are rows that need a header.
    pub has_rows: bool,
    pub notes: Vec<String>,
    pub errors: Vec<String>,
    foreign_rows: usize,
    failure: Option<DeepError>,
}

impl<T> Output<T> {
    /// A document in another language is an error. Corpora always hold a few such rows, so those are only counted.
    /// A missing encoder stops the run. Returns whether `warnings` say either.
    pub fn refuse(&mut self, item: &Item, warnings: &[Warning]) -> bool {
        if let Err(error) = Warning::failure(warnings) {
            self.failure = Some(error);
            return true;
        }
        let Some(warning) = warnings.first().filter(|warning| warning.is_wrong_language()) else {
            return false;
        };
        match item.row_id {
            Some(_) => self.foreign_rows += 1,
            None => self.errors.push(format!("{}: {warning}", item.source)),
        }
        true
    }
}

/// What stands around the results. By default, nothing does.
pub trait Frame {
    fn destination(&self, path: Option<&Path>) -> Result<Destination, Stop> {
        Destination::open(path, false)
    }

    /// The first results, with whatever goes before them.
    fn opened(&self, first: Vec<u8>, _has_rows: bool) -> Vec<u8> {
        first
    }

    fn closing(&self, _has_results: bool) -> Vec<u8> {
        Vec::new()
    }
}

pub fn open_batch(paths: &[PathBuf], options: &InputOptions, output: Option<&Path>) -> Result<Batch, Stop> {
    if paths.is_empty() && std::io::stdin().is_terminal() {
        return Err(Stop::Error("name a file or folder, or pipe a text in".into()));
    }
    let standard_input = [PathBuf::from("-")];
    let batch = Batch::new(if paths.is_empty() { &standard_input } else { paths }, options.batch_options());
    refuse_overwriting(output, batch.inputs().map(Input::name))?;
    Ok(batch)
}

/// Runs `job` with a progress bar, hands its results to `take` in order, and reports what went wrong.
/// Returns whether anything did.
pub fn run_batch<T: Default + Send>(
    batch: Batch,
    job: impl Fn(Item, &mut Output<T>) + Sync,
    mut take: impl FnMut(&mut Output<T>, &Progress) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    let total_bytes = batch.inputs().map(|input| Some(input.bytes()).filter(|_| input.name() != "-")).sum();
    let mut progress = Progress::start(total_bytes);
    let (mut has_texts, mut has_failed, mut foreign_rows) = (false, false, 0);
    batch.run(job, |event: Event<Output<T>>| {
        match event {
            Event::Done { mut output, texts, bytes_read } => {
                output.failure.take().map_or(Ok(()), Err)?;
                progress.advance(texts, bytes_read);
                take(&mut output, &progress)?;
                output.notes.iter().for_each(|note| progress.pause(|| messages::note(note)));
                output.errors.iter().for_each(|error| progress.pause(|| messages::error(error)));
                (has_texts, has_failed) = (true, has_failed || !output.errors.is_empty());
                foreign_rows += output.foreign_rows;
            }
            Event::Skipped(error) => progress.pause(|| messages::note(&format!("skipped {error}"))),
            Event::Failed(error) => {
                has_failed = true;
                progress.pause(|| messages::error(&error.to_string()));
            }
        }
        Ok::<(), Stop>(())
    })?;
    drop(progress);

    if !has_texts && !has_failed {
        messages::note("the input holds no texts");
    }
    if foreign_rows > 0 {
        let rows = if foreign_rows == 1 { "row is" } else { "rows are" };
        messages::note(&format!("{} {rows} in another language, and not analysed", grouped(foreign_rows)));
    }
    Ok(has_failed)
}

/// Results on their way out, with their frame around them.
pub struct Results<'f, F> {
    frame: &'f F,
    destination: Destination,
    has_written: bool,
}

impl<'f, F: Frame> Results<'f, F> {
    pub fn open(frame: &'f F, path: Option<&Path>) -> Result<Self, Stop> {
        Ok(Results::to(frame, frame.destination(path)?))
    }

    pub fn to(frame: &'f F, destination: Destination) -> Self {
        Results { frame, destination, has_written: false }
    }

    pub fn push(&mut self, bytes: Vec<u8>, has_rows: bool) -> Result<(), Stop> {
        let is_first = !bytes.is_empty() && !std::mem::replace(&mut self.has_written, true);
        self.destination.write(&if is_first { self.frame.opened(bytes, has_rows) } else { bytes })
    }

    /// A run that failed and gave nothing must not replace the results of one that did.
    pub fn finish(mut self, has_failed: bool) -> Result<ExitCode, Stop> {
        if self.has_written || !has_failed || matches!(self.destination, Destination::Standard(_)) {
            self.destination.write(&self.frame.closing(self.has_written))?;
            self.destination.commit()?;
        }
        Ok(ExitCode::from(if has_failed { ERROR } else { 0 }))
    }
}

/// Runs a job whose results are bytes, and writes them as they come.
pub fn write_results(
    batch: Batch,
    path: Option<&Path>,
    frame: &impl Frame,
    job: impl Fn(Item, &mut Output) + Sync,
) -> Result<ExitCode, Stop> {
    let mut results = Results::open(frame, path)?;
    let is_terminal = results.destination.is_terminal();
    let has_failed = run_batch(batch, job, |output, progress| {
        let mut push = || results.push(std::mem::take(&mut output.results), output.has_rows);
        if is_terminal { progress.pause(push) } else { push() }
    })?;
    results.finish(has_failed)
}
