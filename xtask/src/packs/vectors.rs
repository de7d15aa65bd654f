//! Static vectors: the input embeddings of roberta-base and of GPT-2, which share their word pieces.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use plainly_measure::WordVectors;
use plainly_stats::Matrix;
use safetensors::SafeTensors;

use crate::data::Data;

pub fn english(data: &Data) -> Result<WordVectors> {
    let roberta = embeddings(data, "roberta", "roberta.embeddings.word_embeddings.weight")?;
    let gpt2 = embeddings(data, "gpt2", "wte.weight")?;
    let shared = roberta
        .iter()
        .filter_map(|(piece, first)| Some((piece.clone(), [&first[..], gpt2.get(piece)?].concat())));
    let (pieces, vectors): (Vec<String>, Vec<Vec<f32>>) = shared.unzip();
    Ok(WordVectors::new(&pieces, Matrix::from_rows(vectors)))
}

/// The centred vector of each piece that is made of letters. A space marks the start of a word.
fn embeddings(data: &Data, model: &str, tensor: &str) -> Result<BTreeMap<String, Vec<f32>>> {
    let tokenizer: serde_json::Value =
        serde_json::from_slice(&data.manifest.download(&format!("{model}-tokenizer"))?)?;
    let weights = data.manifest.download(&format!("{model}-weights"))?;
    let tensor = SafeTensors::deserialize(&weights)?.tensor(tensor)?;
    let all =
        Matrix::from_rows(bytemuck::pod_collect_to_vec::<u8, f32>(tensor.data()).chunks(tensor.shape()[1]));
    let centre: Vec<f32> =
        (0..all.columns()).map(|column| all.column(column).sum::<f32>() / all.rows().len() as f32).collect();
    let mut vectors = BTreeMap::new();
    for (token, id) in tokenizer["model"]["vocab"].as_object().context("the tokenizer has no vocabulary")? {
        let piece = token.replace('Ġ', " ");
        let letters = piece.strip_prefix(' ').unwrap_or(&piece);
        if !letters.is_empty() && letters.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'\'') {
            let row = all.row(id.as_u64().context("a token has no number")? as usize);
            vectors.insert(piece, row.iter().zip(&centre).map(|(value, centre)| value - centre).collect());
        }
    }
    Ok(vectors)
}
