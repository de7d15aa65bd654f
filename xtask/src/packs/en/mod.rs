//! The English pack.

pub mod deep;
pub mod difficulty;
mod easy_words;
pub mod lexicon;
mod lexmturk;
pub mod masked;
pub mod models;
pub mod pronunciation;
mod ratings;
pub mod thesaurus;

use anyhow::Result;
use plainly_lang::pack::PartBuf;

use super::pack;
use crate::data::Data;

pub fn reference_texts(data: &Data) -> Result<Vec<String>> {
    data.texts_for_fitting(&[
        "en/reference-wikipedia/articles.jsonl.gz",
        "en/reference-oanc/documents.jsonl.gz",
    ])
}

pub fn syntax(data: &Data) -> Result<PartBuf> {
    super::syntax::build(data, pack("en")?.language, &reference_texts(data)?, &["en/ud-ewt/train.conllu.gz"])
}

pub fn bigrams(data: &Data) -> Result<PartBuf> {
    Ok(super::bigrams::build(pack("en")?.language, &reference_texts(data)?))
}

/// The word, then the ways in which American English might spell it. The word lists are American.
fn american_spellings(word: &str) -> impl Iterator<Item = String> {
    const CHANGES: [(&str, &str); 16] = [
        ("our", "or"),
        ("tre", "ter"),
        ("bre", "ber"),
        ("ise", "ize"),
        ("isa", "iza"),
        ("isi", "izi"),
        ("yse", "yze"),
        ("ae", "e"),
        ("oe", "e"),
        ("lled", "led"),
        ("lling", "ling"),
        ("ller", "ler"),
        ("mme", "m"),
        ("ence", "ense"),
        ("ould", "old"),
        ("grey", "gray"),
    ];
    // In short words these letters are seldom a British spelling: "four", "poet".
    let changes = CHANGES.iter().filter(move |(british, _)| word.len() > 4 || *british == word);
    let respelled = changes.filter_map(move |(british, american)| {
        word.rsplit_once(british).map(|(before, after)| format!("{before}{american}{after}"))
    });
    std::iter::once(word.to_owned()).chain(respelled)
}
