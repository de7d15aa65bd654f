//! Tests of differences within subjects.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::anova::squares;
use crate::correlation::p_of_t;
use crate::{mean, ranks, standard_deviation, t_95};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TTest {
    pub estimate: f64,
    pub standard_error: f64,
    pub freedom: f64,
    /// The estimate in standard deviations of what was tested: Cohen's dz for differences.
    pub effect_size: f64,
}

impl TTest {
    /// Whether the mean is zero. On differences, this is the paired test.
    pub fn of_mean(values: &[f64]) -> Option<TTest> {
        let (estimate, spread, count) = (mean(values), standard_deviation(values), values.len() as f64);
        (values.len() > 1).then_some(TTest {
            estimate,
            standard_error: spread / count.sqrt(),
            freedom: count - 1.0,
            effect_size: estimate / spread,
        })
    }

    pub fn t(&self) -> f64 {
        self.estimate / self.standard_error
    }

    pub fn p(&self) -> f64 {
        p_of_t(self.t(), self.freedom)
    }

    /// At 95%.
    pub fn interval(&self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.estimate + side * t_95(self.freedom) * self.standard_error)
    }
}

/// Two topics in two versions, where each subject meets both topics and both versions once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossover {
    pub version: TTest,
    pub topic: TTest,
    /// The design cannot tell the interaction from a difference between the groups.
    pub group_or_interaction: TTest,
}

impl Crossover {
    /// A subject is their score with the treated version, then with the other. The first group had the first topic treated.
    pub fn of(groups: [&[[f64; 2]]; 2]) -> Option<Crossover> {
        let [first, second] = groups.map(|group| group.len() as f64);
        let freedom = first + second - 2.0;
        let contrast = |of: fn(&[f64; 2]) -> f64, weights: [f64; 2]| {
            let [a, b] = groups.map(|group| group.iter().map(of).collect::<Vec<_>>());
            let spread = ((squares(&a) + squares(&b)) / freedom).sqrt();
            let estimate = weights[0] * mean(&a) + weights[1] * mean(&b);
            let standard_error = spread * (weights[0].powi(2) / first + weights[1].powi(2) / second).sqrt();
            TTest { estimate, standard_error, freedom, effect_size: estimate / spread }
        };
        (first > 0.0 && second > 0.0 && freedom > 0.0).then(|| Crossover {
            version: contrast(|[a, b]| a - b, [0.5, 0.5]),
            topic: contrast(|[a, b]| a - b, [0.5, -0.5]),
            group_or_interaction: contrast(|own| mean(own), [1.0, -1.0]),
        })
    }
}

/// Wilcoxon's signed-rank test, two-sided, with zeros dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SignedRanks {
    pub count: usize,
    pub positive: f64,
    pub negative: f64,
    /// With the corrections for ties and continuity.
    pub p_normal: f64,
    /// For up to a hundred differences.
    pub p_exact: Option<f64>,
}

impl SignedRanks {
    pub fn of(differences: &[f64]) -> Option<SignedRanks> {
        // Differences of means that should tie do so only after rounding.
        let kept: Vec<f64> =
            differences.iter().map(|value| (value * 1e9).round()).filter(|value| *value != 0.0).collect();
        let ranked = ranks(&kept.iter().map(|value| value.abs()).collect::<Vec<_>>());
        let side = |is_positive: bool| -> f64 {
            let own = kept.iter().zip(&ranked).filter(|(value, _)| (**value > 0.0) == is_positive);
            own.fold(0.0, |sum, (_, rank)| sum + rank)
        };
        let (positive, negative) = (side(true), side(false));
        let spread = ranked.iter().map(|rank| rank * rank / 4.0).sum::<f64>().sqrt();
        (!kept.is_empty()).then(|| SignedRanks {
            count: kept.len(),
            positive,
            negative,
            p_normal: 2.0
                * Normal::standard().sf(((positive - negative).abs() / 2.0 - 0.5).max(0.0) / spread),
            p_exact: (kept.len() <= 100).then(|| exact_p(&ranked, positive.min(negative))),
        })
    }

    pub fn p(&self) -> f64 {
        self.p_exact.unwrap_or(self.p_normal)
    }
}

fn exact_p(ranks: &[f64], smaller_sum: f64) -> f64 {
    // The chance of each sum, in halves of a rank.
    let mut chances = vec![0.0; (2.0 * smaller_sum) as usize + 1];
    chances[0] = 1.0;
    for halves in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        for sum in (0..chances.len()).rev() {
            chances[sum] = (chances[sum] + sum.checked_sub(halves).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
}
