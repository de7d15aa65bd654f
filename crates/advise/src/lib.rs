//! What a writer could change, and into what.

mod adviser;
mod built_in;
pub mod check;
mod complexity;
mod glossary;
pub mod grammar;
mod imported;
pub mod lexicon;
mod masked;
mod request;
mod sentence;
mod spot;
mod subject;
mod suggestion;
pub mod thesaurus;

pub use adviser::Adviser;
pub use complexity::Complexity;
pub use glossary::{Entry, Field, Glossary};
pub use masked::{Candidate, Masked, Opposites, RAREST_PROPOSED, Reranker};
pub use sentence::{Sentence, WordClass};
pub use spot::{Side, Spot};
pub use suggestion::{Kind, Ranking, Suggestion};
