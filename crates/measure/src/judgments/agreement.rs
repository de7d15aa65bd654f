//! How far judges agree. Intervals come from leaving judges out, since one judge's answers hang together.
//! Drawing judges with replacement would have some agree with their own copies.

use plainly_stats::{
    Correlation, FitError, Metric, krippendorff_alpha, mean, quantile, standard_deviation, t_95,
};
use rayon::prelude::*;

use super::scale::Fit;
use super::{Batches, Judgments, ScaleOptions};
use crate::Figure;

/// Two judges must share so many units for their correlation to count.
const FEWEST_SHARED: f64 = 5.0;
const MOST_JUDGES_PAIRED: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct JudgeFit {
    pub judgments: usize,
    /// The size of their departures from the scale, where 1 is as expected. Above about 1.3 is careless or contrary.
    pub infit: f64,
    /// How much more often they found the left text easier than the scale expects, from −1 to 1.
    pub side_bias: f64,
    pub weight: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Agreement {
    pub figures: Vec<Figure>,
    pub judges: Vec<JudgeFit>,
}

/// The judges and their values for each thing that was judged.
struct Units {
    list: Vec<Vec<(u32, f64)>>,
    judges: usize,
    /// Values that only change sign when a pair is turned round, so that zero is their centre.
    are_pairs: bool,
}

impl Units {
    fn alpha(&self, weights: &[f32]) -> Option<f64> {
        let kept = |unit: &Vec<(u32, f64)>| {
            unit.iter().filter(|(judge, _)| weights[*judge as usize] > 0.0).map(|(_, value)| *value).collect()
        };
        let mut units: Vec<Vec<f64>> = self.list.iter().map(kept).collect();
        if self.are_pairs {
            // Counting each pair both ways round keeps alpha free of the order of the ids.
            units.extend(units.clone().into_iter().map(|unit| unit.into_iter().map(|code| -code).collect()));
        }
        krippendorff_alpha(
            units.iter().map(Vec::as_slice),
            if self.are_pairs { Metric::Ordinal } else { Metric::Interval },
        )
    }

    /// For each two of the busiest judges who share enough, the two and their correlation.
    fn correlations(&self) -> Vec<([u32; 2], f64)> {
        let (mut counts, mut busiest): (_, Vec<u32>) =
            (vec![0; self.judges], (0..self.judges as u32).collect());
        self.list.iter().flatten().for_each(|(judge, _)| counts[*judge as usize] += 1);
        busiest.sort_by_key(|&judge| std::cmp::Reverse(counts[judge as usize]));
        busiest.truncate(MOST_JUDGES_PAIRED);
        let mut places = vec![None; self.judges];
        busiest.iter().enumerate().for_each(|(place, &judge)| places[judge as usize] = Some(place));
        let mut sums = vec![[0.0; 6]; busiest.len().pow(2)];
        for unit in &self.list {
            let own: Vec<(usize, f64)> =
                unit.iter().filter_map(|&(judge, value)| Some((places[judge as usize]?, value))).collect();
            for (at, &(first, x)) in own.iter().enumerate() {
                for &(second, y) in &own[at + 1..] {
                    let added = [1.0, x, y, x * x, y * y, x * y];
                    sums[first * busiest.len() + second]
                        .iter_mut()
                        .zip(added)
                        .for_each(|(sum, added)| *sum += added);
                }
            }
        }
        let correlation = |(at, [n, x, y, xx, yy, xy]): (usize, [f64; 6])| {
            let (x, y) = if self.are_pairs { (0.0, 0.0) } else { (x, y) };
            let r = (n * xy - x * y) / ((n * xx - x * x) * (n * yy - y * y)).sqrt();
            (n >= FEWEST_SHARED && r.is_finite())
                .then(|| ([busiest[at / busiest.len()], busiest[at % busiest.len()]], r))
        };
        sums.into_iter().enumerate().filter_map(correlation).collect()
    }

    fn figures(&self, resampling: Resampling) -> [Figure; 2] {
        let correlations = self.correlations();
        let mean_correlation = |weights: &[f32]| {
            let kept = correlations
                .iter()
                .filter(|(judges, _)| judges.iter().all(|&judge| weights[judge as usize] > 0.0));
            Some(mean(&kept.map(|(_, r)| *r).collect::<Vec<_>>()))
        };
        [
            resampling.jackknifed("krippendorff_alpha", |weights| self.alpha(weights)),
            resampling.jackknifed("mean_judge_correlation", mean_correlation),
        ]
    }
}

#[derive(Clone, Copy)]
struct Resampling {
    judges: usize,
    /// Many judgments get fewer rounds, one at a time.
    is_large: bool,
    seed: u64,
}

impl Resampling {
    fn shuffled(self, round: usize) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.judges).collect();
        fastrand::Rng::with_seed(self.seed.wrapping_add(round as u64)).shuffle(&mut places);
        places
    }

    fn rounds(self, count: usize, round: impl Fn(usize) -> Option<f64> + Sync + Send) -> Vec<f64> {
        let rounds = (0..count).into_par_iter().with_min_len(if self.is_large { count } else { 1 });
        rounds.filter_map(round).filter(|value| value.is_finite()).collect()
    }

    /// `measure` gets a weight of 1 or 0 for each judge.
    fn jackknifed(self, name: &str, measure: impl Fn(&[f32]) -> Option<f64> + Sync) -> Figure {
        let (groups, places) = (self.judges.min(if self.is_large { 6 } else { 20 }), self.shuffled(0));
        let without = |group| {
            measure(&places.iter().map(|place| f32::from(place % groups != group)).collect::<Vec<_>>())
        };
        let (value, parts) =
            (measure(&vec![1.0; self.judges]).unwrap_or(f64::NAN), self.rounds(groups, without));
        let count = parts.len() as f64;
        let reach = if parts.len() < 3 {
            f64::NAN
        } else {
            t_95(count - 1.0) * standard_deviation(&parts) * (count - 1.0) / count.sqrt()
        };
        Figure::new(name, value, [value - reach, (value + reach).clamp(f64::MIN, 1.0)])
    }

    /// The median correlation between the scores from two halves of the judges, and the same stepped up to all of them.
    fn split_half(
        self,
        texts: usize,
        scores: impl Fn(&[f32]) -> Option<Vec<Option<f64>>> + Sync,
    ) -> [Figure; 2] {
        let split = |round: usize| {
            let places = self.shuffled(round);
            let [first, second] = [0, 1].map(|half| {
                scores(&places.iter().map(|place| f32::from(place % 2 == half)).collect::<Vec<_>>())
            });
            let (first, second) = (first?, second?);
            let (x, y): (Vec<f64>, Vec<f64>) =
                (0..texts).filter_map(|text| first[text].zip(second[text])).unzip();
            Correlation::pearson(&x, &y).filter(|_| x.len() > 2).map(|correlation| correlation.value)
        };
        let correlations = self.rounds(if self.is_large { 3 } else { 100 }, split);
        let [low, median, high] = [0.025, 0.5, 0.975].map(|share| quantile(&correlations, share));
        let stepped = |r: f64| if r > 0.0 { 2.0 * r / (1.0 + r) } else { r };
        [
            Figure::new("split_half_correlation", median, [low, high]),
            Figure::new("split_half_reliability", stepped(median), [low, high].map(stepped)),
        ]
    }
}

