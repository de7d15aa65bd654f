use serde::{Deserialize, Serialize};

/// What a model was made from, how well it does and where it should not be trusted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub version: String,
    pub language: String,
    pub training: Vec<TrainingSource>,
    pub limits: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrainingSource {
    pub name: String,
    pub terms: String,
    pub texts: usize,
    /// Between the labels and the predictions for texts that were held out of the fit.
    pub held_out_pearson: f64,
}
