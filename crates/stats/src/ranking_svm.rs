//! The linear Ranking SVM, by Newton's method on the weights (Chapelle and Keerthi, 2010). For graded
//! labels, sums over pairs come from sorting and a Fenwick tree (Lee and Lin, 2014), so no pair is listed.

use faer::{Col, ColRef, Mat};
use serde::{Deserialize, Serialize};

use crate::conjugate::{dot, solve};
use crate::correlation::{levels, order};
use crate::fenwick::Fenwick;
use crate::{Matrix, Sign};

/// Which rows should score higher than which.
#[derive(Clone, Debug)]
pub enum Preferences {
    /// The higher row, and then the lower.
    Pairs(Vec<[u32; 2]>),
    /// Within each list of rows and labels, a higher label is to score higher.
    Graded(Vec<Vec<(u32, f64)>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    Hinge,
    SquaredHinge,
}

/// Minimises half the squared weights plus `c` times the sum of the pairs' losses.
#[derive(Clone, Debug)]
pub struct RankingSvm {
    pub c: f64,
    pub loss: Loss,
    /// The sign that each of the first columns' weights must keep. Later columns are free.
    pub signs: Vec<Sign>,
    /// The share of the first gradient that may be left.
    pub tolerance: f64,
}

/// One graded list, with its labels as levels.
struct List {
    rows: Vec<usize>,
    levels: Vec<usize>,
    level_count: usize,
}

enum Prepared<'a> {
    Pairs(&'a [[u32; 2]]),
    Graded(Vec<List>),
}

/// The pairs whose higher row leads by less than a margin.
enum Violations<'a> {
    Pairs(Vec<[u32; 2]>),
    /// For each list, its rows in order of score.
    Graded(Vec<(&'a List, Vec<Placed>)>),
}

/// A row and its level, with how many of the first rows lie a margin or more below it, and how many lie less
/// than a margin above it or lower.
type Placed = (usize, usize, [usize; 2]);

impl Prepared<'_> {
    fn violations(&self, scores: &[f64], margin: f64) -> Violations<'_> {
        let is_short = |higher: f64, lower: f64| higher - lower < margin;
        match self {
            Prepared::Pairs(pairs) => Violations::Pairs(
                pairs
                    .iter()
                    .copied()
                    .filter(|&[a, b]| is_short(scores[a as usize], scores[b as usize]))
                    .collect(),
            ),
            Prepared::Graded(lists) => {
                let sorted = |list| {
                    let List { rows, levels, .. }: &List = list;
                    let own: Vec<f64> = rows.iter().map(|&row| scores[row]).collect();
                    let (order, mut reach) = (order(&own), [0, 0]);
                    let placed = |&at: &usize| {
                        reach[0] += order[reach[0]..]
                            .iter()
                            .take_while(|&&other| !is_short(own[at], own[other]))
                            .count();
                        reach[1] += order[reach[1]..]
                            .iter()
                            .take_while(|&&other| is_short(own[other], own[at]))
                            .count();
                        (rows[at], levels[at], reach)
                    };
                    (list, order.iter().map(placed).collect())
                };
                Violations::Graded(lists.iter().map(sorted).collect())
            }
        }
    }
}

impl Violations<'_> {
    /// For each row, the sum of `values` over its partners where it is the higher, and where it is the lower.
    fn partner_sums(&self, values: &[f64]) -> Vec<[f64; 2]> {
        let mut sums = vec![[0.0; 2]; values.len()];
        match self {
            Violations::Pairs(pairs) => {
                for [higher, lower] in pairs.iter().map(|pair| pair.map(|row| row as usize)) {
                    sums[higher][0] += values[lower];
                    sums[lower][1] += values[higher];
                }
            }
            Violations::Graded(lists) => {
                for (list, sorted) in lists {
                    let (mut tree, mut added) = (Fenwick::new(list.level_count), sorted.len());
                    for &(row, level, [start, _]) in sorted.iter().rev() {
                        sorted[start..added]
                            .iter()
                            .for_each(|&(other, level, _)| tree.add(level, values[other]));
                        (added, sums[row][0]) = (start, sums[row][0] + tree.below(level));
                    }
                    let (mut tree, mut added, top) =
                        (Fenwick::new(list.level_count), 0, list.level_count - 1);
                    for &(row, level, [_, end]) in sorted {
                        sorted[added..end]
                            .iter()
                            .for_each(|&(other, level, _)| tree.add(top - level, values[other]));
                        (added, sums[row][1]) = (end, sums[row][1] + tree.below(top - level));
                    }
                }
            }
        }
        sums
    }
}

