//! Simulated participants whose true scores and effects are known.

use std::time::Duration;

use anyhow::{Context, Result};
use fastrand::Rng;
use futures_util::future::try_join_all;
use plainly_measure::judgments::{Judgment, Judgments, ScaleOptions, verdict_of};
use plainly_stats::{logistic, mean, pearson};
use plainly_study::pool::Pool;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::percent;
use crate::data::Data;
use crate::live::{self, Participant, Server};
use crate::product::Product;
use crate::scoreboard::Scoreboard;

const TEXTS: usize = 50;

pub fn run(_: &Data, product: &Product, board: &mut Scoreboard) -> Result<()> {
    board.add(
        "True scores against those from a study over HTTP, Pearson",
        recovered(product)?,
        0.95..,
        "50 texts, 2,000 judgments",
    );
    let found = effects_found(product, 50, 0.2)?;
    board.add(
        "Studies of 40 in which `study report` finds a planted gain of 20 points, %",
        found,
        80.0..,
        "50 studies",
    );
    board.add("The same with no effect, %", effects_found(product, 1000, 0.0)?, 3.5..=6.5, "1,000 studies");
    board.add(
        "Largest gap between four groups of a full study, where a third drop out",
        imbalance(product)?,
        ..=1.0,
        "101 places",
    );
    for (name, has_degrees, floor) in [("either text", false, Some(30.0)), ("five labels", true, None)] {
        let wanted = accuracy(1500, 0.0, has_degrees);
        let needed = (300..3000).step_by(25).collect::<Vec<_>>();
        let needed = needed[needed
            .partition_point(|&count| accuracy(count, 0.8, has_degrees) < wanted)
            .min(needed.len() - 1)];
        let measure = format!("Judgments that adaptive pairing saves, where judges choose {name}, %");
        board.add(
            &measure,
            100.0 - needed as f64 / 15.0,
            crate::scoreboard::at_least(floor),
            &format!("to reach r = {wanted:.3}, as 1,500 random pairs do"),
        );
    }
    Ok(())
}

/// With a spread of two logits.
fn true_scores(random: &mut Rng) -> Vec<f64> {
    (0..TEXTS).map(|_| 2.0 * ((0..12).map(|_| random.f64()).sum::<f64>() - 6.0)).collect()
}

/// From −2 to 2, for a left text that is harder by `gap`.
fn judged(gap: f64, has_degrees: bool, random: &mut Rng) -> i8 {
    let chance = random.f64();
    match has_degrees {
        true => [-2.5, -0.5, 0.5, 2.5].iter().filter(|&&cut| chance < logistic(gap - cut)).count() as i8 - 2,
        false => 2 * i8::from(chance < logistic(gap)) - 1,
    }
}

fn recovered(product: &Product) -> Result<f64> {
    let (scratch, truth) = (tempfile::tempdir()?, true_scores(&mut Rng::with_seed(1)));
    let folder = live::write_pair_study(&scratch.path().join("scores"), TEXTS, 20)?;
    let (server, client) = (Server::start(product, &["--study", &folder, "--port", "0"])?, live::client()?);
    let judge = async |seed| {
        let mut own =
            Participant::join(&client, &format!("{}/s/scores", server.url)).await?.context("no place")?;
        let mut random = Rng::with_seed(seed);
        while !own.is_done() {
            let [left, right] = own.pair()?;
            own.answer(
                &json!({ "choice": (judged(truth[left] - truth[right], true, &mut random) + 2).to_string() }),
            )
            .await?;
        }
        anyhow::Ok(())
    };
    live::block_on(try_join_all((100..200).map(judge)))?;
    live::printed(product, &["study", "export", &folder])?;
    let scale = live::printed(
        product,
        &["judgments", "scale", &format!("{folder}/export/pairs.csv"), "--format", "jsonl"],
    )?;
    let pairs = scale
        .iter()
        .map(|text| Some((truth[text.0["id"].as_str()?.parse::<usize>().ok()?], text.number("logit"))));
    let (right, found): (Vec<f64>, Vec<f64>) = pairs.collect::<Option<_>>().context("an id is unknown")?;
    Ok(pearson(&right, &found))
}

fn write_crossover(folder: &std::path::Path, settings: &str) -> Result<String> {
    let documents = "topic,version,text\na,original,Hard alpha.\na,simplified,Plain alpha.\nb,original,Hard beta.\nb,simplified,Plain beta.\n";
    let questions: String =
        (0..8).map(|at| format!("{},Which?,right,wrong,false,bad\n", ["a", "b"][at / 4])).collect();
    let tables = [
        ("documents.csv", documents.into()),
        ("questions.csv", format!("topic,question,answer,wrong_1,wrong_2,wrong_3\n{questions}")),
    ];
    live::write_study(
        folder,
        settings,
        "[[blocks]]\nkind = 'questions'\ntexts = 'documents.csv'\nquestions = 'questions.csv'",
        &tables,
    )
}

