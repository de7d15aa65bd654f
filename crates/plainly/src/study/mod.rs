//! Studies on the web, from a folder of texts to a report.

mod report;
mod snippets;

use std::path::{Path, PathBuf};
use std::{fs, io};

use plainly_formats::InputError;
use plainly_study::definition::{FILE_NAME, Mistakes, Reader};
use plainly_study::templates::Template;
pub use plainly_study::{
    Action, Definition, Engine, Fields, Invitation, LONGEST_COMMENT, MOST_ANCHORS, Participant, Place,
    Refusal, Results, Screen, Standing, Status, Store, StoreError, Study, Trial, Visit, definition, digest,
    export, new_secret, phrases, templates,
};
pub use report::{report, results_section};

use crate::batch::BatchOptions;
use crate::{Document, Texts, UnknownLanguage, packs, read_text};

/// The default database, inside a study's folder.
pub const DATABASE_NAME: &str = "study.db";

#[derive(Debug, thiserror::Error)]
pub enum NewStudyError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Language(#[from] UnknownLanguage),
    #[error("{} exists already; choose another folder", .0.display())]
    Exists(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("the comprehension template needs two versions of each text, which --from cannot make")]
    NeedsVersions,
    #[error(
        "{0} gives only {1} snippets, and a study needs five or more; each is 100 to 200 words with no heading or table between"
    )]
    FewSnippets(String, usize),
}

pub struct NewStudy<'a> {
    pub template: Template,
    /// With none, that of the documents, or else English.
    pub lang: Option<&'a str>,
    /// Documents to cut into snippets, and the most snippets to take.
    pub from: Option<(&'a Path, usize)>,
}

impl NewStudy<'_> {
    /// Gives the names of the files. It replaces none. `note` hears what was left out.
    pub fn write(
        &self,
        folder: &Path,
        note: &mut dyn FnMut(String),
    ) -> Result<Vec<&'static str>, NewStudyError> {
        let pack = self.lang.map(packs::find).transpose()?;
        let cut = match self.from {
            Some(_) if self.template == Template::Comprehension => return Err(NewStudyError::NeedsVersions),
            from => from.map(|(path, most)| snippets::cut(path, pack, most, note)).transpose()?,
        };
        let lang =
            cut.as_ref().map(|(lang, _)| *lang).or(pack.map(|pack| pack.language.code())).unwrap_or("en");
        let whole = folder.canonicalize().unwrap_or(folder.into());
        let own = whole.file_name().unwrap_or_default().to_string_lossy();
        let words: Vec<&str> = own
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let name = format!("{:.60}", words.join("-").trim_start_matches(['_', '-']));
        let files = self.template.files(
            if name.is_empty() { "study" } else { &name },
            lang,
            cut.as_ref().map(|(_, texts)| &texts[..]),
        );
        if let Some(taken) = files.keys().map(|file| folder.join(file)).find(|path| path.exists()) {
            return Err(NewStudyError::Exists(taken));
        }
        let write = || {
            fs::create_dir_all(folder)
                .and_then(|()| files.iter().try_for_each(|(file, bytes)| fs::write(folder.join(file), bytes)))
        };
        write().map_err(|error| NewStudyError::Write(folder.into(), error))?;
        Ok(files.into_keys().collect())
    }
}

/// Its blocks, with an empty line between them.
fn prose(document: &Document) -> String {
    let blocks = document
        .blocks()
        .iter()
        .map(|block| plainly_formats::one_line(&document.text()[block.bytes.clone()]));
    blocks.collect::<Vec<_>>().join("\n\n")
}

/// The study in a folder, or every mistake in it.
pub fn read(folder: &Path) -> Result<Definition, Mistakes> {
    let documents = |path: &Path| {
        let texts = Texts::read_documents(path, &BatchOptions::default())?;
        Ok(texts
            .documents
            .iter()
            .zip(0..)
            .map(|(document, at)| (texts.ids.name(at).into(), prose(document)))
            .collect())
    };
    let count_words = |text: &str, lang: &str| {
        let document = read_text(text);
        packs::find(lang).map_or(0, |pack| {
            pack.language.segment(&document).tokens.iter().filter(|token| token.is_word()).count() as u32
        })
    };
    Reader { documents: &documents, count_words: &count_words }.read(folder_of(folder))
}

/// Takes a study's folder or its settings file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|_| path.ends_with(FILE_NAME)).unwrap_or(path)
}
