//! Segmentation for languages that put spaces between words.

mod describe;
mod scan;
mod sentences;
mod tokenize;
mod words;

use std::marker::PhantomData;

use plainly_formats::conllu::Word;
use plainly_formats::{BlockKind, Document};

pub(crate) use scan::{Shape, scan_word};
pub(crate) use tokenize::mark_kind;

use crate::pack::{PackError, Part};
use crate::syntax::Syntax;
use crate::{Doc, Facts, Language, Lexicon, Parser, Parts, Sentence, lookup_key};

/// A language that follows the conventions `O`.
pub struct Spaced<'a, O> {
    lexicon: Lexicon<'a>,
    orthography: PhantomData<fn() -> O>,
}

impl<O: Orthography + 'static> Spaced<'static, O> {
    pub fn open(parts: Parts) -> Result<Box<dyn Language>, PackError> {
        Ok(Box::new(Spaced::<O> { lexicon: Lexicon::open(&parts("lexicon")?)?, orthography: PhantomData }))
    }
}

impl<O: Orthography> Language for Spaced<'_, O> {
    fn code(&self) -> &'static str {
        O::CODE
    }

    fn name(&self) -> &'static str {
        O::NAME
    }

    fn lexicon(&self) -> &Lexicon<'_> {
        &self.lexicon
    }

    fn segment<'t>(&self, document: &'t Document) -> Doc<'t> {
        segment::<O>(document, &self.lexicon)
    }

    fn treebank_words<'t>(&self, doc: &Doc<'t>, sentence: &Sentence) -> Vec<Word<'t>> {
        words::treebank_words::<O>(doc, sentence)
    }

    fn parser<'s>(&'s self, part: &Part<'s>) -> Result<Box<dyn Parser + 's>, PackError> {
        Ok(Box::new(Syntax::open(part, &self.lexicon)?))
    }

    fn facts(&self, word: &Word, key: &mut String) -> Facts {
        lookup_key(&word.form, key);
        describe::facts_of::<O>(key, &self.lexicon)
    }

    fn is_connective(&self, key: &str) -> bool {
        O::CONNECTIVES.contains(&key)
    }
}

/// How a full stop after an abbreviation is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abbreviation {
    /// Leads into what follows, and never ends a sentence: "e.g."
    Leading,
    /// Stands before a name: "Dr."
    Title,
    /// Stands before a number, and is an ordinary word elsewhere: "No."
    Numbering,
    /// May stand anywhere: "etc."
    Plain,
}

/// The spelling conventions of one language. Words come as lookup keys.
pub trait Orthography {
    const CODE: &'static str;
    const NAME: &'static str;
    const CONNECTIVES: &'static [&'static str];

    fn abbreviation(key: &str) -> Option<Abbreviation>;

    /// Whether the word often starts a sentence and is seldom part of a name.
    fn opens_sentence(key: &str) -> bool;

    /// A rough count, which the spelling model corrects.
    fn plain_syllables(key: &str) -> u8;

    /// The syllables in a letter's name.
    fn letter_syllables(letter: char) -> u8;

    /// The word without an ending such as "'s", and the syllables that the ending adds.
    fn without_clitic(key: &str) -> Option<(&str, u8)>;

    /// Whether letters after digits, as in "1st", are part of the number.
    fn is_number_suffix(key: &str) -> bool;

    /// Improves on what spelling alone says of an unlisted word.
    fn refine_guess(_key: &str, guess: Facts, _lexicon: &Lexicon) -> Facts {
        guess
    }

    /// The first hyphen in a word, as it is written, that the treebank makes a word of its own.
    fn splitting_hyphen(_word: &str) -> Option<usize> {
        None
    }

    /// Where the treebank starts a second word inside one that is written, as "n't" in "don't".
    fn second_word(_word: &str) -> Option<usize> {
        None
    }
}

/// A paragraph with no closing punctuation is taken for a heading up to this many words.
const LONGEST_HEADING: usize = 15;

fn segment<'t, O: Orthography>(document: &'t Document, lexicon: &Lexicon) -> Doc<'t> {
    let mut tokenizer = tokenize::Tokenizer::<O>::new(document.text(), document.code(), lexicon);
    Doc::of_blocks(document, |block, doc| {
        let first = doc.tokens.len();
        tokenizer.tokenize(block.bytes.clone(), &mut doc.tokens);
        let longest_fragment = if block.kind == BlockKind::Paragraph { LONGEST_HEADING } else { usize::MAX };
        sentences::split::<O>(doc, first, longest_fragment);
    })
}
