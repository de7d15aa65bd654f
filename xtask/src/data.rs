//! The folder of public data sets.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::sources::{Manifest, gunzipped};

pub struct Data {
    folder: PathBuf,
    pub manifest: Manifest,
}

/// One line of a JSON Lines file.
pub struct Record(pub Value);

impl Record {
    pub fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_else(|| panic!("a record has no text in \"{field}\""))
    }

    pub fn number(&self, field: &str) -> f64 {
        self.0[field].as_f64().unwrap_or_else(|| panic!("a record has no number in \"{field}\""))
    }

    pub fn texts(&self, field: &str) -> impl Iterator<Item = &str> {
        self.0[field].as_array().into_iter().flatten().filter_map(Value::as_str)
    }
}

pub fn records(json_lines: &str) -> Result<Vec<Record>> {
    json_lines.lines().map(|line| Ok(Record(serde_json::from_str(line)?))).collect()
}

impl Data {
    pub fn new(folder: PathBuf) -> Result<Data> {
        Ok(Data { folder, manifest: Manifest::load()? })
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.folder.join(name);
        std::fs::read(&path).with_context(|| format!("cannot read {}; is --data right?", path.display()))
    }

    /// A file that the manifest allows packs to be made from.
    pub fn text_for_fitting(&self, name: &str) -> Result<String> {
        let bytes = self.read(name)?;
        self.manifest.check_data(name, &bytes)?;
        Ok(String::from_utf8(gunzipped(name, bytes)?)?)
    }

    pub fn for_fitting(&self, name: &str) -> Result<Vec<Record>> {
        records(&self.text_for_fitting(name)?)
    }

    /// The `text` of every record in these files.
    pub fn texts_for_fitting(&self, names: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let files = names.iter().map(|name| self.for_fitting(name.as_ref())).collect::<Result<Vec<_>>>()?;
        Ok(files.iter().flatten().map(|record| record.text("text").to_owned()).collect())
    }

    pub fn text_for_measuring(&self, name: &str) -> Result<String> {
        Ok(String::from_utf8(gunzipped(name, self.read(name)?)?)?)
    }

    pub fn for_measuring(&self, name: &str) -> Result<Vec<Record>> {
        records(&self.text_for_measuring(name)?)
    }
}
