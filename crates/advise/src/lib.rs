//! What a writer could change, and into what.

mod built_in;
pub mod check;
mod complexity;
mod glossary;
pub mod grammar;
mod imported;
pub mod lexicon;
mod sentence;
mod suggest;
mod target;
pub mod thesaurus;

pub use complexity::Complexity;
pub use glossary::{Entry, Field, Glossary};
pub use sentence::{Sentence, WordClass};
pub use suggest::{Adviser, Kind, Ranking, Suggestion};
pub use target::{Side, Target};
