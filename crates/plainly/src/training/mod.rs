//! Training models on a user's texts and labels, and measuring them.

mod labels;
mod measuring;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use plainly_formats::InputError;
use plainly_measure::features::{Selection, UnknownFeature};
use plainly_measure::learn::{Evaluation, Examples, Labels, LearnError, Measured, Trained};
pub use plainly_measure::learn::{Kind, Learner, Loss, Progress, Record, Settings, Task};
use plainly_measure::{Card, Pack, TrainingSource};
pub use plainly_report::{Experiment, evaluation_page};

use crate::judgments::{JudgmentError, Repeats};
use crate::{Corpus, DeepError, Model, ScorerError, Texts, UnknownLanguage};

/// Where the labels are.
#[derive(Clone, Debug)]
pub enum LabelSource {
    /// A column of the texts' table. With `levels`, it holds those names, given from the lowest.
    Column {
        name: String,
        levels: Vec<String>,
    },
    /// A table of judged pairs, or of experts' batches.
    Pairs(PathBuf),
    Times(PathBuf),
    /// Two columns of the texts' table, which hold versions of one text.
    Versions {
        easier: String,
        harder: String,
    },
}

/// What the task `score` takes from judged pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PairScore {
    #[default]
    Logit,
    Pe,
    Pm,
}

#[derive(Clone)]
pub struct Plan {
    pub labels: LabelSource,
    /// With none, the usual one for the labels.
    pub task: Option<Task>,
    /// With none and no `own_columns`, all but length.
    pub features: Vec<String>,
    pub own_columns: Vec<String>,
    pub corpus: Option<Arc<Corpus>>,
    pub text_column: Option<String>,
    pub group_column: Option<String>,
    pub lang: Option<String>,
    /// With none, it is told from how the labels go with the formulas.
    pub higher_is_easier: Option<bool>,
    pub repeats: Option<Repeats>,
    pub pair_score: PairScore,
    /// Whether times are taken per word. With none, both are tried and the model is for time per word.
    pub per_word: Option<bool>,
    /// Its task and learner are replaced.
    pub settings: Settings,
}

