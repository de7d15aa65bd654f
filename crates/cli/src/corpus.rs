use std::path::Path;
use std::process::ExitCode;

use plainly::batch::Item;
use plainly::{CorpusBuilder, CorpusReader, CorpusText};

use crate::Stop;
use crate::arguments::CorpusBuildArguments;
use crate::destination::Destination;
use crate::messages::{self, Progress};
use crate::render::counted;
use crate::run::{Output, open_batch, run_batch};

pub fn build(CorpusBuildArguments { input, output, most }: CorpusBuildArguments) -> Result<ExitCode, Stop> {
    let batch = open_batch(&input.paths, &input.options, Some(&output))?;
    let reader = CorpusReader::new(input.options.lang.as_deref())?;
    let mut destination = Destination::open(Some(&output), false)?;
    // The system's temporary folder is often small, or in memory.
    let folder = destination.folder().map_or_else(std::env::temp_dir, Path::to_path_buf);
    let mut builder = CorpusBuilder::new(&folder);
    let job = |item: Item, output: &mut Output<Vec<CorpusText>>| match reader.read(item.document) {
        Ok(text) => output.results.push(text),
        Err(warning) => _ = output.refuse(&item, &[warning]),
    };
    if run_batch(batch, job, |output, _| Ok(output.results.iter().try_for_each(|text| builder.add(text))?))? {
        return Err(Stop::Error("no corpus was written, as part of the input could not be read".into()));
    }
    let ((documents, words), progress) = (builder.size(), Progress::start(None));
    let corpus = builder.finish(most.get())?;
    drop(progress);
    destination.write(corpus.bytes())?;
    destination.commit()?;
    messages::note(&format!(
        "counted {} in {}; use it with --corpus {}",
        counted(words as usize, "word"),
        counted(documents as usize, "text"),
        output.display()
    ));
    Ok(ExitCode::SUCCESS)
}
