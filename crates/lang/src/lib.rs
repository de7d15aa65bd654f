//! Turns a [`Document`] into a [`Doc`]: words and sentences, with what is known of each word. All
//! tables are read in place from the bytes of a pack.

mod bigrams;
mod doc;
pub mod en;
mod facts;
mod identify;
mod lexicon;
pub mod nl;
pub mod pack;
mod spaced;
mod spelling;
mod syntax;
mod word_index;

pub use bigrams::Bigrams;
pub use doc::{Doc, Kind, Paragraph, Sentence, Token};
pub use facts::{Facts, Flags};
pub use identify::{Foreign, first_impression, keep_native};
pub use lexicon::Lexicon;
pub use plainly_formats::Document;
pub use plainly_formats::conllu::Word;
pub use spelling::{Spelling, Trait};
pub use syntax::{Syntax, train_syntax};
pub use word_index::{WordIndex, lookup_key};

/// Everything that differs between languages stands behind this.
pub trait Language: Sync {
    /// The two-letter ISO 639-1 code.
    fn code(&self) -> &'static str;

    /// The name in English.
    fn name(&self) -> &'static str;

    fn lexicon(&self) -> &Lexicon<'_>;

    /// Finds the words and sentences.
    fn segment<'t>(&self, document: &'t Document) -> Doc<'t>;

    /// A sentence's words as the language's treebank would split them, with only their forms and spacing.
    fn treebank_words<'t>(&self, doc: &Doc<'t>, sentence: &Sentence) -> Vec<Word<'t>>;

    /// The Zipf frequency, in [`Facts::STEP`]s, of any word in its lookup form.
    fn zipf(&self, key: &str) -> u8;

    /// Whether a conjunction or adverb, in lower case, can link clauses or sentences.
    fn is_connective(&self, key: &str) -> bool;
}
