//! Reference values that were worked out with SciPy, statsmodels, choix, scikit-learn and others.

use plainly_stats::*;
use serde_json::{Value, json};

#[path = "../../../tests/oracles/check.rs"]
mod check;
use check::{check, list, number, numbers};

#[test]
fn correlations() {
    check("correlations", |input| {
        let (x, y) = (numbers(&input["x"]), numbers(&input["y"]));
        let (pearson, spearman, kendall) =
            (Correlation::pearson(&x, &y)?, Correlation::spearman(&x, &y)?, Correlation::kendall(&x, &y)?);
        Some(json!({
            "pearson": { "r": pearson.value, "p": pearson.p, "ci95": pearson.interval(x.len()) },
            "spearman": { "rho": spearman.value, "p": spearman.p },
            "kendall_tau_b": { "tau": kendall.value, "p": kendall.p },
        }))
    });
}

#[test]
fn alpha() {
    check("krippendorff_alpha", |input| {
        let raters = list(&input["ratings"]);
        let unit = |at: usize| raters.iter().filter_map(|ratings| ratings[at].as_f64()).collect();
        let units: Vec<Vec<f64>> = (0..list(&raters[0]).len()).map(unit).collect();
        let alpha = |metric| krippendorff_alpha(units.iter().map(Vec::as_slice), metric);
        Some(
            json!({ "nominal": alpha(Metric::Nominal)?, "ordinal": alpha(Metric::Ordinal)?, "interval": alpha(Metric::Interval)? }),
        )
    });
}

#[test]
fn bradley_terry() {
    check("bradley_terry", |input| {
        let wins = list(&input["wins"]);
        let cells = (0..wins.len() as u32).flat_map(|a| (0..wins.len() as u32).map(move |b| [a, b]));
        let won = |[a, b]: [u32; 2]| Comparison {
            items: [a, b],
            verdict: Verdict::Higher,
            weight: number(&wins[a as usize][b as usize]) as f32,
        };
        let comparisons = merge_comparisons(cells.map(won).collect());
        let scaling = BradleyTerry { prior_sd: input["prior_sd"].as_f64(), tolerance: 1e-9 }
            .fit(wins.len(), &comparisons)
            .ok()?;
        let errors = scaling.standard_errors(&comparisons);
        Some(match input["prior_sd"] {
            Value::Null => json!({
                "theta": scaling.scores(),
                "standard_errors": errors,
                "log_likelihood": scaling.log_likelihood(&comparisons),
                "ssr": separation_reliability(scaling.scores(), &errors),
            }),
            _ => json!({ "theta": scaling.scores() }),
        })
    });
}

#[test]
fn least_squares() {
    check("ols", |input| {
        let rows = list(&input["x"]);
        let columns: Vec<Vec<f64>> =
            (0..list(&rows[0]).len()).map(|at| rows.iter().map(|row| number(&row[at])).collect()).collect();
        let fit = LeastSquares::fit(&columns, &numbers(&input["y"])).ok()?;
        let predict = |row: &Value| {
            [1.0]
                .into_iter()
                .chain(numbers(row))
                .zip(&fit.coefficients)
                .map(|(x, weight)| x * weight)
                .sum::<f64>()
        };
        Some(json!({
            "coefficients": fit.coefficients,
            "standard_errors": fit.standard_errors,
            "p": fit.p,
            "r_squared": fit.r_squared,
            "rmse": rmse(&rows.iter().map(predict).collect::<Vec<_>>(), &numbers(&input["y"])),
            "predictions": list(&input["new_x"]).iter().map(predict).collect::<Vec<_>>(),
        }))
    });
}

#[test]
fn ranking_svm() {
    check("ranking_svm", |input| {
        let x = Matrix::from_rows(
            list(&input["features"])
                .iter()
                .map(|row| numbers(row).into_iter().map(|x| x as f32).collect::<Vec<_>>()),
        );
        let pairs = Preferences::Pairs(serde_json::from_value(input["pairs"].clone()).unwrap());
        let loss = if input["loss"] == "hinge" { Loss::Hinge } else { Loss::SquaredHinge };
        let weights = RankingSvm { c: number(&input["c"]), loss, signs: Vec::new(), tolerance: 1e-6 }
            .fit(&x, &pairs, None);
        let line = Linear { intercept: 0.0, weights };
        Some(
            json!({ "weights": line.weights, "scores": x.rows().map(|row| line.predict(row)).collect::<Vec<_>>() }),
        )
    });
}
