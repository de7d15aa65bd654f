//! Kills the server again and again under load, and compares what it acknowledged with what it kept.

use std::cell::Cell;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use plainly_measure::judgments::LABELS;
use serde_json::json;
use tokio::time::sleep;

use crate::live::{self, Participant, Server};
use crate::product::Product;

const ROUNDS: usize = 100;
const PARTICIPANTS: usize = 100;

pub fn run(database: Option<String>) -> Result<()> {
    let (product, scratch, name) =
        (Product::build()?, tempfile::tempdir()?, format!("crash-{}", fastrand::u32(..)));
    let folder = live::write_pair_study(&scratch.path().join(&name), 500, 100_000)?;
    let database = database.unwrap_or(format!("{folder}/study.db"));
    let start =
        |port: &str| Server::start(&product, &["--study", &folder, "--database", &database, "--port", port]);
    let (mut server, is_over, retries) = (start("0")?, Cell::new(false), Cell::new(0));
    let (link, port) =
        (format!("{}/s/{name}", server.url), server.url.rsplit(':').next().unwrap_or_default().to_owned());
    let mut acknowledged = live::block_on(async {
        let client = live::client()?;
        let joined = try_join_all((0..PARTICIPANTS).map(|_| Participant::join(&client, &link))).await?;
        let judge = async |mut own: Participant| {
            let mut rows = Vec::new();
            while !is_over.get() {
                let ([left, right], choice) = (own.pair()?, fastrand::usize(..5));
                while own.answer(&json!({ "choice": choice.to_string() })).await.is_err() {
                    retries.set(retries.get() + 1);
                    sleep(Duration::from_millis(20)).await;
                }
                rows.push(format!("{},{left},{right},{}", own.pseudonym(), LABELS[choice]));
            }
            anyhow::Ok(rows)
        };
        let killing = async {
            for _ in 0..ROUNDS {
                sleep(Duration::from_millis(fastrand::u64(100..300))).await;
                drop(server);
                server = start(&port)?;
            }
            is_over.set(true);
            Ok(server)
        };
        let (rows, _server) =
            tokio::try_join!(try_join_all(joined.into_iter().flatten().map(judge)), killing)?;
        Ok(rows.concat())
    })?;
    live::printed(&product, &["study", "export", &folder, "--database", &database])?;
    let table = std::fs::read_to_string(format!("{folder}/export/pairs.csv"))?;
    let stored = table.lines().skip(1).map(|line| line.split_once(",random").map(|(row, _)| row));
    let mut stored: Vec<&str> = stored.collect::<Option<_>>().context("a row is damaged")?;
    acknowledged.sort();
    stored.sort();
    println!(
        "{ROUNDS} kills, {} retries, {} answers acknowledged, {} stored",
        retries.get(),
        acknowledged.len(),
        stored.len()
    );
    anyhow::ensure!(stored == acknowledged, "the answers differ");
    Ok(())
}
