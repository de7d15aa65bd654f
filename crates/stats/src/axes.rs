use faer::{Mat, Side};

use crate::Matrix;

/// The `count` directions in which the rows vary most, each of length one, with the first the widest.
pub fn principal_axes(x: &Matrix, count: usize) -> Vec<Vec<f64>> {
    let (rows, centre) = (x.rows().len(), x.column_means());
    let centred =
        Mat::from_fn(x.columns(), rows, |column, row| f64::from(x.row(row)[column] - centre[column]));
    let eigen = (&centred * centred.transpose())
        .self_adjoint_eigen(Side::Lower)
        .expect("a Gram matrix has eigenvalues");
    // Eigenvalues come in rising order.
    (0..x.columns()).rev().take(count).map(|axis| eigen.U().col(axis).iter().copied().collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_axis_runs_along_the_points() {
        let axes = principal_axes(&Matrix::from_rows([[1., 1.], [4., 5.], [7., 9.]]), 1);
        assert!((axes[0][0].abs() - 0.6).abs() < 1e-9 && (axes[0][1].abs() - 0.8).abs() < 1e-9, "{axes:?}");
    }
}
