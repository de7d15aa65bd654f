//! Summary statistics. Each is NaN where it has no value.

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn covariance(x: &[f64], y: &[f64]) -> f64 {
    let (mean_x, mean_y) = (mean(x), mean(y));
    x.iter().zip(y).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / (x.len() as f64 - 1.0)
}

/// The sample standard deviation, which divides by n − 1.
pub fn standard_deviation(values: &[f64]) -> f64 {
    covariance(values, values).sqrt()
}

pub fn pearson(x: &[f64], y: &[f64]) -> f64 {
    covariance(x, y) / (standard_deviation(x) * standard_deviation(y))
}

pub fn rmse(predicted: &[f64], actual: &[f64]) -> f64 {
    let squares: f64 = predicted.iter().zip(actual).map(|(p, a)| (p - a).powi(2)).sum();
    (squares / actual.len() as f64).sqrt()
}

/// The intercept and slope of the least-squares line that predicts `y` from `x`.
pub fn straight_line(x: &[f64], y: &[f64]) -> (f64, f64) {
    let slope = covariance(x, y) / covariance(x, x);
    (mean(y) - slope * mean(x), slope)
}

/// The value below which `share` of the values lie, interpolated between neighbours.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let position = share * last as f64;
    let below = sorted[position.floor() as usize];
    below + (sorted[position.ceil() as usize] - below) * position.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        assert_eq!(quantile(&[4., 1., 3., 2.], 0.5), 2.5);
        assert_eq!(quantile(&[4., 1., 3., 2.], 1.0), 4.0);
        assert!(quantile(&[], 0.5).is_nan());
    }

    #[test]
    fn a_straight_line_is_recovered() {
        assert_eq!(straight_line(&[0., 1., 2.], &[1., 3., 5.]), (1.0, 2.0));
    }
}
