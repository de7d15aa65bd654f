//! The learners beside choix and scikit-learn. Each side times its own fitting and predicting, on one
//! thread and on data that is already in memory.

use std::fmt::Write;
use std::time::Instant;

use anyhow::{Context, Result};
use plainly_stats::{
    BradleyTerry, Comparison, Concordance, Foresting, Loss, Matrix, Preferences, RankingSvm, Verdict,
    logistic, mean, merge_comparisons, nearest_neighbours, rmse, standard_deviation,
};
use serde_json::{Value, json};

use super::{Inputs, fastest_times, peak_megabytes, python};
use crate::product::{Product, temporary};
use crate::scoreboard::Scoreboard;

const TRAINING_TEXTS: usize = 2200;
const RANKED_TEXTS: usize = 683;

/// The shortest of three runs, in seconds, and the result.
fn timed<T: Send>(work: impl Fn() -> T + Sync) -> Result<(f64, T)> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let runs = (0..3)
        .map(|_| (Instant::now(), pool.install(&work)))
        .map(|(start, result)| (start.elapsed().as_secs_f64(), result));
    runs.min_by(|a, b| a.0.total_cmp(&b.0)).context("there were runs")
}

/// The peer's seconds, its result, and the name of its fastest setting.
fn peer(job: &str, input: Value) -> Result<(f64, Vec<f64>, String)> {
    let file = temporary("json", &input.to_string())?;
    let output = python("learners_peer.py").arg(job).arg(file.path()).output()?;
    serde_json::from_slice(&output.stdout).context("python3 needs choix and scikit-learn")
}

/// Random pairs of texts whose scores are spread evenly over four logits, each with whether the first was harder.
fn judged(texts: u32, count: usize) -> impl Iterator<Item = ([u32; 2], bool)> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| {
        let first = random.u32(..texts);
        let second = (first + random.u32(1..texts)) % texts;
        (
            [first, second],
            random.f64() < logistic(4.0 * (f64::from(first) - f64::from(second)) / f64::from(texts)),
        )
    })
}

pub fn scaling(_: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    for (texts, count) in [(100, 10_000), (2000, 100_000)] {
        let wins: Vec<[u32; 2]> =
            judged(texts, count).map(|([a, b], first_won)| if first_won { [a, b] } else { [b, a] }).collect();
        let (theirs, scores, setting) = peer("bradley_terry", json!({ "items": texts, "wins": wins }))?;
        let (ours, scaling) = timed(|| {
            let comparisons =
                wins.iter().map(|&items| Comparison { items, verdict: Verdict::Higher, weight: 1.0 });
            BradleyTerry { prior_sd: None, tolerance: 1e-6 }
                .fit(texts as usize, &merge_comparisons(comparisons.collect()))
        })?;
        anyhow::ensure!(rmse(scaling?.scores(), &scores) < 1e-4, "the two fits differ");
        let beside = format!("{:.1} ms against {:.0} ms by `{setting}`", ours * 1e3, theirs * 1e3);
        board.add(
            &format!("Bradley-Terry on {count} judgments of {texts} texts, times choix's speed"),
            theirs / ours,
            10.0..,
            &beside,
        );
    }
    let mut table = String::from("judge,left,right,outcome\n");
    for (at, ([left, right], is_harder)) in judged(100_000, 10_000_000).enumerate() {
        writeln!(
            table,
            "j{},t{left},t{right},{}",
            at % 5000,
            if is_harder { "left_harder" } else { "right_harder" }
        )?;
    }
    let (file, mut scale) = (temporary("csv", &table)?, product.command());
    scale.args(["judgments", "scale", "--format", "csv"]).arg(file.path());
    board.add(
        "Peak memory for `judgments scale` on ten million judgments of 100,000 texts, MB",
        peak_megabytes(&scale)?,
        ..=1000.0,
        "",
    );
    board.add("Seconds on the same", fastest_times([scale], 1)?[0], .., "");
    Ok(())
}

