use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use plainly::batch::BatchOptions;
use plainly::{Corpus, Extractor, Format, Selection};

use crate::Stop;

/// Tells how hard a text is, how long it takes to read and what makes it hard
#[derive(Parser)]
#[command(name = "plainly", version, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Score documents, folders or tables of texts
    #[command(after_help = SCORE_EXAMPLES)]
    Score(ScoreArguments),
    /// Write each word's part of speech, lemma and place in the dependency tree, as CoNLL-U
    Annotate(AnnotateArguments),
    /// Measure the linguistic features of texts
    Features(FeatureArguments),
    /// Find the features that separate easy texts from hard ones
    Contrast(ContrastArguments),
    /// Make a reference corpus from your own texts
    #[command(subcommand)]
    Corpus(CorpusCommand),
}

#[derive(Subcommand)]
pub enum CorpusCommand {
    /// Count the words, word pairs and n-grams of texts, for use with --corpus
    Build(CorpusBuildArguments),
}

#[derive(Args)]
pub struct CorpusBuildArguments {
    #[command(flatten)]
    pub input: InputArguments,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The most n-grams and word pairs to keep; the rarest go first
    #[arg(long = "max-entries", value_name = "N", default_value = "2000000")]
    pub most: NonZeroUsize,
}

const SCORE_EXAMPLES: &str = "Examples:
  plainly score leaflet.docx                  its difficulty, and its hardest sentences and words
  plainly score leaflet.docx --by sentence    every sentence with its counts
  plainly score docs/                         one line for each document in a folder
  plainly score texts.csv --output out.csv    one row for each row of a table";

#[derive(Args)]
pub struct ScoreArguments {
    #[command(flatten)]
    pub input: InputArguments,

    /// Score each paragraph or sentence on its own
    #[arg(long, value_name = "UNIT", ignore_case = true)]
    pub by: Option<By>,

    /// Compute only the classic formulas, which is faster
    #[arg(long, value_name = "WHAT", ignore_case = true, conflicts_with = "explain")]
    pub only: Option<Only>,

    /// Say what drives each score, and list each text's hardest sentences and words
    #[arg(long)]
    pub explain: bool,

    /// The model of difficulty
    #[arg(long, value_name = "NAME", value_parser = ["default"], default_value = "default")]
    model: String,

    #[command(flatten)]
    pub output: OutputArguments,
}

#[derive(Args)]
pub struct AnnotateArguments {
    #[command(flatten)]
    pub input: InputArguments,

    /// Write the results to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct FeatureArguments {
    #[command(flatten)]
    pub input: InputArguments,

    #[command(flatten)]
    pub features: FeatureChoice,

    #[command(flatten)]
    pub output: OutputArguments,
}

#[derive(Args)]
pub struct ContrastArguments {
    /// A folder or table of easy texts
    pub easy: PathBuf,

    /// A folder or table of hard texts
    pub hard: PathBuf,

    #[command(flatten)]
    pub input: InputOptions,

    #[command(flatten)]
    pub features: FeatureChoice,

    #[command(flatten)]
    pub output: OutputArguments,
}

#[derive(Args)]
pub struct FeatureChoice {
    /// Groups, parts or single features, such as surface,syntax.height [default: all]
    #[arg(long = "features", value_name = "NAMES", value_delimiter = ',')]
    names: Vec<String>,
    /// Reference statistics from `plainly corpus build`, or an ARPA n-gram model [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    corpus: Option<PathBuf>,
}

impl FeatureChoice {
    pub fn extractor(&self, input: &InputOptions) -> Result<Extractor, Stop> {
        let open = |path: &PathBuf| {
            Corpus::open(path).map_err(|error| Stop::Error(format!("{}: {error}", path.display())))
        };
        let corpus = self.corpus.as_ref().map(open).transpose()?.map(Arc::new);
        Ok(Extractor::new(Selection::new(&self.names)?, input.lang.as_deref(), corpus)?)
    }
}

#[derive(Args)]
pub struct InputArguments {
    /// Files (text, Markdown, MDX, HTML, DOCX, PDF, CoNLL-U, CSV, TSV, XLSX, JSON Lines; also gzipped),
    /// folders, or - for standard input
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub options: InputOptions,
}

#[derive(Args)]
pub struct InputOptions {
    /// The language of the texts: en, nl or ja [default: detected for each text]
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,

    /// The column of a table that holds the texts [default: text]
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,

    /// Read the input as this format, whatever its name
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = input_formats())]
    input_format: Option<Format>,

    /// How many texts to work on at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

fn input_formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES)
        .map(|name| Format::from_name(&name).expect("it is one of the names"))
}

impl InputOptions {
    pub fn batch_options(&self) -> BatchOptions {
        BatchOptions {
            format: self.input_format,
            text_column: self.text_column.clone(),
            threads: self.threads,
        }
    }
}

#[derive(Args)]
pub struct OutputArguments {
    /// How to write the results [default: from the name of --output, or else table]
    #[arg(long, ignore_case = true)]
    format: Option<OutputFormat>,

    /// Write the results to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArguments {
    pub fn format(&self) -> Result<OutputFormat, Stop> {
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .map(|extension| extension.to_string_lossy());
        match (self.format, extension.filter(|extension| !extension.eq_ignore_ascii_case("txt"))) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(OutputFormat::Table),
            (None, Some(extension)) => OutputFormat::from_str(&extension, true).map_err(|_| {
                Stop::Error(format!("Plainly does not write .{extension}; end the name in .csv, .json, .jsonl or .txt, or pass --format"))
            }),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OutputFormat {
    Table,
    Json,
    Jsonl,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum By {
    Paragraph,
    Sentence,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Only {
    Formulas,
}
