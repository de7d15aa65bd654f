//! What each feature does to a trained model's result.

use super::Model;

/// Groups whose columns mean nothing one by one.
const OF_AXES: [&str; 2] = ["vectors", "encoder"];

/// What one feature does to a result. All the axes of the vectors, or of the encoder, are one feature, which has no value.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub feature: String,
    pub values: [Option<f64>; 2],
    pub size: f64,
}

impl Model {
    /// How much `result` falls when each feature alone is made to say nothing, largest first.
    fn effects(&self, rows: [&[f32]; 2], silent: &[f32], result: impl Fn([&[f32]; 2]) -> f64) -> Vec<Effect> {
        let names: Vec<&str> = self
            .features()
            .iter()
            .chain(self.own_columns())
            .map(|name| {
                name.split_once('.')
                    .map(|(group, _)| group)
                    .filter(|group| OF_AXES.contains(group))
                    .unwrap_or(name)
            })
            .collect();
        let (whole, mut start) = (result(rows), 0);
        let effect = |same: &[&str]| {
            let columns = start..start + same.len();
            start = columns.end;
            let [left, right] = rows
                .map(|row| [&row[..columns.start], &silent[columns.clone()], &row[columns.end..]].concat());
            let values = rows.map(|row| {
                Some(f64::from(row[columns.start]))
                    .filter(|value| !OF_AXES.contains(&same[0]) && !value.is_nan())
            });
            Effect { feature: same[0].into(), values, size: whole - result([&left, &right]) }
        };
        let mut effects: Vec<Effect> = names.chunk_by(|a, b| a == b).map(effect).collect();
        effects.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
        effects
    }

    /// In logits towards the left text being easier.
    pub fn explain_pair(&self, rows: [&[f32]; 2]) -> Vec<Effect> {
        let midpoints: Vec<f32> =
            rows[0].iter().zip(rows[1]).map(|(left, right)| (left + right) / 2.0).collect();
        self.effects(rows, &midpoints, |rows| self.logit(rows).0)
    }

    /// In the prediction's units, next to the average training text, whose values stand second.
    pub fn explain(&self, row: &[f32]) -> Vec<Effect> {
        let mut means = row.to_vec();
        self.fitted.scaler.0.iter().for_each(|scaled| means[scaled.column] = scaled.mean);
        self.effects([row, &means], &means, |[row, _]| self.predict(row))
    }
}
