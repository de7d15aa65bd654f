use crate::correlation::levels;
use crate::ranks;

/// What the difference between two ratings means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Nominal,
    Ordinal,
    Interval,
}

/// Krippendorff's alpha over the ratings of each unit. `None` where those that can be paired never vary.
pub fn krippendorff_alpha<'a>(units: impl Iterator<Item = &'a [f64]>, metric: Metric) -> Option<f64> {
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    for unit in units.filter(|unit| unit.len() > 1) {
        values.extend_from_slice(unit);
        sizes.push(unit.len());
    }
    // The ordinal distance is the interval distance between mean ranks.
    if metric == Metric::Ordinal {
        values = ranks(&values);
    }
    // The sum of the squared distances between all ordered pairs, over one less than their number.
    let disagreement = |values: &[f64]| {
        let count = values.len() as f64;
        let sum = if metric == Metric::Nominal {
            let mut having = vec![0.0f64; values.len()];
            levels(values).into_iter().for_each(|level| having[level] += 1.0);
            count * count - having.iter().map(|same| same * same).sum::<f64>()
        } else {
            let mean = crate::mean(values);
            2.0 * count * values.iter().map(|value| (value - mean).powi(2)).sum::<f64>()
        };
        sum / (count - 1.0)
    };
    let mut rest = &values[..];
    let observed: f64 = sizes.iter().filter_map(|&size| rest.split_off(..size)).map(disagreement).sum();
    values.iter().any(|&value| value != values[0]).then(|| 1.0 - observed / disagreement(&values))
}
