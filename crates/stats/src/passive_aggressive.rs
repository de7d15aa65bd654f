/// The indices of the features that are present, and the target.
pub type SparseExample = (Vec<u32>, f32);

/// Linear regression on many binary features by averaged passive-aggressive updates.
#[derive(Clone, Debug)]
pub struct SparseRegression {
    pub features: usize,
    pub epochs: usize,
    /// Errors smaller than this teach nothing.
    pub tolerance: f32,
    /// The share of an error that one update removes.
    pub step: f32,
    pub seed: u64,
}

impl SparseRegression {
    /// One weight a feature.
    pub fn fit(&self, examples: &[SparseExample]) -> Vec<f32> {
        let mut weights = vec![0.0f64; self.features];
        // Each update times the moment it was made, from which the average over all moments follows.
        let mut timed_updates = vec![0.0f64; self.features];
        let mut order: Vec<&SparseExample> = examples.iter().collect();
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut moment = 1.0;
        for _ in 0..self.epochs {
            random.shuffle(&mut order);
            for (present, target) in &order {
                let error = f64::from(*target) - present.iter().map(|&i| weights[i as usize]).sum::<f64>();
                let excess = error.abs() - f64::from(self.tolerance);
                if excess > 0.0 {
                    let update = f64::from(self.step) * excess.copysign(error) / present.len() as f64;
                    for &i in present {
                        weights[i as usize] += update;
                        timed_updates[i as usize] += update * moment;
                    }
                }
                moment += 1.0;
            }
        }
        weights.iter().zip(timed_updates).map(|(weight, timed)| (weight - timed / moment) as f32).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recovers_additive_weights() {
        let examples = [(vec![0, 1], 3.0), (vec![1, 2], 1.0), (vec![0, 2], 0.0)];
        let weights =
            SparseRegression { features: 3, epochs: 500, tolerance: 0.0, step: 1.0, seed: 1 }.fit(&examples);
        assert!(
            weights.iter().zip([1.0, 2.0, -1.0]).all(|(w, expected)| (w - expected).abs() < 0.02),
            "{weights:?}"
        );
    }
}
