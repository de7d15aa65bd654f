use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::{ArgGroup, Args};
use plainly::training::{LabelSource, Learner, Loss, PairScore, Plan, Settings, Task};

use super::{OutputArguments, RepeatChoice, one_of, open_corpus};
use crate::Stop;

fn learners() -> impl TypedValueParser<Value = Learner> {
    one_of(Learner::ALL.map(|learner| (learner.name(), learner)))
}

#[derive(Args)]
pub struct TrainArguments {
    #[command(flatten)]
    pub experiment: ExperimentArguments,
    /// The model file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// [default: ridge for score, forest for pairs, ranking-svm for rank]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = learners())]
    pub learner: Option<Learner>,
    /// The model's name in results [default: the file's]
    #[arg(long)]
    pub name: Option<String>,
    /// The licence of the training data, for the model's card
    #[arg(long, value_name = "TEXT", default_value = "not stated")]
    pub terms: String,
}

#[derive(Args)]
pub struct EvaluateArguments {
    #[command(flatten)]
    pub experiment: ExperimentArguments,
    /// One or more, with commas between [default: ridge for score, forest for pairs, ranking-svm for rank]
    #[arg(long, value_name = "NAMES", ignore_case = true, value_delimiter = ',', value_parser = learners())]
    pub learner: Vec<Learner>,
    /// Also test a finished model: default, open, deep or a file. With no --learner, nothing is trained
    #[arg(long, value_name = "NAME|FILE")]
    pub model: Option<String>,
    #[command(flatten)]
    pub output: OutputArguments,
}

#[derive(Args)]
#[command(group = ArgGroup::new("labels").required(true).args(["label", "pairs", "times", "easier"]))]
pub struct ExperimentArguments {
    /// A table with id and text, or a folder of documents whose names are their ids
    pub texts: PathBuf,

    /// The column that holds each text's score, rating or level
    #[arg(long, value_name = "COLUMN", help_heading = "Labels")]
    label: Option<String>,
    /// A table of judged pairs (judge, left, right, outcome) or of experts' batches
    #[arg(long, value_name = "FILE", help_heading = "Labels")]
    pub pairs: Option<PathBuf>,
    /// A table of reading times (reader, text_id, milliseconds)
    #[arg(long, value_name = "FILE", help_heading = "Labels")]
    pub times: Option<PathBuf>,
    /// With --harder: the column that holds the easier of two versions
    #[arg(
        long,
        value_name = "COLUMN",
        requires = "harder",
        conflicts_with = "columns",
        help_heading = "Labels"
    )]
    easier: Option<String>,
    /// The column that holds the harder version
    #[arg(long, value_name = "COLUMN", requires = "easier", help_heading = "Labels")]
    harder: Option<String>,
    /// The names in --label from the lowest, unless they are numbers or CEFR levels
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "label", help_heading = "Labels")]
    levels: Vec<String>,
    /// What a higher --label means [default: told from the formulas]
    #[arg(long, value_name = "MEANS", ignore_case = true, requires = "label", help_heading = "Labels")]
    #[arg(value_parser = one_of([("harder", false), ("easier", true)]))]
    higher: Option<bool>,
    /// What the task score takes from --pairs [default: logit]
    #[arg(long, value_name = "WHAT", ignore_case = true, requires = "pairs", help_heading = "Labels")]
    #[arg(value_parser = one_of([("logit", PairScore::Logit), ("pe", PairScore::Pe), ("pm", PairScore::Pm)]))]
    target: Option<PairScore>,
    /// What is made of a pair that was judged more than once [default: average; for pair2 with no degrees, majority]
    #[arg(long, value_name = "HOW", ignore_case = true, requires = "pairs", help_heading = "Labels")]
    repeats: Option<RepeatChoice>,
    /// Take --times per word or per text [default: evaluate tries both, and train takes word]
    #[arg(long, value_name = "UNIT", ignore_case = true, requires = "times", help_heading = "Labels")]
    #[arg(value_parser = one_of([("word", true), ("text", false)]))]
    per: Option<bool>,

    /// Groups, parts or single features, such as surface,syntax.height [default: all but length]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Features")]
    features: Vec<String>,
    /// Your own columns of numbers. Built-in features are then used only if --features names them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Features")]
    columns: Vec<String>,
    /// Reference statistics from `plainly corpus build`, or an ARPA model
    #[arg(long, value_name = "FILE", help_heading = "Features")]
    pub corpus: Option<PathBuf>,
    /// The column that holds the texts [default: text]
    #[arg(long, value_name = "NAME", help_heading = "Features")]
    text_column: Option<String>,
    /// The language of the texts [default: detected]
    #[arg(long, value_name = "CODE", help_heading = "Features")]
    lang: Option<String>,

    /// [default: score for --label, pair2 for pairs, rank for --times]
    #[arg(long, ignore_case = true, value_parser = one_of(Task::ALL.map(|task| (task.name(), task))))]
    task: Option<Task>,
    /// How many folds to test on
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(2..=1000))]
    folds: u16,
    /// Texts with the same value in this column stay in one fold [default: group]
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// Folds by pair put one text on both sides, as the papers did, and flatter every learner [default: text]
    #[arg(long, value_name = "UNIT", ignore_case = true, value_parser = one_of([("text", false), ("pair", true)]))]
    folds_by: Option<bool>,
    /// Hold each feature to its known direction, in ridge, boosted and ranking-svm
    #[arg(long)]
    known_signs: bool,
    /// The Ranking SVM's loss [default: squared-hinge]
    #[arg(long, ignore_case = true, value_parser = one_of([("squared-hinge", Loss::SquaredHinge), ("hinge", Loss::Hinge)]))]
    loss: Option<Loss>,
    /// Also try each group and part of the features alone, and left out
    #[arg(long)]
    pub ablate: bool,
    /// Seeds the folds, the forests and the intervals
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also write the results as an HTML page with figures
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl ExperimentArguments {
    pub fn plan(&self) -> Result<Plan, Stop> {
        let labels = match (self.label.clone(), self.pairs.clone(), self.times.clone()) {
            (Some(name), ..) => LabelSource::Column { name, levels: self.levels.clone() },
            (_, Some(path), _) => LabelSource::Pairs(path),
            (.., Some(path)) => LabelSource::Times(path),
            _ => LabelSource::Versions {
                easier: self.easier.clone().unwrap_or_default(),
                harder: self.harder.clone().unwrap_or_default(),
            },
        };
        let usual = Plan::new(labels);
        Ok(Plan {
            task: self.task.or(self.target.map(|_| Task::Score)),
            features: self.features.clone(),
            own_columns: self.columns.clone(),
            corpus: open_corpus(self.corpus.as_deref())?,
            text_column: self.text_column.clone(),
            group_column: self.group.clone(),
            lang: self.lang.clone(),
            higher_is_easier: self.higher,
            repeats: self.repeats.map(|repeats| repeats.with_seed(self.seed)),
            pair_score: self.target.unwrap_or_default(),
            per_word: self.per,
            settings: Settings {
                folds: self.folds.into(),
                folds_by_pair: self.folds_by.unwrap_or(false),
                known_signs: self.known_signs,
                loss: self.loss.unwrap_or(usual.settings.loss),
                seed: self.seed,
                ..usual.settings
            },
            ..usual
        })
    }

    /// The files that are read.
    pub fn inputs(&self) -> Vec<&PathBuf> {
        [Some(&self.texts), self.pairs.as_ref(), self.times.as_ref(), self.corpus.as_ref()]
            .into_iter()
            .flatten()
            .collect()
    }
}
