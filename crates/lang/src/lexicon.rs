use plainly_formats::Hyphen;

use crate::pack::{PackError, Part, PartWriter};
use crate::word_index::hash;
use crate::{Facts, Spelling, WordIndex};

const COMMON_WORDS: usize = 12_000;

/// A language's words, commonest first, and a model that guesses the facts of any other word.
#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    /// The commonest words again, in a table small enough to stay in the processor's cache.
    common: WordIndex<'a>,
    index: WordIndex<'a>,
    facts: &'a [Facts],
    /// Every word, each followed by a line feed.
    words: &'a [u8],
    pub(crate) spelling: Spelling<'a>,
    checksum: u32,
}

impl<'a> Lexicon<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Lexicon {
            common: WordIndex::open(part, "common")?,
            index: WordIndex::open(part, "index")?,
            facts: part.section("facts")?,
            words: part.section("words")?,
            spelling: Spelling::open(part)?,
            checksum: part.checksum(),
        })
    }

    /// Writes all but the [`Spelling`] model. `words` are lookup keys.
    pub fn write(words: &[String], facts: &[Facts], part: &mut PartWriter) {
        let lines: String = words.iter().flat_map(|word| [word, "\n"]).collect();
        part.add("common", &WordIndex::build(&words[..words.len().min(COMMON_WORDS)]));
        part.add("index", &WordIndex::build(words)).add("facts", facts).add("words", lines.as_bytes());
    }

    /// The word's number and facts. `key` comes from [`lookup_key`](crate::lookup_key).
    pub fn find(&self, key: &str) -> Option<(u32, Facts)> {
        self.find_hash(hash(key.as_bytes()))
    }

    #[inline]
    pub(crate) fn find_hash(&self, hash: u64) -> Option<(u32, Facts)> {
        let id = self.common.find_hash(hash).or_else(|| self.index.find_hash(hash))?;
        Some((id, self.facts(id)?))
    }

    #[inline]
    pub fn facts(&self, id: u32) -> Option<Facts> {
        self.facts.get(id as usize).copied()
    }

    /// In order of number.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        std::str::from_utf8(self.words).unwrap_or_default().lines()
    }

    /// Tables that are keyed by word number fit only the lexicon with this checksum.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// What the hyphen is in a word that is split over two lines.
    pub fn judge_hyphen(&self, left: &str, right: &str) -> Hyphen {
        let zipf =
            |word: &str| self.find(&word.to_lowercase()).map_or(0.0, |(_, facts)| Facts::rating(facts.zipf));
        // Word lists hold mistakes such as "wellknown", but far more rarely than the parts.
        let (joined, rarer_part) = (zipf(&format!("{left}{right}")), zipf(left).min(zipf(right)));
        let starts_name = right.starts_with(char::is_uppercase) && left.ends_with(char::is_lowercase);
        if starts_name || (joined < 2.5 && rarer_part > 3.0 && rarer_part > joined + 1.3) {
            Hyphen::Own
        } else if joined == 0.0 || rarer_part > joined - 0.7 {
            Hyphen::Optional
        } else {
            Hyphen::Typeset
        }
    }
}