/// People differ, one topic is easier, and the plain version adds `effect` to the chance of a right answer.
async fn comprehend(own: &mut Participant, effect: f64, random: &mut Rng) -> Result<()> {
    let skill = 0.3 + 0.35 * random.f64();
    while !own.is_done() {
        let chance = skill
            + 0.1 * f64::from(own.page.contains("alpha"))
            + effect * f64::from(own.page.contains("Plain"));
        let answer = |(at, question): (usize, &str)| {
            let right =
                question.split("<span>").skip(1).position(|option| option.starts_with("right")).unwrap_or(0);
            (format!("question{at}"), ((right + usize::from(random.f64() >= chance)) % 4).to_string().into())
        };
        let fields: Map<String, Value> =
            own.page.split("<fieldset>").skip(1).enumerate().map(answer).collect();
        own.answer(&fields.into()).await?;
    }
    Ok(())
}

fn effects_found(product: &Product, studies: u64, effect: f64) -> Result<f64> {
    let is_found = |number: u64| {
        let scratch = tempfile::tempdir()?;
        let folder = write_crossover(&scratch.path().join("effect"), "")?;
        let (server, client) =
            (Server::start(product, &["--study", &folder, "--port", "0"])?, live::client()?);
        let take_part = async |mut random: Rng| {
            let mut own =
                Participant::join(&client, &format!("{}/s/effect", server.url)).await?.context("no place")?;
            comprehend(&mut own, effect, &mut random).await
        };
        let mut seeds = Rng::with_seed(number);
        live::block_on(try_join_all((0..40).map(|_| take_part(seeds.fork()))))?;
        live::printed(product, &["study", "report", &folder])?;
        let report = std::fs::read_to_string(format!("{folder}/report.html"))?;
        anyhow::ensure!(report.contains("Version, crossover"), "the report has no test");
        Ok(report.contains("The version made a difference"))
    };
    Ok(percent((0..studies).map(is_found).collect::<Result<Vec<_>>>()?.into_iter()))
}

fn imbalance(product: &Product) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    let folder = write_crossover(&scratch.path().join("groups"), "places = 101\nabandon_minutes = 0.005")?;
    let (server, client) = (Server::start(product, &["--study", &folder, "--port", "0"])?, live::client()?);
    let arrive = async |seed| {
        let mut random = Rng::with_seed(seed);
        if let Some(mut own) = Participant::join(&client, &format!("{}/s/groups", server.url)).await?
            && random.u8(..3) > 0
        {
            comprehend(&mut own, 0.0, &mut random).await?;
        }
        anyhow::Ok(())
    };
    live::block_on(async {
        for wave in 0..20 {
            try_join_all((30 * wave..30 * wave + 30).map(&arrive)).await?;
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        Ok(())
    })?;
    live::printed(product, &["study", "export", &folder])?;
    let table = std::fs::read_to_string(format!("{folder}/export/participants.csv"))?;
    let sizes = [1, 2, 3, 4].map(|group| table.matches(&format!(",{group},completed,")).count());
    anyhow::ensure!(sizes.iter().sum::<usize>() == 101, "the study did not fill: {sizes:?}");
    Ok((sizes.iter().max().unwrap_or(&0) - sizes.iter().min().unwrap_or(&0)) as f64)
}

/// The mean correlation of the scale with the truth, over many runs of the pool itself.
fn accuracy(count: usize, adaptive_share: f64, has_degrees: bool) -> f64 {
    let run = |seed: u64| {
        let (mut random, mut pool, mut judgments) =
            (Rng::with_seed(seed), Pool::new(TEXTS as u32, None), Judgments::default());
        let (truth, judge) = (true_scores(&mut random), judgments.judges.add(""));
        (0..TEXTS).for_each(|text| _ = judgments.texts.add(&text.to_string()));
        for _ in 0..count {
            let is_adaptive = random.f64() < adaptive_share;
            let texts = pool.pair(&mut random, true, is_adaptive, |_| true)?;
            let code = judged(truth[texts[0] as usize] - truth[texts[1] as usize], has_degrees, &mut random);
            texts.into_iter().zip(pool.steps(texts, code)).for_each(|(text, step)| pool.add(text, step));
            judgments.list.push(Judgment { judge, texts, verdict: verdict_of(code), is_adaptive });
        }
        let scale = judgments.scale(ScaleOptions::default()).ok()?;
        Some(pearson(
            &truth,
            &scale.texts.iter().map(|text| text.map_or(0.0, |text| text.logit)).collect::<Vec<_>>(),
        ))
    };
    mean(&(0..400).into_par_iter().filter_map(run).collect::<Vec<_>>())
}
