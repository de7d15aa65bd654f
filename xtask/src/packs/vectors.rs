//! Static vectors: for English the input embeddings of roberta-base and of GPT-2, which share their word
//! pieces, and for other languages those of xlm-roberta-base.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use plainly_lang::pack::PartBuf;
use plainly_lang::{Doc, Kind, Language};
use plainly_measure::{Embedding, Passage, WordVectors};
use plainly_stats::Matrix;
use safetensors::SafeTensors;

use super::with_doc;
use crate::data::Data;

pub fn english(data: &Data) -> Result<WordVectors> {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '\'';
    let roberta = embeddings(data, "roberta", "roberta.embeddings.word_embeddings.weight", is_letter)?;
    let gpt2 = embeddings(data, "gpt2", "wte.weight", is_letter)?;
    let shared = roberta
        .iter()
        .filter_map(|(piece, first)| Some((piece.clone(), [&first[..], gpt2.get(piece)?].concat())));
    let (pieces, vectors): (Vec<String>, Vec<Vec<f32>>) = shared.unzip();
    Ok(WordVectors::new(&pieces, Matrix::from_rows(vectors)))
}

pub fn multilingual(data: &Data, language: &dyn Language, texts: &[String]) -> Result<PartBuf> {
    const WORDS_SPELLED: usize = 40_000;
    let is_spaced = language.share_in_own_script("").is_none();
    let all = embeddings(data, "xlm", "roberta.embeddings.word_embeddings.weight", char::is_alphabetic)?;
    let (pieces, vectors): (Vec<String>, Vec<Vec<f32>>) =
        all.into_iter().filter(|(piece, _)| is_spaced || !piece.starts_with(' ')).unzip();
    let vectors = WordVectors::new(&pieces, Matrix::from_rows(vectors));
    embedding(&vectors.trimmed(&pieces, language.lexicon().words().take(WORDS_SPELLED)), language, texts)
}

/// The axes are those on which runs of a few sentences differ most.
pub fn embedding(vectors: &WordVectors, language: &dyn Language, texts: &[String]) -> Result<PartBuf> {
    const PASSAGES: usize = 16_000;
    let (listed, mut means): (Vec<&str>, _) =
        (language.lexicon().words().collect(), Matrix::new(vectors.dimensions()));
    for text in texts {
        with_doc(language, text, |doc: &Doc| {
            let passages = doc.sentences.chunks_exact(5).map(|sentences| Passage { doc, sentences });
            let passages = passages
                .filter(|passage| passage.words().filter(|word| word.kind == Kind::Word).count() > 40);
            passages
                .take(PASSAGES.div_ceil(texts.len()))
                .for_each(|passage| means.push(&vectors.mean(passage, &listed)));
        });
    }
    Ok(Embedding::write(vectors, &means))
}

/// The centred vector of each piece that is made of letters. A space marks the start of a word.
fn embeddings(
    data: &Data,
    model: &str,
    tensor: &str,
    is_letter: fn(char) -> bool,
) -> Result<BTreeMap<String, Vec<f32>>> {
    let tokenizer: serde_json::Value =
        serde_json::from_slice(&data.manifest.download(&format!("{model}-tokenizer"))?)?;
    let weights = data.manifest.download(&format!("{model}-weights"))?;
    let tensor = SafeTensors::deserialize(&weights)?.tensor(tensor)?;
    let all =
        Matrix::from_rows(bytemuck::pod_collect_to_vec::<u8, f32>(tensor.data()).chunks(tensor.shape()[1]));
    let centre = all.column_means();
    let mut vectors = BTreeMap::new();
    let vocabulary: Option<Vec<(&str, u64)>> = match &tokenizer["model"]["vocab"] {
        serde_json::Value::Object(numbers) => {
            numbers.iter().map(|(token, id)| Some((token.as_str(), id.as_u64()?))).collect()
        }
        serde_json::Value::Array(scored) => {
            scored.iter().zip(0..).map(|(entry, id)| Some((entry[0].as_str()?, id))).collect()
        }
        _ => None,
    };
    for (token, id) in vocabulary.context("the tokenizer has no vocabulary")? {
        let piece = token.replace(['Ġ', '▁'], " ");
        let letters = piece.strip_prefix(' ').unwrap_or(&piece);
        if !letters.is_empty() && letters.chars().all(is_letter) {
            let row = all.row(id as usize);
            vectors.insert(piece, row.iter().zip(&centre).map(|(value, centre)| value - centre).collect());
        }
    }
    Ok(vectors)
}
