//! Experts score batches of texts from 0 to 100. De Clercq and colleagues turn those into judged pairs.

use std::collections::BTreeMap;

use super::{Ids, Judgment, Judgments, Verdict, verdict_of};

/// Texts that one judge scored together. Higher is harder.
#[derive(Clone, Debug)]
pub struct Batch {
    pub judge: u32,
    pub scores: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Batches {
    pub texts: Ids,
    pub judges: Ids,
    pub list: Vec<Batch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConvertedPair {
    /// `None` where the experts are pooled.
    pub judge: Option<u32>,
    /// In ascending order of id.
    pub texts: [u32; 2],
    pub batches: usize,
    /// The weighted normalised difference. Above zero, the left text is easier.
    pub wnd: f64,
}

/// The sizes of WND from which a pair is somewhat and much easier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boundaries(pub [f64; 2]);

/// Rounded, so that a difference that should lie on a boundary does.
fn size(wnd: f64) -> f64 {
    (wnd.abs() * 1e9).round() / 1e9
}

impl Boundaries {
    pub const PUBLISHED: Boundaries = Boundaries([0.077, 0.403]);

    pub fn verdict(self, wnd: f64) -> Verdict {
        let degree =
            self.0.iter().filter(|&&boundary| size(wnd) > 0.0 && size(wnd) >= boundary).count() as i8;
        verdict_of(if wnd > 0.0 { -degree } else { degree })
    }

    /// Those under which the shares of equal, somewhat and much come nearest to a crowd's, of which there are these `counts`.
    pub fn matching(wnds: impl Iterator<Item = f64>, counts: [usize; 3]) -> Boundaries {
        let mut sizes: Vec<f64> = wnds.map(size).collect();
        sizes.sort_by(f64::total_cmp);
        let is_first = |&below: &usize| sizes[below] > 0.0 && (below == 0 || sizes[below - 1] < sizes[below]);
        let nearest = |wanted: usize| {
            let candidates = (0..sizes.len()).filter(is_first).chain([sizes.len()]);
            let below = candidates
                .min_by_key(|&below| (below * counts.iter().sum::<usize>()).abs_diff(wanted * sizes.len()));
            below.and_then(|below| sizes.get(below).copied()).unwrap_or(f64::INFINITY)
        };
        Boundaries([nearest(counts[0]), nearest(counts[0] + counts[1])])
    }
}

impl Judgments {
    /// How many are equal, somewhat different and very different.
    pub fn degrees(&self) -> [usize; 3] {
        [0, 1, 2]
            .map(|degree| self.list.iter().filter(|judgment| judgment.verdict.code().abs() == degree).count())
    }
}

impl Batches {
    /// Returns how many batches had under `least` texts.
    pub fn drop_small(&mut self, least: usize) -> usize {
        self.list.extract_if(.., |batch| batch.scores.len() < least).count()
    }

    /// Each pair of texts that shared a batch, for each expert or for all together.
    pub fn pairs(&self, pooled: bool) -> Vec<ConvertedPair> {
        let mut ends = vec![[f64::INFINITY, f64::NEG_INFINITY]; self.judges.count()];
        for batch in &self.list {
            let ends = &mut ends[batch.judge as usize];
            batch.scores.iter().for_each(|&(_, score)| *ends = [ends[0].min(score), ends[1].max(score)]);
        }
        let (mut by_id, mut ranks): (Vec<u32>, _) =
            ((0..self.texts.count() as u32).collect(), vec![0; self.texts.count()]);
        by_id.sort_by_key(|&text| self.texts.name(text));
        by_id.into_iter().zip(0u32..).for_each(|(text, rank)| ranks[text as usize] = rank);
        // The batches, the sum of their weights, and the weighted sum of the differences.
        let mut sums: BTreeMap<_, ([u32; 2], usize, f64, f64)> = BTreeMap::new();
        for batch in &self.list {
            let ([low, high], weight) =
                (ends[batch.judge as usize], 1.0 - (-(batch.scores.len() as f64) / 10.0).exp());
            let mut scores = batch.scores.clone();
            scores.sort_by_key(|&(text, _)| ranks[text as usize]);
            for (at, &(left, left_score)) in scores.iter().enumerate() {
                for &(right, right_score) in &scores[at + 1..] {
                    let key = ((!pooled).then_some(batch.judge), ranks[left as usize], ranks[right as usize]);
                    let (_, batches, weights, sum) = sums.entry(key).or_insert(([left, right], 0, 0.0, 0.0));
                    let difference = if high > low { (right_score - left_score) / (high - low) } else { 0.0 };
                    (*batches, *weights, *sum) =
                        (*batches + 1, *weights + weight, *sum + weight * difference);
                }
            }
        }
        sums.into_iter()
            .map(|((judge, ..), (texts, batches, weights, sum))| ConvertedPair {
                judge,
                texts,
                batches,
                wnd: sum / weights,
            })
            .collect()
    }

    /// One judgment for each expert and pair.
    pub fn judgments(&self, boundaries: Boundaries) -> Judgments {
        let judged = |pair: ConvertedPair| Judgment {
            judge: pair.judge.unwrap_or(0),
            texts: pair.texts,
            verdict: boundaries.verdict(pair.wnd),
            is_adaptive: false,
        };
        Judgments {
            texts: self.texts.clone(),
            judges: self.judges.clone(),
            list: self.pairs(false).into_iter().map(judged).collect(),
        }
    }

    /// For each text, each judge's mean score for it, in order of judge.
    pub fn by_text(&self) -> Vec<Vec<(u32, f64)>> {
        let mut given = vec![Vec::new(); self.texts.count()];
        for batch in &self.list {
            batch.scores.iter().for_each(|&(text, score)| given[text as usize].push((batch.judge, score)));
        }
        let means = |mut scores: Vec<(u32, f64)>| {
            scores.sort_by_key(|(judge, _)| *judge);
            let mean = |same: &[(u32, f64)]| {
                (same[0].0, same.iter().map(|(_, score)| score).sum::<f64>() / same.len() as f64)
            };
            scores.chunk_by(|a, b| a.0 == b.0).map(mean).collect()
        };
        given.into_iter().map(means).collect()
    }
}