impl Plan {
    pub fn new(labels: LabelSource) -> Plan {
        let (features, own_columns, corpus, text_column, group_column, lang) = Default::default();
        let (task, higher_is_easier, repeats, pair_score, per_word) = Default::default();
        let settings = Settings::new(Task::Score);
        Plan {
            labels,
            task,
            features,
            own_columns,
            corpus,
            text_column,
            group_column,
            lang,
            higher_is_easier,
            repeats,
            pair_score,
            per_word,
            settings,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TrainingError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Judgments(#[from] JudgmentError),
    #[error(transparent)]
    Learn(#[from] LearnError),
    #[error(transparent)]
    Language(#[from] UnknownLanguage),
    #[error(transparent)]
    Feature(#[from] UnknownFeature),
    #[error(transparent)]
    Model(#[from] ScorerError),
    #[error(transparent)]
    Deep(#[from] DeepError),
    #[error("{0}")]
    Mismatch(String),
}

/// Texts that have been measured, with their labels.
pub struct Training {
    texts: Texts,
    pack: Option<&'static Pack>,
    corpus: Option<Arc<Corpus>>,
    examples: Examples,
    /// What each set of labels is. The first is the one that a model is trained on.
    targets: Vec<(String, Labels)>,
    settings: Settings,
    /// What was left out or assumed.
    pub notes: Vec<String>,
}

impl Training {
    pub fn prepare(path: &Path, plan: Plan, progress: &dyn Progress) -> Result<Training, TrainingError> {
        let task = labels::task(&plan)?;
        let selection = match (&plan.features[..], &plan.own_columns[..]) {
            ([], []) => Some(Selection::for_models()),
            ([], _) => None,
            (names, _) => Some(Selection::new(names)?),
        };
        let texts = measuring::read(path, &plan, selection.is_some())?;
        let mut notes = Vec::new();
        // Labels are read first, as their faults are the likelier and the quicker to find.
        let given = labels::Given::read(&texts, &plan, task, &mut notes)?;
        let own = plan.own_columns.iter().map(|name| Ok((name.trim().to_lowercase(), texts.numbers(name)?)));
        let (own, groups) = (own.collect::<Result<Vec<_>, InputError>>()?, measuring::groups(&texts, &plan)?);
        let pack = measuring::language(&texts, &plan, &mut notes)?;
        let selection = selection.unwrap_or_else(Selection::none);
        let measured: Vec<Measured> = pack
            .map(|pack| measuring::measure(&texts, pack, &selection, &plan, progress))
            .transpose()?
            .unwrap_or_default();
        let mut examples = Examples::new(&selection, &measured, own, groups);
        let targets = given.targets(&plan, task, &measured)?;
        examples.higher_is_easier =
            labels::higher_is_easier(&plan, task, examples.lean_of(&targets[0].1), &mut notes);
        let settings = Settings { task, learner: task.learners()[0], ..plan.settings };
        Ok(Training { texts, pack, corpus: plan.corpus, examples, targets, settings, notes })
    }

    pub fn task(&self) -> Task {
        self.settings.task
    }

    /// Puts a finished model among the baselines, under its name.
    pub fn add_baseline(&mut self, model: &Model) -> Result<(), TrainingError> {
        let (name, hardness) = model.hardness(&self.texts, self.pack)?;
        self.examples.add_baseline(&name, hardness);
        Ok(())
    }

    fn experiment(
        &self,
        target: &str,
        evaluation: &Evaluation,
        mut records: Vec<Record>,
    ) -> Result<Experiment, LearnError> {
        let Settings { task, folds, folds_by_pair, seed, .. } = self.settings;
        let tested = if task == Task::Score { "texts" } else { "pairs" };
        let by = if folds_by_pair {
            "pair, which puts one text on both sides and flatters every learner"
        } else {
            "text or group"
        };
        let ablations = records.split_off(records.partition_point(|record| record.kind == Kind::Model));
        records.extend(evaluation.baselines()?.into_iter().chain(ablations));
        let design = format!(
            "{} texts in {folds} folds by {by}, with seed {seed}; {} {tested} tested.",
            evaluation.texts(),
            records[0].outcomes.cases()
        );
        Ok(Experiment { task, target: target.into(), design, records })
    }

    /// Each learner and the baselines on the same folds. The first learner is the one that is ablated.
    pub fn evaluate(
        &self,
        learners: &[Learner],
        ablate: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<Experiment>, LearnError> {
        let experiment = |(target, labels): &(String, Labels)| {
            let evaluation = Evaluation::new(&self.examples, labels.clone(), self.settings)?;
            let mut records = learners
                .iter()
                .map(|&learner| evaluation.model(learner, progress))
                .collect::<Result<Vec<_>, _>>()?;
            if let Some(&learner) = learners.first().filter(|_| ablate) {
                records.extend(evaluation.ablations(learner, progress)?);
            }
            self.experiment(target, &evaluation, records)
        };
        self.targets.iter().map(experiment).collect()
    }

    /// Tests the learner on folds, and then fits it on everything. `terms` are those of the training data, for the card.
    pub fn train(
        &self,
        learner: Learner,
        name: &str,
        terms: &str,
        ablate: bool,
        progress: &dyn Progress,
    ) -> Result<(Model, Experiment), LearnError> {
        let (target, labels) = &self.targets[0];
        let evaluation =
            Evaluation::new(&self.examples, labels.clone(), Settings { learner, ..self.settings })?;
        let source = Path::new(&self.texts.name)
            .file_name()
            .map_or(self.texts.name.clone(), |name| name.display().to_string());
        let predicts = match self.settings.task {
            Task::Pair2 | Task::Pair5 => {
                "100 times the chance of being judged harder than a training text".into()
            }
            _ => format!(
                "{target}; higher is {}",
                if self.examples.higher_is_easier { "easier" } else { "harder" }
            ),
        };
        let training = vec![TrainingSource { name: source, terms: terms.into(), texts: evaluation.texts() }];
        let limits = vec!["It was tested only on texts like those it was trained on.".into()];
        let card = Card { name: name.into(), predicts, training, limits, ..Card::default() };
        let Trained { mut model, record } =
            evaluation.train(card, self.pack, self.corpus.as_deref().map(Corpus::bytes), progress)?;
        // Two models get the same version only if they are the same.
        model.card_mut().version = format!("{:08x}", model.write().unverified().checksum());
        let ablations = if ablate { evaluation.ablations(learner, progress)? } else { Vec::new() };
        Ok((
            Model::Trained(Arc::new(model)),
            self.experiment(target, &evaluation, [vec![record], ablations].concat())?,
        ))
    }
}
