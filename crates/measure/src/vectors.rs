//! Static word vectors. A word's vector is the mean of its pieces', so any word has one.

use plainly_lang::pack::{PackError, Part, PartBuf, PartWriter};
use plainly_lang::{Flags, Kind, Token, WordIndex, lookup_key};
use plainly_stats::Matrix;

use crate::Passage;

const LONGEST_PIECE: usize = 16;

/// "May" and "may" have vectors of their own.
#[derive(Clone, Copy, Debug)]
pub enum Casing {
    Lower,
    Capitalised,
}

impl Casing {
    #[inline]
    pub(crate) fn of(token: &Token) -> Casing {
        let is_shouted = token.has(Flags::ALL_CAPITALS) & token.has(Flags::COMMON);
        if token.has(Flags::CAPITALISED) & !is_shouted { Casing::Capitalised } else { Casing::Lower }
    }
}

/// Word pieces. Those that open a word are listed with a space before them.
#[derive(Clone, Copy)]
pub(crate) struct Pieces<'a>(WordIndex<'a>);

impl<'a> Pieces<'a> {
    const SECTION: &'static str = "pieces";

    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        WordIndex::open(part, Self::SECTION).map(Pieces)
    }

    /// The numbers of the longest pieces that spell `word`, from the left.
    pub fn split(&self, word: &str, casing: Casing) -> impl Iterator<Item = u32> {
        let mut key = String::with_capacity(word.len() + 1);
        lookup_key(word, &mut key);
        if let (Casing::Capitalised, Some(first)) = (casing, key.get_mut(..1)) {
            first.make_ascii_uppercase();
        }
        key.insert(0, ' ');
        let mut start = 0;
        std::iter::from_fn(move || {
            while start < key.len() {
                let ends = (start + 1..=key.len().min(start + LONGEST_PIECE)).rev();
                let found = ends.filter_map(|end| Some((end, self.0.find(key.get(start..end)?)?))).next();
                start = found.map_or(start + 1, |(end, _)| end);
                if let Some((_, id)) = found {
                    return Some(id);
                }
            }
            None
        })
    }
}

/// A vector for each piece. Only fitting needs them: a fitted model keeps one number a word.
pub struct WordVectors {
    index: PartBuf,
    vectors: Matrix,
}

impl WordVectors {
    /// `vectors` has a row for each of `pieces`, and should be centred so that zero is neutral.
    pub fn new(pieces: &[String], vectors: Matrix) -> Self {
        WordVectors {
            index: PartWriter::default().add(Pieces::SECTION, &WordIndex::build(pieces)).finish(),
            vectors,
        }
    }

    pub fn dimensions(&self) -> usize {
        self.vectors.columns()
    }

    fn part(&self) -> Part<'_> {
        self.index.unverified()
    }

    /// Only the pieces that spell these words.
    pub fn trimmed<'w>(&self, names: &[String], words: impl Iterator<Item = &'w str>) -> WordVectors {
        let pieces = self.pieces();
        let split = |word| {
            [Casing::Lower, Casing::Capitalised]
                .into_iter()
                .flat_map(move |casing| pieces.split(word, casing).collect::<Vec<_>>())
        };
        let used: std::collections::BTreeSet<u32> = words.flat_map(split).collect();
        let names: Vec<String> = used.iter().map(|&piece| names[piece as usize].clone()).collect();
        WordVectors::new(
            &names,
            Matrix::from_rows(used.iter().map(|&piece| self.vectors.row(piece as usize))),
        )
    }

    pub(crate) fn pieces(&self) -> Pieces<'_> {
        Pieces::open(&self.part()).expect("it was written by `new`")
    }

    pub(crate) fn write_pieces(&self, part: &mut PartWriter) {
        part.add(
            Pieces::SECTION,
            self.part().section::<u64>(Pieces::SECTION).expect("it was written by `new`"),
        );
    }

    /// Adds `share` times the word's vector to `sum`.
    pub fn add_word(&self, word: &str, casing: Casing, share: f32, sum: &mut [f32]) {
        let pieces: Vec<u32> = self.pieces().split(word, casing).collect();
        let share = share / pieces.len() as f32;
        for piece in pieces {
            sum.iter_mut()
                .zip(self.vectors.row(piece as usize))
                .for_each(|(sum, value)| *sum += share * value);
        }
    }

    /// The mean over a passage's words other than numbers and code. `listed` is the lexicon's words.
    pub fn mean(&self, passage: Passage, listed: &[&str]) -> Vec<f32> {
        let mut mean = vec![0.0; self.dimensions()];
        let words = passage.words().filter(|token| token.kind == Kind::Word);
        let share = 1.0 / words.clone().count() as f32;
        for token in words {
            let word =
                if token.id == Token::UNLISTED { passage.doc.word(token) } else { listed[token.id as usize] };
            self.add_word(word, Casing::of(token), share, &mut mean);
        }
        mean
    }

    /// Each piece's vector times `weights`.
    pub fn project(&self, weights: &[f64]) -> Vec<f32> {
        let dot = |row: &[f32]| {
            row.iter().zip(weights).map(|(&value, weight)| f64::from(value) * weight).sum::<f64>()
        };
        self.vectors.rows().map(|row| dot(row) as f32).collect()
    }

    /// The mean of `projected` over the pieces of `word`, which is the word's own vector times the weights.
    pub fn fold(&self, projected: &[f32], word: &str, casing: Casing) -> f32 {
        let (sum, count) = self
            .pieces()
            .split(word, casing)
            .fold((0.0, 0), |(sum, n), id| (sum + projected[id as usize], n + 1));
        sum / count.max(1) as f32
    }
}
