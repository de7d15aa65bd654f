//! Numbers only: learners and summary statistics. Nothing here knows about text.

mod axes;
mod boosted;
mod curve;
mod exchange;
mod matrix;
mod perceptron;
mod ridge;
mod sparse;
mod summary;
mod two_samples;

pub use axes::principal_axes;
pub use boosted::{BoostedTrees, Boosting, Tree};
pub use curve::{Knot, interpolate};
pub use exchange::exchange_clusters;
pub use matrix::Matrix;
pub use perceptron::{MOST_CLASSES, Perceptron, PerceptronLearner, best_class};
pub use ridge::{Linear, Ridge};
pub use sparse::{SparseExample, SparseRegression};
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
}
