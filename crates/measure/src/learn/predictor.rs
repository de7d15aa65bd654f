use plainly_stats::{BoostedTrees, Forest, Linear, Matrix, Tree, nearest_neighbours};
use serde::{Deserialize, Serialize};

use super::Task;
use super::scaler::Scaler;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Predictor {
    Line(Linear),
    Neighbours { points: Matrix, targets: Matrix, count: usize },
    Forest(Forest),
    Boosted(Vec<Tree>),
}

impl Predictor {
    /// A row of outputs for each row.
    fn outputs(&self, x: &Matrix) -> Matrix {
        match self {
            Predictor::Line(line) => Matrix::from_rows(x.rows().map(|row| [line.predict(row) as f32])),
            Predictor::Boosted(trees) => Matrix::from_rows(BoostedTrees(trees).predict(x).chunks(1)),
            Predictor::Forest(forest) => forest.predict(x),
            Predictor::Neighbours { points, targets, count } => {
                let mean = |near: Vec<u32>| {
                    let sum = |output: usize| {
                        near.iter().map(|&point| targets.row(point as usize)[output]).sum::<f32>()
                    };
                    (0..targets.columns()).map(|output| sum(output) / near.len() as f32).collect::<Vec<f32>>()
                };
                Matrix::from_rows(nearest_neighbours(points, x, *count).into_iter().map(mean))
            }
        }
    }
}

/// Which way a pair leans. Swapping its texts gives exactly the negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lean {
    /// Above zero, the left text scores higher. From a model of differences it is the chance of that less
    /// the chance of the opposite.
    pub margin: f64,
    /// From −2 to 2.
    pub code: i8,
}

impl Lean {
    pub fn of(margin: f64) -> Lean {
        Lean { margin, code: i8::from(margin > 0.0) - i8::from(margin < 0.0) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fitted {
    pub task: Task,
    pub scaler: Scaler,
    pub predictor: Predictor,
    /// What tuning chose, in words.
    pub choice: String,
}

pub(super) fn difference(left: &[f32], right: &[f32]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

impl Fitted {
    /// Whether it reads the difference of two texts, and has no score for one.
    pub fn reads_differences(&self) -> bool {
        self.task != Task::Score && !matches!(self.predictor, Predictor::Line(_))
    }

    /// Makes it read rows of only the columns that it uses, and gives their former places.
    pub fn keep_used_columns(&mut self) -> Vec<usize> {
        if let Predictor::Line(line) = &mut self.predictor
            && line.weights.iter().any(|&weight| weight != 0.0)
        {
            let mut weights = line.weights.iter();
            self.scaler.0.retain(|_| weights.next() != Some(&0.0));
            line.weights.retain(|&weight| weight != 0.0);
        }
        self.scaler
            .0
            .iter_mut()
            .zip(0..)
            .map(|(scaled, place)| std::mem::replace(&mut scaled.column, place))
            .collect()
    }

    /// Takes scaled rows.
    pub fn scores(&self, x: &Matrix) -> Vec<f64> {
        match &self.predictor {
            Predictor::Line(line) => x.rows().map(|row| line.predict(row)).collect(),
            predictor => predictor.outputs(x).column(0).map(f64::from).collect(),
        }
    }

    /// Takes the scaled rows of each pair's left and right text.
    pub fn leans(&self, left: &Matrix, right: &Matrix) -> Vec<Lean> {
        if !self.reads_differences() {
            return self
                .scores(left)
                .into_iter()
                .zip(self.scores(right))
                .map(|(left, right)| Lean::of(left - right))
                .collect();
        }
        let outputs = |a: &Matrix, b: &Matrix| {
            self.predictor.outputs(&Matrix::from_rows(a.rows().zip(b.rows()).map(|(a, b)| difference(a, b))))
        };
        let lean = |(forward, backward): (&[f32], &[f32])| {
            if self.task == Task::Pair2 {
                return Lean::of(f64::from(forward[0] - backward[0]) / 2.0);
            }
            let chance =
                |code: i8| f64::from(forward[(2 + code) as usize] + backward[(2 - code) as usize]) / 2.0;
            let side = Lean::of((chance(1) + chance(2)) - (chance(-1) + chance(-2)));
            let codes = [2 * side.code, side.code, 0].into_iter();
            Lean { code: codes.max_by(|&a, &b| chance(a).total_cmp(&chance(b))).unwrap_or(0), ..side }
        };
        outputs(left, right).rows().zip(outputs(right, left).rows()).map(lean).collect()
    }

    /// Whether one that was read from a file can be run on rows of this length.
    pub fn fits(&self, row_length: usize) -> bool {
        let (columns, outputs) = (self.scaler.0.len(), if self.task == Task::Pair5 { 5 } else { 1 });
        let is_sound = match &self.predictor {
            Predictor::Line(line) => line.weights.len() == columns,
            Predictor::Boosted(trees) => outputs == 1 && BoostedTrees(trees).fits(columns),
            Predictor::Forest(forest) => forest.fits(columns, outputs),
            Predictor::Neighbours { points, targets, count } => {
                [points.columns(), targets.columns(), points.values().len()]
                    == [columns, outputs, targets.rows().len() * columns]
                    && (1..=targets.rows().len()).contains(count)
            }
        };
        is_sound && columns > 0 && self.scaler.0.iter().all(|scaled| scaled.column < row_length)
    }
}
