//! Predicts people's ratings of words from each word's vector, frequency and length. The pack holds
//! the predictions for every word, and none of the ratings.

use anyhow::{Context, Result};
use plainly_lang::{Facts, Flags};
use plainly_measure::{Casing, WordVectors};
use plainly_stats::{BoostedTrees, Boosting, Matrix, Ridge};
use rustc_hash::FxHashMap;

use super::easy_words::stems;
use crate::data::Data;

pub struct Rater<'a> {
    words: &'a [String],
    ids: FxHashMap<&'a str, usize>,
    /// What is known of each word besides its vector.
    surface: Matrix,
    casings: Vec<Casing>,
    vectors: &'a WordVectors,
}

impl<'a> Rater<'a> {
    pub fn new(words: &'a [String], facts: &[Facts], vectors: &'a WordVectors) -> Self {
        let ids: FxHashMap<&str, usize> =
            words.iter().enumerate().map(|(id, word)| (word.as_str(), id)).collect();
        let surface = Matrix::from_rows(words.iter().zip(facts).map(|(word, own)| {
            let stems = ["s", "es", "ed", "ing", "ly"].into_iter().flat_map(|ending| stems(word, ending));
            let stem_zipf = stems.filter_map(|stem| ids.get(stem.as_str())).map(|&id| facts[id].zipf).max();
            let flag = |flag| f32::from(u8::from(own.flags.has(flag)));
            let zipfs = [own.zipf, stem_zipf.unwrap_or(0).max(own.zipf)].map(Facts::rating);
            let length = word.chars().count().min(20) as f32;
            [
                zipfs[0],
                zipfs[1],
                own.syllables.min(8).into(),
                length,
                flag(Flags::FAMILIAR),
                flag(Flags::EARLY),
            ]
        }));
        let casing =
            |facts: &Facts| if facts.flags.has(Flags::PROPER) { Casing::Capitalised } else { Casing::Lower };
        Rater { words, ids, surface, casings: facts.iter().map(casing).collect(), vectors }
    }

    /// A prediction for every word, from the ratings in one column of a tab-separated file.
    pub fn rate(&self, data: &Data, file: &str, column: &str) -> Result<Vec<f32>> {
        let table = data.text_for_fitting(file)?;
        let mut lines = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let column = lines
            .next()
            .and_then(|header| header.iter().position(|name| *name == column))
            .context("no such column")?;
        let rated = lines.filter_map(|cells| {
            Some((*self.ids.get(&*cells[0].to_lowercase())?, cells.get(column)?.parse::<f64>().ok()?))
        });
        let (ids, ratings): (Vec<usize>, Vec<f64>) = rated.unzip();

        let columns = self.surface.columns();
        let x = Matrix::from_rows(ids.iter().map(|&id| {
            let mut row = self.surface.row(id).to_vec();
            row.resize(columns + self.vectors.dimensions(), 0.0);
            self.vectors.add_word(&self.words[id], self.casings[id], 1.0, &mut row[columns..]);
            row
        }));
        let line = Ridge::uniform(x.columns(), 20.0).fit(&x, &ratings, &vec![1.0; ids.len()])?;
        let projected = self.vectors.project(&line.weights[columns..]);
        let inputs = Matrix::from_rows(self.words.iter().zip(&self.casings).zip(self.surface.rows()).map(
            |((word, &casing), surface)| {
                let from_vector = self.vectors.fold(&projected, word, casing);
                [surface, &[from_vector, line.predict(surface) as f32 + from_vector]].concat()
            },
        ));
        let boosting = Boosting {
            trees: 120,
            learning_rate: 0.08,
            leaf_penalty: 20.0,
            candidates: 16,
            signs: Vec::new(),
            seed: 1,
        };
        let trees = boosting.fit(&Matrix::from_rows(ids.iter().map(|&id| inputs.row(id))), &ratings)?;
        Ok(BoostedTrees(&trees).predict(&inputs))
    }
}
