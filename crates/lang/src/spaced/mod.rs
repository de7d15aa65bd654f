//! Segmentation for languages that put spaces between words.

mod describe;
mod scan;
mod sentences;
mod tokenize;

use plainly_formats::{BlockKind, Document};

use crate::{Doc, Lexicon, Paragraph};

/// How a full stop after an abbreviation is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abbreviation {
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
pub(crate) trait Orthography {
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
}

/// A paragraph with no closing punctuation is taken for a heading up to this many words.
const LONGEST_HEADING: usize = 15;

pub(crate) fn segment<'t, O: Orthography>(document: &'t Document, lexicon: &Lexicon) -> Doc<'t> {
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
