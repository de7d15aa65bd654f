use plainly_stats::{Matrix, mean, standard_deviation};
use serde::{Deserialize, Serialize};

use super::Examples;

/// How one column is put on a common footing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Scaled {
    /// Its place in a row.
    pub column: usize,
    /// The training texts' mean, which also stands in for a missing value.
    pub mean: f32,
    pub factor: f32,
    /// A built-in feature is not followed beyond the training texts, where a line has nothing to go by.
    range: [f32; 2],
}

/// Fitted on the training texts alone. It drops the columns that do not vary among them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Scaler(pub Vec<Scaled>);

impl Scaler {
    /// `by_range` makes each column's values span two units, and otherwise their standard deviation is one.
    pub fn fit(examples: &Examples, columns: &[usize], texts: &[u32], by_range: bool) -> Scaler {
        let scaled = |&column: &usize| {
            let values = texts.iter().map(|&text| f64::from(examples.x.row(text as usize)[column]));
            let values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
            let [low, high] =
                [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
            let spread = if by_range { (high - low) / 2.0 } else { standard_deviation(&values) };
            let range = if column < examples.features.len() {
                [low as f32, high as f32]
            } else {
                [f32::MIN, f32::MAX]
            };
            (high > low).then(|| Scaled {
                column,
                mean: mean(&values) as f32,
                factor: spread.recip() as f32,
                range,
            })
        };
        Scaler(columns.iter().filter_map(scaled).collect())
    }

    pub fn apply<'r>(&self, rows: impl Iterator<Item = &'r [f32]>) -> Matrix {
        let (mut scaled, mut values) = (Matrix::new(self.0.len()), Vec::with_capacity(self.0.len()));
        for row in rows {
            let value = |&Scaled { column, mean, factor, range }: &Scaled| match row[column] {
                value if value.is_nan() => 0.0,
                value => (value.max(range[0]).min(range[1]) - mean) * factor,
            };
            values.clear();
            values.extend(self.0.iter().map(value));
            scaled.push(&values);
        }
        scaled
    }
}
