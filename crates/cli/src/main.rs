//! The `plainly` command: arguments in, the library's results out.

mod annotate;
mod arguments;
mod destination;
mod messages;
mod render;
mod run;
mod score;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

/// Why a command stopped before its end.
#[derive(Debug)]
enum Stop {
    /// Whoever read the output has had enough, which is no failure.
    ClosedPipe,
    Error(String),
}

impl From<plainly::UnknownLanguage> for Stop {
    fn from(error: plainly::UnknownLanguage) -> Stop {
        Stop::Error(error.to_string())
    }
}

const ERROR: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Score(arguments) => score::run(arguments),
        Command::Annotate(arguments) => annotate::run(arguments),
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
