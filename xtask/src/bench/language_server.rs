//! A running `plainly lsp`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::product::Product;

pub struct LanguageServer {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl LanguageServer {
    pub fn start(product: &Product) -> Result<LanguageServer> {
        let mut child = product.command().arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        let mut server = LanguageServer { child, output };
        server.exchange(json!({ "id": 1, "method": "initialize", "params": {} }), 1)?;
        Ok(server)
    }

    /// The seconds until so many replies have come.
    pub fn exchange(&mut self, message: Value, replies: usize) -> Result<f64> {
        let (body, start) = (message.to_string(), Instant::now());
        let input = self.child.stdin.as_mut().context("no input")?;
        input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        for _ in 0..replies {
            let lines = self.output.by_ref().lines().take(2).collect::<Result<Vec<_>, _>>()?;
            let length = lines.concat().trim_start_matches("Content-Length: ").parse()?;
            self.output.read_exact(&mut vec![0; length])?;
        }
        Ok(start.elapsed().as_secs_f64())
    }
}

impl Drop for LanguageServer {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
