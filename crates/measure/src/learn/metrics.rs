//! Held-out predictions beside the truth, and the measures of them.

use plainly_stats::{Concordance, Matrix, logistic, quantile, ranks, standard_deviation, t_95};

use super::predictor::{Fitted, Lean};
use super::{Labels, Task};
use crate::Figure;

/// Only the list for the kind of labels is filled.
#[derive(Clone, Debug, Default)]
pub struct Outcomes {
    /// The text, the prediction and the label.
    pub scores: Vec<(u32, f64, f64)>,
    pairs: Vec<([u32; 2], Lean, i8)>,
    /// One for each fold.
    orders: Vec<Concordance>,
    /// Of graded labels, the margins of some pairs, above zero where they are right.
    margins: Vec<f64>,
}

/// The slope of a logistic curve through held-out margins, which are above zero where a pair was ordered rightly.
pub(super) fn logits_per_unit(margins: impl Iterator<Item = f64> + Clone) -> f64 {
    let newton = |slope: f64, _| {
        let (gradient, curvature) =
            margins.clone().fold((-slope / 25.0, 1.0 / 25.0), |(gradient, curvature), margin| {
                let wrong = logistic(-slope * margin);
                (gradient + wrong * margin, curvature + wrong * (1.0 - wrong) * margin * margin)
            });
        slope + gradient / curvature
    };
    (0..25).fold(0.0, newton).max(1e-3)
}

impl Outcomes {
    /// The texts whose rows the labels need: each label's, or each pair's left and right.
    pub(super) fn rows(labels: &Labels) -> [Vec<u32>; 2] {
        match labels {
            Labels::Pairs(pairs) => [0, 1].map(|side| pairs.iter().map(|(texts, _)| texts[side]).collect()),
            _ => [labels.values().map(|(text, _)| text).collect(), Vec::new()],
        }
    }

    /// `rows` are those of [`Outcomes::rows`], scaled.
    pub(super) fn of_scaled(fitted: &Fitted, [left, right]: &[Matrix; 2], labels: &Labels) -> Outcomes {
        match labels {
            Labels::Pairs(pairs) => Outcomes::of_leans(pairs, fitted.leans(left, right)),
            _ => Outcomes::of_scores(labels, &fitted.scores(left)),
        }
    }

    pub(super) fn of_leans(pairs: &[([u32; 2], i8)], leans: impl IntoIterator<Item = Lean>) -> Outcomes {
        Outcomes {
            pairs: pairs.iter().zip(leans).map(|(&(texts, code), lean)| (texts, lean, code)).collect(),
            ..Outcomes::default()
        }
    }

    /// There is a score for each of [`Labels::values`].
    pub(super) fn of_scores(labels: &Labels, mut scores: &[f64]) -> Outcomes {
        let Labels::Graded(lists) = labels else {
            let scores =
                labels.values().zip(scores).map(|((text, label), &score)| (text, score, label)).collect();
            return Outcomes { scores, ..Outcomes::default() };
        };
        let (mut order, mut margins) = (Concordance::default(), Vec::new());
        for list in lists {
            let (own, values) = (
                scores.split_off(..list.len()).unwrap_or_default(),
                list.iter().map(|(_, value)| *value).collect::<Vec<_>>(),
            );
            order = order.joined(Concordance::of(own, &values));
            let sample = (0..list.len())
                .map(|a| (a, (a * 7919 + list.len() / 2) % list.len()))
                .filter(|&(a, b)| values[a] != values[b]);
            margins.extend(sample.map(|(a, b)| (own[a] - own[b]) * (values[a] - values[b]).signum()));
        }
        Outcomes {
            orders: Vec::from_iter((order.pairs > 0.0).then_some(order)),
            margins,
            ..Outcomes::default()
        }
    }

    pub(super) fn extend(&mut self, other: Outcomes) {
        self.scores.extend(other.scores);
        self.pairs.extend(other.pairs);
        self.orders.extend(other.orders);
        self.margins.extend(other.margins);
    }

    fn order(&self) -> Concordance {
        self.orders.iter().copied().fold(Concordance::default(), Concordance::joined)
    }

    /// The texts or pairs that were tested.
    pub fn cases(&self) -> usize {
        self.scores.len() + self.pairs.len() + self.order().pairs as usize
    }

    /// Pairs by their label and then by the predicted one, from LME to RME.
    pub fn confusion(&self) -> [[usize; 5]; 5] {
        let mut table = [[0; 5]; 5];
        self.pairs
            .iter()
            .for_each(|(_, lean, code)| table[(code + 2) as usize][(lean.code + 2) as usize] += 1);
        table
    }

    fn mean_square(&self) -> f64 {
        self.scores.iter().map(|(_, score, label)| (score - label).powi(2)).sum::<f64>()
            / self.scores.len() as f64
    }

    /// What tuning raises. For pairs it is the margins' correlation with the codes, which is steadier than accuracy.
    pub(super) fn merit(&self) -> f64 {
        let sum = |term: fn(f64, f64) -> f64| {
            self.pairs.iter().map(|(_, lean, code)| term(lean.margin, (*code).into())).sum::<f64>()
        };
        match (self.scores.is_empty(), self.pairs.is_empty()) {
            (false, _) => -self.mean_square(),
            (_, false) => sum(|margin, code| margin * code) / sum(|margin, _| margin * margin).sqrt(),
            _ => self.order().accuracy(),
        }
    }

