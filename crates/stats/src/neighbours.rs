use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};
use rayon::prelude::*;

use crate::Matrix;

/// For each query, the rows of the `count` nearest points, nearest first. Of two at one distance, the earlier comes first.
pub fn nearest_neighbours(points: &Matrix, queries: &Matrix, count: usize) -> Vec<Vec<u32>> {
    const QUERIES_AT_ONCE: usize = 128;
    const POINTS_AT_ONCE: usize = 512;
    let columns = points.columns().max(1);
    let half_norms: Vec<f32> =
        points.rows().map(|row| row.iter().map(|value| value * value).sum::<f32>() / 2.0).collect();
    // The rows of a block are the columns of this.
    fn view(block: &[f32], columns: usize) -> MatRef<'_, f32> {
        MatRef::from_column_major_slice(block, columns, block.len() / columns)
    }
    let of_block = |queries: &[f32]| {
        let queries = view(queries, columns);
        let mut nearest: Vec<Vec<(f32, u32)>> = vec![Vec::with_capacity(count + 1); queries.ncols()];
        let mut products = Mat::zeros(POINTS_AT_ONCE, queries.ncols());
        for (block, points) in points.values().chunks(POINTS_AT_ONCE * columns).enumerate() {
            let (points, first) = (view(points, columns), block * POINTS_AT_ONCE);
            matmul(
                products.subrows_mut(0, points.ncols()),
                Accum::Replace,
                points.transpose(),
                queries,
                1.0,
                Par::Seq,
            );
            for (query, nearest) in nearest.iter_mut().enumerate() {
                let mut limit = nearest.get(count - 1).map_or(f32::INFINITY, |furthest| furthest.0);
                // The query's own norm is the same for every point, so it is left out.
                for (at, (norm, product)) in
                    half_norms[first..][..points.ncols()].iter().zip(products.col_as_slice(query)).enumerate()
                {
                    if norm - product < limit {
                        nearest.insert(
                            nearest.partition_point(|near| near.0 <= norm - product),
                            (norm - product, (first + at) as u32),
                        );
                        nearest.truncate(count);
                        limit = nearest.get(count - 1).map_or(limit, |furthest| furthest.0);
                    }
                }
            }
        }
        nearest.into_iter().map(|nearest| nearest.into_iter().map(|(_, point)| point).collect())
    };
    queries.values().par_chunks(QUERIES_AT_ONCE * columns).flat_map_iter(of_block).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_nearest_across_blocks() {
        let points = Matrix::from_rows((0..1500).map(|at| [at as f32 / 100.0, 1.0]));
        let found = nearest_neighbours(&points, &Matrix::from_rows([[5.113, 0.0], [-1.0, 1.0]]), 3);
        assert_eq!(found, [[511, 512, 510], [0, 1, 2]]);
    }
}
