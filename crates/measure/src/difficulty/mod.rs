//! The learned difficulty. One latent score, in logits of readers' pairwise judgments, serves every length:
//!
//! - the *sentence head* is a ridge regression that holds for a sentence alone and for the mean of many;
//! - the *passage head* is a ridge regression with boosted trees on windows of text, which also
//!   reads topic and style, and takes over as a text comes to hold more different words.

mod fit;
mod heads;
mod landmarks;
mod model;
mod scale;
mod sets;

pub(crate) use fit::grade_curve;
pub use fit::{Fitter, Vectors};
pub use model::{Estimate, Model};
pub use scale::Scale;
pub use sets::{Example, Link, TrainingSet, is_held_out};
