mod advice;
mod judgments;
mod study;
mod training;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use plainly::batch::BatchOptions;
use plainly::{Corpus, Extractor, Format, Model, ReaderSpeed, Selection};

pub use advice::{
    CheckArguments, CheckFormat, LexiconCommand, RankingChoice, SettingsArguments, SimplifyArguments,
    SuggestArguments,
};
pub use judgments::{JudgmentCommand, RepeatChoice, Source};
pub use study::{DatabaseArgument, ServeArguments, StudyArguments, StudyCommand};
pub use training::{EvaluateArguments, ExperimentArguments, TrainArguments};

use crate::{Stop, messages};

/// Tells how hard a text is, how long it takes to read and what to change
#[derive(Parser)]
#[command(name = "plainly", version, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Read a deep model's encoder from this folder, and fetch nothing [default: PLAINLY_ENCODER]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Deep models")]
    pub encoder: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Score documents, folders or tables of texts
    #[command(after_help = SCORE_EXAMPLES)]
    Score(ScoreArguments),
    /// List what to change, and fail if a document misses its target
    #[command(after_help = advice::CHECK_EXAMPLES)]
    Check(CheckArguments),
    /// Find simpler wording for a word in its sentence
    #[command(after_help = advice::SUGGEST_EXAMPLES)]
    Suggest(SuggestArguments),
    /// Go through a file's hard words, and choose what to do with each
    Simplify(SimplifyArguments),
    /// Say which of two texts is easier, how surely and why
    Compare(CompareArguments),
    /// Write each word's part of speech, lemma and place in the dependency tree, as CoNLL-U
    Annotate(AnnotateArguments),
    /// Measure the linguistic features of texts
    Features(FeatureArguments),
    /// Find the features that separate easy texts from hard ones
    Contrast(ContrastArguments),
    /// Work out labels, scales and agreement from readers' judgments
    #[command(subcommand)]
    Judgments(JudgmentCommand),
    /// Train a model from labels, judged pairs or reading times
    #[command(after_help = TRAIN_EXAMPLES)]
    Train(TrainArguments),
    /// Test learners and baselines on held-out folds
    #[command(after_help = EVALUATE_EXAMPLES)]
    Evaluate(EvaluateArguments),
    /// List the built-in models, or show a model's card
    Models(ModelsArguments),
    /// Collect readers' judgments on the web
    #[command(subcommand, after_help = study::STUDY_EXAMPLES)]
    Study(StudyCommand),
    /// Run the editor, the HTTP API and studies
    Serve(ServeArguments),
    /// Run the language server, on standard input and output
    Lsp {
        /// Changes nothing; some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Import dictionaries and glossaries for suggestions
    #[command(subcommand)]
    Lexicon(LexiconCommand),
    /// Make a reference corpus from your own texts
    #[command(subcommand)]
    Corpus(CorpusCommand),
    /// Print a script that lets a shell complete commands and options
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, for man
    Manual,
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

    #[command(flatten)]
    pub model: ModelChoice,
    /// Scales the reading time: 0.5 for readers half as fast, or words a minute, as in 150wpm
    #[arg(long, value_name = "SPEED", value_parser = reader_speed)]
    pub reader_speed: Option<ReaderSpeed>,

    #[command(flatten)]
    pub output: OutputArguments,
}

const TRAIN_EXAMPLES: &str = "Examples:
  plainly train texts.csv --label grade --output grade.model
  plainly train texts.csv --pairs judgments.csv --output crowd.model
  plainly score new.docx --model crowd.model";

const EVALUATE_EXAMPLES: &str = "Examples:
  plainly evaluate texts.csv --label grade --learner ridge,forest
  plainly evaluate texts.csv --pairs judgments.csv --task pair5 --report results.html
  plainly evaluate texts.csv --times times.csv --ablate";

fn positive(given: &str) -> Result<f64, &'static str> {
    given
        .trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number| (1e-3..=1e4).contains(number))
        .ok_or("give a number from 0.001 to 10000")
}

/// Nobody reads twenty times as fast as others do, so such a number is words a minute.
fn reader_speed(given: &str) -> Result<ReaderSpeed, &'static str> {
    let number = positive(given.trim_end_matches("wpm").trim_end_matches('x'))?;
    Ok(if given.ends_with("wpm") || number >= 20.0 {
        ReaderSpeed::WordsPerMinute(number)
    } else {
        ReaderSpeed::Times(number)
    })
}

#[derive(Args)]
pub struct ModelChoice {
    /// The model of difficulty: default, open, deep, or a file from `plainly train`
    #[arg(id = "model", long, value_name = "NAME|FILE", default_value = "default")]
    pub name: String,
}

impl ModelChoice {
    pub fn find(&self) -> Result<Model, Stop> {
        find_model(&self.name)
    }
}

pub fn find_model(name: &str) -> Result<Model, Stop> {
    let model = Model::find(name)?;
    if model.is_outdated() {
        messages::note(&format!(
            "{name} was trained with another version of Plainly's data, so its scores may have moved; train it again"
        ));
    }
    Ok(model)
}

fn open_corpus(path: Option<&Path>) -> Result<Option<Arc<Corpus>>, Stop> {
    path.map(|path| {
        Corpus::open(path).map(Arc::new).map_err(|error| Stop::Error(format!("{}: {error}", path.display())))
    })
    .transpose()
}

#[derive(Args)]
pub struct CompareArguments {
    /// A document, or a folder or table whose texts are compared in order with the other's
    #[arg(value_name = "A")]
    pub left: PathBuf,
    #[arg(value_name = "B")]
    pub right: PathBuf,
    #[command(flatten)]
    pub model: ModelChoice,
    #[command(flatten)]
    pub input: InputOptions,
    #[command(flatten)]
    pub output: OutputArguments,
}

#[derive(Args)]
pub struct ModelsArguments {
    /// default, open, reading-time, or a file from `plainly train` [default: list them all]
    #[arg(value_name = "NAME|FILE")]
    pub name: Option<String>,
    /// Only the models for this language
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,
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
        let corpus = open_corpus(self.corpus.as_deref())?;
        Ok(Extractor::new(Selection::new(&self.names)?, input.lang.as_deref(), corpus)?)
    }
}

#[derive(Args)]
pub struct InputArguments {
    /// Files (text, Markdown, MDX, HTML, DOCX, PDF, CoNLL-U, CSV, TSV, XLSX, JSON Lines, Parquet; also gzipped),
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
    pub format: Option<OutputFormat>,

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
                Stop::Error(format!("Plainly does not write .{extension}; end the name in .csv, .json, .jsonl, .parquet or .txt, or pass --format"))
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
    Parquet,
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

/// Takes one of the names, in any letter case, for its value.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let value = move |given: String| {
        choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).expect("it is one of the names").1
    };
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(value)
}
