//! Which of two texts is easier, how surely, and why.

use plainly_formats::Document;
use plainly_measure::Passage;
use plainly_measure::judgments::LABELS;
use plainly_measure::learn::{Effect, Verdict};
use plainly_measure::profile::Factor;
use rayon::prelude::*;
use serde::Serialize;

use crate::explanation::meaning;
use crate::models::Resolved;
use crate::record::rounded;
use crate::{ModelName, Scorer, ScorerError, Texts, Warning};

const REASONS_SHOWN: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Comparison {
    pub lang: &'static str,
    pub model: ModelName,
    /// LME, LSE, ED, RSE or RME.
    pub label: &'static str,
    pub p_left_easier: f64,
    pub left_difficulty: f64,
    pub right_difficulty: f64,
    /// Strongest first.
    pub features: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Reason {
    pub feature: String,
    pub meaning: String,
    /// A group of features has no values.
    pub left: Option<f64>,
    pub right: Option<f64>,
    /// In logits. Above zero, it makes the left text the easier.
    pub effect: f64,
}

#[derive(Debug, thiserror::Error)]
pub enum CompareError {
    #[error("the {0} text: {1}")]
    Unscored(&'static str, Warning),
    #[error("the left text is in {0} and the right in {1}, which do not compare; --lang overrides this")]
    TwoLanguages(&'static str, &'static str),
    #[error("the model reads the columns of a table, so it cannot compare texts; score the table")]
    OwnColumns,
}

/// The ids of two texts, and how they compare.
type Outcome<'t> = ([&'t str; 2], Result<Comparison, CompareError>);

impl Scorer {
    /// Compares the texts in order, or one text with each of the others.
    pub fn compare_all<'t>(
        &self,
        left: &'t Texts,
        right: &'t Texts,
    ) -> Result<Vec<Outcome<'t>>, ScorerError> {
        let counts = [left, right].map(|texts| texts.documents.len());
        if counts[0] != counts[1] && !counts.contains(&1) {
            return Err(ScorerError::Unpaired(left.name.clone(), counts[0], right.name.clone(), counts[1]));
        }
        let compare = |at: usize| {
            let [a, b] = counts.map(|count| at % count);
            (
                [left.ids.name(a as u32), right.ids.name(b as u32)],
                self.compare(&left.documents[a], &right.documents[b]),
            )
        };
        let outcomes: Vec<Outcome> = (0..counts[0].max(counts[1])).into_par_iter().map(compare).collect();
        for (_, outcome) in &outcomes {
            if let Err(CompareError::Unscored(_, Warning::NoEncoder(error))) = outcome {
                return Err(error.clone().into());
            }
        }
        Ok(outcomes)
    }

    /// Swapping the texts mirrors every field exactly.
    pub fn compare(&self, left: &Document, right: &Document) -> Result<Comparison, CompareError> {
        if !self.model.own_columns().is_empty() {
            return Err(CompareError::OwnColumns);
        }
        let analyse = |side, document| {
            self.analyse(document)
                .map(|(analysis, _)| analysis)
                .map_err(|warning| CompareError::Unscored(side, warning))
        };
        let (left, right) = (analyse("left", left)?, analyse("right", right)?);
        if !std::ptr::eq(left.pack, right.pack) {
            return Err(CompareError::TwoLanguages(left.pack.language.name(), right.pack.language.name()));
        }
        let resolved = self.model.resolve(left.pack);
        let corpus = resolved.corpus();
        let texts = [&left, &right]
            .map(|analysis| resolved.text(Passage::whole(&analysis.doc), analysis.pack, corpus.as_ref()));
        let (verdict, difficulties, effects) = match resolved {
            Resolved::Judged(judged) => {
                let latents = texts.each_ref().map(|text| judged.latent(text));
                let [left, right] =
                    texts.each_ref().map(|text| judged.model.explain(judged.model.profile(text)));
                let effect = |(&(factor, left), &(_, right)): (&(Factor, f32), &(Factor, f32))| Effect {
                    feature: factor.name().into(),
                    values: [None; 2],
                    size: f64::from(right) - f64::from(left),
                };
                let mut effects: Vec<Effect> = left.iter().zip(&right).map(effect).collect();
                effects.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
                (
                    Verdict::of_logit((latents[1] - latents[0]).into()),
                    latents.map(|latent| judged.scale.difficulty(latent)),
                    effects,
                )
            }
            Resolved::Trained(model) => {
                let rows = texts.each_ref().map(|text| model.row(Some(text), &[]));
                let rows = rows.each_ref().map(Vec::as_slice);
                (model.compare(rows), rows.map(|row| model.predict(row)), model.explain_pair(rows))
            }
        };
        let reason = |Effect { feature, values, size }| {
            let [left, right] = values.map(|value| Some(rounded(value?, 4)));
            Reason { meaning: meaning(&feature), feature, left, right, effect: rounded(size, 3) }
        };
        Ok(Comparison {
            lang: left.pack.language.code(),
            model: resolved.name(),
            label: LABELS[(verdict.code + 2) as usize],
            p_left_easier: rounded(0.5 + rounded(verdict.lead, 4), 4),
            left_difficulty: resolved.rounded(difficulties[0]),
            right_difficulty: resolved.rounded(difficulties[1]),
            features: effects
                .into_iter()
                .take(REASONS_SHOWN)
                .map(reason)
                .filter(|reason| reason.effect.abs() >= 0.01)
                .collect(),
        })
    }
}
