//! Gradient-boosted oblivious trees: every node of a level asks the same question. They overfit
//! little on a few thousand examples, and many rows go through one without a branch.

use bytemuck::{Pod, Zeroable};

use crate::{FitError, Matrix, Sign};

const DEPTH: usize = 4;
const LEAVES: usize = 1 << DEPTH;
/// Rows predicted side by side.
const LANES: usize = 4;

#[derive(Clone, Copy, Debug, Pod, Zeroable, serde::Serialize, serde::Deserialize)]
#[repr(C)]
pub struct Tree {
    features: [u32; DEPTH],
    thresholds: [f32; DEPTH],
    leaves: [f32; LEAVES],
}

/// Trees whose outputs add up to a prediction.
#[derive(Clone, Copy, Debug)]
pub struct BoostedTrees<'a>(pub &'a [Tree]);

impl BoostedTrees<'_> {
    /// Whether trees that were read from a file can predict from so many columns.
    pub fn fits(&self, columns: usize) -> bool {
        self.0.iter().flat_map(|tree| tree.features).all(|feature| (feature as usize) < columns)
    }

    /// One prediction a row.
    pub fn predict(&self, x: &Matrix) -> Vec<f32> {
        let rows = x.rows().len();
        let mut predictions = Vec::with_capacity(rows + LANES);
        let mut columns = vec![[0.0; LANES]; x.columns()];
        for first in (0..rows).step_by(LANES) {
            for (lane, row) in x.rows().skip(first).take(LANES).enumerate() {
                columns.iter_mut().zip(row).for_each(|(column, &value)| column[lane] = value);
            }
            let mut sums = [0.0; LANES];
            for tree in self.0 {
                let mut leaves = [0u32; LANES];
                for level in 0..DEPTH {
                    let column = &columns[tree.features[level] as usize];
                    for lane in 0..LANES {
                        leaves[lane] |= u32::from(column[lane] > tree.thresholds[level]) << level;
                    }
                }
                for lane in 0..LANES {
                    sums[lane] += tree.leaves[leaves[lane] as usize % LEAVES];
                }
            }
            predictions.extend(sums);
        }
        predictions.truncate(rows);
        predictions
    }
}

/// How to grow [`BoostedTrees`] under squared loss.
#[derive(Clone, Debug)]
pub struct Boosting {
    pub trees: usize,
    pub learning_rate: f64,
    /// Imaginary rows with no residual in each leaf, which pull small leaves to zero.
    pub leaf_penalty: f64,
    /// Random splits tried at each level. Few give smoother, less greedy trees.
    pub candidates: usize,
    /// The direction in which each of the first columns may move the prediction. Later columns are free.
    pub signs: Vec<Sign>,
    pub seed: u64,
}

impl Boosting {
    pub fn fit(&self, x: &Matrix, y: &[f64]) -> Result<Vec<Tree>, FitError> {
        if y.is_empty() {
            return Err(FitError::NoExamples);
        }
        let columns: Vec<Vec<f32>> = (0..x.columns()).map(|j| x.column(j).collect()).collect();
        let mut random = fastrand::Rng::with_seed(self.seed);
        let base = crate::mean(y);
        let mut residuals: Vec<f64> = y.iter().map(|y| y - base).collect();
        let mut trees: Vec<Tree> =
            (0..self.trees).map(|_| self.grow(&columns, &mut residuals, &mut random)).collect();
        if let Some(first) = trees.first_mut() {
            first.leaves.iter_mut().for_each(|leaf| *leaf += base as f32);
        }
        Ok(trees)
    }

