//! Builds the packs, a part at a time. A part reads those before it from disk, never from the
//! library, so the whole can be built with no pack present.

mod bigrams;
mod casing;
pub mod en;
mod nativeness;
mod nl;
mod spelling;
mod syntax;
mod vectors;
mod wordfreq;

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use plainly_lang::pack::PartBuf;
use plainly_lang::{Doc, Document, Language};

use crate::data::Data;

type Recipe = fn(&Data) -> Result<PartBuf>;

const PARTS: [(&str, Recipe); 8] = [
    ("en/lexicon", en::lexicon::build),
    ("en/syntax", en::syntax),
    ("en/bigrams", en::bigrams),
    ("en/scale", en::difficulty::scale),
    ("en/difficulty", en::difficulty::build),
    ("en/reading-time", en::reading_time::build),
    ("nl/lexicon", nl::lexicon),
    ("nl/syntax", nl::syntax),
];

pub fn build(data: &Data, wanted: &[String]) -> Result<()> {
    for prefix in wanted {
        ensure!(PARTS.iter().any(|(name, _)| name.starts_with(prefix)), "no part is named {prefix}");
    }
    for (name, recipe) in
        PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|w| name.starts_with(w)))
    {
        let start = Instant::now();
        let part = recipe(data).with_context(|| format!("cannot build {name}"))?;
        let path = path_of(name);
        fs::create_dir_all(path.parent().expect("a part is inside its language's folder"))?;
        fs::write(path.with_extension("partial"), part.bytes())?;
        fs::rename(path.with_extension("partial"), path)?;
        println!(
            "{name}: {:.1} MB in {:.0} s",
            part.bytes().len() as f64 / 1e6,
            start.elapsed().as_secs_f64()
        );
    }
    Ok(())
}

fn path_of(name: &str) -> std::path::PathBuf {
    crate::repository().join(format!("packs/{name}.pack"))
}

/// Reads a part for the rest of the run.
pub fn load(name: &str) -> Result<plainly_lang::pack::Part<'static>> {
    let bytes = fs::read(path_of(name)).with_context(|| format!("build {name} first"))?;
    Ok(Box::leak(Box::new(PartBuf::new(&bytes))).open()?)
}

/// Segments plain text and hands it to `measure`.
pub fn with_doc<T>(language: &dyn Language, text: &str, measure: impl FnOnce(&Doc) -> T) -> T {
    measure(&language.segment(&Document::from_text(text.to_owned(), |_, _| plainly_formats::Hyphen::Own)))
}
