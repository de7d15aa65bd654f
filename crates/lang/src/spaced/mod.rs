//! Segmentation for languages that put spaces between words.

mod describe;
mod scan;
mod sentences;
mod tokenize;
mod words;

use std::marker::PhantomData;

use plainly_formats::conllu::Word;
use plainly_formats::{BlockKind, Document};

use crate::{Doc, Facts, Language, Lexicon, Paragraph, Sentence};

/// A language that follows the conventions `O`.
pub struct Spaced<'a, O> {
    lexicon: Lexicon<'a>,
    orthography: PhantomData<fn() -> O>,
}

impl<'a, O> Spaced<'a, O> {
    pub fn new(lexicon: Lexicon<'a>) -> Self {
        Spaced { lexicon, orthography: PhantomData }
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

    fn zipf(&self, key: &str) -> u8 {
        describe::facts_of::<O>(key, &self.lexicon).zipf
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
    let text = document.text();
    let mut doc = Doc {
        text,
        tokens: Vec::with_capacity(text.len() / 4),
        sentences: Vec::with_capacity(text.len() / 64),
        paragraphs: Vec::with_capacity(document.blocks().len()),
    };
    let mut tokenizer = tokenize::Tokenizer::<O>::new(text, document.code(), lexicon);
    for block in document.blocks() {
        let (first_token, first_sentence) = (doc.tokens.len(), doc.sentences.len());
        tokenizer.tokenize(block.bytes.clone(), &mut doc.tokens);
        let longest_fragment = if block.kind == BlockKind::Paragraph { LONGEST_HEADING } else { usize::MAX };
        sentences::split::<O>(&mut doc, first_token, longest_fragment);
        if doc.sentences.len() > first_sentence {
            doc.paragraphs.push(Paragraph { sentences: first_sentence..doc.sentences.len() });
        }
    }
    doc.promote_fragments();
    doc
}