pub fn learners(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let (texts, y): (Vec<&String>, Vec<f64>) =
        inputs.labelled.iter().map(|(text, label)| (text, label)).unzip();
    let measured = product.run_on_texts(
        &["features", "--lang", "en", "--features", "surface,characters,familiarity,likelihood,pos,syntax"],
        texts,
    )?;
    let column = |name: &String| {
        measured.iter().map(|text| text.0["features"][name].as_f64()).collect::<Option<Vec<f64>>>()
    };
    let standardised = |values: Vec<f64>| {
        let (centre, spread) = (mean(&values), standard_deviation(&values));
        (spread > 0.0)
            .then(|| values.iter().map(|value| ((value - centre) / spread) as f32).collect::<Vec<f32>>())
    };
    let names = measured[0].0["features"].as_object().context("there are no features")?.keys();
    let columns: Vec<Vec<f32>> = names.filter_map(column).filter_map(standardised).collect();
    let rows: Vec<Vec<f32>> =
        (0..y.len()).map(|row| columns.iter().map(|column| column[row]).collect()).collect();
    let (test, truth) = (Matrix::from_rows(&rows[TRAINING_TEXTS..]), &y[TRAINING_TEXTS..]);
    let input = |count: usize| json!({ "x": rows[..count], "y": y[..count], "test": rows[TRAINING_TEXTS..] });
    let train = Matrix::from_rows(&rows[..TRAINING_TEXTS]);

    let forest = || {
        let targets: Vec<[f32; 1]> = y[..TRAINING_TEXTS].iter().map(|&y| [y as f32]).collect();
        let forest =
            Foresting { trees: 200, candidates: columns.len().div_ceil(3), smallest_leaf: 3, seed: 1 }
                .fit(&train, &targets);
        forest.predict(&test).column(0).map(f64::from).collect::<Vec<f64>>()
    };
    let knn = || {
        nearest_neighbours(&train, &test, 10)
            .iter()
            .map(|near| near.iter().map(|&row| y[row as usize]).sum::<f64>() / 10.0)
            .collect::<Vec<f64>>()
    };
    for (name, job, (ours, predicted)) in
        [("Random forest", "forest", timed(forest)?), ("k-NN", "knn", timed(knn)?)]
    {
        let (theirs, their_predictions, _) = peer(job, input(TRAINING_TEXTS))?;
        let errors = [&predicted, &their_predictions].map(|predicted| rmse(predicted, truth));
        anyhow::ensure!(errors[0] < 1.01 * errors[1], "{name} is less accurate than its peer: {errors:?}");
        let beside = format!(
            "{:.1} ms against {:.1} ms; RMSE {:.3} against {:.3}",
            ours * 1e3,
            theirs * 1e3,
            errors[0],
            errors[1]
        );
        board.add(
            &format!(
                "{name} on {TRAINING_TEXTS} texts and {} features, times scikit-learn's speed",
                columns.len()
            ),
            theirs / ours,
            1.0..,
            &beside,
        );
    }

    let (theirs, their_scores, _) = peer("ranking_svm", input(RANKED_TEXTS))?;
    let ranked = Matrix::from_rows(&rows[..RANKED_TEXTS]);
    let (ours, scores) = timed(|| {
        let labels = Preferences::Graded(vec![(0..).zip(y[..RANKED_TEXTS].iter().copied()).collect()]);
        let weights = RankingSvm { c: 0.001, loss: Loss::SquaredHinge, signs: Vec::new(), tolerance: 1e-4 }
            .fit(&ranked, &labels, None);
        let line = plainly_stats::Linear { intercept: 0.0, weights };
        test.rows().map(|row| line.predict(row)).collect::<Vec<f64>>()
    })?;
    let accuracies = [&scores, &their_scores].map(|scores| 100.0 * Concordance::of(scores, truth).accuracy());
    let beside = format!(
        "{:.1} ms against {:.0} ms; accuracy {:.1}% against {:.1}%",
        ours * 1e3,
        theirs * 1e3,
        accuracies[0],
        accuracies[1]
    );
    board.add(
        &format!("Ranking SVM on {RANKED_TEXTS} texts, times LinearSVC's speed on the pairs' differences"),
        theirs / ours,
        10.0..,
        &beside,
    );
    Ok(())
}
