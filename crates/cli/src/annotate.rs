use std::process::ExitCode;

use plainly::Annotator;
use plainly::batch::Item;

use crate::Stop;
use crate::arguments::AnnotateArguments;
use crate::render::printable;
use crate::run::{Frame, Output, open_batch, write_results};

struct Conllu;

impl Frame for Conllu {}

pub fn run(AnnotateArguments { input, output }: AnnotateArguments) -> Result<ExitCode, Stop> {
    let batch = open_batch(&input.paths, &input.options, output.as_deref())?;
    let annotator = Annotator::new(input.options.lang.as_deref())?;
    write_results(batch, output.as_deref(), &Conllu, |item: Item, output: &mut Output| {
        match annotator
            .annotate(item.document, item.id(), |sentence| sentence.write(&mut output.results, printable))
        {
            Ok(warnings) => {
                output.notes.extend(warnings.iter().map(|warning| format!("{}: {warning}", item.id())))
            }
            Err(warning) => _ = output.refuse(&item, &[warning]),
        }
    })
}
