//! Analyses of variance with one or two factors, between or within subjects.

use faer::Mat;
use faer::linalg::solvers::SolveLstsq;
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use crate::mean;

/// An effect against its error term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FTest {
    pub squares: f64,
    pub freedom: f64,
    pub error_squares: f64,
    pub error_freedom: f64,
}

impl FTest {
    fn new((squares, freedom): (f64, usize), (error_squares, error_freedom): (f64, usize)) -> FTest {
        FTest {
            squares: squares.max(0.0),
            freedom: freedom as f64,
            error_squares: error_squares.max(0.0),
            error_freedom: error_freedom as f64,
        }
    }

    pub fn f(&self) -> f64 {
        self.squares / self.freedom / (self.error_squares / self.error_freedom)
    }

    pub fn p(&self) -> f64 {
        self.corrected_p(1.0)
    }

    /// With both degrees of freedom shrunk by `epsilon`.
    pub fn corrected_p(&self, epsilon: f64) -> f64 {
        FisherSnedecor::new(self.freedom * epsilon, self.error_freedom * epsilon)
            .ok()
            .filter(|_| !self.f().is_nan())
            .map_or(f64::NAN, |curve| curve.sf(self.f()))
    }

    pub fn partial_eta_squared(&self) -> f64 {
        self.squares / (self.squares + self.error_squares)
    }
}

/// The squared distances of the values from their mean.
pub(crate) fn squares(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum()
}

/// Independent groups. `None` with an empty group, or no error to test against.
pub fn between_one_way(groups: &[Vec<f64>]) -> Option<FTest> {
    let (all, within) = (groups.concat(), groups.iter().map(|group| squares(group)).sum());
    (groups.len() > 1 && all.len() > groups.len() && groups.iter().all(|group| !group.is_empty()))
        .then(|| FTest::new((squares(&all) - within, groups.len() - 1), (within, all.len() - groups.len())))
}

/// Type III tests of a, b and their interaction, for independent values in `cells[a][b]`.
pub fn between_two_way(cells: &[Vec<Vec<f64>>]) -> Option<[FTest; 3]> {
    let (rows, columns, flat) = (cells.len(), cells.first()?.len(), cells.concat());
    let error = between_one_way(&flat).filter(|_| rows > 1 && columns > 1)?;
    // A column of the design is a level of each factor, where the last level stands for "any".
    let code = |term: usize, level: usize, levels: usize| match term + 1 == levels {
        true => 1.0,
        false => f64::from(level == term) - f64::from(level + 1 == levels),
    };
    let test = |effect: [bool; 2]| {
        let kept: Vec<usize> = (0..flat.len())
            .filter(|term| [term / columns + 1 < rows, term % columns + 1 < columns] != effect)
            .collect();
        let weight = |cell: usize| (flat[cell].len() as f64).sqrt();
        let design = Mat::from_fn(flat.len(), kept.len(), |cell, at| {
            weight(cell)
                * code(kept[at] / columns, cell / columns, rows)
                * code(kept[at] % columns, cell % columns, columns)
        });
        let means = Mat::from_fn(flat.len(), 1, |cell, _| weight(cell) * mean(&flat[cell]));
        let missed = &means - &design * design.qr().solve_lstsq(&means);
        FTest { squares: missed.squared_norm_l2(), freedom: (flat.len() - kept.len()) as f64, ..error }
    };
    Some([[true, false], [false, true], [true, true]].map(test))
}

/// For `values[subject][condition]`. Also gives the Greenhouse-Geisser epsilon.
pub fn repeated_one_way(values: &[Vec<f64>]) -> Option<(FTest, f64)> {
    let (subjects, levels) = (values.len(), values.first()?.len());
    if subjects < 2 || levels < 2 {
        return None;
    }
    let means: Vec<f64> =
        (0..levels).map(|level| values.iter().map(|row| row[level]).sum::<f64>() / subjects as f64).collect();
    let residuals = |row: &Vec<f64>| {
        let own = mean(row) - mean(&means);
        row.iter().zip(&means).map(|(value, usual)| value - usual - own).collect()
    };
    let residuals: Vec<Vec<f64>> = values.iter().map(residuals).collect();
    let product = |a: usize, b: usize| residuals.iter().map(|row| row[a] * row[b]).sum::<f64>();
    let error: f64 = (0..levels).map(|level| product(level, level)).sum();
    let spread: f64 = (0..levels * levels).map(|at| product(at / levels, at % levels).powi(2)).sum();
    let test =
        FTest::new((subjects as f64 * squares(&means), levels - 1), (error, (levels - 1) * (subjects - 1)));
    Some((test, error.powi(2) / spread / test.freedom))
}

/// Tests of a, b and their interaction for `values[subject][a][b]`, each against its interaction with subject.
pub fn repeated_two_way(values: &[Vec<Vec<f64>>]) -> Option<[FTest; 3]> {
    let (rows, columns) = (values.first()?.len(), values[0].first()?.len());
    let test = |collapse: &dyn Fn(&[Vec<f64>]) -> Vec<f64>, merged: usize| {
        let (test, _) = repeated_one_way(&values.iter().map(|own| collapse(own)).collect::<Vec<_>>())?;
        let merged = merged as f64;
        Some(FTest { squares: test.squares * merged, error_squares: test.error_squares * merged, ..test })
    };
    let a = test(&|own| own.iter().map(|row| mean(row)).collect(), columns)?;
    let column_mean = |own: &[Vec<f64>], at: usize| own.iter().map(|row| row[at]).sum::<f64>() / rows as f64;
    let b = test(&|own| (0..columns).map(|at| column_mean(own, at)).collect(), rows)?;
    let cells = test(&|own| own.concat(), 1)?;
    let freedom = (rows - 1) * (columns - 1);
    let both = FTest::new(
        (cells.squares - a.squares - b.squares, freedom),
        (cells.error_squares - a.error_squares - b.error_squares, freedom * (values.len() - 1)),
    );
    Some([a, b, both])
}
