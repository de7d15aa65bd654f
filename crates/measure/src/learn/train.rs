//! From an evaluation to a model.

use plainly_lang::pack::PartBuf;
use plainly_stats::{Knot, LeastSquares, Matrix, logistic, mean, quantile, straight_line};

use super::evaluate::{Evaluation, Record};
use super::model::{Coefficient, Description, Model};
use super::predictor::Fitted;
use super::{LearnError, Learner, Progress, Task};
use crate::{Card, Pack};

/// A model that reads differences scores a text against so many of its training texts.
const ANCHORS: usize = 40;

pub struct Trained {
    pub model: Model,
    /// How the same learner did on held-out folds.
    pub record: Record,
}

impl Evaluation<'_> {
    /// Fits on all the labels. The card comes back with its language, method and accuracy filled in.
    /// `corpus` is the file of the user's statistics that the features were measured with.
    pub fn train(
        &self,
        mut card: Card,
        pack: Option<&Pack>,
        corpus: Option<&[u8]>,
        progress: &dyn Progress,
    ) -> Result<Trained, LearnError> {
        let (learner, task) = (self.settings.learner, self.settings.task);
        let record = self.model(learner, progress)?;
        progress.start("fitting", 1);
        let mut fitted = self.fitter(learner)?.fit(&self.columns(), &self.labels)?;
        let texts = self.labels.texts();
        let x = fitted.scaler.apply(texts.iter().map(|&text| self.examples.x.row(text as usize)));
        let coefficients = if learner == Learner::LeastSquares {
            self.coefficients(&fitted, &x, &texts)?
        } else {
            Vec::new()
        };
        let slope = record.outcomes.slope();
        let curve = match task {
            _ if fitted.reads_differences() => Vec::new(),
            Task::Score => Vec::new(),
            Task::Rank => self.line_to_labels(&fitted.scores(&x), &texts),
            Task::Pair2 | Task::Pair5 => chance_of_being_harder(&fitted.scores(&x), slope),
        };
        let anchors = x.rows().step_by(texts.len().div_ceil(ANCHORS)).filter(|_| fitted.reads_differences());
        let anchors = Matrix::from_rows(anchors);

        let columns = fitted.keep_used_columns();
        let (features, own) =
            columns.split_at(columns.partition_point(|&column| column < self.examples.features.len()));
        let names =
            |columns: &[usize]| columns.iter().map(|&column| self.examples.name(column).to_owned()).collect();
        let pack = pack.filter(|_| !features.is_empty());

        let folds = format!(
            "{} folds by {}",
            self.settings.folds,
            if self.settings.folds_by_pair { "pair" } else { "text" }
        );
        card.language = pack.map(|pack| pack.language.code().into());
        card.method = format!(
            "{} for the task {} on {} features, with {}; tested on {folds}",
            learner.name(),
            task.name(),
            columns.len(),
            fitted.choice
        );
        card.accuracy = record.figures.clone();
        let description = Description {
            card,
            features: names(features),
            own_columns: names(own),
            counts_length: self.examples.features.iter().any(|feature| feature.is_length()),
            higher_is_easier: self.examples.higher_is_easier,
            made_with: pack.map(Pack::fingerprint),
            slope,
            curve,
            is_on_scale: matches!(task, Task::Pair2 | Task::Pair5),
            grades: Vec::new(),
            coefficients,
        };
        let model =
            Model::new(description, fitted, anchors, corpus.map(PartBuf::new)).expect("it was just fitted");
        Ok(Trained { model, record })
    }

    fn line_to_labels(&self, scores: &[f64], texts: &[u32]) -> Vec<Knot> {
        let (x, y): (Vec<f64>, Vec<f64>) = self
            .labels
            .values()
            .map(|(text, label)| (scores[texts.binary_search(&text).unwrap_or(0)], label))
            .unzip();
        let slope = straight_line(&x, &y).1.max(1e-9);
        [-50.0, 0.0, 50.0].map(|score| [score as f32, (mean(&y) + slope * (score - mean(&x))) as f32]).into()
    }

    /// In the columns' own units.
    fn coefficients(
        &self,
        fitted: &Fitted,
        x: &Matrix,
        texts: &[u32],
    ) -> Result<Vec<Coefficient>, LearnError> {
        let mut y = vec![0.0; texts.len()];
        self.labels.values().for_each(|(text, label)| y[texts.binary_search(&text).unwrap_or(0)] = label);
        let (_, kept, fit) = LeastSquares::fit_independent(x, &y)?;
        let coefficient = |(at, &place): (usize, &usize)| {
            let (scaled, at) = (fitted.scaler.0[place], at + 1);
            let [value, standard_error] =
                [fit.coefficients[at], fit.standard_errors[at]].map(|value| value * f64::from(scaled.factor));
            Coefficient {
                feature: self.examples.name(scaled.column).into(),
                value,
                standard_error,
                p: Some(fit.p[at]).filter(|p| p.is_finite()),
            }
        };
        Ok(kept.iter().enumerate().map(coefficient).collect())
    }
}

/// From a score to 100 times the chance of being judged harder than a text drawn from those with `scores`.
fn chance_of_being_harder(scores: &[f64], slope: f64) -> Vec<Knot> {
    let others: Vec<f64> = (0..50).map(|at| quantile(scores, (f64::from(at) + 0.5) / 50.0)).collect();
    let chance =
        |score: f64| mean(&others.iter().map(|other| logistic(slope * (score - other))).collect::<Vec<_>>());
    (-80..=80)
        .map(|step| f64::from(step) / 8.0)
        .map(|score| [score as f32, 100.0 * chance(score) as f32])
        .collect()
}
