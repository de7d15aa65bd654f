//! The chance that a test finds an effect.

use statrs::distribution::{Discrete, Poisson};
use statrs::function::beta::{beta_reg, inv_beta_reg};

/// Of an F test at level `alpha`. With F times the first freedom as `noncentrality`, this is "observed power".
pub fn power_of_f(noncentrality: f64, freedom: [f64; 2], alpha: f64) -> f64 {
    let [a, b] = freedom.map(|freedom| freedom / 2.0);
    let critical = inv_beta_reg(a, b, 1.0 - alpha);
    // The noncentral distribution is a Poisson mixture of central ones.
    let Ok(mixture) = Poisson::new(noncentrality / 2.0) else { return alpha };
    let (centre, reach) = (noncentrality / 2.0, 10.0 * (noncentrality / 2.0).sqrt() + 20.0);
    let terms = (centre - reach).max(0.0) as u64..(centre + reach) as u64;
    1.0 - terms.map(|term| mixture.pmf(term) * beta_reg(a + term as f64, b, critical)).sum::<f64>()
}

/// The fewest subjects with whom a two-sided paired t test reaches `power`, and the power then. `None` past 100,000.
pub fn planned_pairs(effect_size: f64, alpha: f64, power: f64) -> Option<(usize, f64)> {
    let reached =
        |count: usize| power_of_f(effect_size.powi(2) * count as f64, [1.0, count as f64 - 1.0], alpha);
    let enough = (1..=17).map(|doublings| 1 << doublings).take_while(|_| effect_size.abs() < 100.0);
    let enough = enough.into_iter().find(|&count| reached(count) >= power)?;
    let counts: Vec<usize> = ((enough / 2).max(2)..=enough).collect();
    let count = counts[counts.partition_point(|&count| reached(count) < power)];
    (count <= 100_000).then(|| (count, reached(count)))
}
