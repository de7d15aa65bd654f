use faer::linalg::solvers::{DenseSolveCore, SolveLstsq};
use faer::{Mat, Side};

use crate::conjugate::dot;
use crate::correlation::p_of_t;
use crate::{FitError, Linear, Matrix, mean};

/// Ordinary least squares, with the usual tests. The intercept comes first in each list.
#[derive(Clone, Debug)]
pub struct LeastSquares {
    pub coefficients: Vec<f64>,
    pub standard_errors: Vec<f64>,
    /// Two-sided.
    pub p: Vec<f64>,
    pub r_squared: f64,
}

impl LeastSquares {
    pub fn fit(columns: &[Vec<f64>], y: &[f64]) -> Result<LeastSquares, FitError> {
        if y.len() <= columns.len() + 1 {
            return Err(FitError::TooFewExamples);
        }
        if independent_columns(columns).len() < columns.len() {
            return Err(FitError::Singular);
        }
        let design = Mat::from_fn(y.len(), columns.len() + 1, |row, column| {
            column.checked_sub(1).map_or(1.0, |column| columns[column][row])
        });
        let solution = design.qr().solve_lstsq(Mat::from_fn(y.len(), 1, |row, _| y[row]));
        let (fitted, centre) = (&design * &solution, mean(y));
        let unexplained: f64 = (0..y.len()).map(|row| (y[row] - fitted[(row, 0)]).powi(2)).sum();
        let freedom = (y.len() - design.ncols()) as f64;
        let inverse =
            (design.transpose() * &design).llt(Side::Lower).map_err(|_| FitError::Singular)?.inverse();
        let coefficients: Vec<f64> = solution.col(0).iter().copied().collect();
        let standard_errors: Vec<f64> =
            (0..design.ncols()).map(|at| (inverse[(at, at)] * unexplained / freedom).sqrt()).collect();
        Ok(LeastSquares {
            p: coefficients
                .iter()
                .zip(&standard_errors)
                .map(|(value, error)| p_of_t(value / error, freedom))
                .collect(),
            r_squared: 1.0 - unexplained / y.iter().map(|y| (y - centre).powi(2)).sum::<f64>(),
            coefficients,
            standard_errors,
        })
    }

    /// Leaves out each column that those before it determine, as shares that sum to one are. Returns
    /// the line over all columns, those that were kept, and the fit on them.
    pub fn fit_independent(x: &Matrix, y: &[f64]) -> Result<(Linear, Vec<usize>, LeastSquares), FitError> {
        let mut columns: Vec<Vec<f64>> =
            (0..x.columns()).map(|column| x.column(column).map(f64::from).collect()).collect();
        let kept = independent_columns(&columns);
        let fit = LeastSquares::fit(
            &kept.iter().map(|&column| std::mem::take(&mut columns[column])).collect::<Vec<_>>(),
            y,
        )?;
        let mut weights = vec![0.0; x.columns()];
        kept.iter().zip(&fit.coefficients[1..]).for_each(|(&column, &weight)| weights[column] = weight);
        Ok((Linear { intercept: fit.coefficients[0], weights }, kept, fit))
    }
}

/// By Gram-Schmidt. What is left of a column must stand well above the rounding of single precision.
fn independent_columns(columns: &[Vec<f64>]) -> Vec<usize> {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let is_independent = |&index: &usize| {
        let centre = mean(&columns[index]);
        let mut rest: Vec<f64> = columns[index].iter().map(|value| value - centre).collect();
        let whole = dot(&rest, &rest);
        for axis in &basis {
            let along = dot(&rest, axis);
            rest.iter_mut().zip(axis).for_each(|(value, axis)| *value -= along * axis);
        }
        let left = dot(&rest, &rest);
        let is_new = left > 1e-8 * whole;
        basis.extend(is_new.then(|| rest.iter().map(|value| value / left.sqrt()).collect()));
        is_new
    };
    (0..columns.len()).filter(is_independent).collect()
}
