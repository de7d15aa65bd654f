//! Runs one job through one interface, and gives its seconds. Only the command line's include starting up.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::samples::Sample;
use crate::bench::language_server::LanguageServer;
use crate::live::{self, Server};
use crate::product::{self, Product};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interface {
    Command,
    Library,
    Python,
    Http,
    Editor,
    Lsp,
}

/// A program that answers each line of a job and a file with the seconds that it took.
struct Timer(Child);

impl Timer {
    fn start(mut command: Command) -> Result<Timer> {
        Ok(Timer(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }

    fn time(&mut self, job: &str, sample: &Sample, file: &str) -> Result<f64> {
        writeln!(self.0.stdin.as_mut().context("no input")?, "{job} {}", sample.path(file).display())?;
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        line.trim().parse().context("the timer stopped")
    }
}

pub struct Interfaces<'p> {
    product: &'p Product,
    library: Timer,
    python: Timer,
    server: Server,
    client: reqwest::Client,
    runtime: tokio::runtime::Runtime,
    language_server: LanguageServer,
}

impl<'p> Interfaces<'p> {
    pub fn start(product: &'p Product) -> Result<Self> {
        Ok(Interfaces {
            product,
            library: Timer::start(Command::new(product::build("examples/timer")?))?,
            python: Timer::start(crate::bench::python("python_timer.py"))?,
            server: Server::start(product, &["--port", "0"])?,
            client: live::client()?,
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build()?,
            language_server: LanguageServer::start(product)?,
        })
    }

    /// For the command line, `job` is all its arguments.
    pub fn time(&mut self, interface: Interface, job: &str, sample: &Sample, file: &str) -> Result<f64> {
        let text = || fs::read_to_string(sample.path(file));
        match interface {
            Interface::Command => self.command(job, sample, file),
            Interface::Library => self.library.time(job, sample, file),
            Interface::Python => self.python.time(job, sample, file),
            Interface::Http => self.request(job, sample, file),
            Interface::Editor => {
                let body = json!({ "session": fastrand::u64(..).to_string(), "text": text()?, "format": &file[2..], "choices": {} });
                self.post("editor/review", "application/json", body.to_string().into())
            }
            Interface::Lsp => {
                let document = json!({ "uri": "untitled:a", "languageId": "markdown", "text": text()? });
                let opened =
                    json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
                self.language_server.exchange(opened, 2)
            }
        }
    }

    fn command(&self, job: &str, sample: &Sample, file: &str) -> Result<f64> {
        let (mut command, _) = (self.product.command(), fs::remove_dir_all(sample.path("new")));
        command
            .current_dir(&sample.folder)
            .env("PLAINLY_DATA_DIR", sample.path("new"))
            .env("RAYON_NUM_THREADS", "1");
        command
            .args(job.replace("FILE", file).split(' '))
            .stdin(fs::File::open(sample.path("keep"))?)
            .stdout(Stdio::null());
        let (start, output) = (Instant::now(), command.output()?);
        // A few rows always fail alone.
        let messages = String::from_utf8_lossy(&output.stderr);
        let is_about_rows = messages.contains(": line ") || messages.contains("Plainly lacks");
        anyhow::ensure!(output.status.success() || is_about_rows, "{messages}");
        Ok(start.elapsed().as_secs_f64())
    }

    fn request(&self, job: &str, sample: &Sample, file: &str) -> Result<f64> {
        let text = || fs::read_to_string(sample.path(file));
        let body = match (job, file) {
            ("compare", _) => json!({ "left": text()?, "right": text()? }),
            (_, "a.txt") => json!({ "text": text()? }),
            ("suggest", _) => {
                let table = plainly_formats::Table::read(&sample.path(file), &["word"])?;
                let rows = table.cells("word")?.into_iter().zip(table.cells("sentence")?);
                let items: Vec<_> =
                    rows.map(|(word, sentence)| json!({ "word": word, "sentence": sentence })).collect();
                let post = |items| {
                    self.post(
                        "api/v1/suggest/batch",
                        "application/json",
                        json!({ "items": items }).to_string().into(),
                    )
                };
                return items.chunks(1000).map(post).sum();
            }
            _ => {
                let head = format!(
                    "--~\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{file}\"\r\n\r\n"
                );
                let form = [head.as_bytes(), &fs::read(sample.path(file))?, b"\r\n--~--\r\n"].concat();
                return self.post(&format!("api/v1/{job}/file"), "multipart/form-data; boundary=~", form);
            }
        };

        self.post(&format!("api/v1/{job}"), "application/json", body.to_string().into())
    }

    fn post(&self, path: &str, kind: &str, body: Vec<u8>) -> Result<f64> {
        let request =
            self.client.post(format!("{}/{path}", self.server.url)).header("content-type", kind).body(body);
        let start = Instant::now();
        self.runtime.block_on(async { request.send().await?.error_for_status()?.bytes().await })?;
        Ok(start.elapsed().as_secs_f64())
    }
}