    fn grow(&self, columns: &[Vec<f32>], residuals: &mut [f64], random: &mut fastrand::Rng) -> Tree {
        // A level that finds no allowed split keeps a threshold that nothing exceeds.
        let mut tree = Tree { thresholds: [f32::MAX; DEPTH], ..Tree::zeroed() };
        let mut signs = [Sign::Free; DEPTH];
        let mut leaf_of_row = vec![0; residuals.len()];
        let mut values = [0.0; LEAVES];
        let mut best_gain = 0.0;
        for level in 0..DEPTH {
            let mut level_sign = Sign::Free;
            for _ in 0..self.candidates {
                let feature = random.u32(..columns.len() as u32);
                let column = &columns[feature as usize];
                let threshold = column[random.u32(..column.len() as u32) as usize];
                let (mut sums, mut sizes) = ([0.0; LEAVES], [self.leaf_penalty; LEAVES]);
                for ((&value, &leaf), residual) in column.iter().zip(&leaf_of_row).zip(&*residuals) {
                    let leaf = leaf | usize::from(value > threshold) << level;
                    sums[leaf] += residual;
                    sizes[leaf] += 1.0;
                }
                signs[level] = self.signs.get(feature as usize).copied().unwrap_or(Sign::Free);
                let candidate = monotone_leaves(&sums, &sizes, &signs[..=level]);
                let gain =
                    (0..LEAVES).map(|i| candidate[i] * (2.0 * sums[i] - candidate[i] * sizes[i])).sum();
                if gain > best_gain {
                    (best_gain, values, level_sign) = (gain, candidate, signs[level]);
                    (tree.features[level], tree.thresholds[level]) = (feature, threshold);
                }
            }
            signs[level] = level_sign;
            for (leaf, &value) in leaf_of_row.iter_mut().zip(&columns[tree.features[level] as usize]) {
                *leaf |= usize::from(value > tree.thresholds[level]) << level;
            }
        }
        tree.leaves = values.map(|value| (value * self.learning_rate) as f32);
        for (residual, &leaf) in residuals.iter_mut().zip(&leaf_of_row) {
            *residual -= f64::from(tree.leaves[leaf]);
        }
        tree
    }
}

/// Each leaf's mean, with leaves pooled until crossing a split never goes against its feature's sign.
fn monotone_leaves(sums: &[f64; LEAVES], sizes: &[f64; LEAVES], signs: &[Sign]) -> [f64; LEAVES] {
    let mut pool: [usize; LEAVES] = std::array::from_fn(|leaf| leaf);
    let (mut sums, mut sizes) = (*sums, *sizes);
    loop {
        let values = pool.map(|pool| if sizes[pool] > 0.0 { sums[pool] / sizes[pool] } else { 0.0 });
        let offence = signs.iter().enumerate().find_map(|(level, sign)| {
            (0..1 << signs.len())
                .map(|below| (below, below | 1 << level))
                .find(|&(below, above)| !sign.allows(values[above] - values[below]))
        });
        let Some((below, above)) = offence else { return values };
        let (kept, merged) = (pool[below], pool[above]);
        sums[kept] += sums[merged];
        sizes[kept] += sizes[merged];
        pool.iter_mut().filter(|pool| **pool == merged).for_each(|pool| *pool = kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(signs: Vec<Sign>, target: impl Fn(&[f32]) -> f64) -> Vec<Tree> {
        let mut random = fastrand::Rng::with_seed(1);
        let x = Matrix::from_rows((0..400).map(|_| [random.f32(), random.f32()]));
        let y: Vec<f64> = x.rows().map(target).collect();
        let boosting =
            Boosting { trees: 80, learning_rate: 0.2, leaf_penalty: 1.0, candidates: 16, signs, seed: 7 };
        boosting.fit(&x, &y).unwrap()
    }

    #[test]
    fn learns_an_interaction_that_no_line_can() {
        let trees = fit(Vec::new(), |row| f64::from(u8::from((row[0] > 0.5) != (row[1] > 0.5))));
        let corners = Matrix::from_rows([[0.2, 0.2], [0.2, 0.8], [0.8, 0.2], [0.8, 0.8], [0.1, 0.9]]);
        let rounded: Vec<i32> =
            BoostedTrees(&trees).predict(&corners).iter().map(|p| (p * 4.0).round() as i32).collect();
        assert_eq!(rounded, [0, 4, 4, 0, 4]);
    }

    #[test]
    fn a_positive_feature_never_lowers_the_prediction() {
        let trees = fit(vec![Sign::Positive], |row| f64::from((row[0] * 9.0).sin() + row[0] * row[1] * 3.0));
        let sweep =
            BoostedTrees(&trees).predict(&Matrix::from_rows((0..100).map(|i| [i as f32 / 100.0, 0.8])));
        assert!(sweep.windows(2).all(|pair| pair[1] >= pair[0] - 1e-5));
        assert!(sweep[99] > sweep[0] + 0.5);
    }
}
