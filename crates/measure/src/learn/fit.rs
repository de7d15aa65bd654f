//! Fitting one learner to some labels, with its settings tuned on those labels alone.

use plainly_stats::{
    Boosting, Foresting, LeastSquares, Linear, Matrix, Preferences, RankingSvm, Ridge, Sign,
    standard_deviation,
};

use super::folds::Folds;
use super::metrics::Outcomes;
use super::predictor::{Fitted, Predictor, difference};
use super::scaler::Scaler;
use super::{Examples, Labels, LearnError, Learner, Settings, Task};

const INNER_FOLDS: usize = 4;
/// Groups with many columns that each say little. With few texts they drown the others, so tuning may drop the first or all.
const WEAK_GROUPS: [&str; 5] = ["vectors", "entity_grid", "cohesion", "keyness", "characters"];
const FOREST_TREES: usize = 200;
/// Neighbours and forests learn from a sample of so many pairs, each both ways round.
const MOST_DIFFERENCES: usize = 30_000;

/// The values that tuning chooses among, from the most cautious, and what they are of.
fn grid(learner: Learner) -> (&'static str, &'static [f64]) {
    match learner {
        Learner::Ridge => ("penalty", &[1e5, 3e4, 1e4, 3e3, 1e3, 300.0, 100.0, 30.0, 10.0, 1.0, 0.1, 1e-3]),
        Learner::Knn => ("k", &[90.0, 30.0, 10.0, 3.0]),
        Learner::Boosted => ("trees", &[30.0, 75.0, 200.0, 500.0]),
        Learner::RankingSvm => {
            ("C times the number of pairs", &[0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0, 1000.0])
        }
        Learner::Forest => ("trees", &[FOREST_TREES as f64]),
        Learner::LeastSquares => ("penalty", &[0.0]),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fitter<'a> {
    pub examples: &'a Examples,
    pub groups: &'a [usize],
    pub settings: Settings,
}

impl Fitter<'_> {
    pub fn fit(&self, columns: &[usize], labels: &Labels) -> Result<Fitted, LearnError> {
        let grid = grid(self.settings.learner).1;
        let without = |groups: &[&str]| {
            let is_kept = |&column: &usize| {
                column >= self.examples.features.len()
                    || !groups.iter().any(|group| self.examples.name(column).starts_with(group))
            };
            columns.iter().copied().filter(is_kept).collect::<Vec<usize>>()
        };
        let mut sets = vec![without(&WEAK_GROUPS), without(&WEAK_GROUPS[..1]), columns.to_vec()];
        sets.dedup();
        let choices: Vec<&[usize]> =
            sets.iter().map(Vec::as_slice).filter(|set| !set.is_empty() || columns.is_empty()).collect();
        let (mut best, mut highest) = ((choices[0], grid.len() / 2), f64::NEG_INFINITY);
        let folds = Folds::by_text(labels, self.groups, INNER_FOLDS, self.settings.seed);
        if let (Ok(folds), true) = (folds, choices.len() * grid.len() > 1) {
            for columns in choices {
                for (step, merit) in self.merits(columns, &folds).into_iter().enumerate() {
                    if merit > highest {
                        (best, highest) = ((columns, step), merit);
                    }
                }
            }
        }
        Ok(self.path(best.0, labels, &grid[best.1..=best.1], FOREST_TREES)?.remove(0))
    }

    /// How well each value of the grid does on inner folds. Empty if none can be fitted.
    fn merits(&self, columns: &[usize], folds: &Folds) -> Vec<f64> {
        let mut totals: Vec<Outcomes> = Vec::new();
        for [train, test] in (0..folds.rounds()).map(|round| folds.split(round)) {
            let path = self
                .path(columns, &train, grid(self.settings.learner).1, FOREST_TREES / 8)
                .unwrap_or_default();
            let Some(first) = path.first() else { continue };
            let rows = Outcomes::rows(&test).map(|texts| {
                first.scaler.apply(texts.iter().map(|&text| self.examples.x.row(text as usize)))
            });
            totals.resize_with(path.len(), Outcomes::default);
            totals
                .iter_mut()
                .zip(&path)
                .for_each(|(total, fitted)| total.extend(Outcomes::of_scaled(fitted, &rows, &test)));
        }
        totals.iter().map(Outcomes::merit).collect()
    }

    /// A fit for each value of the learner's setting.
    fn path(
        &self,
        columns: &[usize],
        labels: &Labels,
        values: &[f64],
        forest_trees: usize,
    ) -> Result<Vec<Fitted>, LearnError> {
        let (Settings { task, learner, seed, .. }, texts) = (self.settings, labels.texts());
        let scaler = Scaler::fit(self.examples, columns, &texts, task == Task::Rank);
        if scaler.0.is_empty() || !labels.vary() {
            return Err(LearnError::Constant(if labels.vary() {
                "no feature varies among the texts"
            } else {
                "the labels of a fold never differ"
            }));
        }
        let x = scaler.apply(texts.iter().map(|&text| self.examples.x.row(text as usize)));
        let row_of = |text: u32| texts.binary_search(&text).unwrap_or(0);
        let signs: Vec<Sign> = scaler
            .0
            .iter()
            .filter(|_| self.settings.known_signs)
            .map(|scaled| self.examples.sign(scaled.column))
            .collect();
        let mut y = vec![0.0; texts.len()];
        labels.values().for_each(|(text, value)| y[row_of(text)] = value);
        let predictors: Vec<Predictor> = match learner {
            Learner::LeastSquares => vec![Predictor::Line(LeastSquares::fit_independent(&x, &y)?.0)],
            Learner::Ridge => {
                let ridge = Ridge { signs, ..Ridge::uniform(x.columns(), 1.0) };
                ridge.path(&x, &y, &vec![1.0; y.len()], values)?.into_iter().map(Predictor::Line).collect()
            }
            Learner::Boosted => {
                let trees = values[values.len() - 1] as usize;
                let trees =
                    Boosting { trees, learning_rate: 0.06, leaf_penalty: 10.0, candidates: 24, signs, seed }
                        .fit(&x, &y)?;
                values.iter().map(|&count| Predictor::Boosted(trees[..count as usize].to_vec())).collect()
            }
            Learner::RankingSvm => self.rankers(&x, labels, |text| row_of(text) as u32, signs, values),
            Learner::Knn | Learner::Forest => {
                let (points, targets) = match labels {
                    Labels::Pairs(pairs) => self.mirrored(pairs, |text| x.row(row_of(text))),
                    _ => (x, Matrix::from_rows(y.iter().map(|&y| [y as f32]))),
                };
                let neighbours = |&count: &f64| Predictor::Neighbours {
                    points: points.clone(),
                    targets: targets.clone(),
                    count: points.rows().len().min(count as usize),
                };
                match learner {
                    Learner::Knn => values.iter().map(neighbours).collect(),
                    _ => vec![self.forest(&points, &targets, forest_trees)],
                }
            }
        };
        let fitted = |(predictor, value)| Fitted {
            task,
            scaler: scaler.clone(),
            predictor,
            choice: format!("{} {value}", grid(learner).0),
        };
        Ok(predictors.into_iter().zip(values).map(fitted).collect())
    }

    /// Each pair's difference both ways round, so that swapping two texts flips the answer.
    fn mirrored<'x>(&self, pairs: &[([u32; 2], i8)], row: impl Fn(u32) -> &'x [f32]) -> (Matrix, Matrix) {
        let sample = fastrand::Rng::with_seed(self.settings.seed)
            .choose_multiple(pairs.iter(), MOST_DIFFERENCES.min(pairs.len()));
        let both_ways = || sample.iter().flat_map(|&&([a, b], code)| [(a, b, code), (b, a, -code)]);
        let target = |(.., code): (u32, u32, i8)| match self.settings.task {
            Task::Pair5 => (-2..=2).map(|class| f32::from(class == code)).collect(),
            _ => vec![code.signum().into()],
        };
        (
            Matrix::from_rows(both_ways().map(|(a, b, _)| difference(row(a), row(b)))),
            Matrix::from_rows(both_ways().map(target)),
        )
    }

    /// Breiman's settings: a third of the features for a score, and their square root for a class.
    fn forest(&self, points: &Matrix, targets: &Matrix, trees: usize) -> Predictor {
        let is_score = self.settings.task == Task::Score;
        let candidates = if is_score { points.columns().div_ceil(3) } else { points.columns().isqrt() };
        let foresting = Foresting {
            trees,
            candidates,
            smallest_leaf: if is_score { 3 } else { 1 },
            seed: self.settings.seed,
        };
        Predictor::Forest(match targets.columns() {
            1 => foresting.fit::<1>(points, targets.values().as_chunks().0),
            _ => foresting.fit::<5>(points, targets.values().as_chunks().0),
        })
    }

    /// Scores are scaled to a standard deviation of one, so that margins from different folds compare.
    fn rankers(
        &self,
        x: &Matrix,
        labels: &Labels,
        row: impl Fn(u32) -> u32,
        signs: Vec<Sign>,
        costs: &[f64],
    ) -> Vec<Predictor> {
        let (preferences, pairs) = match labels {
            Labels::Graded(lists) => {
                let pairs = lists.iter().map(|list| list.len() * list.len().saturating_sub(1) / 2).sum();
                (
                    Preferences::Graded(
                        lists
                            .iter()
                            .map(|list| list.iter().map(|&(text, value)| (row(text), value)).collect())
                            .collect(),
                    ),
                    pairs,
                )
            }
            Labels::Pairs(pairs) => {
                let ordered = pairs
                    .iter()
                    .map(|&([a, b], code)| if code > 0 { [row(a), row(b)] } else { [row(b), row(a)] });
                (Preferences::Pairs(ordered.collect()), pairs.len())
            }
            Labels::Scores(_) => unreachable!("scores are ranked as one graded list"),
        };
        let (mut svm, mut last) =
            (RankingSvm { c: 0.0, loss: self.settings.loss, signs, tolerance: 2e-3 }, None);
        let ranker = |cost: &f64| {
            svm.c = cost / pairs as f64;
            let mut line = Linear { intercept: 0.0, weights: svm.fit(x, &preferences, last.as_deref()) };
            last = Some(line.weights.clone());
            let spread =
                standard_deviation(&x.rows().map(|row| line.predict(row)).collect::<Vec<_>>()).max(1e-30);
            line.weights.iter_mut().for_each(|weight| *weight /= spread);
            Predictor::Line(line)
        };
        costs.iter().map(ranker).collect()
    }
}
