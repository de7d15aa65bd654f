//! Every speed and memory figure. Speeds are whole-process times, taken in turn with the peer's.

mod advice;
mod analysis;
mod deep;
mod editing;
mod inputs;
mod language_server;
mod learning;
mod matrix;
mod python;
mod studies;

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::data::Data;
use crate::product::{self, Product};
use crate::scoreboard::Scoreboard;
use inputs::Inputs;

type Section = fn(&Inputs, &Product, &mut Scoreboard) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("score", score),
    ("matrix", matrix::run),
    ("analysis", analysis::run),
    ("advice", advice::run),
    ("deep", deep::run),
    ("studies", studies::run),
    ("editing", editing::run),
    ("python", python::package),
    ("parquet", python::parquet),
    ("scaling", learning::scaling),
    ("learners", learning::learners),
];

pub fn run(data: &Data, wanted: &[String]) -> Result<()> {
    let (product, inputs, mut board) = (Product::build()?, Inputs::write(data)?, Scoreboard::new());
    crate::chosen(SECTIONS, wanted)?.try_for_each(|(_, section)| section(&inputs, &product, &mut board))?;
    board.finish()
}

fn score(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let peer = product::build("textstat_peer")?;
    let score = |input: &Path, options: &str| {
        let mut command = product.command();
        command.arg("score").arg(input).args(options.split(' '));
        command
    };
    for (name, input) in [
        ("a table of passages", &inputs.table),
        ("a folder of pages", &inputs.folder),
        ("one long text", &inputs.book),
    ] {
        let mut textstat = Command::new(&peer);
        textstat.arg(input);
        let ours = ["--only formulas --threads 1 --format jsonl", "--threads 1 --format jsonl"]
            .map(|options| score(input, options));
        let [formulas, model] = ours;
        let [textstat, formulas, model] = fastest_times([textstat, formulas, model], 5)?;
        let rates = |seconds: f64| {
            format!(
                "{:.1} against {:.1} million words a second",
                inputs.words / seconds / 1e6,
                inputs.words / textstat / 1e6
            )
        };
        board.add(
            &format!("All formulas on {name}, times the `textstat` crate's speed"),
            textstat / formulas,
            7.0..,
            &rates(formulas),
        );
        board.add(
            &format!("With the model on {name}, times the same"),
            textstat / model,
            2.0..,
            &rates(model),
        );
    }
    let [one, two] = fastest_times(
        ["--threads 1 --format jsonl", "--threads 2 --format jsonl"]
            .map(|options| score(&inputs.table, options)),
        15,
    )?;
    board.add("Two threads on the table, times one", one / two, 1.7.., "");

    let page = || score(&inputs.page, "--threads 1");
    let mut vale = Command::new("vale");
    vale.arg("--config").arg(&inputs.vale_settings).arg(&inputs.page);
    let [vale, ours] =
        fastest_times([vale, page()], 20).context("Vale must be on the PATH; conda-forge has it")?;
    let times = format!("{:.1} ms against {:.0} ms", ours * 1e3, vale * 1e3);
    board.add("Start to result on one page, times Vale's speed", vale / ours, 8.0.., &times);

    board.add("Peak memory on one page, MB", peak_megabytes(&page())?, ..=60.0, "");
    board.add(
        "Peak memory on a million-row table, MB",
        peak_megabytes(&score(&inputs.million_rows, "--format csv"))?,
        ..=150.0,
        "",
    );
    let line = score(&inputs.endless_line, "--threads 1");
    board.add("Peak memory on a 10 MB line with no full stop, MB", peak_megabytes(&line)?, .., "");
    board.add("Seconds on the same", fastest_times([line], 3)?[0], .., "");

    Ok(())
}

/// One of the peers in Python, on one thread.
fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(crate::peer(script)).envs([("OMP_NUM_THREADS", "1"), ("OPENBLAS_NUM_THREADS", "1")]);
    command
}

/// Runs the commands in turn, and gives each one's shortest time in seconds.
fn fastest_times<const N: usize>(mut commands: [Command; N], rounds: usize) -> Result<[f64; N]> {
    let mut fastest = [f64::MAX; N];
    for _ in 0..rounds {
        for (command, fastest) in commands.iter_mut().zip(&mut fastest) {
            let start = Instant::now();
            crate::run(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
            *fastest = fastest.min(start.elapsed().as_secs_f64());
        }
    }
    Ok(fastest)
}

/// A child's own peak would include this process's, so GNU time stands between them.
fn peak_megabytes(command: &Command) -> Result<f64> {
    let measured = [OsStr::new("--format=%M"), command.get_program()].into_iter().chain(command.get_args());
    let output = Command::new("time")
        .args(measured)
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .stdout(Stdio::null())
        .output()
        .context("GNU time must be on the PATH")?;
    let report = String::from_utf8(output.stderr)?;
    anyhow::ensure!(output.status.success(), "plainly failed: {report}");
    Ok(report.lines().last().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6)
}
