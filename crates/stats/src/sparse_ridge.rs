use crate::conjugate::solve;

/// The columns in which a row is not zero, with its values there.
pub type SparseRow = Vec<(u32, f32)>;

pub fn sparse_dot(row: &SparseRow, weights: &[f64]) -> f64 {
    row.iter().map(|&(column, value)| f64::from(value) * weights.get(column as usize).unwrap_or(&0.0)).sum()
}

/// Ridge regression with no intercept, and a penalty for each column. Each example is a row, its target and its weight.
pub fn sparse_ridge(examples: &[(&SparseRow, f64, f64)], penalties: &[f64]) -> Vec<f64> {
    let add = |sums: &mut [f64], row: &SparseRow, factor: f64| {
        row.iter().for_each(|&(column, value)| sums[column as usize] += factor * f64::from(value));
    };
    let (mut right, mut diagonal) = (vec![0.0; penalties.len()], penalties.to_vec());
    for &(row, target, weight) in examples {
        add(&mut right, row, weight * target);
        row.iter()
            .for_each(|&(column, value)| diagonal[column as usize] += weight * f64::from(value).powi(2));
    }
    solve(&right, &diagonal, 1e-3, |weights| {
        let mut sums: Vec<f64> =
            weights.iter().zip(penalties).map(|(weight, penalty)| weight * penalty).collect();
        examples.iter().for_each(|&(row, _, weight)| add(&mut sums, row, weight * sparse_dot(row, weights)));
        sums
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_solves_the_normal_equations() {
        // They are 4a + b = 7 and a + 2b = 3.
        let rows = [vec![(0, 1.0)], vec![(0, 1.0), (1, 1.0)]];
        let weights = sparse_ridge(&[(&rows[0], 2.0, 2.0), (&rows[1], 3.0, 1.0)], &[1.0; 2]);
        assert!((weights[0] - 11.0 / 7.0).abs() < 1e-6 && (weights[1] - 5.0 / 7.0).abs() < 1e-6);
    }
}
