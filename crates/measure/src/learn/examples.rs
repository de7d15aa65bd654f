use plainly_stats::{Matrix, Sign, pearson};

use crate::features::{Feature, Selection};
use crate::{Direction, FORMULAS, Text};

/// What is known of the texts. Texts are numbered by their rows in [`Examples`].
#[derive(Clone, Debug, PartialEq)]
pub enum Labels {
    Scores(Vec<(u32, f64)>),
    /// With a code from −2, left much easier, to 2.
    Pairs(Vec<([u32; 2], i8)>),
    /// Values compare only within a list, such as one reader's times.
    Graded(Vec<Vec<(u32, f64)>>),
}

impl Labels {
    /// The texts that have a label, in order.
    pub fn texts(&self) -> Vec<u32> {
        let mut texts: Vec<u32> = match self {
            Labels::Pairs(pairs) => pairs.iter().flat_map(|(texts, _)| *texts).collect(),
            _ => self.values().map(|(text, _)| text).collect(),
        };
        texts.sort_unstable();
        texts.dedup();
        texts
    }

    /// Pairs have none.
    pub(super) fn values(&self) -> impl Iterator<Item = (u32, f64)> {
        let lists = match self {
            Labels::Scores(scores) => std::slice::from_ref(scores),
            Labels::Graded(lists) => lists,
            Labels::Pairs(_) => &[],
        };
        lists.iter().flatten().copied()
    }

    /// Those that speak only of texts that `keeps` accepts.
    pub(super) fn only(&self, keeps: impl Fn(u32) -> bool) -> Labels {
        let kept = |list: &Vec<(u32, f64)>| list.iter().copied().filter(|(text, _)| keeps(*text)).collect();
        match self {
            Labels::Scores(scores) => Labels::Scores(kept(scores)),
            Labels::Pairs(pairs) => Labels::Pairs(
                pairs.iter().copied().filter(|(texts, _)| texts.iter().all(|&text| keeps(text))).collect(),
            ),
            Labels::Graded(lists) => Labels::Graded(lists.iter().map(kept).collect()),
        }
    }

    /// Whether any two texts are told apart.
    pub(super) fn vary(&self) -> bool {
        let varies = |list: &Vec<(u32, f64)>| list.iter().any(|(_, value)| *value != list[0].1);
        match self {
            Labels::Scores(scores) => varies(scores),
            Labels::Pairs(pairs) => pairs.iter().any(|(_, code)| *code != 0),
            Labels::Graded(lists) => lists.iter().any(varies),
        }
    }
}

const BASELINES: [(&str, &str, Direction); 2] = [
    ("likelihood.order5", "5-gram", Direction::HigherIsEasier),
    ("length.characters", "length", Direction::HigherIsHarder),
];

/// One text's features and baselines. NaN stands for no value.
pub struct Measured {
    pub(super) features: Vec<f32>,
    baselines: Vec<f32>,
    pub words: u32,
}

impl Measured {
    pub fn of(text: &Text, selection: &Selection) -> Measured {
        static SIMPLE: std::sync::LazyLock<Selection> = std::sync::LazyLock::new(|| {
            Selection::new(&BASELINES.map(|(feature, ..)| feature)).expect("they are features")
        });
        let plain = |value: Option<f64>| value.map_or(f32::NAN, |value| value as f32);
        let baselines = text.formulas().into_iter().chain(SIMPLE.measure(text)).map(plain).collect();
        Measured {
            features: selection.measure_for_model(text).into_iter().map(plain).collect(),
            baselines,
            words: text.tally.all.words,
        }
    }
}

/// A number for each text that is tried as a predictor on its own.
#[derive(Clone, Debug)]
pub(super) struct Baseline {
    pub name: String,
    /// Signed so that higher is harder.
    pub values: Vec<f64>,
}

/// Texts as rows of numbers.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// The built-in features, and then the user's own columns.
    pub(super) features: Vec<&'static Feature>,
    pub(super) own_columns: Vec<String>,
    pub(super) x: Matrix,
    pub(super) baselines: Vec<Baseline>,
    /// Texts with the same number are never split between folds.
    pub(super) groups: Vec<usize>,
    /// Whether a higher label means an easier text.
    pub higher_is_easier: bool,
}

impl Examples {
    /// `texts` is empty where there are only `own` columns. `groups` has a number for every row.
    pub fn new(
        selection: &Selection,
        texts: &[Measured],
        own: Vec<(String, Vec<Option<f64>>)>,
        groups: Vec<usize>,
    ) -> Examples {
        let row = |row: usize| {
            let built_in = texts.get(row).into_iter().flat_map(|text| text.features.iter().copied());
            built_in
                .chain(own.iter().map(|(_, values)| values[row].map_or(f32::NAN, |value| value as f32)))
                .collect::<Vec<f32>>()
        };
        let mut examples = Examples {
            features: selection.features().collect(),
            x: Matrix::from_rows((0..groups.len()).map(row)),
            own_columns: own.into_iter().map(|(name, _)| name).collect(),
            groups,
            ..Examples::default()
        };
        let formulas = FORMULAS.iter().map(|formula| (formula.name, formula.direction));
        for (at, (name, direction)) in
            formulas.chain(BASELINES.map(|(_, name, direction)| (name, direction))).enumerate()
        {
            let sign = if direction == Direction::HigherIsHarder { 1.0 } else { -1.0 };
            examples
                .add_baseline(name, texts.iter().map(|text| sign * f64::from(text.baselines[at])).collect());
        }
        examples
    }

    /// Higher values are harder. A text with NaN gets the median.
    pub fn add_baseline(&mut self, name: &str, mut values: Vec<f64>) {
        let known: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
        if !known.is_empty() {
            let median = plainly_stats::quantile(&known, 0.5);
            values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = median);
            self.baselines.push(Baseline { name: name.into(), values });
        }
    }

    pub(super) fn name(&self, column: usize) -> &str {
        self.features
            .get(column)
            .map_or_else(|| &self.own_columns[column - self.features.len()], |feature| &feature.name)
    }

    /// The effect that a column is known to have on the label.
    pub(super) fn sign(&self, column: usize) -> Sign {
        match self.features.get(column).and_then(|feature| feature.direction) {
            Some(direction) if (direction == Direction::HigherIsEasier) == self.higher_is_easier => {
                Sign::Positive
            }
            Some(_) => Sign::Negative,
            None => Sign::Free,
        }
    }

    /// The mean correlation of the labels with the baselines: well below zero if higher labels are easier.
    pub fn lean_of(&self, labels: &Labels) -> f64 {
        let (texts, values): (Vec<u32>, Vec<f64>) = labels.values().unzip();
        let with = |baseline: &Baseline| {
            pearson(&texts.iter().map(|&text| baseline.values[text as usize]).collect::<Vec<_>>(), &values)
        };
        plainly_stats::mean(&self.baselines.iter().map(with).filter(|r| r.is_finite()).collect::<Vec<_>>())
    }
}
