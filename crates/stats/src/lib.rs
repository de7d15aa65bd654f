//! Numbers only: learners and summary statistics. Nothing here knows about text.

mod alpha;
mod anova;
mod axes;
mod boosted;
mod bradley_terry;
mod conjugate;
mod correlation;
mod curve;
mod exchange;
mod fenwick;
mod forest;
mod graph;
mod least_squares;
mod matrix;
mod neighbours;
mod paired;
mod passive_aggressive;
mod perceptron;
mod power;
mod ranking_svm;
mod ridge;
mod sparse_ridge;
mod summary;
mod two_samples;

pub use alpha::{Metric, krippendorff_alpha};
pub use anova::{FTest, between_one_way, between_two_way, repeated_one_way, repeated_two_way};
pub use axes::principal_axes;
pub use boosted::{BoostedTrees, Boosting, Tree};
pub use bradley_terry::{
    BradleyTerry, Comparison, Scaling, Verdict, merge_comparisons, separation_reliability,
};
pub use correlation::{Concordance, Correlation, ranks, t_95};
pub use curve::{Knot, interpolate, logistic};
pub use exchange::exchange_clusters;
pub use forest::{Forest, Foresting};
pub use graph::components;
pub use least_squares::LeastSquares;
pub use matrix::Matrix;
pub use neighbours::nearest_neighbours;
pub use paired::{Crossover, SignedRanks, TTest};
pub use passive_aggressive::{SparseExample, SparseRegression};
pub use perceptron::{MOST_CLASSES, Perceptron, PerceptronLearner, best_class};
pub use power::{planned_pairs, power_of_f};
pub use ranking_svm::{Loss, Preferences, RankingSvm};
pub use ridge::{Linear, Ridge};
pub use sparse_ridge::{SparseRow, sparse_dot, sparse_ridge};
pub use summary::{mean, pearson, quantile, rmse, standard_deviation, straight_line};
pub use two_samples::{Difference, Moments, holm};

/// The known direction of a feature's effect on the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Positive,
    Negative,
    Free,
}

impl Sign {
    fn allows(self, effect: f64) -> bool {
        match self {
            Sign::Positive => effect >= 0.0,
            Sign::Negative => effect <= 0.0,
            Sign::Free => true,
        }
    }
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum FitError {
    #[error("there are no examples to learn from")]
    NoExamples,
    #[error("the features are linearly dependent; raise the penalty or drop a feature")]
    Singular,
    #[error("least squares needs more texts than features; choose fewer features, or ridge")]
    TooFewExamples,
    #[error(
        "without a prior there are no finite scores, as some texts never lose to the others, never beat them or never meet them"
    )]
    Unbeaten,
}