/// `weight` times the sum of the squared shortfalls from a margin.
struct Term<'a> {
    weight: f64,
    violations: Violations<'a>,
    partners: Vec<[f64; 2]>,
}

impl Term<'_> {
    /// For each row, the sum over its violated pairs of its value less its partner's.
    fn spread(&self, values: &[f64]) -> impl Iterator<Item = f64> {
        let sums = self.violations.partner_sums(values).into_iter();
        sums.zip(&self.partners)
            .zip(values)
            .map(|((sums, partners), value)| value * (partners[0] + partners[1]) - sums[0] - sums[1])
    }
}

/// The objective at some weights.
struct Point<'a> {
    weights: Vec<f64>,
    value: f64,
    gradient: Vec<f64>,
    terms: Vec<Term<'a>>,
}

struct Problem<'a> {
    x: Mat<f64>,
    preferences: Prepared<'a>,
}

impl Problem<'_> {
    fn scores(&self, weights: &[f64]) -> Vec<f64> {
        (&self.x * ColRef::from_slice(weights)).iter().copied().collect()
    }

    /// `weights` plus the rows, each times its factor.
    fn pulled(&self, weights: &[f64], factors: &[f64]) -> Vec<f64> {
        let pull: Col<f64> = self.x.transpose() * ColRef::from_slice(factors);
        weights.iter().zip(pull.iter()).map(|(weight, pull)| weight + pull).collect()
    }

    /// The loss is a sum of squared hinges, each given by its margin and its weight.
    fn at(&self, weights: Vec<f64>, hinges: &[(f64, f64)]) -> Point<'_> {
        let scores = self.scores(&weights);
        let (mut value, mut factors) = (dot(&weights, &weights) / 2.0, vec![0.0; scores.len()]);
        let term = |&(margin, weight): &(f64, f64)| {
            let violations = self.preferences.violations(&scores, margin);
            let term =
                Term { weight, partners: violations.partner_sums(&vec![1.0; scores.len()]), violations };
            for (row, spread) in term.spread(&scores).enumerate() {
                let [as_higher, as_lower] = term.partners[row];
                factors[row] += 2.0 * weight * (spread - margin * (as_higher - as_lower));
                value += weight
                    * (margin * margin * as_higher
                        + scores[row] * (spread - 2.0 * margin * (as_higher - as_lower)));
            }
            term
        };
        let terms = hinges.iter().map(term).collect();
        Point { gradient: self.pulled(&weights, &factors), weights, value, terms }
    }

    fn hessian_times(&self, terms: &[Term], vector: &[f64]) -> Vec<f64> {
        let scores = self.scores(vector);
        let mut factors = vec![0.0; scores.len()];
        for term in terms {
            factors
                .iter_mut()
                .zip(term.spread(&scores))
                .for_each(|(factor, spread)| *factor += 2.0 * term.weight * spread);
        }
        self.pulled(vector, &factors)
    }
}

impl RankingSvm {
    /// `start` is a guess at the weights, such as those for a nearby `c`.
    pub fn fit(&self, x: &Matrix, preferences: &Preferences, start: Option<&[f64]>) -> Vec<f64> {
        let list = |graded: &Vec<(u32, f64)>| {
            let levels = levels(&graded.iter().map(|(_, label)| *label).collect::<Vec<_>>());
            let level_count = levels.iter().max().map_or(1, |top| top + 1);
            List { rows: graded.iter().map(|(row, _)| *row as usize).collect(), levels, level_count }
        };
        let preferences = match preferences {
            Preferences::Pairs(pairs) => Prepared::Pairs(pairs),
            Preferences::Graded(lists) => Prepared::Graded(lists.iter().map(list).collect()),
        };
        let problem = Problem {
            x: Mat::from_fn(x.rows().len(), x.columns(), |row, column| x.row(row)[column].into()),
            preferences,
        };
        let first = problem.at(vec![0.0; x.columns()], &[(1.0, self.c)]);
        let goal = self.tolerance * dot(&first.gradient, &first.gradient).sqrt();
        let start = start.map_or(first.weights, <[f64]>::to_vec);
        match self.loss {
            Loss::SquaredHinge => self.descend(&problem, start, &[(1.0, self.c)], goal),
            // A hinge with its corner rounded off is the difference of two squared ones. The corner shrinks in turns.
            Loss::Hinge => {
                let corners = std::iter::successors(Some(0.5), |corner| Some(corner / 5.0))
                    .take_while(|&corner| corner >= self.tolerance.min(0.5));
                corners.fold(start, |weights, corner| {
                    let weight = self.c / (2.0 * corner);
                    self.descend(&problem, weights, &[(1.0, weight), (1.0 - corner, -weight)], goal)
                })
            }
        }
    }

