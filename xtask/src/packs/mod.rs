//! Builds the packs, a part at a time. A part reads those before it from disk, never from the
//! library, so the whole can be built with no pack present.

mod bigrams;
mod casing;
pub mod deep;
pub mod en;
pub mod ja;
mod nativeness;
pub mod nl;
mod reference;
mod spelling;
mod syntax;
mod thesaurus;
mod trained;
mod vectors;
mod wordfreq;
mod wordnet;

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result};
use plainly_lang::pack::{PackError, Part, PartBuf};
use plainly_lang::{Doc, Document, LANGUAGES, Language};
use plainly_measure::Pack;

use crate::data::Data;

type Recipe = fn(&Data) -> Result<PartBuf>;

const PARTS: &[(&str, Recipe)] = &[
    ("en/lexicon", en::lexicon::build),
    ("en/syntax", en::syntax),
    ("en/reference", |data| reference::build(pack("en")?.language, &en::reference_texts(data)?)),
    ("en/vectors", |data| {
        vectors::embedding(&vectors::english(data)?, pack("en")?.language, &en::reference_texts(data)?)
    }),
    ("en/bigrams", en::bigrams),
    ("en/scale", en::difficulty::scale),
    ("en/deep", en::deep::deep),
    ("en/difficulty", en::deep::distilled),
    ("en/open", en::models::open),
    ("en/reading-time", en::models::reading_time),
    ("en/thesaurus", en::thesaurus::build),
    ("en/masked", en::masked::build),
    ("nl/lexicon", nl::lexicon),
    ("nl/syntax", nl::syntax),
    ("nl/reference", |data| reference::build(pack("nl")?.language, &nl::reference_documents(data)?)),
    ("nl/vectors", |data| vectors::multilingual(data, pack("nl")?.language, &nl::reference_documents(data)?)),
    ("nl/open", nl::models::open),
    ("nl/deep", |data| nl::models::material(data)?.deep(data)),
    ("nl/distilled", |data| nl::models::material(data)?.distilled(data)),
    ("nl/reading-time", nl::models::reading_time),
    ("nl/thesaurus", nl::thesaurus::build),
    ("ja/lexicon", ja::lexicon),
    ("ja/dictionary", ja::dictionary),
    ("ja/syntax", ja::syntax),
    ("ja/reference", |data| reference::build(pack("ja")?.language, &ja::reference_texts(data, 3)?)),
    ("ja/vectors", |data| vectors::multilingual(data, pack("ja")?.language, &ja::reference_texts(data, 3)?)),
    ("ja/open", ja::models::open),
    ("ja/deep", |data| ja::models::material(data)?.deep(data)),
    ("ja/distilled", |data| ja::models::material(data)?.distilled(data)),
    ("ja/reading-time", ja::models::reading_time),
    ("ja/thesaurus", ja::thesaurus),
];

pub fn build(data: &Data, wanted: &[String]) -> Result<()> {
    for (name, recipe) in crate::chosen(PARTS, wanted)? {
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
pub fn load(name: &str) -> Result<Part<'static>, PackError> {
    let bytes = fs::read(path_of(name)).map_err(|_| PackError::Missing(name.into()))?;
    Box::leak(Box::new(PartBuf::new(&bytes))).open()
}

/// A language with the parts that are on disk.
pub fn pack(code: &str) -> Result<&'static Pack> {
    let (code, open) =
        LANGUAGES.into_iter().find(|(known, _)| *known == code).context("there is no such language")?;
    Ok(Box::leak(Box::new(Pack::open(open, move |name| load(&format!("{code}/{name}")))?)))
}

/// Segments plain text and hands it to `measure`.
pub fn with_doc<T>(language: &dyn Language, text: &str, measure: impl FnOnce(&Doc) -> T) -> T {
    measure(&language.segment(&Document::from_text(text.to_owned(), |_, _| plainly_formats::Hyphen::Own)))
}
