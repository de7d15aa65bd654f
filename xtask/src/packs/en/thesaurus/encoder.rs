//! Vectors of words and short texts from sentence encoders, whose training on paraphrases makes near synonyms lie close.
//!
//! It stands beside `plainly-encoder` because MPNet needs a relative position bias, which no model that users run has.

use anyhow::{Context, Result};
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};
use plainly_stats::Matrix;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use safetensors::SafeTensors;

use crate::data::Data;

const HEADS: usize = 12;

pub struct Layout {
    /// Its name among the downloads.
    name: &'static str,
    width: usize,
    layers: usize,
    /// The queries, keys, values, output and normalisation of attention.
    attention: [&'static str; 5],
    /// The pieces that open and close a text, and the first one's position.
    ends: [&'static str; 2],
    first_position: usize,
}

pub const MINILM: Layout = Layout {
    name: "minilm",
    width: 384,
    layers: 6,
    attention: ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"],
    ends: ["[CLS]", "[SEP]"],
    first_position: 0,
};
pub const MPNET: Layout = Layout {
    name: "mpnet",
    width: 768,
    layers: 12,
    attention: ["attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"],
    ends: ["<s>", "</s>"],
    first_position: 2,
};

struct Encoder(FxHashMap<String, Vec<f32>>, &'static Layout);

impl Encoder {
    fn tensor(&self, name: &str, kind: &str) -> &[f32] {
        &self.0[&format!("{name}.{kind}")]
    }

    /// Tokens are columns.
    fn dense(&self, name: &str, x: &Mat<f32>) -> Mat<f32> {
        let bias = self.tensor(name, "bias");
        let mut out = Mat::from_fn(bias.len(), x.ncols(), |row, _| bias[row]);
        matmul(
            &mut out,
            Accum::Add,
            MatRef::from_row_major_slice(self.tensor(name, "weight"), bias.len(), x.nrows()),
            x,
            1.0,
            Par::Seq,
        );
        out
    }

    fn normalised(&self, name: &str, mut x: Mat<f32>) -> Mat<f32> {
        let (weights, biases) = (self.tensor(name, "weight"), self.tensor(name, "bias"));
        for token in 0..x.ncols() {
            let values = x.col_as_slice_mut(token);
            let mean = values.iter().sum::<f32>() / weights.len() as f32;
            let scale = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>()
                / weights.len() as f32
                + 1e-9)
                .sqrt()
                .recip();
            values
                .iter_mut()
                .zip(weights.iter().zip(biases))
                .for_each(|(value, (weight, bias))| *value = (*value - mean) * scale * weight + bias);
        }
        x
    }

    /// The mean of each text's last states.
    fn encode(&self, texts: &[Vec<usize>]) -> Vec<Vec<f32>> {
        let tokens: Vec<(usize, usize)> =
            texts.iter().flat_map(|text| text.iter().copied().enumerate()).collect();
        let spans: Vec<_> =
            texts.iter().scan(0, |end, text| Some(std::mem::replace(end, *end + text.len())..*end)).collect();
        let (&Layout { width, layers, attention, first_position, .. }, head_width) =
            (self.1, self.1.width / HEADS);
        let (kinds, nearness) = (
            self.0.get("embeddings.token_type_embeddings.weight"),
            self.0.get("encoder.relative_attention_bias.weight"),
        );
        let [words, positions] =
            ["word", "position"].map(|name| self.tensor(&format!("embeddings.{name}_embeddings"), "weight"));
        let embedded = Mat::from_fn(width, tokens.len(), |row, at| {
            words[tokens[at].1 * width + row]
                + positions[(first_position + tokens[at].0) * width + row]
                + kinds.map_or(0.0, |kinds| kinds[row])
        });
        let mut x = self.normalised("embeddings.LayerNorm", embedded);
        for layer in 0..layers {
            let name = |part: &str| format!("encoder.layer.{layer}.{part}");
            let attending = |part: usize| name(&format!("attention.{}", attention[part]));
            let [queries, keys, values] = [0, 1, 2].map(|part| self.dense(&attending(part), &x));
            let mut attended = Mat::zeros(width, tokens.len());
            for (span, token) in spans.iter().flat_map(|span| span.clone().map(move |token| (span, token))) {
                for head in (0..width).step_by(head_width).map(|start| start..start + head_width) {
                    let query = &queries.col_as_slice(token)[head.clone()];
                    // MPNet adds a weight for the distance, and has one for each of up to eight pieces.
                    let bias = |other: usize| {
                        nearness.map_or(0.0, |biases| {
                            biases[(16 * usize::from(other > token) + other.abs_diff(token).min(8)) * HEADS
                                + head.start / head_width]
                        })
                    };
                    let weight = |other: usize| {
                        (bias(other)
                            + super::dot(query, &keys.col_as_slice(other)[head.clone()])
                                / (head_width as f32).sqrt())
                        .min(80.0)
                        .exp()
                    };
                    let total: f32 = span.clone().map(weight).sum();
                    for other in span.clone() {
                        let (share, sums) =
                            (weight(other) / total, &mut attended.col_as_slice_mut(token)[head.clone()]);
                        sums.iter_mut()
                            .zip(&values.col_as_slice(other)[head.clone()])
                            .for_each(|(sum, value): (&mut f32, _)| *sum += share * value);
                    }
                }
            }
            x = self.normalised(&attending(4), self.dense(&attending(3), &attended) + x);
            let mut wide = self.dense(&name("intermediate.dense"), &x);
            // GELU, by its usual approximation.
            (0..tokens.len()).for_each(|token| {
                wide.col_as_slice_mut(token)
                    .iter_mut()
                    .for_each(|v| *v /= 1.0 + (-1.595_769 * *v * (1.0 + 0.044_715 * *v * *v)).exp())
            });
            x = self.normalised(&name("output.LayerNorm"), self.dense(&name("output.dense"), &wide) + x);
        }
        spans
            .iter()
            .map(|span| {
                (0..width)
                    .map(|row| span.clone().map(|token| x[(row, token)]).sum::<f32>() / span.len() as f32)
                    .collect()
            })
            .collect()
    }
}

/// A row for each text, which is words in lower-case ASCII. The result is cached, as it takes minutes.
pub fn vectors(data: &Data, layout: &'static Layout, texts: &[&str]) -> Result<Matrix> {
    let cache = crate::cache().join(format!(
        "{}-{:x}",
        layout.name,
        <sha2::Sha256 as sha2::Digest>::digest(texts.join(" "))
    ));
    if !cache.exists() {
        let [weights, vocabulary] =
            ["weights", "vocabulary"].map(|part| data.manifest.download(&format!("{}-{part}", layout.name)));
        let (weights, vocabulary) = (weights?, String::from_utf8(vocabulary?)?);
        let encoder = Encoder(
            SafeTensors::deserialize(&weights)?
                .iter()
                .map(|(name, tensor)| (name.to_owned(), bytemuck::pod_collect_to_vec(tensor.data())))
                .collect(),
            layout,
        );
        let numbers: FxHashMap<&str, usize> = vocabulary.lines().zip(0..).collect();
        let pieces = |text: &&str| {
            let mut pieces = vec![numbers[layout.ends[0]]];
            for word in text.split(' ') {
                let mut start = 0;
                while start < word.len() {
                    let mark = if start > 0 { "##" } else { "" };
                    let (end, piece) = (start + 1..=word.len()).rev().find_map(|end| {
                        Some((end, *numbers.get(&*format!("{mark}{}", &word[start..end]))?))
                    })?;
                    pieces.push(piece);
                    start = end;
                }
            }
            Some([pieces, vec![numbers[layout.ends[1]]]].concat())
        };
        let texts: Vec<Vec<usize>> =
            texts.iter().map(pieces).collect::<Option<_>>().context("a word has no pieces")?;
        let vectors: Vec<f32> =
            texts.par_chunks(96).flat_map_iter(|batch| encoder.encode(batch).concat()).collect();
        std::fs::write(cache.with_extension("partial"), bytemuck::cast_slice(&vectors))?;
        std::fs::rename(cache.with_extension("partial"), &cache)?;
    }
    Ok(Matrix::from_rows(
        bytemuck::pod_collect_to_vec::<u8, f32>(&std::fs::read(cache)?).chunks(layout.width),
    ))
}
