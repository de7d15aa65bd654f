//! The Dutch pack.

mod lexicon;
pub mod models;
pub mod thesaurus;

use anyhow::Result;
pub use lexicon::build as lexicon;
use plainly_lang::pack::PartBuf;

use crate::data::Data;

/// The corpus's non-commercial file is left out.
const SOURCES: [(&str, usize); 4] =
    [("europarl", 1), ("government-policy", 2), ("press-conferences", 1), ("wikipedia-sentences", 1)];

fn reference_texts(data: &Data) -> Result<Vec<String>> {
    data.texts_for_fitting(&SOURCES.map(|(name, _)| format!("nl/reference-corpus/{name}.jsonl.gz")))
}

/// The sources range from single sentences to whole sittings, so they are cut into documents of one
/// size. Official prose outweighs the rest, so half of it is taken.
pub fn reference_documents(data: &Data) -> Result<Vec<String>> {
    const DOCUMENT_BYTES: usize = 5000;
    let mut documents = Vec::new();
    for (name, step) in SOURCES {
        let texts = data.texts_for_fitting(&[format!("nl/reference-corpus/{name}.jsonl.gz")])?;
        let mut document = String::new();
        for line in texts.iter().step_by(step).flat_map(|text| text.lines()) {
            document.extend([line, "\n\n"]);
            documents.extend((document.len() > DOCUMENT_BYTES).then(|| std::mem::take(&mut document)));
        }
    }
    Ok(documents)
}

pub fn syntax(data: &Data) -> Result<PartBuf> {
    let treebanks = ["nl/ud-alpino/train-rebuilt.conllu.gz", "nl/ud-alpino/train-extra-lassy-samples.conllu"];
    super::syntax::build(data, super::pack("nl")?.language, &reference_texts(data)?, &treebanks)
}
