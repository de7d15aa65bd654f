//! One score for each text.

use plainly_stats::{
    BradleyTerry, Comparison, FitError, Scaling, components, merge_comparisons, separation_reliability,
};

use super::{Judgment, Judgments};

#[derive(Clone, Copy, Debug)]
pub struct ScaleOptions {
    /// In logits. With none, a text that never wins has no score.
    pub prior_sd: Option<f64>,
    /// Gives less say to judges who do not follow the others.
    pub weigh_judges: bool,
}

impl Default for ScaleOptions {
    fn default() -> Self {
        ScaleOptions { prior_sd: Some(3.0), weigh_judges: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScaledText {
    pub judgments: usize,
    /// Pe, the share that were equal, and Pm. They are not numbers for a text that was in no random pair.
    pub shares: [f64; 3],
    /// Higher is harder.
    pub logit: f64,
    pub standard_error: f64,
    /// From 0. No chain of judgments links the texts of two groups, so their scores do not compare.
    pub group: usize,
}

impl ScaledText {
    pub fn has_shares(&self) -> bool {
        self.shares[0].is_finite()
    }
}

pub struct Scale {
    /// `None` for a text that was never judged.
    pub texts: Vec<Option<ScaledText>>,
    pub groups: usize,
    pub(super) scaling: Scaling,
    /// Each judged text's number in `scaling`.
    pub(super) items: Vec<u32>,
}

/// A fit to some of the judgments, over only the texts that they hold.
pub(super) struct Fit {
    pub scaling: Scaling,
    pub comparisons: Vec<Comparison>,
    pub items: Vec<u32>,
}

pub(super) const UNJUDGED: u32 = u32::MAX;

impl Fit {
    pub fn of(judgments: &Judgments, weights: &[f32], prior_sd: Option<f64>) -> Result<Fit, FitError> {
        let (mut items, mut count) = (vec![UNJUDGED; judgments.texts.count()], 0);
        let mut item = |text: u32| {
            if items[text as usize] == UNJUDGED {
                (items[text as usize], count) = (count, count + 1);
            }
            items[text as usize]
        };
        let mut comparisons = Vec::with_capacity(judgments.list.len());
        for &Judgment { judge, texts, verdict, .. } in
            judgments.list.iter().filter(|judgment| weights[judgment.judge as usize] > 0.0)
        {
            comparisons.push(Comparison {
                items: texts.map(&mut item),
                verdict,
                weight: weights[judge as usize],
            });
        }
        let comparisons = merge_comparisons(comparisons);
        Ok(Fit {
            scaling: BradleyTerry { prior_sd, tolerance: 1e-6 }.fit(count as usize, &comparisons)?,
            comparisons,
            items,
        })
    }

    pub fn logit(&self, text: usize) -> Option<f64> {
        self.scaling.scores().get(self.items[text] as usize).copied()
    }

    pub fn reliability(&self) -> f64 {
        separation_reliability(self.scaling.scores(), &self.scaling.standard_errors(&self.comparisons))
    }
}

impl Judgments {
    /// How closely each judge follows the scale: the factor by which they stretch its differences, drawn
    /// towards 1 where they judged little, and kept from 0.05 to 1.
    pub(super) fn judge_weights(&self, scaling: &Scaling, items: &[u32]) -> Vec<f32> {
        const PRIOR_PRECISION: f64 = 4.0;
        let mut sums = vec![(0.0, PRIOR_PRECISION); self.judges.count()];
        for Judgment { judge, texts, verdict, .. } in &self.list {
            let (slope, curvature) = scaling.stretch(texts.map(|text| items[text as usize]), *verdict);
            let sums = &mut sums[*judge as usize];
            *sums = (sums.0 + slope, sums.1 + curvature);
        }
        sums.into_iter().map(|(slope, curvature)| (1.0 + slope / curvature).clamp(0.05, 1.0) as f32).collect()
    }

    pub fn scale(&self, options: ScaleOptions) -> Result<Scale, FitError> {
        let mut fit = Fit::of(self, &vec![1.0; self.judges.count()], options.prior_sd)?;
        if options.weigh_judges {
            let weights = self.judge_weights(&fit.scaling, &fit.items);
            fit.comparisons = Vec::new();
            fit = Fit::of(self, &weights, options.prior_sd)?;
        }
        let Fit { scaling, comparisons, items } = fit;
        let errors = scaling.standard_errors(&comparisons);
        let groups = components(
            errors.len(),
            comparisons.iter().map(|comparison| comparison.items.map(|item| item as usize)),
        );
        let mut counts = vec![([0usize; 3], 0); self.texts.count()];
        for judgment in &self.list {
            let side = (judgment.verdict.code().signum() + 1) as usize;
            for (text, side) in judgment.texts.into_iter().zip([side, 2 - side]) {
                counts[text as usize].0[side] += usize::from(!judgment.is_adaptive);
                counts[text as usize].1 += 1;
            }
        }
        let text = |((counts, judgments), &item): (([usize; 3], usize), &u32)| {
            let (random, item) = (counts.iter().sum::<usize>(), item as usize);
            let shares = counts.map(|count| count as f64 / random as f64);
            Some(ScaledText {
                judgments,
                shares,
                logit: *scaling.scores().get(item)?,
                standard_error: errors[item],
                group: groups[item],
            })
        };
        let texts = counts.into_iter().zip(&items).map(text).collect();
        Ok(Scale { texts, groups: groups.iter().max().map_or(0, |last| last + 1), scaling, items })
    }
}
