//! Runs a job over every text in files, folders and tables, on any number of threads. Results come
//! back in input order, and memory does not grow with the number of texts.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::PathBuf;

pub use plainly_formats::Input;
use plainly_formats::{Listing, Pending, ReadOptions};

pub use crate::workers::in_order;
use crate::workers::{OrderedWorkers, thread_count};
use crate::{Document, Format, InputError, ReadError, packs};

const CHUNK_TEXTS: usize = 256;

/// How much text a thread takes at once, after so many bytes. It starts small, so that even a short run of slow work is shared out.
pub fn chunk_bytes(before: usize) -> usize {
    (before / 16).clamp(1 << 10, 1 << 16)
}

#[derive(Clone, Debug, Default)]
pub struct BatchOptions {
    /// Overrides what a file's name and first bytes say.
    pub format: Option<Format>,
    /// The column of a table that holds the texts; `text` if none is named.
    pub text_column: Option<String>,
    /// With none, one for each core.
    pub threads: Option<std::num::NonZeroUsize>,
}

/// One text to work on.
pub struct Item<'a> {
    /// The file's path, or `-`.
    pub source: &'a str,
    /// A row's id, if the text is a row of a table.
    pub row_id: Option<&'a str>,
    pub document: &'a Document,
}

impl Item<'_> {
    /// A row's id, or a document's path.
    pub fn id(&self) -> &str {
        self.row_id.unwrap_or(self.source)
    }
}

pub enum Event<T> {
    /// What the job made of the next `texts` texts, and the bytes of input read so far.
    Done {
        output: T,
        texts: usize,
        bytes_read: u64,
    },
    /// A file in a folder that was passed over. This is not a failure.
    Skipped(InputError),
    Failed(InputError),
}

pub struct Batch {
    /// Each path that the user gave, with the files behind it and what went wrong in listing them.
    listings: Vec<Listing>,
    read: ReadOptions,
    threads: Option<std::num::NonZeroUsize>,
}

impl Batch {
    /// Lists the files behind `paths`, where `-` is standard input.
    pub fn new(paths: &[PathBuf], options: BatchOptions) -> Batch {
        let BatchOptions { format, text_column, threads } = options;
        let read = ReadOptions { format, text_column, judge_hyphen: packs::judge_hyphen };
        Batch { listings: paths.iter().map(|path| Listing::of(path)).collect(), read, threads }
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.listings.iter().flat_map(|listing| &listing.inputs)
    }

