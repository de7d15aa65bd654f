/// A point `[x, y]` on a piecewise linear curve.
pub type Knot = [f32; 2];

#[inline]
pub fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// The curve's height at `x`. Knots rise in `x`; beyond them the curve is flat.
///
/// # Panics
/// If there are no knots.
pub fn interpolate(knots: &[Knot], x: f32) -> f32 {
    let above = knots.partition_point(|knot| knot[0] <= x);
    if above == 0 || above == knots.len() {
        return knots[above.saturating_sub(1)][1];
    }
    let ([x0, y0], [x1, y1]) = (knots[above - 1], knots[above]);
    y0 + (y1 - y0) * (x - x0) / (x1 - x0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_linear_between_knots_and_flat_beyond() {
        let knots = [[0.0, 10.0], [2.0, 20.0], [3.0, 50.0]];
        let heights = [-1.0, 1.0, 2.0, 2.5, 9.0].map(|x| interpolate(&knots, x));
        assert_eq!(heights, [10.0, 15.0, 20.0, 35.0, 50.0]);
    }
}
