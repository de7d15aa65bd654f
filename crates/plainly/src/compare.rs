//! Which of two texts is easier, how surely, and why.

use plainly_formats::Document;
use plainly_measure::judgments::LABELS;
use plainly_measure::learn::{Effect, Verdict};
use plainly_measure::profile::Factor;
use plainly_measure::{Pack, Passage};
use rayon::prelude::*;
use serde::Serialize;

use crate::detect::Analysis;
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

/// One text, measured for comparing.
struct Side {
    pack: &'static Pack,
    measures: Measures,
}

enum Measures {
    Judged { latent: f32, factors: Vec<(Factor, f32)> },
    Trained(Vec<f32>),
}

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
        let sides = [left, right]
            .map(|texts| texts.documents.par_iter().map(|document| self.side(document)).collect::<Vec<_>>());
        for warning in sides.iter().flatten().filter_map(|side| side.as_ref().err()) {
            Warning::failure(std::slice::from_ref(warning))?;
        }
        let compare = |at: usize| {
            let [a, b] = counts.map(|count| at % count);
            (
                [left.ids.name(a as u32), right.ids.name(b as u32)],
                self.compare_sides(&sides[0][a], &sides[1][b]),
            )
        };
        Ok((0..counts[0].max(counts[1])).into_par_iter().map(compare).collect())
    }

    /// Swapping the texts mirrors every field exactly.
    pub fn compare(&self, left: &Document, right: &Document) -> Result<Comparison, CompareError> {
        self.compare_sides(&self.side(left), &self.side(right))
    }

    fn side(&self, document: &Document) -> Result<Side, Warning> {
        let (Analysis { pack, doc, .. }, _) = self.analyse(document)?;
        let resolved = self.model.resolve(pack);
        let corpus = resolved.corpus();
        let text = resolved.text(Passage::whole(&doc), pack, corpus.as_ref());
        let measures = match resolved {
            Resolved::Judged(judged) => Measures::Judged {
                latent: judged.latent(&text),
                factors: judged.model.explain(judged.model.profile(&text)).to_vec(),
            },
            Resolved::Trained(model) => Measures::Trained(model.row(Some(&text), &[])),
        };
        Ok(Side { pack, measures })
    }

    fn compare_sides(
        &self,
        left: &Result<Side, Warning>,
        right: &Result<Side, Warning>,
    ) -> Result<Comparison, CompareError> {
        if !self.model.own_columns().is_empty() {
            return Err(CompareError::OwnColumns);
        }
        let left = left.as_ref().map_err(|warning| CompareError::Unscored("left", warning.clone()))?;
        let right = right.as_ref().map_err(|warning| CompareError::Unscored("right", warning.clone()))?;
        if !std::ptr::eq(left.pack, right.pack) {
            return Err(CompareError::TwoLanguages(left.pack.language.name(), right.pack.language.name()));
        }
        let resolved = self.model.resolve(left.pack);
        let (verdict, difficulties, effects) = match (resolved, &left.measures, &right.measures) {
            (
                Resolved::Judged(judged),
                Measures::Judged { latent: a, factors: left },
                Measures::Judged { latent: b, factors: right },
            ) => {
                let effect = |(&(factor, left), &(_, right)): (&(Factor, f32), &(Factor, f32))| Effect {
                    feature: factor.name().into(),
                    values: [None; 2],
                    size: f64::from(right) - f64::from(left),
                };
                let mut effects: Vec<Effect> = left.iter().zip(right).map(effect).collect();
                effects.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
                (
                    Verdict::of_logit((b - a).into()),
                    [*a, *b].map(|latent| judged.scale.difficulty(latent)),
                    effects,
                )
            }
            (Resolved::Trained(model), Measures::Trained(left), Measures::Trained(right)) => {
                let rows = [&left[..], right];
                (model.compare(rows), rows.map(|row| model.predict(row)), model.explain_pair(rows))
            }
            _ => unreachable!("one model measured both"),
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
