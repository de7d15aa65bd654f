//! A trained model and its file.

use plainly_lang::pack::{PackError, Part, PartBuf, PartWriter};
use plainly_stats::{Knot, Matrix, interpolate, logistic, mean, quantile};
use serde::{Deserialize, Serialize};

use super::predictor::{Fitted, Lean};
use super::{Measured, Task};
use crate::features::{Feature, Selection, features};
use crate::{Card, Corpus, Text};

/// Of a model's sections. The container around them has a version of its own.
const FORMAT: u32 = 1;
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("this is not a Plainly model")]
    NotAModel,
    #[error("the model has format {0}, which is newer than this version of Plainly reads; update Plainly")]
    Newer(u32),
    #[error("the model needs the feature \"{0}\", which this version of Plainly lacks; update Plainly")]
    UnknownFeature(String),
    #[error("the model is for the language \"{0}\", which this version of Plainly lacks")]
    UnknownLanguage(String),
    #[error("the model is damaged ({0})")]
    Damaged(String),
}

impl From<PackError> for ModelError {
    fn from(error: PackError) -> Self {
        match error {
            PackError::NotAPack => ModelError::NotAModel,
            PackError::Version(version) => ModelError::Newer(version),
            PackError::Checksum => ModelError::Damaged("its checksum does not match".into()),
            error => ModelError::Damaged(error.to_string()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coefficient {
    pub feature: String,
    pub value: f64,
    pub standard_error: f64,
    pub p: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Description {
    pub card: Card,
    pub features: Vec<String>,
    pub own_columns: Vec<String>,
    /// Otherwise features that grow with length are taken over windows.
    pub counts_length: bool,
    pub higher_is_easier: bool,
    /// The [`Pack::fingerprint`](crate::Pack::fingerprint) that the features were measured with.
    pub made_with: Option<Vec<(String, u32)>>,
    /// Logits for each unit between two raw scores.
    pub slope: f64,
    /// From a raw score to the prediction. Empty where they are the same.
    pub curve: Vec<Knot>,
    /// Whether predictions run from 0 to 100.
    pub is_on_scale: bool,
    /// From a raw score to a school grade, if it has them.
    pub grades: Vec<Knot>,
    pub coefficients: Vec<Coefficient>,
}

pub struct Model {
    description: Description,
    pub(super) fitted: Fitted,
    /// Scaled rows of training texts, for a model that reads differences.
    anchors: Matrix,
    corpus: Option<PartBuf>,
    selection: Selection,
    /// For each of the model's features, its place among the selection's.
    places: Vec<usize>,
}

/// Which of two texts is easier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The chance that the left is easier, less one half. Swapping the texts gives exactly the negative.
    pub lead: f64,
    /// From −2 for LME to 2 for RME.
    pub code: i8,
}

impl Verdict {
    /// Readers are split from 40% to 60%, and largely of one mind from 80%.
    pub fn of_logit(left_easier: f64) -> Verdict {
        let lead = (logistic(left_easier.abs()) - 0.5).copysign(left_easier);
        let degree = i8::from(lead.abs() >= 0.1) + i8::from(lead.abs() >= 0.3);
        Verdict { lead, code: if lead > 0.0 { -degree } else { degree } }
    }
}

impl Model {
    pub(super) fn new(
        description: Description,
        fitted: Fitted,
        anchors: Matrix,
        corpus: Option<PartBuf>,
    ) -> Result<Model, ModelError> {
        let index = |name: &String| {
            features()
                .iter()
                .position(|feature| feature.name == *name)
                .ok_or_else(|| ModelError::UnknownFeature(name.clone()))
        };
        let indices = description.features.iter().map(index).collect::<Result<Vec<usize>, _>>()?;

        let mut sorted = indices.clone();
        sorted.sort_unstable();
        sorted.dedup();
        let selection = Selection::of_indices(&sorted, description.counts_length);
        let has_anchors = anchors.columns() == fitted.scaler.0.len() && anchors.rows().len() > 0;
        if !fitted.fits(indices.len() + description.own_columns.len())
            || fitted.reads_differences() != has_anchors
        {
            return Err(ModelError::Damaged("its parts do not fit together".into()));
        }
        if let Some(corpus) = &corpus {
            Corpus::open(&Part::open(corpus.bytes())?)?;
        }
        let places = indices.iter().map(|index| sorted.partition_point(|other| other < index)).collect();
        Ok(Model { description, fitted, anchors, corpus, selection, places })
    }

    pub fn open(part: &Part) -> Result<Model, ModelError> {
        match part.value::<u32>("model_format") {
            Ok(&FORMAT) => {}
            Ok(&other) => return Err(ModelError::Newer(other)),
            Err(_) => return Err(ModelError::NotAModel),
        }
        let description = serde_json::from_str(part.text("description")?)
            .map_err(|error| ModelError::Damaged(error.to_string()))?;
        let (fitted, anchors) = rmp_serde::from_slice(part.section("predictor")?)
            .map_err(|error| ModelError::Damaged(error.to_string()))?;
        Model::new(description, fitted, anchors, part.section("corpus").ok().map(PartBuf::new))
    }

    /// A model that was trained with a user's corpus carries it.
    pub fn write(&self) -> PartBuf {
        let mut part = PartWriter::default();
        part.add("model_format", &[FORMAT])
            .add("description", &serde_json::to_vec(&self.description).expect("it is plain data"));
        part.add("predictor", &rmp_serde::to_vec(&(&self.fitted, &self.anchors)).expect("it is plain data"));
        self.corpus.iter().for_each(|corpus| _ = part.add("corpus", corpus.bytes()));
        part.finish()
    }

    pub fn card(&self) -> &Card {
        &self.description.card
    }

    pub fn card_mut(&mut self) -> &mut Card {
        &mut self.description.card
    }

    pub fn features(&self) -> &[String] {
        &self.description.features
    }

    pub fn needs_encoder(&self) -> bool {
        self.selection.needs_encoder()
    }

    pub fn own_columns(&self) -> &[String] {
        &self.description.own_columns
    }

    /// Least squares has them.
    pub fn coefficients(&self) -> &[Coefficient] {
        &self.description.coefficients
    }

    pub fn made_with(&self) -> Option<&[(String, u32)]> {
        self.description.made_with.as_deref()
    }

    pub fn is_on_scale(&self) -> bool {
        self.description.is_on_scale
    }

    /// 1 where a higher prediction is harder, and −1 where it is easier.
    pub fn sign(&self) -> f64 {
        if self.description.higher_is_easier { -1.0 } else { 1.0 }
    }

    /// The statistics that its [`Text`]s must be made with.
    pub fn corpus(&self) -> Option<Corpus<'_>> {
        self.corpus
            .as_ref()
            .map(|file| Corpus::open(&file.unverified()).expect("it was checked when the model was opened"))
    }

    /// The model's inputs: its features of a text, and then the user's `own` values. NaN stands for none.
    pub fn row(&self, text: Option<&Text>, own: &[Option<f64>]) -> Vec<f32> {
        let measured = text.map(|text| self.selection.measure_for_model(text)).unwrap_or_default();
        let built_in = self.places.iter().map(|&place| measured.get(place).copied().flatten());
        let own = (0..self.own_columns().len()).map(|at| own.get(at).copied().flatten());
        built_in.chain(own).map(|value| value.map_or(f32::NAN, |value| value as f32)).collect()
    }

    /// The same from a text that was measured with a `selection` that holds the model's features.
    pub fn row_among(&self, selection: &Selection, text: &Measured) -> Vec<f32> {
        let (mut all, own) = (selection.features().zip(&text.features), self.selection.features());
        let value = |wanted: &Feature| {
            all.find(|(feature, _)| std::ptr::eq(*feature, wanted)).map_or(f32::NAN, |(_, value)| *value)
        };
        let values: Vec<f32> = own.map(value).collect();
        self.places.iter().map(|&place| values[place]).collect()
    }

    fn scaled(&self, row: &[f32]) -> Matrix {
        self.fitted.scaler.apply([row].into_iter())
    }

    fn raw(&self, row: &[f32]) -> f64 {
        let scaled = self.scaled(row);
        if !self.fitted.reads_differences() {
            return self.fitted.scores(&scaled)[0];
        }
        let leans =
            self.fitted.leans(&Matrix::from_rows(self.anchors.rows().map(|_| scaled.row(0))), &self.anchors);
        50.0 + 50.0 * mean(&leans.iter().map(|lean| lean.margin).collect::<Vec<_>>())
    }

    pub fn predict(&self, row: &[f32]) -> f64 {
        match &self.description.curve[..] {
            [] => self.raw(row),
            curve => interpolate(curve, self.raw(row) as f32).into(),
        }
    }

    /// The prediction for the average training text.
    pub fn typical(&self) -> f64 {
        self.predict(&self.row(None, &[]))
    }

    pub fn grade(&self, row: &[f32]) -> Option<f64> {
        (!self.description.grades.is_empty())
            .then(|| interpolate(&self.description.grades, self.raw(row) as f32).into())
    }

    /// The logit that the left text is easier, and the lean that it comes from.
    pub(super) fn logit(&self, [left, right]: [&[f32]; 2]) -> (f64, Lean) {
        let lean = self.fitted.leans(&self.scaled(left), &self.scaled(right))[0];
        let size = match self.fitted.reads_differences() {
            true => 2.0 * lean.margin.abs().min(0.99).atanh(),
            false => self.description.slope * lean.margin.abs(),
        };
        (size.copysign(-self.sign() * lean.margin), lean)
    }

    pub fn compare(&self, rows: [&[f32]; 2]) -> Verdict {
        let (logit, lean) = self.logit(rows);
        let verdict = Verdict::of_logit(logit);
        if self.fitted.task == Task::Pair5 { Verdict { code: lean.code, ..verdict } } else { verdict }
    }

    /// Sets how sure a comparison is, from the differences in prediction of held-out pairs, the harder text first.
    pub fn calibrate(&mut self, margins: &[f64]) {
        self.description.slope = super::metrics::logits_per_unit(margins.iter().copied());
    }

    /// Makes the prediction a rank, from 0 to 100, among reference texts with these rows. With their
    /// `grades`, a text also gets the grade that stands at its own rank.
    pub fn rank_among(&mut self, rows: &[Vec<f32>], grades: Option<&[f64]>) {
        let scores: Vec<f64> = rows.iter().map(|row| self.raw(row)).collect();
        let knots = |shares: &mut dyn Iterator<Item = f64>, value: &dyn Fn(f64) -> f64| {
            shares.map(|share| [quantile(&scores, share) as f32, value(share) as f32]).collect::<Vec<Knot>>()
        };
        let ranks = knots(
            &mut [1, 2, 5]
                .into_iter()
                .chain((10..=90).step_by(10))
                .chain([95, 98, 99])
                .map(|percent| f64::from(percent) / 100.0),
            &|share| 100.0 * share,
        );
        // Texts beyond all the reference texts still keep their order.
        let reach = 2.0 * (ranks[ranks.len() - 1][0] - ranks[0][0]);
        self.description.curve =
            [&[[ranks[0][0] - reach, 0.0]], &ranks[..], &[[ranks[ranks.len() - 1][0] + reach, 100.0]]]
                .concat();
        self.description.is_on_scale = true;
        self.description.grades =
            grades.map(|grades| crate::difficulty::grade_curve(&scores, grades)).unwrap_or_default();
    }
}
