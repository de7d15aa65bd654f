//! From text to hidden states.

use std::path::Path;

use safetensors::SafeTensors;
use serde::Deserialize;
use tokenizers::Tokenizer;

use crate::dense::Dense;
use crate::layer::{Layer, Norm, add};
use crate::published::{CONFIG, TOKENIZER, WEIGHTS};
use crate::weights::{Place, Unusable, Weights, adapt};
use crate::{EncoderError, Precision, Published};

/// Texts go through the layers together up to so many pieces, whose states still fit a core's cache.
const PIECES_AT_ONCE: usize = 256;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Later layers are never read.
    pub layers: usize,
    pub precision: Precision,
    /// A safetensors file in which the change to a weight NAME is the product of NAME.up and NAME.down.
    pub adapters: Option<&'a [u8]>,
}

impl<'a> Options<'a> {
    /// Those that all of Plainly's models were fitted with.
    pub fn usual(model: &Published, adapters: Option<&'a [u8]>) -> Self {
        Options { layers: model.layers_used, precision: Precision::Bytes, adapters }
    }
}

#[derive(Deserialize)]
pub(crate) struct Config {
    model_type: String,
    pub hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    layer_norm_eps: f32,
    max_position_embeddings: usize,
    pad_token_id: usize,
}

/// A model's files while it is being opened.
pub(crate) struct Source<'a> {
    pub config: Config,
    pub weights: Weights,
    adapters: Option<SafeTensors<'a>>,
    options: Options<'a>,
}

pub struct Encoder {
    pub(crate) tokenizer: Tokenizer,
    /// The pieces that open and close a text.
    pub(crate) ends: [u32; 2],
    /// The pieces' own vectors stay in the file: they are most of it, and a text needs few of them.
    weights: Weights,
    pieces: Place,
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

impl<'a> Source<'a> {
    pub fn open<T>(
        model: &Published,
        folder: &Path,
        options: Options<'a>,
        make: impl FnOnce(Source, Tokenizer) -> Result<T, Unusable>,
    ) -> Result<T, EncoderError> {
        let opened = || {
            let fault = |file: &str, error: &dyn std::fmt::Display| format!("{file}: {error}");
            let config = std::fs::read(folder.join(CONFIG)).map_err(|error| fault(CONFIG, &error))?;
            let config: Config = serde_json::from_slice(&config).map_err(|error| fault(CONFIG, &error))?;
            let weights = Weights::open(&folder.join(WEIGHTS)).map_err(|error| fault(WEIGHTS, &error))?;
            let mark = weights.tensor("encoder.layer.0.output.dense.bias", config.hidden_size)?;
            let widths = [config.hidden_size, config.intermediate_size];
            if !model.mark.iter().zip(mark).all(|(own, found)| (own - found).abs() < 2e-6)
                || widths.iter().any(|&width| width == 0 || width % Dense::WIDTHS_DIVIDE_BY != 0)
                || config.hidden_size.checked_rem(config.num_attention_heads) != Some(0)
            {
                return Err("its weights are another model's".into());
            }
            let tokenizer =
                Tokenizer::from_file(folder.join(TOKENIZER)).map_err(|error| fault(TOKENIZER, &error))?;
            let adapters = options.adapters.map(SafeTensors::deserialize).transpose();
            let adapters = adapters.map_err(|error| fault("adapters", &error))?;
            make(Source { config, weights, adapters, options }, tokenizer)
        };
        opened().map_err(|cause| EncoderError::WrongFolder { folder: folder.into(), name: model.name, cause })
    }

    pub fn norm(&self, name: &str) -> Result<Norm, Unusable> {
        let tensor = |kind: &str| self.weights.tensor(&format!("{name}.{kind}"), self.config.hidden_size);
        Ok(Norm { weights: tensor("weight")?, biases: tensor("bias")?, epsilon: self.config.layer_norm_eps })
    }

    /// The outputs of all the named layers, side by side.
    pub fn dense(&self, names: &[String], inputs: usize, outputs: usize) -> Result<Dense, Unusable> {
        let (mut weights, mut bias) = (Vec::new(), Vec::new());
        for name in names {
            bias.extend(self.weights.tensor(&format!("{name}.bias"), outputs)?);
            let name = format!("{name}.weight");
            let mut own = self.weights.tensor(&name, inputs * outputs)?;
            self.adapters.iter().for_each(|adapters| adapt(&mut own, inputs, &name, adapters));
            weights = if weights.is_empty() { own } else { [weights, own].concat() };
        }
        Ok(Dense::new(weights, bias, self.options.precision))
    }

    fn layer(&self, number: usize) -> Result<Layer, Unusable> {
        let (width, wide) = (self.config.hidden_size, self.config.intermediate_size);
        let name = |part: &str| format!("encoder.layer.{number}.{part}");
        let output = |part: &str, inputs: usize| -> Result<(Dense, Norm), Unusable> {
            let dense = self.dense(&[name(&format!("{part}.dense"))], inputs, width)?;
            Ok((dense, self.norm(&name(&format!("{part}.LayerNorm")))?))
        };
        let attending = ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}")));
        Ok(Layer {
            heads: self.config.num_attention_heads,
            attending: self.dense(&attending, width, width)?,
            attended: output("attention.output", width)?,
            widening: self.dense(&[name("intermediate.dense")], width, wide)?,
            narrowing: output("output", wide)?,
        })
    }

