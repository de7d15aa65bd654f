//! Fetches encoders of the BERT family, and runs them on the CPU.

mod dense;
mod encoder;
mod hub;
mod layer;
mod masked;
mod published;
mod weights;

use std::path::PathBuf;

pub use dense::Precision;
pub use encoder::{Encoder, Options};
pub use hub::{Download, Hub};
pub use masked::MaskedModel;
pub use published::{File, MINILM, Published, ROBERTA, XLM_ROBERTA};

#[derive(Debug, thiserror::Error)]
pub enum EncoderError {
    #[error("the encoder {0} is not in the cache, and HF_HUB_OFFLINE is set; unset it, or {FOLDER}")]
    Offline(&'static str),
    #[error("cannot reach {url} ({cause}); check the network and HF_ENDPOINT, or {FOLDER}")]
    Unreachable { url: String, cause: String },
    #[error("{url} was refused with status {status}; check HF_TOKEN and HF_ENDPOINT, or {FOLDER}")]
    Refused { url: String, status: u16 },
    #[error("the download of {url} stopped at {percent}%; run the command again, and it goes on from there")]
    Unfinished { url: String, percent: u64 },
    #[error(
        "{0} is not the file that Plainly expects, and was not kept; try again, check HF_ENDPOINT, or {FOLDER}"
    )]
    Altered(String),
    #[error("cannot write to {0} ({1}); free some space, or name another cache in HF_HUB_CACHE")]
    Cache(PathBuf, std::io::Error),
    #[error(
        "{folder} does not hold the encoder {name}: {cause}; it needs that model's config.json, tokenizer.json and model.safetensors"
    )]
    WrongFolder { folder: PathBuf, name: &'static str, cause: String },
}

const FOLDER: &str = "name a folder that holds the model with --encoder or PLAINLY_ENCODER";
