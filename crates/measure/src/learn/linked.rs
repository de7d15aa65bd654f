//! One straight line from several sets of labels that do not share a zero point.

use plainly_stats::{Matrix, Ridge, mean};

use super::model::{Description, Model};
use super::predictor::{Fitted, Predictor};
use super::scaler::Scaler;
use super::{Examples, LearnError, Task};
use crate::{Card, Pack};

/// Texts by their rows, with labels in logits that compare only within a list.
#[derive(Clone)]
pub struct LinkedSet {
    pub lists: Vec<Vec<(u32, f64)>>,
    /// What all its texts weigh together.
    pub weight: f64,
}

impl Model {
    /// A ridge regression that holds each feature to its known direction, and predicts logits.
    pub fn linked(
        mut card: Card,
        pack: &Pack,
        examples: &Examples,
        sets: &[LinkedSet],
        penalty: f64,
    ) -> Result<Model, LearnError> {
        let texts: Vec<u32> = sets.iter().flat_map(|set| set.lists.concat()).map(|(text, _)| text).collect();
        let columns: Vec<usize> = (0..examples.features.len()).collect();
        let scaler = Scaler::fit(examples, &columns, &texts, false);
        let (mut x, mut y, mut weights) = (Matrix::new(scaler.0.len()), Vec::new(), Vec::new());
        for set in sets {
            let weight = set.weight / set.lists.iter().map(Vec::len).sum::<usize>() as f64;
            for list in &set.lists {
                let rows = scaler.apply(list.iter().map(|&(text, _)| examples.x.row(text as usize)));
                let centre = rows.column_means();
                let zero = mean(&list.iter().map(|(_, label)| *label).collect::<Vec<_>>());
                for (row, (_, label)) in rows.rows().zip(list) {
                    x.push(
                        &row.iter().zip(&centre).map(|(value, centre)| value - centre).collect::<Vec<_>>(),
                    );
                    y.push(label - zero);
                    weights.push(weight);
                }
            }
        }
        let signs = scaler.0.iter().map(|scaled| examples.sign(scaled.column)).collect();
        let line = Ridge { signs, ..Ridge::uniform(x.columns(), penalty) }.fit(&x, &y, &weights)?;
        let choice = format!("penalty {penalty}");
        let mut fitted = Fitted { task: Task::Score, scaler, predictor: Predictor::Line(line), choice };
        card.language = Some(pack.language.code().into());
        let description = Description {
            card,
            features: fitted
                .keep_used_columns()
                .into_iter()
                .map(|column| examples.name(column).into())
                .collect(),
            made_with: Some(pack.fingerprint()),
            slope: 1.0,
            ..Description::default()
        };
        Ok(Model::new(description, fitted, Matrix::default(), None).expect("it was just fitted"))
    }
}
