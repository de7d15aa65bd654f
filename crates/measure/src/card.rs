use serde::{Deserialize, Serialize};

/// What a model was made from, how well it does and where it should not be trusted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub version: String,
    /// `None` for a model that reads only its user's own columns.
    pub language: Option<String>,
    /// What its number means.
    pub predicts: String,
    pub method: String,
    pub training: Vec<TrainingSource>,
    /// On texts that were held out of the fit.
    pub accuracy: Vec<Figure>,
    pub limits: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainingSource {
    pub name: String,
    pub terms: String,
    pub texts: usize,
}

/// A measure with its 95% interval, each where it has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub value: Option<f64>,
    pub interval: Option<[f64; 2]>,
}

impl Figure {
    /// The name as people write it.
    pub fn title(&self) -> String {
        match self.name.as_str() {
            "rmse" => "RMSE".into(),
            "krippendorff_alpha" => "Krippendorff's alpha".into(),
            name => name
                .chars()
                .take(1)
                .flat_map(char::to_uppercase)
                .chain(name.chars().skip(1))
                .collect::<String>()
                .replace("t_half", "t-half")
                .replace('_', " "),
        }
    }

    /// NaN stands for none.
    pub fn new(name: &str, value: f64, interval: [f64; 2]) -> Figure {
        let rounded = |value: f64| value.is_finite().then(|| (value * 1e4).round() / 1e4 + 0.0);
        let interval = rounded(value).and(rounded(interval[0]).zip(rounded(interval[1]))).map(Into::into);
        Figure { name: name.into(), value: rounded(value), interval }
    }
}
