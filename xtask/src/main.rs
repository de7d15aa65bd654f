//! The project's own tools: `cargo xtask packs`, `eval` and `bench`.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod crash;
mod data;
mod eval;
mod live;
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
    /// Kill a study's server a hundred times under load, and fail if an answer is lost or doubled
    Crash {
        /// A postgres:// URL; without one, SQLite
        #[arg(long)]
        database: Option<String>,
    },
    /// Rebuild the data packs
    Packs {
        /// Only the parts whose names start so, such as `en/` or `en/difficulty`
        parts: Vec<String>,
    },
    /// Print every accuracy figure, and fail if one is below its floor
    Eval {
        /// Only the sections whose names start so, such as `syntax`
        sections: Vec<String>,
    },
    /// Print every speed and memory figure beside its peer's, and fail if one is below its floor
    Bench {
        /// Only the sections whose names start so, such as `score`
        sections: Vec<String>,
    },
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let data = || data::Data::new(arguments.data);
    match arguments.task {
        Task::Packs { parts } => packs::build(&data()?, &parts),
        Task::Eval { sections } => eval::run(&data()?, &sections),
        Task::Bench { sections } => bench::run(&data()?, &sections),
        Task::Crash { database } => crash::run(database),
    }
}

/// The steps whose names start with one of `prefixes`, or all if there are none.
fn chosen<'a, T>(
    steps: &'a [(&str, T)],
    prefixes: &'a [String],
) -> anyhow::Result<impl Iterator<Item = &'a (&'a str, T)>> {
    for prefix in prefixes {
        anyhow::ensure!(steps.iter().any(|(name, _)| name.starts_with(prefix)), "nothing is named {prefix}");
    }
    Ok(steps
        .iter()
        .filter(|(name, _)| prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix))))
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the repository")
}

/// The script that runs a peer.
fn peer(name: &str) -> PathBuf {
    repository().join("xtask/peers").join(name)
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