    /// The logits, that the higher of two scores has the higher label, for each unit between them.
    pub(super) fn slope(&self) -> f64 {
        if !self.scores.is_empty() {
            // The logistic curve that is nearest to the normal one for the difference of two errors.
            return 1.7 / (2.0 * self.mean_square()).sqrt().max(1e-12);
        }
        let margins = self
            .pairs
            .iter()
            .map(|(_, lean, code)| lean.margin * f64::from(code.signum()))
            .chain(self.margins.iter().copied());
        logits_per_unit(margins)
    }

    /// Intervals resample the groups of texts. For graded labels they come from the spread between folds.
    pub(super) fn figures(&self, task: Task, groups: &[usize], seed: u64) -> Vec<Figure> {
        let group = |text: u32| groups[text as usize];
        match task {
            Task::Score => {
                let (scores, labels): (Vec<f64>, Vec<f64>) =
                    self.scores.iter().map(|&(_, score, label)| (score, label)).unzip();
                let centre = plainly_stats::mean(&labels);
                let [scores, labels] = [scores, labels]
                    .map(|values| values.iter().map(|value| value - centre).collect::<Vec<_>>());
                let (score_ranks, label_ranks) = (ranks(&scores), ranks(&labels));
                bootstrapped(["rmse", "pearson", "spearman"], groups, seed, |weights| {
                    let weights = || self.scores.iter().map(|(text, ..)| weights[group(*text)]);
                    let ([rmse, pearson], [_, spearman]) =
                        (fit(&scores, &labels, weights()), fit(&score_ranks, &label_ranks, weights()));
                    [rmse, pearson, spearman]
                })
            }
            Task::Rank => {
                let (accuracy, folds) = (self.order().accuracy(), self.orders.len() as f64);
                let reach = t_95(folds - 1.0)
                    * standard_deviation(&self.orders.iter().map(Concordance::accuracy).collect::<Vec<_>>())
                    / folds.sqrt();
                vec![Figure::new(
                    "accuracy",
                    accuracy,
                    [accuracy - reach, accuracy + reach].map(|end| end.clamp(0.0, 1.0)),
                )]
            }
            Task::Pair2 | Task::Pair5 => {
                let mut figures =
                    bootstrapped(["accuracy", "accuracy_within_one"], groups, seed, |weights| {
                        let mut sums = [0.0; 3];
                        for &([left, right], lean, code) in &self.pairs {
                            let weight = weights[group(left)]
                                * if group(left) == group(right) { 1.0 } else { weights[group(right)] };
                            // With two labels, no answer is half right.
                            let right = if task == Task::Pair2 {
                                f64::from(lean.code * code.signum() + 1) / 2.0
                            } else {
                                f64::from(lean.code == code)
                            };
                            let added = [right, f64::from(lean.code.abs_diff(code) <= 1), 1.0];
                            sums.iter_mut().zip(added).for_each(|(sum, added)| *sum += weight * added);
                        }
                        [sums[0] / sums[2], sums[1] / sums[2]]
                    });
                figures.truncate(if task == Task::Pair5 { 2 } else { 1 });
                figures
            }
        }
    }
}

/// The weighted root mean square difference, and correlation.
fn fit(x: &[f64], y: &[f64], weights: impl Iterator<Item = f64>) -> [f64; 2] {
    let mut sums = [0.0; 7];
    for ((x, y), weight) in x.iter().zip(y).zip(weights) {
        sums.iter_mut()
            .zip([1.0, *x, *y, x * x, y * y, x * y, (x - y) * (x - y)])
            .for_each(|(sum, added)| *sum += weight * added);
    }
    let [n, x, y, xx, yy, xy, errors] = sums;
    [(errors / n).sqrt(), (n * xy - x * y) / ((n * xx - x * x) * (n * yy - y * y)).sqrt()]
}

/// `measure` gets how often each group was drawn.
fn bootstrapped<const N: usize>(
    names: [&str; N],
    groups: &[usize],
    seed: u64,
    measure: impl Fn(&[f64]) -> [f64; N],
) -> Vec<Figure> {
    let (count, mut random) =
        (groups.iter().max().map_or(0, |last| last + 1), fastrand::Rng::with_seed(seed));
    let resampled = |_| {
        let mut weights = vec![0.0; count];
        (0..count).for_each(|_| weights[random.usize(..count)] += 1.0);
        measure(&weights)
    };
    let samples: Vec<[f64; N]> = (0..if groups.len() > 10_000 { 200 } else { 1000 }).map(resampled).collect();
    let figure = |(at, value): (usize, f64)| {
        let values: Vec<f64> =
            samples.iter().map(|sample| sample[at]).filter(|value| value.is_finite()).collect();
        Figure::new(names[at], value, [0.025, 0.975].map(|share| quantile(&values, share)))
    };
    measure(&vec![1.0; count]).into_iter().enumerate().map(figure).collect()
}
