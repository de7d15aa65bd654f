//! What every command that reads texts and writes results has in common.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use plainly::Warning;
use plainly::batch::{Batch, Event, Input, Item};

use crate::arguments::InputArguments;
use crate::destination::Destination;
use crate::messages::{self, Progress};
use crate::render::grouped;
use crate::{ERROR, Stop};

/// What one thread made of a run of texts.
#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// Whether the bytes are rows that need a header.
    pub has_rows: bool,
    pub notes: Vec<String>,
    errors: Vec<String>,
    foreign_rows: usize,
}

impl Output {
    /// A document in another language is an error. Corpora always hold a few such rows, so those are only counted.
    pub fn refuse_language(&mut self, item: &Item, warning: &Warning) {
        match item.row_id {
            Some(_) => self.foreign_rows += 1,
            None => self.errors.push(format!("{}: {warning}", item.source)),
        }
    }
}

/// What stands around the results. By default, nothing does.
pub trait Frame {
    fn has_colour(&self) -> bool {
        false
    }

    /// The first results, with whatever goes before them.
    fn opened(&self, first: Vec<u8>, _has_rows: bool) -> Vec<u8> {
        first
    }

    fn closing(&self, _has_results: bool) -> Vec<u8> {
        Vec::new()
    }
}

pub fn open_batch(input: &InputArguments, output: Option<&Path>) -> Result<Batch, Stop> {
    if input.paths.is_empty() && std::io::stdin().is_terminal() {
        return Err(Stop::Error("name a file or folder, or pipe a text in".into()));
    }
    let standard_input = [PathBuf::from("-")];
    let batch = Batch::new(
        if input.paths.is_empty() { &standard_input } else { &input.paths },
        input.batch_options(),
    );
    let output = output.and_then(|output| output.canonicalize().ok());
    let is_output =
        |input: &&Input| output.is_some() && Path::new(input.name()).canonicalize().ok() == output;
    if let Some(input) = batch.inputs().find(is_output) {
        return Err(Stop::Error(format!(
            "{} is an input, so --output would destroy it; choose another name",
            input.name()
        )));
    }
    Ok(batch)
}

pub fn write_results(
    batch: Batch,
    path: Option<&Path>,
    frame: &impl Frame,
    job: impl Fn(Item, &mut Output) + Sync,
) -> Result<ExitCode, Stop> {
    let mut destination = Destination::open(path, frame.has_colour())?;
    let total_bytes = batch.inputs().map(|input| Some(input.bytes()).filter(|_| input.name() != "-")).sum();
    let mut progress = Progress::start(total_bytes);
    let (mut has_written, mut has_failed, mut foreign_rows) = (false, false, 0);
    batch.run(job, |event: Event<Output>| {
        match event {
            Event::Done { output, texts, bytes_read } => {
                progress.advance(texts, bytes_read);
                let is_first = !output.bytes.is_empty() && !std::mem::replace(&mut has_written, true);
                let bytes = if is_first { frame.opened(output.bytes, output.has_rows) } else { output.bytes };
                match destination.is_terminal() {
                    true => progress.pause(|| destination.write(&bytes))?,
                    false => destination.write(&bytes)?,
                }
                output.notes.iter().for_each(|note| progress.pause(|| messages::note(note)));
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
        Ok::<(), Stop>(())
    })?;
    drop(progress);

    if !has_written && !has_failed && foreign_rows == 0 {
        messages::note("the input holds no texts");
    }
    if foreign_rows > 0 {
        let rows = if foreign_rows == 1 { "row is" } else { "rows are" };
        messages::note(&format!(
            "{} {rows} in a language that Plainly lacks, and not analysed",
            grouped(foreign_rows)
        ));
    }
    // A run that gave nothing must not replace the results of one that did.
    if has_written || !has_failed || path.is_none() {
        destination.write(&frame.closing(has_written))?;
        destination.commit()?;
    }
    Ok(ExitCode::from(if has_failed { ERROR } else { 0 }))
}
