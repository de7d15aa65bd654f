//! How two independent samples differ.

use crate::correlation::p_of_t;

/// The size, mean and spread of values that are seen one at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: usize,
    mean: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        let step = value - self.mean;
        self.count += 1;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }
}

/// The second sample against the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Hedges' g: the difference of the means in pooled standard deviations, corrected for small samples.
    pub effect_size: f64,
    /// Welch's t, and its two-sided p.
    pub t: f64,
    pub p: f64,
}

impl Difference {
    /// `None` if a sample has under two values, or neither varies.
    pub fn between(first: &Moments, second: &Moments) -> Option<Difference> {
        let [n1, n2] = [first.count as f64, second.count as f64];
        if n1 < 2.0 || n2 < 2.0 || first.squares + second.squares <= 0.0 {
            return None;
        }
        let (error1, error2) = (first.squares / (n1 - 1.0) / n1, second.squares / (n2 - 1.0) / n2);
        let freedom = (error1 + error2).powi(2) / (error1.powi(2) / (n1 - 1.0) + error2.powi(2) / (n2 - 1.0));
        let gap = second.mean - first.mean;
        let t = gap / (error1 + error2).sqrt();
        let pooled = ((first.squares + second.squares) / (n1 + n2 - 2.0)).sqrt();
        let effect_size = gap / pooled * (1.0 - 3.0 / (4.0 * (n1 + n2) - 9.0));
        Some(Difference { effect_size, t, p: p_of_t(t, freedom) })
    }
}

/// Holm's adjustment, which bounds the chance of any false finding among all the tests.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut highest) = (vec![0.0; p_values.len()], 0.0f64);
    for (rank, &test) in order.iter().enumerate() {
        highest = highest.max(p_values[test] * (p_values.len() - rank) as f64);
        adjusted[test] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(values: &[f64]) -> Moments {
        let mut moments = Moments::default();
        values.iter().for_each(|&value| moments.add(value));
        moments
    }

    /// The values of t and p are those of SciPy's `ttest_ind` with unequal variances.
    #[test]
    fn welch_matches_the_reference_values() {
        let found =
            Difference::between(&moments(&[1., 2., 3., 4.]), &moments(&[3., 5., 7., 9., 11.])).unwrap();
        let expected = [1.577621275, 2.894703844, 0.030286154];
        assert!(
            [found.effect_size, found.t, found.p].iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-8),
            "{found:?}"
        );
    }

    #[test]
    fn samples_that_never_vary_have_no_test() {
        assert_eq!(Difference::between(&moments(&[1., 1.]), &moments(&[2., 2.])), None);
    }

    #[test]
    fn holm_keeps_the_order_of_the_tests() {
        assert_eq!(holm(&[0.25, 0.0625, 0.1875]), [0.375, 0.1875, 0.375]);
    }
}
