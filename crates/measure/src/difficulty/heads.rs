//! Fitting the two heads and the trees.

use plainly_lang::pack::PartWriter;
use plainly_stats::{
    BoostedTrees, Boosting, FitError, Linear, Matrix, Ridge, Tree, sparse_dot, sparse_ridge,
    standard_deviation,
};

use super::landmarks::LANDMARKS;
use super::model::{Head, tree_inputs};
use super::sets::{Example, FOLDS, Link, Row, outside};
use crate::profile::{COUNT, FEATURES, WIDTH, WORD_WEIGHTS};

/// Where the vector starts in a row.
pub(super) const VECTOR: usize = COUNT + LANDMARKS;
/// Ridge penalties, chosen on held-out texts: on a standardised feature, on a landmark, and on a word's own weight.
const FEATURE_PENALTY: f64 = 25.0;
const LANDMARK_PENALTY: f64 = 0.2;
const WORD_PENALTY: f64 = 0.15;
/// Keeps a column out of a head.
const BARRED: f64 = 1e18;

/// A head while it is being fitted.
pub(super) struct Line {
    pub dense: Linear,
    /// By a listed word's number, what it weighs beyond its vector. Only a passage head of word vectors has them.
    pub words: Vec<f64>,
}

impl Line {
    /// `values` stands for the example's own row.
    fn predict(&self, values: &[f32], example: &Example) -> f64 {
        self.dense.predict(values) + sparse_dot(&example.shares, &self.words)
    }

    fn part_of_vector(&self, values: &[f32]) -> f32 {
        self.dense
            .weights
            .iter()
            .zip(values)
            .skip(VECTOR)
            .map(|(&weight, &value)| weight as f32 * value)
            .sum()
    }

    fn tree_inputs(&self, values: &[f32], example: &Example) -> [f32; COUNT + 2] {
        let from_words = self.part_of_vector(values) + sparse_dot(&example.shares, &self.words) as f32;
        tree_inputs(values, from_words, self.predict(values, example) as f32)
    }

    fn fit(rows: &[&Row], head: usize, vector_penalty: f64) -> Result<Line, FitError> {
        let rows: Vec<&Row> = rows.iter().copied().filter(|row| row.weights[head] > 0.0).collect();
        let x = Matrix::from_rows(rows.iter().map(|row| &row.values));
        let penalty = |column: usize| match FEATURES.get(column) {
            None if column >= VECTOR => vector_penalty,
            None => [BARRED, LANDMARK_PENALTY][head],
            // A sentence is too short to repeat its words.
            Some(feature) if feature.needs_breadth() && head == Head::SENTENCE => BARRED,
            Some(_) => {
                let reference = rows
                    .iter()
                    .filter(|row| row.link == Link::Reference)
                    .map(|row| row.values[column].into());
                FEATURE_PENALTY * standard_deviation(&reference.collect::<Vec<_>>()).powi(2) + 1e-9
            }
        };
        let ridge = Ridge {
            penalties: (0..x.columns()).map(penalty).collect(),
            signs: FEATURES.iter().map(|feature| feature.sign).collect(),
        };
        let (y, weights): (Vec<f64>, Vec<f64>) =
            rows.iter().map(|row| (row.target, row.weights[head])).unzip();
        let mut line = Line { dense: ridge.fit(&x, &y, &weights)?, words: Vec::new() };
        if head == Head::PASSAGE && rows.iter().any(|row| !row.example.shares.is_empty()) {
            // The words and the rest take turns at what the other leaves.
            line.fit_words(&rows);
            let left = |row: &&Row| {
                row.target - if row.is_latent() { sparse_dot(&row.example.shares, &line.words) } else { 0.0 }
            };
            line.dense = ridge.fit(&x, &rows.iter().map(left).collect::<Vec<_>>(), &weights)?;
            line.fit_words(&rows);
        }
        Ok(line)
    }

