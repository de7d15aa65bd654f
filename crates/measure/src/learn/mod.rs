//! Learning from labels, judged pairs and reading times, and measuring how well it went.

mod baselines;
mod evaluate;
mod examples;
mod explain;
mod fit;
mod folds;
mod linked;
mod metrics;
mod model;
mod predictor;
mod scaler;
mod train;

pub use evaluate::{Evaluation, Kind, Record};
pub use examples::{Examples, Labels, Measured};
pub use explain::Effect;
pub use linked::LinkedSet;
pub use metrics::Outcomes;
pub use model::{Coefficient, Model, ModelError, Verdict};
use plainly_stats::FitError;
pub use plainly_stats::Loss;
use serde::{Deserialize, Serialize};
pub use train::Trained;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Score,
    Pair5,
    Pair2,
    Rank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Learner {
    LeastSquares,
    Ridge,
    Knn,
    Forest,
    Boosted,
    RankingSvm,
}

impl Task {
    pub const ALL: [Task; 4] = [Task::Score, Task::Pair5, Task::Pair2, Task::Rank];

    pub fn name(self) -> &'static str {
        ["score", "pair5", "pair2", "rank"][self as usize]
    }

    /// The first is the default.
    pub fn learners(self) -> &'static [Learner] {
        use Learner::*;
        match self {
            Task::Score => &[Ridge, LeastSquares, Knn, Forest, Boosted],
            Task::Pair5 => &[Forest, Knn],
            Task::Pair2 => &[Forest, Knn, RankingSvm],
            Task::Rank => &[RankingSvm],
        }
    }
}

impl Learner {
    pub const ALL: [Learner; 6] = {
        use Learner::*;
        [LeastSquares, Ridge, Knn, Forest, Boosted, RankingSvm]
    };

    pub fn name(self) -> &'static str {
        ["least-squares", "ridge", "knn", "forest", "boosted", "ranking-svm"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub task: Task,
    pub learner: Learner,
    pub folds: usize,
    /// Puts one text on both sides of a fold, as the papers did. It flatters every learner.
    pub folds_by_pair: bool,
    /// Holds each feature whose direction is known to it, in ridge, boosted trees and the Ranking SVM.
    pub known_signs: bool,
    pub loss: Loss,
    pub seed: u64,
}

impl Settings {
    pub fn new(task: Task) -> Settings {
        Settings {
            task,
            learner: task.learners()[0],
            folds: 10,
            folds_by_pair: false,
            known_signs: false,
            loss: Loss::SquaredHinge,
            seed: 1,
        }
    }
}

/// Hears how far long work has come.
pub trait Progress: Sync {
    fn start(&self, _stage: &str, _steps: usize) {}
    fn step(&self) {}
}

impl Progress for () {}

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error("the task {} has no learner {}; it has {}", .0.name(), .1.name(), .0.learners().iter().map(|learner| learner.name()).collect::<Vec<_>>().join(", "))]
    WrongLearner(Task, Learner),
    #[error("folds by pair need the task pair5 or pair2")]
    NoPairs,
    #[error(
        "{folds} folds need at least {needed} {what}, and there are {found}; use fewer --folds, or more data"
    )]
    TooFew { what: &'static str, found: usize, needed: usize, folds: usize },
    #[error("there is nothing to learn: {0}")]
    Constant(&'static str),
    #[error("no fold holds two texts that one reader gave different values; use fewer --folds")]
    NothingToTest,
    #[error(transparent)]
    Fit(#[from] FitError),
}
