//! A build without the feature `deep`.

use plainly_advise::Masked;
use plainly_measure::{Encode, Pack};

use super::DeepError;

fn absence() -> DeepError {
    DeepError(
        "this build of Plainly has no deep models; use the Python package's plainly command, or build with --features deep"
            .into(),
    )
}

pub(crate) fn check_built() -> Result<(), DeepError> {
    Err(absence())
}

pub(crate) fn encoder(_: &Pack, _: Option<&[u8]>) -> Result<&'static dyn Encode, DeepError> {
    Err(absence())
}

pub(crate) fn with_masked<T>(_: &Pack, _: impl FnOnce(Masked) -> T) -> Result<T, DeepError> {
    Err(absence())
}