    fn descend(&self, problem: &Problem, start: Vec<f64>, hinges: &[(f64, f64)], goal: f64) -> Vec<f64> {
        const MOST_STEPS: usize = 150;
        let sign = |column: usize| self.signs.get(column).copied().unwrap_or(Sign::Free);
        let (mut point, ones) = (problem.at(start, hinges), vec![1.0; problem.x.ncols()]);
        for _ in 0..MOST_STEPS {
            // A weight at zero that the gradient pushes the wrong way stays there.
            let is_free =
                |column: usize| point.weights[column] != 0.0 || sign(column).allows(-point.gradient[column]);
            let freed = |vector: &[f64], factor: f64| {
                (0..vector.len())
                    .map(|at| if is_free(at) { factor * vector[at] } else { 0.0 })
                    .collect::<Vec<_>>()
            };
            let downhill = freed(&point.gradient, -1.0);
            if dot(&downhill, &downhill).sqrt() <= goal {
                break;
            }
            let step = solve(&downhill, &ones, 0.1, |vector| {
                freed(&problem.hessian_times(&point.terms, vector), 1.0)
            });
            let moved = |length: f64| {
                let weights = point.weights.iter().zip(&step).map(|(weight, step)| weight + length * step);
                problem.at(
                    weights
                        .enumerate()
                        .map(|(at, weight)| if sign(at).allows(weight) { weight } else { 0.0 })
                        .collect(),
                    hinges,
                )
            };
            match (0..40).map(|halvings| moved(0.5f64.powi(halvings))).find(|next| next.value < point.value) {
                Some(next) => point = next,
                None => break,
            }
        }
        point.weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Matrix, Vec<Vec<(u32, f64)>>) {
        let mut random = fastrand::Rng::with_seed(1);
        let x = Matrix::from_rows((0..40).map(|_| [random.f32(), random.f32(), random.f32()]));
        let mut graded = |rows: std::ops::Range<u32>| {
            rows.map(|row| {
                (
                    row,
                    f64::from(4.0 * x.row(row as usize)[0] - 3.0 * x.row(row as usize)[1] + random.f32())
                        .round(),
                )
            })
            .collect()
        };
        let lists = vec![graded(0..25), graded(15..40)];
        (x, lists)
    }

    #[test]
    fn graded_labels_give_the_weights_that_their_listed_pairs_do() {
        let (x, lists) = sample();
        let pairs = lists.iter().flat_map(|list| {
            list.iter().flat_map(move |a| list.iter().filter(|b| a.1 > b.1).map(|b| [a.0, b.0]))
        });
        let pairs = Preferences::Pairs(pairs.collect());
        for loss in [Loss::SquaredHinge, Loss::Hinge] {
            let svm = RankingSvm { c: 0.3, loss, signs: Vec::new(), tolerance: 1e-5 };
            let (listed, graded) =
                (svm.fit(&x, &pairs, None), svm.fit(&x, &Preferences::Graded(lists.clone()), None));
            assert!(
                listed[0] > 1.0 && listed.iter().zip(&graded).all(|(a, b)| (a - b).abs() < 1e-3),
                "{listed:?} {graded:?}"
            );
        }
    }

    #[test]
    fn a_weight_of_the_wrong_sign_is_held_at_zero() {
        let (x, lists) = sample();
        let svm =
            RankingSvm { c: 0.3, loss: Loss::SquaredHinge, signs: vec![Sign::Positive; 2], tolerance: 1e-6 };
        let weights = svm.fit(&x, &Preferences::Graded(lists), None);
        assert!(weights[0] > 0.5 && weights[1] == 0.0, "{weights:?}");
    }
}
