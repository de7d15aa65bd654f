use rayon::prelude::*;

use super::fit::Fitter;
use super::folds::{Folds, clustered};
use super::metrics::Outcomes;
use super::{Examples, Labels, LearnError, Learner, Progress, Settings, Task, baselines};
use crate::Figure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Model,
    Baseline,
    /// The model on one group or part of the features.
    Only,
    Without,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["model", "baseline", "only", "without"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub name: String,
    pub kind: Kind,
    pub figures: Vec<Figure>,
    pub outcomes: Outcomes,
}

/// One set of folds, on which models and baselines are all tried.
pub struct Evaluation<'a> {
    pub(super) examples: &'a Examples,
    pub(super) labels: Labels,
    pub(super) groups: Vec<usize>,
    pub(super) settings: Settings,
}

impl<'a> Evaluation<'a> {
    /// Scores are ranked as one list for the task `rank`, and equal pairs are dropped for `pair2`.
    pub fn new(examples: &'a Examples, labels: Labels, settings: Settings) -> Result<Self, LearnError> {
        let labels = match (settings.task, labels) {
            (Task::Rank, Labels::Scores(scores)) => Labels::Graded(vec![scores]),
            (Task::Pair2, Labels::Pairs(pairs)) => {
                Labels::Pairs(pairs.into_iter().filter(|(_, code)| *code != 0).collect())
            }
            (_, labels) => labels,
        };
        if !labels.vary() {
            return Err(LearnError::Constant(match labels {
                Labels::Scores(_) => "every text has the same label",
                Labels::Pairs(_) => "every pair was judged equal",
                Labels::Graded(_) => "no two texts have different values from one reader",
            }));
        }
        let evaluation = Evaluation {
            groups: clustered(&examples.groups, &labels, settings.folds),
            examples,
            labels,
            settings,
        };
        evaluation.folds()?;
        Ok(evaluation)
    }

    pub fn texts(&self) -> usize {
        self.labels.texts().len()
    }

    fn folds(&self) -> Result<Folds<'_>, LearnError> {
        let Settings { folds, folds_by_pair, seed, .. } = self.settings;
        if folds_by_pair {
            Folds::by_pair(&self.labels, folds, seed)
        } else {
            Folds::by_text(&self.labels, &self.groups, folds, seed)
        }
    }

    pub(super) fn fitter(&self, learner: Learner) -> Result<Fitter<'_>, LearnError> {
        let fitter = Fitter {
            examples: self.examples,
            groups: &self.groups,
            settings: Settings { learner, ..self.settings },
        };
        if self.settings.task.learners().contains(&learner) {
            Ok(fitter)
        } else {
            Err(LearnError::WrongLearner(self.settings.task, learner))
        }
    }

    /// The columns that vary.
    pub(super) fn columns(&self) -> Vec<usize> {
        let all: Vec<usize> = (0..self.examples.x.columns()).collect();
        super::scaler::Scaler::fit(self.examples, &all, &self.labels.texts(), false)
            .0
            .iter()
            .map(|scaled| scaled.column)
            .collect()
    }

    fn record(
        &self,
        name: &str,
        kind: Kind,
        test: impl Fn(&[Labels; 2]) -> Result<Outcomes, LearnError> + Sync,
    ) -> Result<Record, LearnError> {
        let folds = self.folds()?;
        let rounds: Vec<Result<Outcomes, LearnError>> =
            (0..folds.rounds()).into_par_iter().map(|round| test(&folds.split(round))).collect();
        let mut outcomes = Outcomes::default();
        rounds.into_iter().try_for_each(|round| round.map(|round| outcomes.extend(round)))?;
        if outcomes.cases() == 0 {
            return Err(LearnError::NothingToTest);
        }
        Ok(Record {
            name: name.into(),
            kind,
            figures: outcomes.figures(self.settings.task, &self.groups, self.settings.seed),
            outcomes,
        })
    }

    fn tried(
        &self,
        name: &str,
        kind: Kind,
        fitter: Fitter,
        columns: &[usize],
        progress: &dyn Progress,
    ) -> Result<Record, LearnError> {
        self.record(name, kind, |split @ [train, test]| {
            let rows = Outcomes::rows(test);
            let outcomes = match (!rows[0].is_empty()).then(|| fitter.fit(columns, train)) {
                None => Outcomes::default(),
                // A rare feature may not vary within one fold, which then has only the mean to go by.
                Some(Err(LearnError::Constant(_))) if !columns.is_empty() => {
                    baselines::outcomes(None, self.settings.task, split)
                }
                Some(fitted) => {
                    let fitted = fitted?;
                    let scaled = rows.map(|texts| {
                        fitted.scaler.apply(texts.iter().map(|&text| self.examples.x.row(text as usize)))
                    });
                    Outcomes::of_scaled(&fitted, &scaled, test)
                }
            };
            progress.step();
            Ok(outcomes)
        })
    }

    pub fn model(&self, learner: Learner, progress: &dyn Progress) -> Result<Record, LearnError> {
        progress.start(&format!("testing {}", learner.name()), self.folds()?.rounds());
        self.tried(learner.name(), Kind::Model, self.fitter(learner)?, &self.columns(), progress)
    }

    /// The mean or the majority, and then each formula, the 5-gram model and length.
    pub fn baselines(&self) -> Result<Vec<Record>, LearnError> {
        let task = self.settings.task;
        let mut blind =
            self.record(if task == Task::Score { "mean" } else { "majority" }, Kind::Baseline, |split| {
                Ok(baselines::outcomes(None, task, split))
            })?;
        // Means differ between folds only by chance, so they correlate with nothing.
        blind
            .figures
            .iter_mut()
            .skip(1)
            .filter(|_| task == Task::Score)
            .for_each(|figure| (figure.value, figure.interval) = (None, None));
        let others = self.examples.baselines.iter().map(|baseline| {
            self.record(&baseline.name, Kind::Baseline, |split| {
                Ok(baselines::outcomes(Some(&baseline.values), task, split))
            })
        });
        [Ok(blind)].into_iter().chain(others).collect()
    }

    /// Each group, each part of one and each of the user's columns, alone and then left out.
    pub fn ablations(&self, learner: Learner, progress: &dyn Progress) -> Result<Vec<Record>, LearnError> {
        let (columns, fitter) = (self.columns(), self.fitter(learner)?);
        let mut sets: Vec<(&str, Vec<usize>)> = Vec::new();
        for &column in &columns {
            let name = self.examples.name(column);
            let has_parts = column < self.examples.features.len() && !name.starts_with("entity_grid");
            let prefixes =
                name.match_indices('.').map(|(at, _)| &name[..at]).take(if has_parts { 2 } else { 1 });
            let prefixes: Vec<&str> =
                if column < self.examples.features.len() { prefixes.collect() } else { vec![name] };
            for prefix in prefixes {
                match sets.iter_mut().find(|(known, _)| *known == prefix) {
                    Some((_, set)) => set.push(column),
                    None => sets.push((prefix, vec![column])),
                }
            }
        }
        sets.retain(|(_, set)| set.len() < columns.len());
        sets.dedup_by(|part, group| part.1 == group.1);
        progress.start("ablating", 2 * sets.len() * self.folds()?.rounds());
        let alone = sets
            .iter()
            .map(|(name, set)| self.tried(&format!("only {name}"), Kind::Only, fitter, set, progress));
        let without = sets.iter().map(|(name, set)| {
            let rest: Vec<usize> = columns.iter().copied().filter(|column| !set.contains(column)).collect();
            self.tried(&format!("without {name}"), Kind::Without, fitter, &rest, progress)
        });
        alone.chain(without).collect()
    }
}
