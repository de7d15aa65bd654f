//! The editor, the API and the language server.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use plainly_stats::quantile;
use serde_json::json;

use super::language_server::LanguageServer;
use super::{Inputs, fastest_times};
use crate::live::{self, Server};
use crate::product::{Product, json_lines, temporary};
use crate::scoreboard::{Scoreboard, at_least};

const ROUNDS: usize = 21;

pub fn run(inputs: &Inputs, product: &Product, board: &mut Scoreboard) -> Result<()> {
    let (book, server) = (std::fs::read_to_string(&inputs.book)?, Server::start(product, &["--port", "0"])?);
    let english = &book[..book.match_indices(' ').nth(20_000).context("the book is short")?.0];
    let texts = [
        ("English", english, " big"),
        ("Dutch", &inputs.long_dutch, " groot"),
        ("Japanese", &inputs.long_japanese, "大きな"),
    ];
    for (language, text, word) in texts {
        for (front, times) in [
            ("editor", in_editor(&server, text, word)?),
            ("language server", in_language_server(product, text, word)?),
        ] {
            let [full, fresh] = times.map(|times| quantile(&times, 0.5) * 1e3);
            let measure = format!(
                "A full analysis of 20,000 {language} words in the {front}, times one after a one-word edit"
            );
            board.add(
                &measure,
                full / fresh,
                at_least((language == "English").then_some(10.0)),
                &format!("{full:.0} ms against {fresh:.1} ms"),
            );
        }
    }

    let (file, mut typing) = (temporary("txt", english)?, Command::new("node"));
    typing.arg(crate::repository().join("tests/browser/typing.bench.js")).env("PLAINLY_TEXT", file.path());
    let said = String::from_utf8(typing.env("PLAINLY", product.command().get_program()).output()?.stdout)?;
    let waits = said
        .lines()
        .find_map(|line| line.split_once("waits ")?.1.split_once(' '))
        .context("run `npm ci`, and install Chromium")?;
    board.add(
        "Longest wait from a key to its frame in 20,000 words, ms",
        waits.1.parse()?,
        ..=100.0,
        &format!("median {:.0} ms", waits.0.parse::<f64>()?),
    );

    let pages = inputs.pages()?;
    let (table, mut score) = (temporary("jsonl", &json_lines(&pages))?, product.command());
    score.args(["score", "--format", "jsonl"]).arg(table.path());
    let [by_command] = fastest_times([score], 3)?;
    for (name, path, size) in [("one a request", "score", 1), ("in batches of 50", "score/batch", 50)] {
        let body = |own: &[String]| match own {
            [text] if size == 1 => json!({ "text": text }).to_string(),
            _ => json!({ "items": own.iter().map(|text| json!({ "text": text })).collect::<Vec<_>>() })
                .to_string(),
        };
        let client = live::client()?;
        let bodies: Vec<String> = pages.chunks(size).map(body).collect();
        let send = async |own: &[String]| {
            for body in own {
                post(&client, &format!("{}/api/v1/{path}", server.url), body.clone()).await?;
            }
            anyhow::Ok(())
        };
        let seconds = live::block_on(async {
            let mut fastest = f64::MAX;
            for _ in 0..3 {
                let start = Instant::now();
                try_join_all(bodies.chunks(bodies.len() / 16).map(&send)).await?;
                fastest = fastest.min(start.elapsed().as_secs_f64());
            }
            Ok(fastest)
        })?;
        let beside =
            format!("{:.0} pages a second, with the client on the same cores", pages.len() as f64 / seconds);
        board.add(
            &format!("API scoring of pages, {name}, times the command line's throughput"),
            by_command / seconds,
            0.5..,
            &beside,
        );
    }
    Ok(())
}

async fn post(client: &reqwest::Client, url: &str, body: String) -> Result<()> {
    client
        .post(url)
        .header("content-type", "application/json")
        .body(body)
        .send()
        .await?
        .error_for_status()?
        .bytes()
        .await?;
    Ok(())
}

/// The seconds for a text that is new to the server, and then for the same with one more word.
fn in_editor(server: &Server, text: &str, word: &str) -> Result<[Vec<f64>; 2]> {
    let (middle, mut times) = (text.floor_char_boundary(text.len() / 2), [Vec::new(), Vec::new()]);
    let (edited, client) = ([&text[..middle], word, &text[middle..]].concat(), live::client()?);
    live::block_on(async {
        for (step, text) in [text, &edited].into_iter().cycle().take(2 * ROUNDS).enumerate() {
            let body = json!({ "session": format!("{word}{}", step / 2), "text": text, "format": "txt", "choices": {} }).to_string();
            let start = Instant::now();
            post(&client, &format!("{}/editor/review", server.url), body).await?;
            times[step % 2].push(start.elapsed().as_secs_f64());
        }
        Ok(times)
    })
}

fn in_language_server(product: &Product, text: &str, word: &str) -> Result<[Vec<f64>; 2]> {
    let mut server = LanguageServer::start(product)?;
    let (mut times, place) = ([Vec::new(), Vec::new()], json!({ "line": 20, "character": 12 }));
    let document = json!({ "uri": "untitled:a", "languageId": "markdown", "text": text });
    for _ in 0..ROUNDS {
        times[0].push(server.exchange(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
            2,
        )?);
        let changes = json!([{ "range": { "start": place, "end": place }, "text": word }]);
        let params = json!({ "textDocument": { "uri": "untitled:a" }, "contentChanges": changes });
        times[1].push(server.exchange(json!({ "method": "textDocument/didChange", "params": params }), 2)?);
    }

    Ok(times)
}
