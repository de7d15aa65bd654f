//! The learned difficulty. One latent score, in logits of readers' pairwise judgments, serves every length:
//!
//! - the *sentence head* is a ridge regression that holds for a sentence alone and for the mean of many;
//! - the *passage head* is a ridge regression with boosted trees on windows of text, which also
//!   reads topic and style, and takes over as a text comes to hold more different words.

mod fit;
mod landmarks;
mod model;
mod scale;

pub(crate) use fit::grade_curve;
pub use fit::{Example, Fitter, Link, TrainingSet};
pub use model::{Estimate, Model};
pub use scale::Scale;
