//! Bradley-Terry scaling, with ties and degrees. The difference of two scores, plus logistic noise, falls
//! in one of five bands, which two thresholds mark off on each side of zero. With only wins and losses
//! both thresholds drop out, and the plain model is left.

use faer::linalg::solvers::DenseSolveCore;
use faer::{Mat, Side};

use crate::conjugate::{dot, solve};
use crate::graph::is_strongly_connected;
use crate::{FitError, standard_deviation};

/// How the first item compares with the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    MuchLower,
    SomewhatLower,
    /// By an amount that was not asked.
    Lower,
    Equal,
    Higher,
    SomewhatHigher,
    MuchHigher,
}

impl Verdict {
    pub const ALL: [Verdict; 7] = {
        use Verdict::*;
        [MuchLower, SomewhatLower, Lower, Equal, Higher, SomewhatHigher, MuchHigher]
    };

    pub fn mirrored(self) -> Verdict {
        Verdict::ALL[6 - self as usize]
    }

    /// From −2 to 2.
    pub fn code(self) -> i8 {
        [-2, -1, -1, 0, 1, 1, 2][self as usize]
    }

    pub fn has_degree(self) -> bool {
        !matches!(self, Verdict::Lower | Verdict::Equal | Verdict::Higher)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub items: [u32; 2],
    pub verdict: Verdict,
    pub weight: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct BradleyTerry {
    /// Of a normal prior on each score. With none, the fit is by maximum likelihood.
    pub prior_sd: Option<f64>,
    /// The fit stops once no score moves by more than this.
    pub tolerance: f64,
}

/// The ends of a band: 1 and 2 stand for the thresholds, 3 for infinity, and signs for the sides.
type Band = [i8; 2];

/// The likelihood of one comparison, with the first and minus the second derivatives of its log in the two ends of its band.
struct Terms {
    chance: f64,
    slopes: [f64; 2],
    curvatures: [f64; 2],
    cross: f64,
}

#[derive(Clone, Debug)]
pub struct Scaling {
    /// A score for each item, and then the two thresholds.
    parameters: Vec<f64>,
    /// For each [`Verdict`].
    bands: [Band; 7],
    precision: f64,
    /// Each parameter's exponential, which saves taking one for each comparison.
    strengths: Vec<f64>,
}

/// The gradient and minus the Hessian of the log posterior.
struct Curvature {
    log_likelihood: f64,
    gradient: Vec<f64>,
    diagonal: Vec<f64>,
    /// Between the items of each comparison, between each threshold and each item, and between the thresholds.
    links: Vec<f32>,
    couplings: [Vec<f64>; 2],
    between_thresholds: f64,
}

impl BradleyTerry {
    /// Scores sum to zero. Merging equal comparisons first, by [`merge_comparisons`], saves time.
    pub fn fit(&self, items: usize, comparisons: &[Comparison]) -> Result<Scaling, FitError> {
        const MOST_STEPS: usize = 200;
        if comparisons.is_empty() {
            return Err(FitError::NoExamples);
        }
        if self.prior_sd.is_none()
            && !is_strongly_connected(items, comparisons.iter().flat_map(arrows).collect())
        {
            return Err(FitError::Unbeaten);
        }
        let mut scaling = Scaling::start(items, comparisons, self.prior_sd.map_or(0.0, |sd| sd.powi(-2)));
        let mut curvature = scaling.curvature(comparisons);
        let mut moved_before = 0.0;
        for _ in 0..MOST_STEPS {
            let step = solve(&curvature.gradient, &curvature.diagonal, 0.01, |vector| {
                curvature.times(comparisons, vector)
            });
            let (before, floor, mut length) =
                (scaling.parameters.clone(), scaling.posterior(&curvature), 1.0);
            let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
            loop {
                scaling
                    .move_to(before.iter().zip(&step).map(|(value, step)| value + length * step).collect());
                curvature.links = Vec::new();
                curvature = scaling.curvature(comparisons);
                // Near the top, the gain is lost in rounding. A band of no width gives NaN, which fails too.
                if scaling.posterior(&curvature) >= floor - 1e-9 * floor.abs() || length < 1e-9 {
                    break;
                }
                length /= 2.0;
            }
            // Each step shrinks the error at least as much as the last one did.
            let moved = longest * length;
            if moved * (moved / std::mem::replace(&mut moved_before, moved)).min(1.0) < self.tolerance
                || moved == 0.0
            {
                break;
            }
        }
        let centre = crate::mean(scaling.scores());
        scaling.parameters[..items].iter_mut().for_each(|score| *score -= centre);
        Ok(scaling)
    }
}

/// From the lower item to the higher, and both ways where the verdict bounds the difference on both sides.
fn arrows(comparison: &Comparison) -> impl Iterator<Item = [u32; 2]> + use<> {
    let ([a, b], code) = (comparison.items, comparison.verdict.code());
    [(code >= 0).then_some([b, a]), (code <= 0).then_some([a, b])].into_iter().flatten()
}

/// Puts each comparison's lower number first, and adds up the weights of those that are then the same.
pub fn merge_comparisons(mut comparisons: Vec<Comparison>) -> Vec<Comparison> {
    for comparison in comparisons.iter_mut().filter(|comparison| comparison.items[0] > comparison.items[1]) {
        comparison.items.reverse();
        comparison.verdict = comparison.verdict.mirrored();
    }
    comparisons.retain(|comparison| comparison.weight > 0.0);
    comparisons.sort_unstable_by_key(|Comparison { items: [a, b], verdict, .. }| {
        u64::from(*a) << 33 | u64::from(*b) << 3 | *verdict as u64
    });
    comparisons.dedup_by(|next, kept| {
        let is_same = (next.items, next.verdict) == (kept.items, kept.verdict);
        kept.weight += if is_same { next.weight } else { 0.0 };
        is_same
    });
    comparisons
}

impl Scaling {
    /// A threshold is fitted only where there are verdicts on both sides of it.
    fn start(items: usize, comparisons: &[Comparison], precision: f64) -> Scaling {
        let has = |size: i8, needs_degree: bool| {
            comparisons
                .iter()
                .any(|c| c.verdict.code().abs() == size && (c.verdict.has_degree() || !needs_degree))
        };
        let tie = i8::from(has(0, false));
        let [somewhat, much] = if has(1, true) && has(2, true) { [[tie, 2], [2, 3]] } else { [[tie, 3]; 2] };
        let mirror = |[low, high]: Band| [-high, -low];
        let bands = [mirror(much), mirror(somewhat), [-3, -tie], [-1, 1], [tie, 3], somewhat, much];
        let mut scaling = Scaling { parameters: Vec::new(), bands, precision, strengths: Vec::new() };
        scaling.move_to([vec![0.0; items], vec![0.4, 1.4]].concat());
        scaling
    }

    fn move_to(&mut self, parameters: Vec<f64>) {
        self.strengths = parameters.iter().map(|parameter| parameter.exp()).collect();
        self.parameters = parameters;
    }

    pub fn scores(&self) -> &[f64] {
        &self.parameters[..self.parameters.len() - 2]
    }

    #[inline]
    fn terms(&self, verdict: Verdict, [first, second]: [u32; 2]) -> Terms {
        let (first, second) = (self.strengths[first as usize], self.strengths[second as usize]);
        let share_below = |end: i8| {
            let threshold = || self.strengths[self.strengths.len() - 3 + usize::from(end.unsigned_abs())];
            match end {
                -3 => 0.0,
                -2 | -1 => second / (second + first * threshold()),
                0 => second / (second + first),
                1 | 2 => 1.0 - first / (first + second * threshold()),
                _ => 1.0,
            }
        };
        let band = self.bands[verdict as usize];
        let below = [share_below(band[0]), share_below(band[1])];
        let chance = below[1] - below[0] + 1e-300;
        let inverse = chance.recip();
        let slopes = [-below[0] * (1.0 - below[0]) * inverse, below[1] * (1.0 - below[1]) * inverse];
        let curvatures = [0, 1].map(|end| slopes[end] * (slopes[end] - 1.0 + 2.0 * below[end]));
        Terms { chance, slopes, curvatures, cross: slopes[0] * slopes[1] }
    }

    fn difference(&self, [first, second]: [u32; 2]) -> f64 {
        self.parameters[first as usize] - self.parameters[second as usize]
    }

    /// A vague prior keeps a threshold finite where every verdict falls on one side of it.
    fn threshold_precision(&self) -> f64 {
        1e-3 + self.precision / 100.0
    }

    fn posterior(&self, curvature: &Curvature) -> f64 {
        let (scores, thresholds) = self.parameters.split_at(self.parameters.len() - 2);
        curvature.log_likelihood
            - (self.precision * dot(scores, scores)
                + self.threshold_precision() * dot(thresholds, thresholds))
                / 2.0
    }

    fn curvature(&self, comparisons: &[Comparison]) -> Curvature {
        let items = self.scores().len();
        let precisions =
            (0..items + 2).map(|at| if at < items { self.precision } else { self.threshold_precision() });
        let mut diagonal: Vec<f64> = precisions.collect();
        let mut gradient: Vec<f64> =
            self.parameters.iter().zip(&diagonal).map(|(value, precision)| -value * precision).collect();
        let (mut couplings, mut between_thresholds, mut log_likelihood) =
            ([vec![0.0; items], vec![0.0; items]], 0.0, 0.0);
        let mut product = 1e300;
        let link = |comparison: &Comparison| {
            let ([first, second], weight) =
                (comparison.items.map(|item| item as usize), f64::from(comparison.weight));
            let (terms, band) =
                (self.terms(comparison.verdict, comparison.items), self.bands[comparison.verdict as usize]);
            let slope = -weight * (terms.slopes[0] + terms.slopes[1]);
            let link = (weight * (terms.curvatures[0] + terms.curvatures[1] + 2.0 * terms.cross)) as f32;
            // Logarithms are slow, so the chances of single judgments are multiplied first.
            if weight == 1.0 && terms.chance > 0.0 && product > 1e-6 {
                product *= terms.chance;
            } else {
                log_likelihood += weight * terms.chance.ln();
                log_likelihood += if product > 1e-6 {
                    0.0
                } else {
                    std::mem::replace(&mut product, 1e300f64).ln() - 1e300f64.ln()
                };
            }
            (gradient[first], gradient[second]) = (gradient[first] + slope, gradient[second] - slope);
            (diagonal[first], diagonal[second]) =
                (diagonal[first] + f64::from(link), diagonal[second] + f64::from(link));
            for end in (0..2).filter(|&end| matches!(band[end].abs(), 1 | 2)) {
                let (threshold, sign, other) =
                    (band[end].unsigned_abs() as usize - 1, f64::from(band[end].signum()), band[1 - end]);
                gradient[items + threshold] += weight * sign * terms.slopes[end];
                diagonal[items + threshold] += weight * terms.curvatures[end];
                let coupling = weight * sign * (terms.curvatures[end] + terms.cross);
                couplings[threshold][first] -= coupling;
                couplings[threshold][second] += coupling;
                match other.abs() {
                    size if size == band[end].abs() => diagonal[items + threshold] -= weight * terms.cross,
                    1 | 2 => between_thresholds += weight * terms.cross / 2.0,
                    _ => {}
                }
            }
            link
        };
        let links = comparisons.iter().map(link).collect();
        log_likelihood += product.ln() - 1e300f64.ln();
        diagonal.iter_mut().for_each(|value| *value = value.max(1e-12));
        Curvature { log_likelihood, gradient, diagonal, links, couplings, between_thresholds }
    }

    pub fn log_likelihood(&self, comparisons: &[Comparison]) -> f64 {
        self.curvature(comparisons).log_likelihood
    }

    /// Of the centred scores, with the thresholds taken as known. With many items, only paths of up to two
    /// comparisons are followed, which understates them a little.
    pub fn standard_errors(&self, comparisons: &[Comparison]) -> Vec<f64> {
        const MOST_INVERTED: usize = 1500;
        let (items, Curvature { diagonal, links, .. }) = (self.scores().len(), self.curvature(comparisons));
        let mut at = 0;
        let pairs = comparisons.chunk_by(|a, b| a.items == b.items).map(|same| {
            at += same.len();
            (
                same[0].items.map(|item| item as usize),
                f64::from(links[at - same.len()..at].iter().sum::<f32>()),
            )
        });
        if items > MOST_INVERTED {
            let mut returns = vec![0.0; items];
            for ([a, b], link) in pairs {
                let share = link * link / (diagonal[a] * diagonal[b]);
                (returns[a], returns[b]) = (returns[a] + share, returns[b] + share);
            }
            return returns
                .iter()
                .zip(diagonal)
                .map(|(share, own)| (1.0 / (own * (1.0 - share.min(0.99)))).sqrt())
                .collect();
        }
        // Adding a constant to every cell pins down the mean, whose share is then taken out again.
        let mut information =
            Mat::from_fn(items, items, |a, b| 1.0 / items as f64 + if a == b { diagonal[a] } else { 0.0 });
        for ([a, b], link) in pairs {
            information[(a, b)] -= link;
            information[(b, a)] -= link;
        }
        let Ok(covariance) = information.llt(Side::Lower).map(|factor| factor.inverse()) else {
            return vec![f64::NAN; items];
        };
        (0..items)
            .map(|item| {
                (covariance[(item, item)] - 1.0 / (1.0 + self.precision) / items as f64).max(0.0).sqrt()
            })
            .collect()
    }

    /// How a verdict departs from the model: its code less the expected one, and that code's variance.
    pub fn residual(&self, items: [u32; 2], verdict: Verdict) -> (f64, f64) {
        let has_degrees = verdict.has_degree() || verdict == Verdict::Equal;
        let is_split =
            self.bands[Verdict::MuchHigher as usize] != self.bands[Verdict::SomewhatHigher as usize];
        let (has_ties, by_degree) = (self.bands[Verdict::Higher as usize][0] == 1, has_degrees && is_split);
        let is_possible = |other: &Verdict| {
            if *other == Verdict::Equal { has_ties } else { other.has_degree() == by_degree }
        };
        let (mean, square) =
            Verdict::ALL.into_iter().filter(is_possible).fold((0.0, 0.0), |(mean, square), other| {
                let (chance, code) = (self.terms(other, items).chance, f64::from(other.code()));
                (mean + chance * code, square + chance * code * code)
            });
        let code = if by_degree { verdict.code() } else { verdict.code().signum() };
        (f64::from(code) - mean, square - mean * mean)
    }

    /// What a comparison says of the factor by which its judge stretches all differences: the first
    /// derivative of its log likelihood at 1, and minus the second.
    pub fn stretch(&self, items: [u32; 2], verdict: Verdict) -> (f64, f64) {
        let difference = self.difference(items);
        let Terms { slopes, curvatures, cross, .. } = self.terms(verdict, items);
        (
            -(slopes[0] + slopes[1]) * difference,
            (curvatures[0] + curvatures[1] + 2.0 * cross) * difference * difference,
        )
    }
}

impl Curvature {
    fn times(&self, comparisons: &[Comparison], vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> =
            vector.iter().zip(&self.diagonal).map(|(value, own)| value * own).collect();
        for (comparison, &link) in comparisons.iter().zip(&self.links) {
            let [first, second] = comparison.items.map(|item| item as usize);
            product[first] -= f64::from(link) * vector[second];
            product[second] -= f64::from(link) * vector[first];
        }
        let items = vector.len() - 2;
        for (threshold, couplings) in self.couplings.iter().enumerate() {
            product
                .iter_mut()
                .zip(couplings)
                .for_each(|(sum, coupling)| *sum += coupling * vector[items + threshold]);
            product[items + threshold] +=
                dot(couplings, &vector[..items]) + self.between_thresholds * vector[items + 1 - threshold];
        }
        product
    }
}

/// Scale separation reliability: the share of the scores' variance that is not error.
pub fn separation_reliability(scores: &[f64], standard_errors: &[f64]) -> f64 {
    1.0 - dot(standard_errors, standard_errors) / scores.len() as f64 / standard_deviation(scores).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_and_thresholds_are_recovered_from_five_labels() {
        let mut random = fastrand::Rng::with_seed(1);
        let truth: Vec<f64> = (0..9).map(|item| f64::from(item - 4) / 2.0).collect();
        let judged = |_| {
            let (first, chance) = (random.usize(..9), random.f64());
            let second = (first + random.usize(1..9)) % 9;
            let felt = truth[first] - truth[second] + (chance / (1.0 - chance)).ln();
            let band = [-2.5, -0.7, 0.7, 2.5].iter().filter(|&&threshold| felt > threshold).count();
            Comparison {
                items: [first as u32, second as u32],
                verdict: Verdict::ALL[[0, 1, 3, 5, 6][band]],
                weight: 1.0,
            }
        };
        let comparisons = merge_comparisons((0..60_000).map(judged).collect());
        let scaling = BradleyTerry { prior_sd: None, tolerance: 1e-8 }.fit(9, &comparisons).unwrap();
        let expected = truth.iter().chain(&[0.7, 2.5]);
        assert!(
            scaling.parameters.iter().zip(expected).all(|(found, right)| (found - right).abs() < 0.05),
            "{scaling:?}"
        );
        assert!(scaling.curvature(&comparisons).gradient.iter().all(|slope| slope.abs() < 1e-4));
    }
}
