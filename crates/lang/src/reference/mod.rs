//! Statistics of a reference corpus: how often words, letter sequences, word pairs and word n-grams occur.
//! Everything is found by hash, so a file holds no text.

mod arpa;
mod builder;
mod kneser_ney;
mod ngrams;
mod spool;
mod table;

pub use arpa::{ArpaError, read_arpa};
pub use builder::{Limits, ReferenceBuilder, Sentences};
pub use ngrams::{NgramModel, ORDER};
use table::Table;

use crate::pack::{PackError, Part};
use crate::word_index::{hash, hash_chunk};
use crate::{Doc, Kind, Token, lookup_key};

/// The second word of a pair stands up to so many words after the first.
pub const PAIR_DISTANCE: usize = 4;
/// The lengths of the letter sequences that are counted.
pub const SEQUENCE_LENGTHS: [usize; 2] = [2, 3];

/// A word, as the tables know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u64);

impl Term {
    pub fn of(key: &str) -> Term {
        Term(hash(key.as_bytes()))
    }

    /// Writes the token's key. All numbers are one word, and so is all code.
    pub fn key_of(doc: &Doc, token: &Token, key: &mut String) {
        match token.kind {
            Kind::Number => "<number>".clone_into(key),
            Kind::Code => "<code>".clone_into(key),
            _ => lookup_key(&doc.spelling(token), key),
        }
    }
}

/// The hash of a sequence that has `earlier` before what `hash` stands for.
#[inline]
fn extended(hash: u64, earlier: Term) -> u64 {
    hash_chunk(u128::from(hash) << 64 | u128::from(earlier.0))
}

/// The hash of each run of `length` characters in a key.
fn sequences(key: &str, length: usize) -> impl Iterator<Item = u64> {
    let windows = key.chars().scan(0u64, move |window, c| {
        *window = (*window << 21 | u64::from(c)) & ((1 << (21 * length)) - 1);
        Some(hash_chunk((*window).into()))
    });
    windows.skip(length - 1)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Frequency {
    pub uses: u32,
    pub documents: u32,
}

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub language: &'a str,
    pub tokens: u64,
    pub documents: u64,
    words: Table<'a, Frequency>,
    sequences: Table<'a, f32>,
    pairs: Table<'a, u32>,
    pub ngrams: NgramModel<'a>,
}

impl<'a> Reference<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        let [tokens, documents] = *part.value("corpus_size")?;
        Ok(Reference {
            language: part.text("language")?,
            tokens,
            documents,
            words: Table::open(part, "words")?,
            sequences: Table::open(part, "sequences")?,
            pairs: Table::open(part, "pairs")?,
            ngrams: NgramModel::open(part)?,
        })
    }

    pub fn frequency(&self, word: Term) -> Frequency {
        self.words.get(word.0).unwrap_or_default()
    }

    /// For each run of `length` characters in a key, its uses in a million such runs.
    pub fn sequence_frequencies(&self, key: &str, length: usize) -> impl Iterator<Item = f32> {
        sequences(key, length).map(|sequence| self.sequences.get(sequence).unwrap_or(0.0))
    }

    /// How often `second` follows `first` within [`PAIR_DISTANCE`] words of one document.
    #[inline]
    pub fn pair_uses(&self, first: Term, second: Term) -> u32 {
        self.pairs.get(extended(second.0, first)).unwrap_or(0)
    }
}
