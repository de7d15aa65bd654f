//! What can be measured of a text: counts, formulas, and the learned difficulty and reading time.

mod card;
mod counts;
pub mod difficulty;
pub mod features;
mod formulas;
mod hardest;
mod passage;
pub mod profile;
mod reading_time;
mod vectors;

pub use card::{Card, TrainingSource};
pub use counts::{Counts, Tally};
pub use formulas::{Direction, FORMULAS, Formula};
pub use hardest::{HardWord, hardest_sentences, hardest_words};
pub use passage::Passage;
pub use reading_time::ReadingTime;
pub use vectors::{Casing, WordVectors};
