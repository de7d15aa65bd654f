//! A build with the feature `deep`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use plainly_advise::{Masked, Reranker};
use plainly_encoder::{Encoder, EncoderError, Hub, MaskedModel, Options, Published};
use plainly_measure::{Encode, Pack};

use super::{DeepError, setup};
use crate::workers::on_own_share;

/// A batch's texts all hear of one failure, and a later call tries again.
const FAILURE_STANDS: Duration = Duration::from_secs(1);

struct Slot<T> {
    opened: OnceLock<T>,
    failure: Mutex<Option<(Instant, DeepError)>>,
}

impl<T> Slot<T> {
    const fn new() -> Self {
        Slot { opened: OnceLock::new(), failure: Mutex::new(None) }
    }

    fn get(
        &self,
        model: &Published,
        open: impl FnOnce(&Path) -> Result<T, EncoderError>,
    ) -> Result<&T, DeepError> {
        if let Some(opened) = self.opened.get() {
            return Ok(opened);
        }
        let mut failure = self.failure.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        match (self.opened.get(), &*failure) {
            (Some(opened), _) => Ok(opened),
            (_, Some((when, error))) if when.elapsed() < FAILURE_STANDS => Err(error.clone()),
            _ => match folder_of(model).and_then(|folder| open(&folder)) {
                Ok(opened) => Ok(self.opened.get_or_init(|| opened)),
                Err(error) => Err(failure.insert((Instant::now(), DeepError(error.to_string()))).1.clone()),
            },
        }
    }
}

fn folder_of(model: &Published) -> Result<PathBuf, EncoderError> {
    let setup = setup().clone();
    match setup
        .folder
        .or(std::env::var_os("PLAINLY_ENCODER").filter(|own| !own.is_empty()).map(PathBuf::from))
    {
        Some(folder) => {
            Ok(Some(folder.join(model.short_name())).filter(|own| own.is_dir()).unwrap_or(folder))
        }
        None => Hub::new(|name| std::env::var(name).ok()).fetch(model, &|own| {
            (setup.listener)(&format!("{}/{}", own.model, own.file), own.bytes, own.total_bytes)
        }),
    }
}

struct Shared(Encoder);

impl Encode for Shared {
    fn mean_state(&self, windows: &[String]) -> Vec<f32> {
        on_own_share(|| self.0.mean_state(windows))
    }
}

pub(crate) fn check_built() -> Result<(), DeepError> {
    Ok(())
}

/// Only the English deep model has `adapters`.
pub(crate) fn encoder(pack: &Pack, adapters: Option<&[u8]>) -> Result<&'static dyn Encode, DeepError> {
    static SLOTS: [Slot<Shared>; 3] = [const { Slot::new() }; 3];
    let model = Published::for_language(pack.language.code());
    let slot = &SLOTS
        [if adapters.is_some() { 2 } else { usize::from(std::ptr::eq(model, &plainly_encoder::ROBERTA)) }];
    Ok(slot.get(model, |folder| Encoder::open(model, folder, Options::usual(model, adapters)).map(Shared))?)
}

pub(crate) fn with_masked<T>(pack: &Pack, work: impl FnOnce(Masked) -> T) -> Result<T, DeepError> {
    static SLOT: Slot<MaskedModel> = Slot::new();
    let Ok(reranker) = pack.part("masked").and_then(|part| Reranker::open(&part)) else {
        let name = pack.language.name();
        return Err(DeepError(format!("deep suggestions are not made in {name}; leave out --model deep")));
    };
    let published = Published::for_language(pack.language.code());
    let model = SLOT.get(published, |folder| MaskedModel::open(published, folder))?;
    Ok(work(Masked {
        guess: &|text, given| on_own_share(|| model.guess(text, given)),
        likeness: &|text, others| on_own_share(|| model.likeness(text, others)),
        opposites: reranker.opposites,
        score: &|candidates| reranker.score(candidates),
    }))
}