    pub fn into_encoder(self, mut tokenizer: Tokenizer) -> Result<Encoder, Unusable> {
        let (width, pieces) =
            (self.config.hidden_size, self.weights.place("embeddings.word_embeddings.weight")?);
        // A text that mentions "<s>" or "<mask>" stays text.
        tokenizer.with_padding(None).set_encode_special_tokens(true);
        let ends = tokenizer.with_truncation(None).and_then(|tokenizer| tokenizer.encode_fast("", true));
        let ends = ends.ok().and_then(|ends| ends.get_ids().try_into().ok());
        let ends = ends
            .filter(|_| [tokenizer.get_vocab_size(false), width] == [pieces.rows, pieces.columns])
            .ok_or("its tokenizer is another model's")?;

        let first =
            if self.config.model_type == "bert" { 0 } else { self.config.pad_token_id.saturating_add(1) };
        let length = self.config.max_position_embeddings.saturating_mul(width);
        let positions = self.weights.tensor("embeddings.position_embeddings.weight", length)?;
        let mut positions = positions.get(first.saturating_mul(width)..).unwrap_or_default().to_vec();
        if positions.len() < 512 * width {
            return Err("it reads fewer than 512 pieces".into());
        }
        let kinds = "embeddings.token_type_embeddings.weight";
        let kinds = self.weights.tensor(kinds, self.weights.place(kinds)?.rows * width)?;
        positions.chunks_exact_mut(width).for_each(|position| add(position, &kinds));
        Ok(Encoder {
            layers: (0..self.options.layers).map(|number| self.layer(number)).collect::<Result<_, _>>()?,
            norm: self.norm("embeddings.LayerNorm")?,
            weights: self.weights,
            tokenizer,
            ends,
            pieces,
            positions,
        })
    }
}

impl Encoder {
    /// Reads `model` from a folder of its files.
    pub fn open(model: &Published, folder: &Path, options: Options) -> Result<Encoder, EncoderError> {
        Source::open(model, folder, options, |source, tokenizer| source.into_encoder(tokenizer))
    }

    pub fn width(&self) -> usize {
        self.pieces.columns
    }

    /// The most pieces that it reads together, its ends included.
    pub(crate) fn longest(&self) -> usize {
        self.positions.len() / self.width()
    }

    /// Without the ends.
    pub fn pieces(&self, text: &str) -> Vec<u32> {
        self.tokenizer.encode_fast(text, false).map_or(Vec::new(), |pieces| pieces.get_ids().to_vec())
    }

    pub(crate) fn read_vector(&self, piece: u32, vector: &mut [f32]) {
        self.weights.read(self.pieces, piece as usize, vector).expect("the model's file stays readable");
    }

    /// The last layer's state of every piece, text after text. Each text has its ends, and no more than 512 pieces.
    pub fn states(&self, texts: &[Vec<u32>]) -> Vec<f32> {
        self.states_after(self.layers.len(), texts)
    }

    pub(crate) fn states_after(&self, layers: usize, texts: &[Vec<u32>]) -> Vec<f32> {
        let (width, lengths) = (self.width(), texts.iter().map(Vec::len).collect::<Vec<_>>());
        let mut states = vec![0.0; lengths.iter().sum::<usize>() * width];
        let placed = texts.iter().flat_map(|text| text.iter().zip(self.positions.chunks_exact(width)));
        for (state, (&piece, position)) in states.chunks_exact_mut(width).zip(placed) {
            self.read_vector(piece, state);
            add(state, position);
        }
        self.norm.apply(&mut states);
        self.layers[..layers].iter().for_each(|layer| layer.apply(&mut states, &lengths));
        states
    }

    /// The mean state of all the windows' pieces. Each window is read on its own, and in parts if it is too long.
    pub fn mean_state(&self, windows: &[impl AsRef<str>]) -> Vec<f32> {
        let (mut sums, mut count) = (vec![0.0f64; self.width()], 0);
        let mut read = |batch: &mut Vec<Vec<u32>>| {
            let states = self.states(batch);
            let mut states = states.chunks_exact(sums.len());
            for text in batch.drain(..) {
                let own: Vec<&[f32]> = states.by_ref().take(text.len()).collect();
                for state in &own[1..own.len() - 1] {
                    sums.iter_mut().zip(*state).for_each(|(sum, &value)| *sum += f64::from(value));
                    count += 1;
                }
            }
        };
        let mut batch: Vec<Vec<u32>> = Vec::new();
        for pieces in windows.iter().map(|window| self.pieces(window.as_ref())).filter(|own| !own.is_empty())
        {
            for part in pieces.chunks(pieces.len().div_ceil(pieces.len().div_ceil(self.longest() - 2))) {
                if batch.iter().map(Vec::len).sum::<usize>() + part.len() > PIECES_AT_ONCE {
                    read(&mut batch);
                }
                batch.push([&self.ends[..1], part, &self.ends[1..]].concat());
            }
        }
        read(&mut batch);
        sums.into_iter().map(|sum| (sum / f64::from(count.max(1))) as f32).collect()
    }
}
