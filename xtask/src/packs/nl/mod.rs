//! The Dutch pack.

mod lexicon;

use anyhow::Result;
pub use lexicon::build as lexicon;
use plainly_lang::Lexicon;
use plainly_lang::nl::Dutch;
use plainly_lang::pack::PartBuf;

use crate::data::Data;

/// The corpus's non-commercial file is left out.
fn reference_texts(data: &Data) -> Result<Vec<String>> {
    let names = ["europarl", "government-policy", "press-conferences", "wikipedia-sentences"];
    data.texts_for_fitting(&names.map(|name| format!("nl/reference-corpus/{name}.jsonl.gz")))
}

pub fn syntax(data: &Data) -> Result<PartBuf> {
    let dutch = Dutch::new(Lexicon::open(&super::load("nl/lexicon")?)?);
    let treebanks = ["nl/ud-alpino/train-rebuilt.conllu.gz", "nl/ud-alpino/train-extra-lassy-samples.conllu"];
    super::syntax::build(data, &dutch, &reference_texts(data)?, &treebanks)
}
