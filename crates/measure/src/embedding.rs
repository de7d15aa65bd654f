//! The word vectors that a pack holds: each piece's, along the axes on which passages differ most.

use plainly_lang::pack::{PackError, Part, PartBuf, PartWriter};
use plainly_lang::{Doc, Kind, Token};
use plainly_stats::{Matrix, principal_axes, standard_deviation};

use crate::vectors::Pieces;
use crate::{Casing, WordVectors};

pub const DIMENSIONS: usize = 128;
/// Sixteen levels cover this many standard deviations on each side of zero.
const REACH: f32 = 2.7;

#[derive(Clone, Copy)]
pub struct Embedding<'a> {
    pieces: Pieces<'a>,
    /// Four bits a value: the first half of the dimensions in the low bits, and the second in the high.
    rows: &'a [[u8; DIMENSIONS / 2]],
    steps: &'a [f32; DIMENSIONS],
}

impl<'a> Embedding<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Embedding {
            pieces: Pieces::open(part)?,
            rows: part.section("rows")?,
            steps: part.value("steps")?,
        })
    }

    /// `passages` has the mean vectors of a sample of passages.
    pub fn write(vectors: &WordVectors, passages: &Matrix) -> PartBuf {
        let columns: Vec<Vec<f32>> =
            principal_axes(passages, DIMENSIONS).iter().map(|axis| vectors.project(axis)).collect();
        let step = |column: &Vec<f32>| {
            REACH / 7.5
                * standard_deviation(&column.iter().map(|&value| value.into()).collect::<Vec<_>>()) as f32
        };
        let steps: Vec<f32> = columns.iter().map(step).collect();
        let row = |piece: usize| -> [u8; DIMENSIONS / 2] {
            let level = |dimension: usize| {
                (columns[dimension][piece] / steps[dimension] + 7.5).round().clamp(0.0, 15.0) as u8
            };
            std::array::from_fn(|dimension| level(dimension) | level(dimension + DIMENSIONS / 2) << 4)
        };
        let mut part = PartWriter::default();
        vectors.write_pieces(&mut part);
        part.add("rows", &(0..columns[0].len()).map(row).collect::<Vec<_>>()).add("steps", &steps).finish()
    }

    /// The mean over the words other than numbers and code, each of which is the mean of its pieces.
    pub fn mean<'t>(&self, doc: &Doc, tokens: impl Iterator<Item = &'t Token>) -> Option<[f64; DIMENSIONS]> {
        /// Single precision is fast, and holds the sum of so many words.
        const SUMMED_AT_ONCE: usize = 64;
        let (mut sums, mut words) = ([0.0f64; DIMENSIONS], 0.0);
        let (mut tokens, mut pieces) =
            (tokens.filter(|token| token.kind == Kind::Word).peekable(), Vec::new());
        while tokens.peek().is_some() {
            let mut halves = [[0.0f32; DIMENSIONS / 2]; 2];
            for token in tokens.by_ref().take(SUMMED_AT_ONCE) {
                pieces.clear();
                pieces.extend(self.pieces.split(&doc.spelling(token), Casing::of(token)));
                let share = 1.0 / pieces.len() as f32;
                words += f64::from(u8::from(!pieces.is_empty()));
                for row in pieces.iter().filter_map(|&piece| self.rows.get(piece as usize)) {
                    for (half, shift) in halves.iter_mut().zip([0, 4]) {
                        half.iter_mut()
                            .zip(row)
                            .for_each(|(sum, levels)| *sum += share * f32::from(levels >> shift & 15));
                    }
                }
            }
            sums.iter_mut().zip(halves.as_flattened()).for_each(|(sum, &added)| *sum += f64::from(added));
        }
        (words > 0.0).then(|| std::array::from_fn(|at| (sums[at] / words - 7.5) * f64::from(self.steps[at])))
    }
}
