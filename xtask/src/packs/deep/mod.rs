//! What the deep models and their pupils are made with.

mod encodings;
pub mod multilingual;
pub mod sample;

use std::path::PathBuf;

use anyhow::Result;
pub use encodings::Encodings;
use plainly_encoder::{Hub, Published};

/// The model's files, from the Hugging Face cache.
pub fn folder(model: &Published) -> Result<PathBuf> {
    Ok(Hub::new(|name| std::env::var(name).ok()).fetch(model, &|_| ())?)
}
