//! What can be measured of a text: counts, formulas, and the learned difficulty and reading time.

mod card;
mod counts;
pub mod difficulty;
mod embedding;
mod encoding;
pub mod features;
mod formulas;
mod hardest;
pub mod judgments;
pub mod learn;
mod pack;
mod passage;
pub mod profile;
mod text;
mod tree;
mod vectors;

pub use card::{Card, Figure, TrainingSource};
pub use counts::{Counts, Tally};
pub use embedding::{DIMENSIONS, Embedding};
pub use encoding::{Encode, STATE, windows};
pub use formulas::{Direction, FORMULAS, Formula, Lint};
pub use hardest::{HardWord, hardest_sentences, hardest_words};
pub use pack::Pack;
pub use passage::Passage;
pub use text::{Corpus, Parse, Text, Trees};
pub use tree::Tree;
pub use vectors::{Casing, WordVectors};