    /// A word that is in few texts may weigh more, as with inverse document frequency.
    fn fit_words(&mut self, rows: &[&Row]) {
        let latent = rows.iter().filter(|row| row.is_latent());
        let examples: Vec<_> = latent
            .map(|row| {
                (
                    &row.example.shares,
                    row.target - self.dense.predict(&row.values),
                    row.weights[Head::PASSAGE],
                )
            })
            .collect();
        let words = || examples.iter().flat_map(|(shares, ..)| shares.iter().map(|(word, _)| *word as usize));
        let mut texts = vec![1.0; words().max().map_or(0, |last| last + 1)];
        words().for_each(|word| texts[word] += 1.0);

        let penalty =
            |texts: f64| WORD_PENALTY / (examples.len() as f64 / texts).ln().clamp(0.3, 7.0).powi(2);
        self.words = sparse_ridge(&examples, &texts.into_iter().map(penalty).collect::<Vec<_>>());
    }
}

pub(super) struct Fitted {
    pub lines: [Line; 2],
    trees: Vec<Tree>,
}

impl Fitted {
    /// `steps` is the size of a step in each head's stored weights on the vector.
    pub fn write(&self, steps: [f32; 2], typical: &[f32], part: &mut PartWriter) {
        let mut typical_sums = [0.0; WIDTH];
        typical_sums[..COUNT].copy_from_slice(&typical[..COUNT]);
        let landmark_weights: Vec<f32> = self.lines[Head::PASSAGE].dense.weights[COUNT..VECTOR]
            .iter()
            .map(|&weight| weight as f32)
            .collect();
        let typical_bend: f32 =
            landmark_weights.iter().zip(&typical[COUNT..]).map(|(weight, near)| weight * near).sum();
        part.add("landmark_weights", &landmark_weights).add("typical_bend", &[typical_bend]);
        let heads = [Head::SENTENCE, Head::PASSAGE].map(|head| {
            let line = &self.lines[head];
            let mut weights = [0.0; WIDTH];
            weights
                .iter_mut()
                .zip(&line.dense.weights[..COUNT])
                .for_each(|(stored, &weight)| *stored = weight as f32);
            weights[WORD_WEIGHTS + head] = steps[head];
            typical_sums[WORD_WEIGHTS + head] = line.part_of_vector(typical) / steps[head];
            Head { intercept: line.dense.intercept as f32 + [0.0, typical_bend][head], weights }
        });
        part.add("heads", &heads).add("trees", &self.trees).add("typical", &typical_sums);
    }

    /// `vector_penalties` has each head's penalty on a dimension of the vector.
    pub fn fit(rows: &[&Row], vector_penalties: [f64; 2]) -> Result<Fitted, FitError> {
        let line = |rows: &[&Row], head: usize| Line::fit(rows, head, vector_penalties[head]);
        // The trees learn from lines that did not see the example, as will be so for any new text.
        let (mut inputs, mut residuals) = (Matrix::new(COUNT + 2), Vec::new());
        for fold in 0..FOLDS {
            let is_inside = |group: usize| group / FOLDS % FOLDS == fold;
            let line = line(&outside(rows, is_inside), Head::PASSAGE)?;
            let passages = rows.iter().filter(|row| row.is_latent() && row.weights[Head::PASSAGE] > 0.0);
            for row in passages.filter(|row| is_inside(row.example.group)) {
                inputs.push(&line.tree_inputs(&row.values, row.example));
                residuals.push(row.target - line.predict(&row.values, row.example));
            }
        }
        // The trees only mend the line, at times against a feature's sign, so theirs are free.
        let boosting = Boosting {
            trees: 160,
            learning_rate: 0.04,
            leaf_penalty: 50.0,
            candidates: 14,
            signs: Vec::new(),
            seed: 1,
        };
        let lines = [line(rows, Head::SENTENCE)?, line(rows, Head::PASSAGE)?];
        Ok(Fitted { lines, trees: boosting.fit(&inputs, &residuals)? })
    }

    /// As the model would, but with the whole text for its one window.
    pub fn predict(&self, example: &Example) -> f64 {
        let [sentence, passage] = self.lines.each_ref().map(|line| line.predict(&example.row, example));
        let inputs = self.lines[Head::PASSAGE].tree_inputs(&example.row, example);
        let from_trees = BoostedTrees(&self.trees).predict(&Matrix::from_rows([inputs]))[0];
        f64::from(1.0 - example.breadth) * sentence
            + f64::from(example.breadth) * (passage + f64::from(from_trees))
    }
}
