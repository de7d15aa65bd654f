//! Turns a [`Document`] into a [`Doc`]: words and sentences, with what is known of each word. All
//! tables are read in place from the bytes of a pack.

mod bigrams;
mod doc;
pub mod en;
mod facts;
mod identify;
pub mod ja;
mod lexicon;
pub mod nl;
pub mod pack;
pub mod reference;
mod spaced;
mod spelling;
mod syntax;
mod word_index;

pub use bigrams::Bigrams;
pub use doc::{Doc, Kind, Paragraph, Sentence, Token};
pub use facts::{Facts, Flags};
pub use identify::{Foreign, first_impression, keep_native};
pub use lexicon::Lexicon;
use pack::{PackError, Part};
pub use plainly_formats::Document;
pub use plainly_formats::conllu::Word;
pub use spelling::{Spelling, Trait};
pub use syntax::train_syntax;
pub use word_index::{WordIndex, lookup_key};

/// Finds a part of one language's pack by its name.
pub type Parts<'p> = &'p dyn Fn(&str) -> Result<Part<'static>, PackError>;
pub type Opener = fn(Parts) -> Result<Box<dyn Language>, PackError>;

/// Every language by its code. A text that could be in either of two is taken for the first.
pub const LANGUAGES: [(&str, Opener); 3] =
    [("en", en::English::open), ("nl", nl::Dutch::open), ("ja", ja::Japanese::open)];

/// Everything that differs between languages stands behind this.
pub trait Language: Send + Sync {
    /// The two-letter ISO 639-1 code.
    fn code(&self) -> &'static str;

    /// The name in English.
    fn name(&self) -> &'static str;

    fn lexicon(&self) -> &Lexicon<'_>;

    /// For a language with a script of its own, the share of the text's bytes that are in it.
    fn share_in_own_script(&self, _text: &str) -> Option<f32> {
        None
    }

    /// Finds the words and sentences.
    fn segment<'t>(&self, document: &'t Document) -> Doc<'t>;

    /// A sentence's words as the language's treebank would split them, with only their forms and spacing.
    fn treebank_words<'t>(&self, doc: &Doc<'t>, sentence: &Sentence) -> Vec<Word<'t>>;

    /// Opens the pack's part for syntax.
    fn parser<'s>(&'s self, part: &Part<'s>) -> Result<Box<dyn Parser + 's>, PackError>;

    /// What is known of an annotated word. `key` is a buffer.
    fn facts(&self, word: &Word, key: &mut String) -> Facts;

    /// Whether a conjunction or adverb, in lower case, can link clauses or sentences.
    fn is_connective(&self, key: &str) -> bool;

    /// The part that a noun plays in its annotated sentence, or `None` if it names no entity of its own.
    fn role(&self, words: &[Word], noun: usize) -> Option<Role> {
        Role::by_relation(words, noun)
    }
}

/// In order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Subject,
    Object,
    Other,
}

impl Role {
    /// The subject of a passive counts as an object.
    pub fn by_relation(words: &[Word], noun: usize) -> Option<Role> {
        Some(match words[noun].relation {
            "obj" | "iobj" | "nsubj:pass" => Role::Object,
            relation if relation.starts_with("nsubj") => Role::Subject,
            _ => Role::Other,
        })
    }
}

pub trait Parser: Send + Sync {
    /// Fills in the tags, lemma, head and relation of each word of one sentence, from the forms alone.
    fn annotate<'t>(&'t self, words: &mut [Word<'t>]);
}
