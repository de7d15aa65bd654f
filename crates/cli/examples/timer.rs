//! For `cargo xtask bench`: answers each line of a job and a file with the seconds that the library takes for it.
#![allow(clippy::print_stdout)]

use std::hint::black_box;
use std::path::Path;

use plainly::check::Checker;
use plainly::{Annotator, Extractor, Scorer, Selection, Suggester, read_file, with_threads};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (scorer, suggester, annotator) = (Scorer::default(), Suggester::default(), Annotator::new(None)?);
    let checker = Checker::new(Default::default(), &suggester)?;
    let extractor = Extractor::new(Selection::new(&["all"])?, None, None)?;
    for line in std::io::stdin().lines() {
        let (line, start) = (line?, std::time::Instant::now());
        let (job, path) = line.split_once(' ').ok_or("give a job and a file")?;
        let read = || read_file(Path::new(path), None);
        match job {
            "score" => drop(black_box(scorer.score(&read()?))),
            "compare" => drop(black_box(scorer.compare(&read()?, &read()?)?)),
            "check" => drop(black_box(checker.check(&read()?)?.worst_first())),
            "features" => drop(black_box(extractor.measure(&read()?))),
            "annotate" => drop(annotator.annotate(&read()?, "a", |sentence| _ = black_box(sentence))),
            _ => with_threads(1.try_into().ok(), || {
                suggester.suggest_table(Path::new(path), &mut |_, _, _| true)
            })?,
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
