use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

use crate::{FitError, Matrix, Sign};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Linear {
    pub intercept: f64,
    pub weights: Vec<f64>,
}

impl Linear {
    pub fn predict(&self, row: &[f32]) -> f64 {
        self.intercept + self.weights.iter().zip(row).map(|(w, &x)| w * f64::from(x)).sum::<f64>()
    }
}

/// Weighted least squares with a penalty on each squared weight and a free intercept.
#[derive(Clone, Debug)]
pub struct Ridge {
    /// One a column. Scaling a penalty by its column's variance standardises that column.
    pub penalties: Vec<f64>,
    /// The sign that each of the first columns' weights must keep. Later columns are free.
    pub signs: Vec<Sign>,
}

impl Ridge {
    pub fn uniform(columns: usize, penalty: f64) -> Self {
        Ridge { penalties: vec![penalty; columns], signs: Vec::new() }
    }

    pub fn fit(&self, x: &Matrix, y: &[f64], row_weights: &[f64]) -> Result<Linear, FitError> {
        self.path(x, y, row_weights, &[1.0]).map(|mut lines| lines.remove(0))
    }

    /// A line for the penalties times each of `factors`, at little more than the cost of one.
    pub fn path(
        &self,
        x: &Matrix,
        y: &[f64],
        row_weights: &[f64],
        factors: &[f64],
    ) -> Result<Vec<Linear>, FitError> {
        let total: f64 = row_weights.iter().sum();
        if y.is_empty() || total <= 0.0 {
            return Err(FitError::NoExamples);
        }
        let mut centre = vec![0.0; x.columns()];
        for (row, weight) in x.rows().zip(row_weights) {
            centre.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value) * weight / total);
        }
        let mean_y = y.iter().zip(row_weights).map(|(y, weight)| y * weight).sum::<f64>() / total;
        let roots: Vec<f64> = row_weights.iter().map(|weight| weight.sqrt()).collect();
        let design =
            Mat::from_fn(x.columns(), y.len(), |j, i| (f64::from(x.row(i)[j]) - centre[j]) * roots[i]);
        let target = Mat::from_fn(y.len(), 1, |i, _| (y[i] - mean_y) * roots[i]);
        let (mut gram, moment) = (&design * design.transpose(), &design * &target);
        let squares: Vec<f64> = (0..x.columns()).map(|j| gram[(j, j)]).collect();
        let line = |factor: &f64| {
            self.penalties
                .iter()
                .enumerate()
                .for_each(|(j, penalty)| gram[(j, j)] = squares[j] + penalty * factor);
            let weights = self.solve_within_signs(&gram, &moment)?;
            Ok(Linear {
                intercept: mean_y - weights.iter().zip(&centre).map(|(w, c)| w * c).sum::<f64>(),
                weights,
            })
        };
        factors.iter().map(line).collect()
    }

    /// Principal pivoting. Moving only the last offender once block moves stop helping guarantees an end.
    fn solve_within_signs(&self, gram: &Mat<f64>, moment: &Mat<f64>) -> Result<Vec<f64>, FitError> {
        let columns = gram.nrows();
        let mut held_at_zero = vec![false; columns];
        let mut fewest_offenders = usize::MAX;
        loop {
            let free: Vec<usize> = (0..columns).filter(|&j| !held_at_zero[j]).collect();
            let system = Mat::from_fn(free.len(), free.len(), |i, j| gram[(free[i], free[j])]);
            let factor = system.llt(Side::Lower).map_err(|_| FitError::Singular)?;
            let solution = factor.solve(Mat::from_fn(free.len(), 1, |i, _| moment[(free[i], 0)]));
            let mut weights = vec![0.0; columns];
            free.iter().enumerate().for_each(|(i, &j)| weights[j] = solution[(i, 0)]);

            let offends = |&j: &usize| {
                if !held_at_zero[j] {
                    return !self.signs[j].allows(weights[j]);
                }
                let pull = moment[(j, 0)] - (0..columns).map(|k| gram[(k, j)] * weights[k]).sum::<f64>();
                pull.abs() > 1e-9 * gram[(j, j)] && self.signs[j].allows(pull)
            };
            let offenders: Vec<usize> = (0..self.signs.len()).filter(offends).collect();
            if offenders.is_empty() {
                return Ok(weights);
            }
            let first_moved = if offenders.len() < fewest_offenders { 0 } else { offenders.len() - 1 };
            fewest_offenders = fewest_offenders.min(offenders.len());
            offenders[first_moved..].iter().for_each(|&j| held_at_zero[j] = !held_at_zero[j]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane() -> (Matrix, Vec<f64>) {
        let x = Matrix::from_rows([[0., 0.], [1., 0.], [0., 1.], [1., 1.]]);
        let y = x.rows().map(|row| f64::from(1.0 + 2.0 * row[0] - 3.0 * row[1])).collect();
        (x, y)
    }

    fn assert_near(fit: &Linear, expected: [f64; 3]) {
        let found = [fit.intercept, fit.weights[0], fit.weights[1]];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
    }

    #[test]
    fn no_penalty_is_least_squares() {
        let (x, y) = plane();
        assert_near(&Ridge::uniform(2, 0.0).fit(&x, &y, &[1.0; 4]).unwrap(), [1.0, 2.0, -3.0]);
    }

    #[test]
    fn a_penalty_equal_to_the_sum_of_squares_halves_the_weights() {
        let (x, y) = plane();
        assert_near(&Ridge::uniform(2, 1.0).fit(&x, &y, &[1.0; 4]).unwrap(), [0.75, 1.0, -1.5]);
    }

    #[test]
    fn a_weight_of_the_wrong_sign_is_held_at_zero() {
        let (x, y) = plane();
        let ridge = Ridge { penalties: vec![0.0; 2], signs: vec![Sign::Positive; 2] };
        assert_near(&ridge.fit(&x, &y, &[1.0; 4]).unwrap(), [-0.5, 2.0, 0.0]);
    }

    #[test]
    fn a_row_of_no_weight_has_no_say() {
        let (x, mut y) = plane();
        y[3] = 99.0;
        assert_near(&Ridge::uniform(2, 0.0).fit(&x, &y, &[1., 1., 1., 0.]).unwrap(), [1.0, 2.0, -3.0]);
    }

    #[test]
    fn a_constant_column_without_a_penalty_is_refused() {
        let x = Matrix::from_rows([[1.], [1.]]);
        assert_eq!(Ridge::uniform(1, 0.0).fit(&x, &[1., 2.], &[1.; 2]).unwrap_err(), FitError::Singular);
    }
}
