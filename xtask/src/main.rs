//! The project's own tools: `cargo xtask packs`, `eval` and `bench`.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod data;
mod eval;
mod packs;
mod product;
mod scoreboard;
mod sources;

use std::path::{Path, PathBuf};

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    /// The folder of public data sets (see docs/packs.md)
    #[arg(long, global = true, value_name = "DIR", default_value = "../shared/data")]
    data: PathBuf,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Rebuild the data packs
    Packs {
        /// Only the parts whose names start so, such as `en/` or `en/difficulty`
        parts: Vec<String>,
    },
    /// Print every accuracy figure, and fail if one is below its floor
    Eval,
    /// Print every speed and memory figure beside its peer's, and fail if one is below its floor
    Bench,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let data = data::Data::new(arguments.data)?;
    match arguments.task {
        Task::Packs { parts } => packs::build(&data, &parts),
        Task::Eval => eval::run(&data),
        Task::Bench => bench::run(&data),
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// Downloads and other files that are slow to make again.
fn cache() -> PathBuf {
    repository().join("target/xtask")
}

/// Runs a program to its end, and fails if it does.
fn run(command: &mut std::process::Command) -> anyhow::Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().map_err(|error| anyhow::anyhow!("cannot start {name}: {error}"))?;
    anyhow::ensure!(status.success(), "{name} failed: {status}");
    Ok(())
}
