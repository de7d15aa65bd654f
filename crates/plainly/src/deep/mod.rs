//! The transformer encoders behind the deep models. Each is opened when a text first needs it, and then stays.

#[cfg(not(feature = "deep"))]
mod absent;
#[cfg(feature = "deep")]
mod present;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use plainly_measure::features::Selection;
use plainly_measure::{Encode, Pack};

#[cfg(not(feature = "deep"))]
pub(crate) use absent::*;
#[cfg(feature = "deep")]
pub(crate) use present::*;

/// Why an encoder cannot be had, and what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct DeepError(pub(crate) String);

/// Hears the name of what is being fetched, how many of its bytes have come, and how many there are.
pub type DownloadListener = fn(&str, u64, u64);

#[derive(Clone)]
struct Setup {
    folder: Option<PathBuf>,
    listener: DownloadListener,
}

fn setup() -> MutexGuard<'static, Setup> {
    static SETUP: Mutex<Setup> = Mutex::new(Setup { folder: None, listener: |_, _, _| () });
    SETUP.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Encoders are then read from this folder, in place of `PLAINLY_ENCODER`, and never fetched. It holds one
/// model's files, or a folder for each under its name, such as `roberta-base`.
pub fn read_encoders_from(folder: PathBuf) {
    setup().folder = Some(folder);
}

pub fn on_download(listener: DownloadListener) {
    setup().listener = listener;
}

/// The encoder that features are measured with, if they need one. It has no adapters, which are non-commercial.
pub(crate) fn encoder_for(
    selection: &Selection,
    pack: &Pack,
) -> Result<Option<&'static dyn Encode>, DeepError> {
    selection.needs_encoder().then(|| encoder(pack, None)).transpose()
}