    /// Those of the inputs, and of the documents in folders that are in formats which Plainly does not read.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.inputs()
            .map(Input::name)
            .chain(self.listings.iter().flat_map(|listing| &listing.skipped).map(|skipped| &*skipped.name))
    }

    /// Drops the documents that are not wanted, and makes it a failure that any other cannot be read.
    pub fn insist_on(&mut self, is_wanted: impl Fn(&str) -> bool) {
        for listing in &mut self.listings {
            let count = listing.inputs.len() + listing.skipped.len();
            listing.inputs.retain(|input| is_wanted(input.name()));
            listing.skipped.retain(|skipped| is_wanted(&skipped.name));
            // A folder is not at fault for holding only what was left out.
            listing.is_folder &= count == listing.inputs.len() + listing.skipped.len();
            listing.failed.append(&mut listing.skipped);
        }
    }

    /// The paths that could not be listed.
    pub fn failures(&self) -> impl Iterator<Item = &InputError> {
        self.listings.iter().flat_map(|listing| &listing.failed)
    }

    /// Calls `job` on each text, with an output that it shares with its neighbours, and `report` on
    /// this thread with what came of it. Stops at the first error from `report`.
    pub fn run<T: Default + Send, E>(
        mut self,
        job: impl Fn(Item, &mut T) + Sync,
        mut report: impl FnMut(Event<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        for listing in &mut self.listings {
            let (skipped, failed) =
                (listing.skipped.drain(..).map(Event::Skipped), listing.failed.drain(..).map(Event::Failed));
            skipped.chain(failed).try_for_each(&mut report)?;
        }
        let threads = thread_count(self.threads);
        let work = |chunk: Chunk| chunk.work(&self.read, &job);
        std::thread::scope(|scope| {
            let mut workers = OrderedWorkers::new(scope, threads, &work, |events: Vec<Event<T>>| {
                events.into_iter().try_for_each(&mut report)
            });
            let (mut chunk, mut submitted) = (Chunk::default(), 0);
            let bytes_read = Cell::new(0);
            let mut add = |step| {
                chunk.push(step, bytes_read.get());
                if chunk.bytes < chunk_bytes(submitted) && chunk.steps.len() < CHUNK_TEXTS {
                    return Ok(());
                }
                let bytes = chunk.bytes;
                submitted += bytes;
                workers.submit(std::mem::take(&mut chunk), bytes)
            };
            self.listings.iter().try_for_each(|listing| self.cut(listing, &bytes_read, &mut add))?;
            workers.finish(chunk)
        })
    }

    /// Cuts the files of one listing into steps.
    fn cut<'a, E>(
        &self,
        listing: &'a Listing,
        bytes_read: &Cell<u64>,
        add: &mut impl FnMut(Step<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut skipped = 0;
        for input in &listing.inputs {
            let mut outcome = Ok(());
            let read = input.split(&self.read, bytes_read, &mut |pending| {
                outcome = add(Step::Text(input, pending));
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            outcome?;
            let Err(cause) = read else { continue };
            // A folder of documents may well hold a table that is not one of texts.
            let is_other_table = input.is_from_folder() && matches!(cause, ReadError::NoTextColumn { .. });
            skipped += usize::from(is_other_table);
            let error = InputError { name: input.name().into(), cause };
            add(if is_other_table { Step::Skip(error) } else { Step::Fail(error) })?;
        }
        if listing.is_folder && skipped == listing.inputs.len() {
            add(Step::Fail(InputError { name: listing.name.clone(), cause: ReadError::NothingReadable }))?;
        }
        Ok(())
    }
}

enum Step<'a> {
    Text(&'a Input, Pending),
    Skip(InputError),
    Fail(InputError),
}

#[derive(Default)]
struct Chunk<'a> {
    steps: Vec<Step<'a>>,
    bytes: usize,
    bytes_read: u64,
}

impl<'a> Chunk<'a> {
    fn push(&mut self, step: Step<'a>, bytes_read: u64) {
        if let Step::Text(_, pending) = &step {
            self.bytes += pending.bytes();
        }
        self.steps.push(step);
        self.bytes_read = bytes_read;
    }

    fn work<T: Default>(self, options: &ReadOptions, job: &impl Fn(Item, &mut T)) -> Vec<Event<T>> {
        let mut events = Vec::new();
        for step in self.steps {
            let (input, text) = match step {
                Step::Text(input, pending) => (input, pending.parse(options)),
                Step::Skip(error) => {
                    events.push(Event::Skipped(error));
                    continue;
                }
                Step::Fail(error) => {
                    events.push(Event::Failed(error));
                    continue;
                }
            };
            match text {
                Ok(text) => {
                    if !matches!(events.last(), Some(Event::Done { .. })) {
                        events.push(Event::Done {
                            output: T::default(),
                            texts: 0,
                            bytes_read: self.bytes_read,
                        });
                    }
                    if let Some(Event::Done { output, texts, .. }) = events.last_mut() {
                        job(
                            Item {
                                source: input.name(),
                                row_id: text.row_id.as_deref(),
                                document: &text.document,
                            },
                            output,
                        );
                        *texts += 1;
                    }
                }
                Err(cause) => events.push(Event::Failed(InputError { name: input.name().into(), cause })),
            }
        }
        events
    }
}
