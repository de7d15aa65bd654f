//! The benchmark's peer: the `textstat` crate's six formulas over a text file, a folder of them, or
//! the `text` of each line of a JSON Lines file.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

#[derive(serde::Deserialize)]
struct Row {
    text: String,
}

fn main() -> anyhow::Result<()> {
    let path = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut score = |text: &str| {
        let formulas = [
            textstat::flesch_reading_ease,
            textstat::flesch_kincaid_grade,
            textstat::gunning_fog,
            textstat::smog_index,
            textstat::automated_readability_index,
            textstat::coleman_liau_index,
        ];
        serde_json::to_writer(&mut out, &formulas.map(|formula| formula(text)))?;
        writeln!(out)
    };
    if path.is_dir() {
        for entry in path.read_dir()? {
            score(&std::fs::read_to_string(entry?.path())?)?;
        }
    } else if path.extension().is_some_and(|extension| extension == "jsonl") {
        for line in BufReader::new(std::fs::File::open(path)?).lines() {
            score(&serde_json::from_str::<Row>(&line?)?.text)?;
        }
    } else {
        score(&std::fs::read_to_string(path)?)?;
    }
    Ok(out.flush()?)
}