impl Judgments {
    /// With `batches`, from which these judgments were made, alpha and the judges' correlation are on their scores.
    pub fn agreement(
        &self,
        options: ScaleOptions,
        batches: Option<&Batches>,
        seed: u64,
    ) -> Result<Agreement, FitError> {
        let (judges, texts) = (self.judges.count(), self.texts.count());
        let resampling = Resampling { judges, is_large: self.list.len() > 300_000, seed };
        let only_random = || {
            let list = self.list.iter().copied().filter(|judgment| !judgment.is_adaptive).collect();
            Judgments { list, texts: self.texts.clone(), judges: self.judges.clone() }
        };
        let random = self.list.iter().any(|judgment| judgment.is_adaptive).then(only_random);
        let random = random.as_ref().unwrap_or(self);
        let units = batches.map_or_else(|| random.units(), Batches::units);
        let mut figures = Vec::from(units.figures(resampling));
        drop(units);
        let fit = |weights: &[f32]| Fit::of(random, weights, options.prior_sd).ok();
        figures.push(
            resampling
                .jackknifed("scale_separation_reliability", |weights| Some(fit(weights)?.reliability())),
        );
        figures.extend(resampling.split_half(texts, |weights| {
            fit(weights).map(|fit| (0..texts).map(|text| fit.logit(text)).collect())
        }));

        let scale = self.scale(ScaleOptions { weigh_judges: false, ..options })?;
        // The judgments, and the sums of their residuals, squared residuals and variances.
        let mut sums = vec![[0.0; 4]; judges];
        for judgment in &self.list {
            let (residual, variance) = scale
                .scaling
                .residual(judgment.texts.map(|text| scale.items[text as usize]), judgment.verdict);
            let added = [1.0, residual, residual * residual, variance];
            sums[judgment.judge as usize].iter_mut().zip(added).for_each(|(sum, added)| *sum += added);
        }
        let widest = if self.degrees()[2] > 0 { 2.0 } else { 1.0 };
        let judge = |([count, residuals, squares, variances], weight): ([f64; 4], f32)| JudgeFit {
            judgments: count as usize,
            infit: squares / variances,
            // A batch has no left and right.
            side_bias: if batches.is_some() {
                f64::NAN
            } else {
                (-residuals / count / widest).clamp(-1.0, 1.0)
            },
            weight: weight.into(),
        };
        Ok(Agreement {
            figures,
            judges: sums
                .into_iter()
                .zip(self.judge_weights(&scale.scaling, &scale.items))
                .map(judge)
                .collect(),
        })
    }

    /// A judge who saw a pair twice counts once, as agreeing with oneself is no agreement.
    fn units(&self) -> Units {
        let mut sorted = self.by_pair();
        sorted.dedup_by_key(|judgment| (judgment.texts, judgment.judge));
        let shared = sorted.chunk_by(|a, b| a.texts == b.texts).filter(|same| same.len() > 1);
        let list = shared
            .map(|same| {
                same.iter().map(|judgment| (judgment.judge, judgment.verdict.code().into())).collect()
            })
            .collect();
        Units { list, judges: self.judges.count(), are_pairs: true }
    }
}

impl Batches {
    fn units(&self) -> Units {
        Units { list: self.by_text(), judges: self.judges.count(), are_pairs: false }
    }

    /// For values that make no pairs, such as reading times.
    pub fn agreement(&self, seed: u64) -> Agreement {
        let (units, resampling) =
            (self.units(), Resampling { judges: self.judges.count(), is_large: false, seed });
        let means = |weights: &[f32]| {
            let mean_of = |unit: &Vec<(u32, f64)>| {
                let kept: Vec<f64> = unit
                    .iter()
                    .filter(|(judge, _)| weights[*judge as usize] > 0.0)
                    .map(|(_, value)| *value)
                    .collect();
                (!kept.is_empty()).then(|| mean(&kept))
            };
            Some(units.list.iter().map(mean_of).collect())
        };
        Agreement {
            figures: [units.figures(resampling), resampling.split_half(units.list.len(), means)].concat(),
            judges: Vec::new(),
        }
    }
}
