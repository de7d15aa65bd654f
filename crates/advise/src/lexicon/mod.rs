//! Dictionaries that a user imports. Every source becomes the same kind of file, a table of facts.

mod file;
mod frequencies;
mod obo;
mod team;
mod umls;
mod wikitext;
mod wiktionary;
mod wordnet;

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use file::Writer;
pub use file::{Lexicon, Summary};
use plainly_formats::{InputError, ReadError, as_utf8, open_bytes};
use plainly_measure::Pack;
use serde::{Deserialize, Serialize};

use crate::WordClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Wordnet,
    Umls,
    Wiktionary,
    SimpleWiktionary,
    Obo,
    Frequencies,
    Glossary,
}

impl Source {
    pub const ALL: [Source; 7] = {
        use Source::*;
        [Wordnet, Umls, Wiktionary, SimpleWiktionary, Obo, Frequencies, Glossary]
    };

    pub fn name(self) -> &'static str {
        ["wordnet", "umls", "wiktionary", "simple-wiktionary", "obo", "frequencies", "glossary"]
            [self as usize]
    }

    /// Goes by the files of a folder, or by a file's first lines.
    pub fn of(path: &Path) -> Result<Source, InputError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() {
            let known = [(Source::Wordnet, "data.noun"), (Source::Umls, "MRCONSO.RRF")]
                .into_iter()
                .find(|(_, file)| member(path, file).is_ok());
            return known.map(|(source, _)| source).ok_or_else(|| {
                fault(
                    path,
                    ReadError::Other("the folder holds neither WordNet's data.noun nor MRCONSO.RRF".into()),
                )
            });
        }
        let mut bytes = Vec::new();
        io::Read::read_to_end(&mut io::Read::take(text_of(path)?, 1 << 20), &mut bytes).ok();
        let head = String::from_utf8_lossy(&bytes);
        let (head, is_simple) =
            (head.trim_start(), name.contains("simple") || head.contains("<dbname>simple"));
        Ok(match () {
            _ if name.contains(".rrf") => Source::Umls,
            _ if name.starts_with("data.") && head.contains("WordNet")
                || name.starts_with("index.") && head.contains("WordNet") =>
            {
                Source::Wordnet
            }
            _ if head.lines().any(|line| line.trim_end() == "[Term]")
                || head.starts_with("format-version:") =>
            {
                Source::Obo
            }
            _ if head.contains("<mediawiki")
                || (head.starts_with('{') && head.contains("\"senses\":") && head.contains("\"word\":")) =>
            {
                if is_simple {
                    Source::SimpleWiktionary
                } else {
                    Source::Wiktionary
                }
            }
            _ if team::is_glossary(path) => Source::Glossary,
            _ => Source::Frequencies,
        })
    }
}

/// What a file says of a term or of a sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Says {
    /// The term has this sense, whose facts stand under its name.
    Sense = b'S',
    Synonym = b'Y',
    Broader = b'B',
    /// The name of a broader sense.
    Hypernym = b'H',
    Gloss = b'G',
    /// A definition that is a whole sentence.
    Sentence = b'D',
    /// A Zipf frequency.
    Familiarity = b'F',
    /// A row of a team's glossary.
    Entry = b'E',
}

pub(crate) struct Fact {
    says: u8,
    pub class: Option<WordClass>,
    pub text: String,
}

impl Fact {
    pub fn says(&self, says: Says) -> bool {
        self.says == says as u8
    }
}

/// What an importer is given.
pub(crate) struct Import<'a> {
    path: &'a Path,
    packs: &'a [Pack],
    /// The language that the user named.
    language: Option<&'a str>,
    out: Writer<'a>,
}

fn fault(path: &Path, cause: ReadError) -> InputError {
    InputError { name: path.display().to_string(), cause }
}

fn text_of(path: &Path) -> Result<impl BufRead + use<>, InputError> {
    Ok(BufReader::with_capacity(1 << 16, as_utf8(open_bytes(path).map_err(|cause| fault(path, cause))?)))
}

/// A file of a folder, or one beside another file, in any letter case and perhaps compressed.
fn member(path: &Path, name: &str) -> Result<std::path::PathBuf, InputError> {
    let folder = if path.is_dir() {
        path
    } else {
        path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."))
    };
    let files = [folder.into(), folder.join("dict"), folder.join("META")]
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let is_named = |file: &std::fs::DirEntry| {
        ["", ".gz", ".bz2"]
            .iter()
            .any(|ending| file.file_name().eq_ignore_ascii_case(format!("{name}{ending}")))
    };
    files
        .filter(is_named)
        .map(|file| file.path())
        .min()
        .ok_or_else(|| fault(&folder.join(name), ReadError::NotFound))
}

/// Hands over each line that is not empty. An error from `each` is the fault of that line.
fn each_line(path: &Path, mut each: impl FnMut(&str) -> Result<(), String>) -> Result<(), InputError> {
    each_numbered_line(path, |_, line| each(line))
}

fn each_numbered_line(
    path: &Path,
    mut each: impl FnMut(u64, &str) -> Result<(), String>,
) -> Result<(), InputError> {
    let (mut text, mut bytes) = (text_of(path)?, Vec::new());
    for line in 1.. {
        bytes.clear();
        let length = io::Read::take(&mut text, plainly_formats::limits::ROW_BYTES)
            .read_until(b'\n', &mut bytes)
            .map_err(|error| fault(path, error.into()))?;
        let outcome = match String::from_utf8_lossy(&bytes).trim_end_matches(['\r', '\n']) {
            _ if length == 0 => break,
            _ if length as u64 == plainly_formats::limits::ROW_BYTES => Err("the line is too long".into()),
            blank if blank.trim().is_empty() => Ok(()),
            content => each(line, content),
        };
        outcome.map_err(|detail| fault(path, ReadError::Row { line, detail }))?;
    }
    Ok(())
}

/// Reads a source, and writes its facts to an empty file. `progress` hears how many there are so far.
pub fn import(
    path: &Path,
    source: Source,
    language: Option<&str>,
    packs: &[Pack],
    file: &File,
    progress: &dyn Fn(u64),
) -> Result<Summary, InputError> {
    let mut import = Import { path, packs, language, out: Writer::new(file, progress) };
    match source {
        Source::Wordnet => wordnet::read(&mut import),
        Source::Umls => umls::read(&mut import),
        Source::Wiktionary | Source::SimpleWiktionary => {
            wiktionary::read(&mut import, source == Source::SimpleWiktionary)
        }
        Source::Obo => obo::read(&mut import),
        Source::Frequencies => frequencies::read(&mut import),
        Source::Glossary => team::read(&mut import),
    }?;
    if import.out.is_empty() {
        return Err(fault(
            path,
            ReadError::Other(format!("read as {}, it holds nothing that Plainly can use", source.name())),
        ));
    }
    import
        .out
        .finish(source)
        .map_err(|error| fault(path, ReadError::Other(format!("the lexicon cannot be written: {error}"))))
}
