use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use plainly::LexiconSource;
use plainly::check::{Audience, Target};

use super::{InputArguments, InputOptions, OutputArguments, one_of};

pub const CHECK_EXAMPLES: &str = "Examples:
  plainly check leaflet.docx                      what to change, worst first
  plainly check leaflet.docx -o comments.docx     the same as comments in a copy
  plainly check docs/ --target grade=9            exit 1 if a document is over grade 9
  plainly check docs/ --since origin/main --format github";

pub const SUGGEST_EXAMPLES: &str = "Examples:
  plainly suggest commence \"Treatment will commence in May.\"
  plainly suggest words.csv --format jsonl        a table with the columns word and sentence";

/// These come before what `plainly.toml` says.
#[derive(Args)]
pub struct SettingsArguments {
    /// Who is to read it [default: public]
    #[arg(long, ignore_case = true, value_parser = one_of(Audience::ALL.map(|own| (own.name(), own))))]
    pub audience: Option<Audience>,
    /// The hardest allowed difficulty, grade or formula, as in smog=8; may be repeated
    #[arg(long = "target", value_name = "MEASURE=N", value_parser = Target::parse)]
    pub targets: Vec<Target>,
    /// The model of difficulty: default, open, deep, or a file from `plainly train`
    #[arg(long, value_name = "NAME|FILE")]
    pub model: Option<String>,
    /// The language of the messages [default: the document's]
    #[arg(long, value_name = "CODE")]
    pub messages: Option<String>,
    /// The settings file [default: the nearest plainly.toml above each file]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Args)]
pub struct CheckArguments {
    #[command(flatten)]
    pub input: InputArguments,
    /// Report only what is new since this commit, and fail only on text that got harder
    #[arg(long, value_name = "GIT_REF")]
    pub since: Option<String>,
    /// Show every finding in the terminal, not only each document's worst
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub settings: SettingsArguments,
    /// How to write the findings [default: from the name of --output, or else table]
    #[arg(long, ignore_case = true)]
    pub format: Option<CheckFormat>,
    /// Write the findings to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckFormat {
    #[value(alias = "txt")]
    Table,
    Json,
    Jsonl,
    Csv,
    Parquet,
    Sarif,
    Github,
    #[value(alias = "htm")]
    Html,
    Docx,
}

#[derive(Args)]
pub struct SuggestArguments {
    /// A word or term, or a table with the columns word and sentence (- for standard input)
    #[arg(value_name = "WORD|TABLE")]
    pub word: String,
    /// The sentence that the word stands in
    pub sentence: Option<String>,
    /// How to choose and order the alternatives
    #[arg(long, ignore_case = true, default_value = "context")]
    pub ranking: RankingChoice,
    /// With deep, a masked language model proposes and reranks the substitutes of general English words
    #[arg(long, ignore_case = true, value_name = "NAME", value_parser = ["default", "deep"], conflicts_with = "ranking")]
    pub model: Option<String>,
    /// The language: en, nl or ja [default: detected for each sentence]
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
    /// How many rows to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    pub output: OutputArguments,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum RankingChoice {
    /// A learned ranking, tipped by the words around
    Context,
    /// Leroy's algorithm: the most familiar word of each sense, then broader words
    Familiarity,
}

#[derive(Args)]
pub struct SimplifyArguments {
    /// A text, Markdown, HTML or DOCX file
    pub file: PathBuf,
    /// The file to write [default: NAME.simplified.EXT beside the original]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace the original
    #[arg(long, conflicts_with = "output")]
    pub in_place: bool,
    #[command(flatten)]
    pub settings: SettingsArguments,
    #[command(flatten)]
    pub input: InputOptions,
}

#[derive(Subcommand)]
pub enum LexiconCommand {
    /// Add a dictionary, a word list or a team's glossary to the sources of suggestions
    Import {
        /// A file, or the folder of WordNet's or UMLS's files
        path: PathBuf,
        /// What it is [default: told from its content]
        #[arg(long, value_name = "SOURCE", ignore_case = true, value_parser = one_of(LexiconSource::ALL.map(|own| (own.name(), own))))]
        from: Option<LexiconSource>,
        /// The name to keep it under, which replaces an earlier one of that name [default: the file's]
        #[arg(long)]
        name: Option<String>,
        /// Its language, or the only one to take from it
        #[arg(long, value_name = "CODE")]
        lang: Option<String>,
    },
    /// Show what has been imported
    List(OutputArguments),
    /// Delete an imported lexicon
    Remove { name: String },
}
