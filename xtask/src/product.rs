//! The release binary. Figures are measured through it, as a user would get them.

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::data::{Record, records};

pub struct Product(PathBuf);

/// Builds a binary of the workspace, or `examples/NAME`, and returns its path.
pub fn build(binary: &str) -> Result<PathBuf> {
    let target = binary.strip_prefix("examples/").map_or(["--bin", binary], |name| ["--example", name]);
    let arguments = ["build", "--quiet", "--release", "--workspace", "--features", "plainly-cli/deep"];
    crate::run(Command::new(env!("CARGO")).args(arguments).args(target).current_dir(crate::repository()))?;
    Ok(std::env::current_exe()?.with_file_name(binary).with_extension(std::env::consts::EXE_EXTENSION))
}

impl Product {
    pub fn build() -> Result<Product> {
        build("plainly").map(Product)
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        // Nothing that the developer has imported may count.
        command.env("PLAINLY_DATA_DIR", crate::cache().join("no-user-data"));
        command
    }

    /// What `plainly` prints for a file with this extension and content.
    pub fn output(&self, arguments: &[&str], extension: &str, content: &str) -> Result<String> {
        let file = temporary(extension, content)?;
        let output = self.command().args(arguments).arg(file.path()).output()?;
        anyhow::ensure!(
            output.status.success(),
            "plainly failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    pub fn run(&self, arguments: &[&str], extension: &str, content: &str) -> Result<Vec<Record>> {
        records(&self.output(&[arguments, &["--format", "jsonl"]].concat(), extension, content)?)
    }

    /// One record for each text.
    pub fn run_on_texts<S: AsRef<str>>(
        &self,
        arguments: &[&str],
        texts: impl IntoIterator<Item = S>,
    ) -> Result<Vec<Record>> {
        self.run(arguments, "jsonl", &json_lines(texts))
    }
}

pub fn temporary(extension: &str, content: &str) -> Result<tempfile::NamedTempFile> {
    let mut file = tempfile::Builder::new().suffix(&format!(".{extension}")).tempfile()?;
    file.write_all(content.as_bytes())?;
    Ok(file)
}

pub fn json_lines<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> String {
    texts.into_iter().map(|text| format!("{}\n", serde_json::json!({ "text": text.as_ref() }))).collect()
}
