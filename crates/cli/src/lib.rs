//! The `plainly` command: arguments in, the library's results out.

mod annotate;
mod arguments;
mod check;
mod compare;
mod contrast;
mod corpus;
mod destination;
mod features;
mod judgments;
mod lexicon;
mod manual;
mod messages;
mod models;
mod parquet;
mod render;
mod run;
mod score;
mod serve;
mod simplify;
mod study;
mod suggest;
mod training;

use std::process::ExitCode;

use arguments::{Arguments, Command, CorpusCommand};
use clap::Parser;
pub use messages::show_download;
pub use mimalloc::MiMalloc as Allocator;

/// Why a command stopped before its end.
#[derive(Debug)]
enum Stop {
    /// Whoever read the output has had enough, which is no failure.
    ClosedPipe,
    Error(String),
}

/// The library's errors say all that a user needs.
impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Error(error.to_string())
    }
}

const ERROR: u8 = 2;

/// The protocol asks for 1 where the editor did not shut the server down.
fn language_server() -> Result<ExitCode, Stop> {
    let (input, suggester) = (std::io::BufReader::new(std::io::stdin()), plainly::Suggester::of_user()?);
    Ok(ExitCode::from(u8::from(!plainly_lsp::serve(input, std::io::stdout().lock(), suggester)?)))
}

/// The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> ExitCode {
    let Arguments { command, encoder } = Arguments::parse_from(arguments);
    encoder.into_iter().for_each(plainly::read_encoders_from);
    plainly::on_download(show_download);
    let outcome = match command {
        Command::Score(arguments) => score::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Suggest(arguments) => suggest::run(arguments),
        Command::Simplify(arguments) => simplify::run(arguments),
        Command::Lexicon(command) => lexicon::run(command),
        Command::Study(command) => study::run(command),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Lsp { .. } => language_server(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Manual => manual::manual(),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Judgments(command) => judgments::run(command),
        Command::Train(arguments) => training::train(arguments),
        Command::Evaluate(arguments) => training::evaluate(arguments),
        Command::Models(arguments) => models::run(arguments),
        Command::Annotate(arguments) => annotate::run(arguments),
        Command::Features(arguments) => features::run(arguments),
        Command::Contrast(arguments) => contrast::run(arguments),
        Command::Corpus(CorpusCommand::Build(arguments)) => corpus::build(arguments),
    };
    match outcome {
        Ok(code) => code,
        Err(Stop::ClosedPipe) => ExitCode::SUCCESS,
        Err(Stop::Error(message)) => {
            messages::error(&message);
            ExitCode::from(ERROR)
        }
    }
}
