//! Every job through every interface, in each language and format, at three sizes.

mod interfaces;
mod samples;

use anyhow::Result;
use interfaces::Interface::{self, *};
use interfaces::Interfaces;
use plainly_stats::quantile;
use samples::Sample;

use super::Inputs;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

const LANGUAGES: [&str; 3] = ["English", "Dutch", "Japanese"];
/// A page, a booklet, and ten of those.
const WORDS: [usize; 3] = [300, 20_000, 200_000];
const ROUNDS: usize = 3;
/// Ten times the input may take so many times as long, since it no longer fits in the processor's caches.
const MOST_GROWTH: f64 = 16.0;
const DOCUMENTS: &str = "a.txt a.md a.html a.docx a.pdf";
const ALL: &str = "a.txt a.md a.html a.docx a.pdf a.conllu a.csv a.jsonl a.xlsx a.parquet";

/// Cases of one kind are neighbours. Each has its kind, its interface, its job and its files.
#[rustfmt::skip]
const CASES: &[(&str, Interface, &str, &str)] = &[
    ("score", Command, "score FILE --format jsonl --threads 1", ALL),
    ("score", Command, "score FILE --format csv --threads 1", "a.csv"),
    ("score", Command, "score FILE --format parquet --threads 1", "a.csv a.parquet"),
    ("score", Command, "score FILE --format table --threads 1", "a.txt a.csv"),
    ("score", Command, "score FILE --format jsonl --model open --threads 1", "a.txt"),
    ("score", Command, "score FILE --format jsonl --by sentence --threads 1", "a.txt"),
    ("score", Library, "score", DOCUMENTS),
    ("score", Python, "score", DOCUMENTS),
    ("score", Http, "score", DOCUMENTS),
    ("score", Command, "compare FILE FILE", "a.txt a.csv"),
    ("score", Library, "compare", "a.txt"),
    ("score", Python, "compare", "a.txt"),
    ("score", Http, "compare", "a.txt"),
    ("check", Command, "check FILE --format jsonl --threads 1", ALL),
    ("check", Command, "check FILE --format table --threads 1", "a.md"),
    ("check", Command, "check FILE --format sarif --threads 1", "a.md"),
    ("check", Command, "check FILE --format html --threads 1", "a.md"),
    ("check", Command, "check FILE -o out.docx --threads 1", "a.docx"),
    ("check", Command, "simplify FILE", "a.md a.docx"),
    ("check", Library, "check", "a.txt"),
    ("check", Python, "check", "a.txt"),
    ("check", Http, "check", "a.txt a.docx"),
    ("check", Editor, "check", "a.txt a.md"),
    ("check", Lsp, "check", "a.md"),
    ("parse", Command, "annotate FILE --threads 1", "a.txt a.conllu a.csv"),
    ("parse", Library, "annotate", "a.txt"),
    ("parse", Python, "annotate", "a.txt"),
    ("parse", Command, "features FILE --format jsonl --threads 1", "a.txt a.csv a.parquet"),
    ("parse", Library, "features", "a.txt"),
    ("parse", Python, "features", "a.txt"),
    ("parse", Command, "corpus build FILE -o out.corpus --threads 1", "a.csv"),
    ("parse", Command, "study new new --template crowd --from FILE", "a.txt"),
    ("suggest", Command, "suggest FILE --format jsonl --threads 1", "words.csv"),
    ("suggest", Library, "suggest", "words.csv"),
    ("suggest", Python, "suggest", "words.csv"),
    ("suggest", Http, "suggest", "words.csv"),
    ("learn", Command, "contrast FILE a.csv --threads 1", "labelled.csv"),
    ("learn", Command, "train FILE --label level -o out.model", "labelled.csv"),
    ("learn", Command, "evaluate FILE --label level", "labelled.csv"),
    ("learn", Python, "evaluate", "labelled.csv"),
    ("learn", Command, "train labelled.csv --pairs FILE --task score -o out.model", "pairs.csv"),
    ("tables", Command, "judgments pairs FILE", "pairs.csv batches.csv"),
    ("tables", Command, "lexicon import FILE", "glossary.csv"),
    ("tables", Command, "study check study", "labelled.csv"),
    ("judgments", Command, "judgments scale FILE", "pairs.csv batches.csv"),
    ("judgments", Python, "scale", "pairs.csv"),
    ("judgments", Command, "judgments agreement FILE", "pairs.csv"),
    ("judgments", Command, "judgments report FILE -o out.html", "pairs.csv"),
];

