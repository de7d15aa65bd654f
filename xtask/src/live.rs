//! A running `plainly serve`, and simulated participants who know only what its pages show.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Context, Result};
use reqwest::Client;
use serde_json::{Value, json};

use crate::data::{Record, records};
use crate::product::Product;

/// It is killed outright when this is dropped.
pub struct Server {
    child: Child,
    pub url: String,
}

impl Server {
    pub fn start(product: &Product, options: &[&str]) -> Result<Server> {
        let mut child = product.command().arg("serve").args(options).stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        Ok(Server { child, url: line.split_whitespace().nth(2).context("the server did not start")?.into() })
    }

    pub fn peak_megabytes(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(peak.context("no peak")?.parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn client() -> Result<Client> {
    rlimit::increase_nofile_limit(8192)?;
    Ok(Client::builder().no_proxy().build()?)
}

pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

/// A study of `blocks` between consent and completion, named after its folder. Gives the folder as text.
pub fn write_study(folder: &Path, settings: &str, blocks: &str, tables: &[(&str, String)]) -> Result<String> {
    std::fs::create_dir_all(folder)?;
    let name = folder.file_name().unwrap_or_default().display();
    let opening = format!(
        "name = '{name}'\ntitle = 'Simulated'\n{settings}\n[[blocks]]\nkind = 'consent'\ntext = 'Yes?'"
    );
    std::fs::write(
        folder.join("study.toml"),
        format!("{opening}\n{blocks}\n[[blocks]]\nkind = 'completion'\n"),
    )?;
    tables.iter().try_for_each(|(name, table)| std::fs::write(folder.join(name), table))?;
    Ok(folder.display().to_string())
}

/// Each text is a hundred words, and shows its number.
pub fn write_pair_study(folder: &Path, texts: usize, pairs: usize) -> Result<String> {
    let rows: String =
        (0..texts).map(|text| format!("{text},§{text}§ {}\n", "some words ".repeat(50))).collect();
    let block = format!("[[blocks]]\nkind = 'pair'\ntexts = 'texts.csv'\npairs = {pairs}\ndelay_seconds = 0");
    write_study(folder, "", &block, &[("texts.csv", format!("id,text\n{rows}"))])
}

pub fn printed(product: &Product, arguments: &[&str]) -> Result<Vec<Record>> {
    let output = product.command().args(arguments).output()?;
    anyhow::ensure!(output.status.success(), "plainly failed: {}", String::from_utf8_lossy(&output.stderr));
    records(&String::from_utf8(output.stdout)?)
}

pub struct Participant {
    client: Client,
    link: String,
    cookie: String,
    pub step: u64,
    pub page: String,
}

impl Participant {
    /// `None` if the study takes nobody more.
    pub async fn join(client: &Client, link: &str) -> Result<Option<Participant>> {
        let welcome = client.get(link).send().await?.error_for_status()?;
        let Some(cookie) = welcome.headers().get("set-cookie") else { return Ok(None) };
        let cookie = cookie.to_str()?.split(';').next().unwrap_or_default().into();
        let mut own = Participant {
            client: client.clone(),
            link: link.into(),
            cookie,
            step: 0,
            page: welcome.text().await?,
        };
        own.answer(&json!({ "consent": "yes" })).await?;
        Ok((own.step > 0).then_some(own))
    }

    /// After an error the same answer can be sent again.
    pub async fn answer(&mut self, fields: &Value) -> Result<()> {
        #[derive(serde::Deserialize)]
        struct Next {
            step: u64,
            html: String,
        }
        let request = self.client.post(&self.link).header("cookie", &self.cookie);
        let reply =
            request.json(&json!({ "version": 1, "step": self.step, "fields": fields })).send().await?;
        Next { step: self.step, html: self.page } = reply.error_for_status()?.json().await?;
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        !self.page.contains("<form")
    }

    pub fn pair(&self) -> Result<[usize; 2]> {
        let mut numbers = self.page.split('§').skip(1).step_by(2);
        Ok([numbers.next().context("no pair")?.parse()?, numbers.next().context("no pair")?.parse()?])
    }

    pub fn pseudonym(&self) -> &str {
        self.page
            .split("data-participant=\"")
            .nth(1)
            .and_then(|rest| rest.split('"').next())
            .unwrap_or_default()
    }
}
