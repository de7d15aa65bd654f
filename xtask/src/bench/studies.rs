use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use plainly_stats::quantile;
use plainly_study::pool::Pool;
use serde_json::json;

use super::{Inputs, python};
use crate::live::{self, Participant, Server};
use crate::product::Product;
use crate::scoreboard::Scoreboard;

const PARTICIPANTS: usize = 1000;
const PAIRS: usize = 60;

pub fn run(_: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    std::fs::create_dir_all(crate::cache())?;
    // The system's folder for temporary files may be in memory, where a commit costs nothing.
    let scratch = tempfile::tempdir_in(crate::cache())?;
    let folder = live::write_pair_study(&scratch.path().join("load"), 1000, PAIRS)?;
    let server = Server::start(product, &["--study", &folder, "--port", "0"])?;
    let (link, client, start) = (format!("{}/s/load", server.url), live::client()?, Instant::now());
    let judge = async |_| {
        let (mut own, mut waits) =
            (Participant::join(&client, &link).await?.context("no place")?, Vec::new());
        while !own.is_done() {
            let sent = Instant::now();
            own.answer(&json!({ "choice": fastrand::u8(..5).to_string() })).await?;
            waits.push(sent.elapsed().as_secs_f64() * 1e3);
        }
        anyhow::Ok(waits)
    };
    let waits = live::block_on(try_join_all((0..PARTICIPANTS).map(judge)))?.concat();
    let rate = waits.len() as f64 / start.elapsed().as_secs_f64();
    let bare: f64 =
        String::from_utf8(python("sqlite_peer.py").arg(scratch.path()).output()?.stdout)?.trim().parse()?;
    let beside = format!("a bare loop of one-row commits: {bare:.0}");
    board.add(
        "Durable answers a second, from 1,000 participants who never pause",
        rate.round(),
        (2.0 * bare).min(2000.0)..,
        &beside,
    );
    let median = format!("median {:.0} ms; no errors", quantile(&waits, 0.5));
    board.add("The 99th percentile of their wait, ms", quantile(&waits, 0.99), ..=250.0, &median);
    board.add("The server's peak memory, MB", server.peak_megabytes()?, ..=150.0, "");

    for (name, is_adaptive) in [("random", false), ("adaptive", true)] {
        let [small, large] =
            [(100, 1000), (100_000, 1_000_000)].map(|(texts, judged)| choosing(texts, judged, is_adaptive));
        let measure = format!(
            "Choosing the next {name} pair among 100,000 texts after a million judgments, times the cost among 100"
        );
        board.add(
            &measure,
            large.div_duration_f64(small),
            ..=10.0,
            &format!("{} against {} ns", large.as_nanos(), small.as_nanos()),
        );
    }
    Ok(())
}

/// The time to choose a pair, hold it and count its answer.
fn choosing(texts: u32, judged: u32, is_adaptive: bool) -> Duration {
    const TIMED: u32 = 100_000;
    let (mut pool, mut random) = (Pool::new(texts, None), fastrand::Rng::with_seed(1));
    let mut judge = |count: u32| {
        let start = Instant::now();
        for _ in 0..count {
            pool.lapse(0);
            let pair = pool.pair(&mut random, true, is_adaptive, |_| true).expect("there is no quota");
            for (text, step) in pair.into_iter().zip(pool.steps(pair, random.i8(-2..=2))) {
                pool.hold(text, 0);
                pool.settle(text);
                pool.add(text, step);
            }
        }
        start.elapsed() / count
    };
    judge(judged);
    judge(TIMED)
}