/// Why a case whose name holds these words may take over three times as long as its neighbours.
const REASONS: &[(&str, &str)] = &[
    (".pdf", "each glyph is decoded and placed"),
    ("judgments agreement", "the scale is fitted again over 200 times"),
    ("judgments report", "it holds the agreement"),
];

struct Row {
    kind: &'static str,
    name: String,
    /// For each language and size.
    seconds: [[f64; 3]; 3],
}

fn shown(seconds: f64) -> String {
    format!("{:.*}", usize::from(seconds < 0.01), seconds * 1e3)
}

pub fn run(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let (mut samples, mut interfaces, mut rows) = (Vec::new(), Interfaces::start(product)?, Vec::new());
    for (language, prose) in LANGUAGES.iter().zip(&inputs.other_prose) {
        for words in WORDS {
            samples.push(Sample::write(
                crate::cache().join(format!("matrix/{language}-{words}")),
                prose,
                words,
                product,
            )?);
        }
    }
    let mut failed = Vec::new();
    for &(kind, interface, job, files) in CASES {
        for file in files.split(' ') {
            let shown =
                if job.contains("FILE") { job.replace("FILE", file) } else { format!("{job} {file}") };
            let name = format!("{interface:?} | `{}`", shown.replace(" --threads 1", ""));
            let mut seconds = [[f64::INFINITY; 3]; 3];
            for (at, (sample, fastest)) in samples.iter().zip(seconds.as_flattened_mut()).enumerate() {
                // A page gives too few snippets for a study.
                let sample =
                    if job.starts_with("study new") && at % 3 == 0 { &samples[at + 1] } else { sample };
                for _ in 0..ROUNDS {
                    let own = interfaces.time(interface, job, sample, file);
                    // One job that fails must not cost the others' times.
                    *fastest = fastest.min(own.unwrap_or_else(|error| {
                        failed.push(format!("{name} in {}: {error:.300}", sample.folder.display()));
                        f64::INFINITY
                    }));
                    if *fastest > 0.4 {
                        break;
                    }
                }
            }
            rows.push(Row { kind, name, seconds });
        }
    }
    report(&rows, board);
    anyhow::ensure!(failed.is_empty(), "{}", failed.join("\n"));
    Ok(())
}

fn report(rows: &[Row], board: &mut Scoreboard) {
    let mut table = format!(
        "| Through | Job | {} | Over 3× its neighbours because |\n{}|\n",
        LANGUAGES.join(" | "),
        "|---".repeat(6)
    );
    let (mut steep, mut slow) = (Vec::new(), Vec::new());
    for row in rows {
        let is_slow = (0..3).any(|language| {
            let neighbours =
                rows.iter().filter(|other| other.kind == row.kind).map(|other| other.seconds[language][2]);
            row.seconds[language][2] > 3.0 * quantile(&neighbours.collect::<Vec<_>>(), 0.5)
        });
        let reason =
            REASONS.iter().find(|(words, _)| is_slow && row.name.contains(words)).map(|(_, reason)| *reason);
        let cells = row.seconds.map(|own| own.map(shown).join(" / ")).join(" | ");
        table += &format!("| {} | {cells} | {} |\n", row.name, reason.unwrap_or_default());
        slow.extend((is_slow && reason.is_none()).then(|| row.name.replace(" |", "")));
        steep.extend(
            row.seconds.iter().any(|own| own[2] > MOST_GROWTH * own[1]).then(|| row.name.replace(" |", "")),
        );
    }
    board.aside(&table);
    board.add(
        &format!("Jobs that take over {MOST_GROWTH} times as long on ten times the input"),
        steep.len() as f64,
        ..=0.0,
        &steep.join("; "),
    );
    board.add(
        "Jobs over three times as slow as their neighbours, with no reason",
        slow.len() as f64,
        ..=0.0,
        &slow.join("; "),
    );
}
