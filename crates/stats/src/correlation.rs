//! Correlations with their tests. Each is `None` where a side never varies.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::fenwick::Fenwick;
use crate::pearson;

pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Correlation {
    pub value: f64,
    /// Two-sided.
    pub p: f64,
}

/// The two-sided p of a t statistic.
pub(crate) fn p_of_t(t: f64, freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom)
        .ok()
        .filter(|_| !t.is_nan())
        .map_or(f64::NAN, |curve| 2.0 * curve.sf(t.abs()))
}

/// The half-width of a 95% interval, in standard errors.
pub fn t_95(freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom).map_or(f64::NAN, |curve| curve.inverse_cdf(0.975))
}

impl Correlation {
    pub fn pearson(x: &[f64], y: &[f64]) -> Option<Correlation> {
        let (value, freedom) =
            (Some(pearson(x, y)).filter(|r| r.is_finite())?.clamp(-1.0, 1.0), x.len() as f64 - 2.0);
        Some(Correlation { value, p: p_of_t(value * (freedom / (1.0 - value * value)).sqrt(), freedom) })
    }

    pub fn spearman(x: &[f64], y: &[f64]) -> Option<Correlation> {
        Correlation::pearson(&ranks(x), &ranks(y))
    }

    /// Tau-b, tested by the normal approximation with the variance corrected for ties.
    pub fn kendall(x: &[f64], y: &[f64]) -> Option<Correlation> {
        let Concordance { agreeing, opposed, .. } = Concordance::of(x, y);
        let terms = |t: f64| [t * (t - 1.0), t * (t - 1.0) * (t - 2.0), t * (t - 1.0) * (2.0 * t + 5.0)];
        let tied = |values: &[f64]| {
            let sizes = order(values)
                .chunk_by(|&a, &b| values[a] == values[b])
                .map(|same| terms(same.len() as f64))
                .collect::<Vec<_>>();
            [0, 1, 2].map(|term| sizes.iter().map(|terms| terms[term]).sum::<f64>())
        };
        let (all, x, y) = (terms(x.len() as f64), tied(x), tied(y));
        let value = 2.0 * (agreeing - opposed) / ((all[0] - x[0]) * (all[0] - y[0])).sqrt();
        let variance = (all[2] - x[2] - y[2]) / 18.0
            + x[0] * y[0] / (2.0 * all[0])
            + x[1] * y[1] / (9.0 * all[1].max(1.0));
        value.is_finite().then(|| Correlation {
            value,
            p: 2.0 * Normal::standard().sf((agreeing - opposed).abs() / variance.sqrt()),
        })
    }

    /// The 95% interval of a Pearson correlation over `count` points, by Fisher's z.
    pub fn interval(&self, count: usize) -> [f64; 2] {
        [-1.0, 1.0].map(|side| (self.value.atanh() + side * Z_95 / (count as f64 - 3.0).sqrt()).tanh())
    }
}

/// The indices from that of the lowest value.
pub(crate) fn order(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| (values[a] + 0.0).total_cmp(&(values[b] + 0.0)));
    order
}

/// From 1. Equal values share the mean of their ranks.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for same in order(values).chunk_by(|&a, &b| values[a] == values[b]) {
        same.iter().for_each(|&index| ranks[index] = below as f64 + (same.len() + 1) as f64 / 2.0);
        below += same.len();
    }
    ranks
}

/// Each value's place among the distinct values, from 0.
pub(crate) fn levels(values: &[f64]) -> Vec<usize> {
    let mut levels = vec![0; values.len()];
    for (level, same) in order(values).chunk_by(|&a, &b| values[a] == values[b]).enumerate() {
        same.iter().for_each(|&index| levels[index] = level);
    }
    levels
}

/// What a score makes of all the pairs whose labels differ, found without listing them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Concordance {
    pub agreeing: f64,
    pub opposed: f64,
    pub pairs: f64,
}

impl Concordance {
    pub fn of(scores: &[f64], labels: &[f64]) -> Concordance {
        let (levels, mut lower) = (levels(scores), Fenwick::new(scores.len()));
        let (mut found, mut seen) = (Concordance::default(), 0.0);
        for same in order(labels).chunk_by(|&a, &b| labels[a] == labels[b]) {
            for &index in same {
                found.agreeing += lower.below(levels[index]);
                found.opposed += seen - lower.below(levels[index] + 1);
                found.pairs += seen;
            }
            same.iter().for_each(|&index| lower.add(levels[index], 1.0));
            seen += same.len() as f64;
        }
        found
    }

    pub fn joined(self, other: Concordance) -> Concordance {
        Concordance {
            agreeing: self.agreeing + other.agreeing,
            opposed: self.opposed + other.opposed,
            pairs: self.pairs + other.pairs,
        }
    }

    /// A tie in the scores is half right.
    pub fn accuracy(&self) -> f64 {
        0.5 + (self.agreeing - self.opposed) / (2.0 * self.pairs)
    }
}
