pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a4, a_rest), (b4, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let lanes = a4
        .iter()
        .zip(b4)
        .fold([0.0; 4], |sums, (a, b)| std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]));
    lanes.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Solves `times(x) = target` by conjugate gradients, until the residual has shrunk to the share `left`.
/// `diagonal` is roughly that of the matrix.
pub(crate) fn solve(
    target: &[f64],
    diagonal: &[f64],
    left: f64,
    mut times: impl FnMut(&[f64]) -> Vec<f64>,
) -> Vec<f64> {
    const MOST_STEPS: usize = 400;
    let scaled = |residual: &[f64]| {
        residual.iter().zip(diagonal).map(|(residual, scale)| residual / scale).collect::<Vec<f64>>()
    };
    let (mut solution, mut residual) = (vec![0.0; target.len()], target.to_vec());
    let mut direction = scaled(&residual);
    let mut size = dot(&residual, &direction);
    let goal = size * left * left;
    for _ in 0..MOST_STEPS {
        let bent = times(&direction);
        let curvature = dot(&direction, &bent);
        if size <= goal || curvature <= 0.0 {
            break;
        }
        for at in 0..target.len() {
            solution[at] += size / curvature * direction[at];
            residual[at] -= size / curvature * bent[at];
        }
        let next = scaled(&residual);
        let before = std::mem::replace(&mut size, dot(&residual, &next));
        direction
            .iter_mut()
            .zip(next)
            .for_each(|(direction, next)| *direction = next + size / before * *direction);
    }
    solution
}
