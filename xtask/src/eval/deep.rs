//! The deep models take minutes where the others take seconds.

use anyhow::Result;
use plainly_measure::difficulty::Scale;
use plainly_stats::{mean, pearson};

use super::percent;
use super::suggestions::{potential, suggested};
use crate::data::Data;
use crate::product::Product;
use crate::scoreboard::Scoreboard;

const SCORE: [&str; 5] = ["score", "--model", "deep", "--lang", "en"];

pub fn difficulty(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let (clear, scale) =
        (data.for_measuring("en/clear/test.jsonl.gz")?, Scale::open(&crate::packs::load("en/scale")?)?);
    let scores = product.run_on_texts(&SCORE, clear.iter().map(|text| text.text("text")))?;
    let labels: Vec<f64> = clear.iter().map(|text| -text.number("easiness")).collect();
    let found: Vec<f64> = scores.iter().map(|score| score.number("difficulty")).collect();
    let errors: Vec<f64> =
        found.iter().zip(&labels).map(|(&own, label)| (scale.latent(own) - label).powi(2)).collect();
    let beside = format!(
        "RMSE {:.3} logits; the best competition ensembles reach about 0.90 and 0.45",
        mean(&errors).sqrt()
    );
    board.add("Deep, CLEAR test, Pearson", pearson(&found, &labels), 0.85.., &beside);
    let is_inside = |(score, &label): (&crate::data::Record, &f64)| {
        let bound = |end: usize| score.0["difficulty_interval"][end].as_f64().unwrap_or(f64::NAN);
        (bound(0)..=bound(1)).contains(&scale.difficulty(label as f32))
    };
    board.add(
        "Deep, CLEAR test labels inside the 80% interval, %",
        percent(scores.iter().zip(&labels).map(is_inside)),
        75.0..=85.0,
        "",
    );
    for (name, file) in
        [("MedReadMe development sentences", "en/medreadme/dev.jsonl"), ("ARTS94", "en/arts94/texts.jsonl")]
    {
        let texts = data.for_measuring(file)?;
        let with = |arguments: &[&str]| -> Result<f64> {
            let scores = product.run_on_texts(arguments, texts.iter().map(|text| text.text("text")))?;
            let [found, right] = [&scores, &texts]
                .map(|own| own.iter().map(|own| own.number("difficulty")).collect::<Vec<_>>());
            Ok(pearson(&found, &right))
        };
        let beside = format!("the default model {:.3}", with(&["score", "--lang", "en"])?);
        board.add(&format!("Deep, {name}, Pearson"), with(&SCORE)?, .., &beside);
    }
    let pairs = data.for_measuring("ja/matcha/pairs.jsonl.gz")?;
    let [deep, default] = ["deep", "default"].map(|model| -> Result<f64> {
        let texts = pairs.iter().step_by(10).flat_map(|pair| [pair.text("easy"), pair.text("hard")]);
        let scores = product.run_on_texts(&["score", "--lang", "ja", "--model", model], texts)?;
        Ok(percent(
            scores.chunks(2).map(|pair| pair[0].0["difficulty"].as_f64() < pair[1].0["difficulty"].as_f64()),
        ))
    });
    board.add(
        "Deep, every tenth MATCHA pair ordered rightly, %",
        deep?,
        ..,
        &format!("the default model {:.1}", default?),
    );
    Ok(())
}

pub fn suggestions(data: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let items = data.text_for_measuring("simplify/tsar2022-en/test.jsonl")?;
    let found = suggested(&items, &["--lang", "en", "--model", "deep"], product)?;
    let beside =
        format!("one of the first three {:.1}; the best published first suggestion 81", potential(&found, 3));
    board.add("Deep, TSAR-2022 test, first suggestion right, %", potential(&found, 1), 76.0.., &beside);
    Ok(())
}
