//! The dictionaries in a user's data folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use plainly_advise::lexicon::{Lexicon, Source, Summary, import};
use plainly_formats::InputError;

use crate::packs::{self, PACKS, UnknownLanguage};

const EXTENSION: &str = "lexicon";

#[derive(Debug, thiserror::Error)]
pub enum LexiconError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Language(#[from] UnknownLanguage),
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, io::Error),
    #[error("this account has no data folder; set PLAINLY_DATA_DIR")]
    NoFolder,
    #[error(
        "a lexicon's name may hold only letters, digits, - and _, and \"{0}\" does not; choose one with --name"
    )]
    BadName(String),
    #[error("there is no lexicon named \"{0}\"; `plainly lexicon list` shows them")]
    NotFound(String),
    #[error("another import of \"{0}\" is running")]
    Busy(String),
}

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// With none, the file's own.
    pub name: Option<String>,
    /// With none, it is told from the content.
    pub source: Option<Source>,
    pub lang: Option<String>,
}

/// A folder of imported lexicons.
pub struct Lexicons(PathBuf);

impl Lexicons {
    /// Below `PLAINLY_DATA_DIR`, or else below the system's folder for a user's data.
    pub fn of_user() -> Result<Lexicons, LexiconError> {
        let named =
            std::env::var_os("PLAINLY_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Ok(Lexicons::below(
            &named
                .or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("plainly")))
                .ok_or(LexiconError::NoFolder)?,
        ))
    }

    pub fn below(data_folder: &Path) -> Lexicons {
        Lexicons(data_folder.join("lexicons"))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    fn path_of(&self, name: &str) -> Result<PathBuf, LexiconError> {
        let is_plain = (1..100).contains(&name.len())
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        if is_plain {
            Ok(self.0.join(name.to_lowercase()).with_extension(EXTENSION))
        } else {
            Err(LexiconError::BadName(name.into()))
        }
    }

    /// In order of name.
    pub fn open(&self) -> Result<Vec<Lexicon>, LexiconError> {
        let mut paths: Vec<PathBuf> = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            files => files
                .map_err(|error| LexiconError::Folder(self.0.clone(), error))?
                .flatten()
                .map(|file| file.path())
                .collect(),
        };
        paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        paths.sort();
        paths
            .iter()
            .map(|path| {
                Ok(Lexicon::open(path)
                    .map_err(|cause| InputError { name: path.display().to_string(), cause })?)
            })
            .collect()
    }

    /// Replaces a lexicon of the same name, but only once the new one is whole. `progress` hears the number of facts so far.
    pub fn import(
        &self,
        path: &Path,
        options: &ImportOptions,
        progress: &dyn Fn(u64),
    ) -> Result<(String, Summary), LexiconError> {
        let (language, source) = (
            options.lang.as_deref().map(packs::language_code).transpose()?,
            options.source.map_or_else(|| Source::of(path), Ok)?,
        );
        let name = options.name.clone().unwrap_or_else(|| match source {
            Source::Wordnet | Source::Umls => source.name().into(),
            _ => path
                .file_prefix()
                .unwrap_or_default()
                .to_string_lossy()
                .replace(|c: char| !c.is_alphanumeric() && c != '_', "-"),
        });
        let (target, failure) = (self.path_of(&name)?, |error| LexiconError::Folder(self.0.clone(), error));
        // One name for the unfinished file lets the next import clear what a killed one left.
        let partial = target.with_extension("partial");
        let file = fs::create_dir_all(&self.0)
            .and_then(|()| File::options().append(true).create(true).open(&partial))
            .map_err(failure)?;
        file.try_lock().map_err(|_| LexiconError::Busy(name.clone()))?;
        file.set_len(0).map_err(failure)?;
        let summary = import(path, source, language, &*PACKS, &file, progress)
            .inspect_err(|_| _ = fs::remove_file(&partial))?;
        file.sync_all().and_then(|()| fs::rename(&partial, target)).map_err(failure)?;
        Ok((name.to_lowercase(), summary))
    }

    pub fn remove(&self, name: &str) -> Result<(), LexiconError> {
        fs::remove_file(self.path_of(name)?).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => LexiconError::NotFound(name.into()),
            _ => LexiconError::Folder(self.0.clone(), error),
        })
    }
}
