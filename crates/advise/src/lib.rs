//! What a writer could change, and into what.

mod built_in;
pub mod check;
mod complexity;
mod glossary;
pub mod grammar;
mod imported;
pub mod lexicon;
mod masked;
mod sentence;
mod suggest;
mod target;
pub mod thesaurus;

pub use complexity::Complexity;
pub use glossary::{Entry, Field, Glossary};
pub use masked::{Candidate, Masked, Opposites, RAREST_PROPOSED, Reranker};
pub use sentence::{Sentence, WordClass};
pub use suggest::{Adviser, Kind, Ranking, Suggestion};
pub use target::{Side, Target};
