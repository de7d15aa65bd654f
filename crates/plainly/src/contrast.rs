//! What separates a set of easy texts from a set of hard ones.

use plainly_measure::features::Feature;
use plainly_stats::{Difference, Moments, holm};
use serde::Serialize;

use crate::Measurements;
use crate::record::rounded;

/// A summary of one set's features, which does not grow with the set.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    moments: Vec<Moments>,
    /// The texts that have any value, by language.
    texts: std::collections::BTreeMap<&'static str, usize>,
}

impl Sample {
    pub fn add(&mut self, text: &Measurements) {
        let Some(lang) = text.lang.filter(|_| text.values.iter().any(Option::is_some)) else { return };
        *self.texts.entry(lang).or_default() += 1;
        self.moments.resize(text.values.len(), Moments::default());
        self.moments
            .iter_mut()
            .zip(&text.values)
            .for_each(|(moments, value)| value.iter().for_each(|&value| moments.add(value)));
    }

    pub fn texts(&self) -> usize {
        self.texts.values().sum()
    }
}

/// One feature in the two sets. The test is `None` where a set has under two values, or neither varies.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contrast {
    pub feature: &'static str,
    pub easy_texts: usize,
    pub hard_texts: usize,
    pub easy_mean: Option<f64>,
    pub hard_mean: Option<f64>,
    /// Hedges' g. Above zero, the hard texts have more.
    pub effect_size: Option<f64>,
    /// Welch's test.
    pub t: Option<f64>,
    pub p: Option<f64>,
    /// By Holm's method, over all the features that were tested.
    pub p_adjusted: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum ContrastError {
    #[error("a contrast needs two texts or more on each side, and the {side} side has {texts}")]
    TooFewTexts { side: &'static str, texts: usize },
    #[error(
        "the texts are in more than one language ({0}), whose features do not compare; separate them, or pass --lang"
    )]
    MixedLanguages(String),
}

/// The features that either set has, with the largest effect first.
pub fn contrast(
    features: impl Iterator<Item = &'static Feature>,
    easy: &Sample,
    hard: &Sample,
) -> Result<Vec<Contrast>, ContrastError> {
    if let Some((side, sample)) =
        [("easy", easy), ("hard", hard)].into_iter().find(|(_, sample)| sample.texts() < 2)
    {
        return Err(ContrastError::TooFewTexts { side, texts: sample.texts() });
    }
    let languages: std::collections::BTreeSet<&str> =
        easy.texts.keys().chain(hard.texts.keys()).copied().collect();
    if languages.len() > 1 {
        return Err(ContrastError::MixedLanguages(Vec::from_iter(languages).join(", ")));
    }
    let sides = easy.moments.iter().zip(&hard.moments);
    let measured = features.zip(sides).filter(|(_, (easy, hard))| easy.count + hard.count > 0);
    let mut rows: Vec<Contrast> =
        measured.map(|(feature, (easy, hard))| compare(feature, easy, hard)).collect();
    let adjusted = holm(&rows.iter().filter_map(|row| row.p).collect::<Vec<_>>());
    rows.iter_mut().filter(|row| row.p.is_some()).zip(adjusted).for_each(|(row, p)| row.p_adjusted = Some(p));
    let size = |row: &Contrast| row.effect_size.map_or(-1.0, f64::abs);
    rows.sort_by(|a, b| size(b).total_cmp(&size(a)));
    Ok(rows)
}

fn compare(feature: &'static Feature, easy: &Moments, hard: &Moments) -> Contrast {
    let difference = Difference::between(easy, hard);
    Contrast {
        feature: &feature.name,
        easy_texts: easy.count,
        hard_texts: hard.count,
        easy_mean: easy.mean().map(|mean| rounded(mean, 6)),
        hard_mean: hard.mean().map(|mean| rounded(mean, 6)),
        effect_size: difference.map(|difference| rounded(difference.effect_size, 4)),
        t: difference.map(|difference| rounded(difference.t, 4)),
        p: difference.map(|difference| difference.p),
        p_adjusted: None,
    }
}
