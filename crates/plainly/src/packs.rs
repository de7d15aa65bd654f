//! The embedded data. Opening a pack reads only its headers, and pages of it load as words are met.

use std::sync::LazyLock;

use plainly_formats::Hyphen;
use plainly_lang::en::English;
use plainly_lang::nl::Dutch;
use plainly_lang::pack::{PackError, Part};
use plainly_lang::{Bigrams, Language, Lexicon, Syntax, include_pack};
use plainly_measure::ReadingTime;
use plainly_measure::difficulty::{Model, Scale};
use plainly_measure::profile::Profiler;

pub(crate) struct Pack {
    pub language: Box<dyn Language + Send>,
    pub syntax: Syntax<'static>,
    /// A language may have formulas alone.
    pub models: Option<Models>,
}

pub(crate) struct Models {
    pub profiler: Profiler<'static>,
    pub scale: Scale<'static>,
    pub difficulty: Model<'static>,
    pub reading_time: ReadingTime,
}

/// One language's files.
struct Embedded {
    language: fn(Lexicon<'static>) -> Box<dyn Language + Send>,
    lexicon: &'static [u8],
    syntax: &'static [u8],
    /// Bigrams, scale, difficulty and reading time.
    models: Option<[&'static [u8]; 4]>,
}

/// A text that could be in either of two languages is taken for the first.
fn embedded() -> [Embedded; 2] {
    [
        Embedded {
            language: |lexicon| Box::new(English::new(lexicon)),
            lexicon: include_pack!("../../../packs/en/lexicon.pack"),
            syntax: include_pack!("../../../packs/en/syntax.pack"),
            models: Some([
                include_pack!("../../../packs/en/bigrams.pack"),
                include_pack!("../../../packs/en/scale.pack"),
                include_pack!("../../../packs/en/difficulty.pack"),
                include_pack!("../../../packs/en/reading-time.pack"),
            ]),
        },
        Embedded {
            language: |lexicon| Box::new(Dutch::new(lexicon)),
            lexicon: include_pack!("../../../packs/nl/lexicon.pack"),
            syntax: include_pack!("../../../packs/nl/syntax.pack"),
            models: None,
        },
    ]
}

impl Embedded {
    fn open(self) -> Result<Pack, PackError> {
        let lexicon = Lexicon::open(&Part::open(self.lexicon)?)?;
        let open_models = |files: [&'static [u8]; 4]| {
            let [bigrams, scale, difficulty, reading_time] = files.map(Part::open);
            Ok(Models {
                profiler: Profiler::new(Bigrams::open(&bigrams?, &lexicon)?),
                scale: Scale::open(&scale?)?,
                difficulty: Model::open(&difficulty?, &lexicon)?,
                reading_time: ReadingTime::open(&reading_time?)?,
            })
        };
        let syntax = Syntax::open(&Part::open(self.syntax)?, &lexicon)?;
        Ok(Pack {
            language: (self.language)(lexicon),
            syntax,
            models: self.models.map(open_models).transpose()?,
        })
    }
}

pub(crate) static PACKS: LazyLock<Vec<Pack>> =
    LazyLock::new(|| embedded().map(|files| files.open().expect("the embedded packs are sound")).into());

#[derive(Debug, thiserror::Error)]
#[error("Plainly does not have the language \"{0}\"; it has {known}", known = language_codes().join(", "))]
pub struct UnknownLanguage(String);

/// The codes of the languages that can be scored.
pub fn language_codes() -> Vec<&'static str> {
    PACKS.iter().map(|pack| pack.language.code()).collect()
}

/// Takes "en", and also "EN", "en-GB" and "English".
pub(crate) fn find(name: &str) -> Result<&'static Pack, UnknownLanguage> {
    let code = name.split(['-', '_']).next().unwrap_or(name);
    let is_named = |pack: &&Pack| {
        [pack.language.code(), pack.language.name()].iter().any(|known| known.eq_ignore_ascii_case(code))
    };
    PACKS.iter().find(is_named).ok_or_else(|| UnknownLanguage(name.into()))
}

/// Readers run before the language is known. A language that knows the word whole has the last say.
pub(crate) fn judge_hyphen(left: &str, right: &str) -> Hyphen {
    let verdicts = PACKS.iter().map(|pack| pack.language.lexicon().judge_hyphen(left, right));
    verdicts.max_by_key(|&verdict| (verdict == Hyphen::Typeset, verdict)).unwrap_or(Hyphen::Own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_file_matches_its_checksum() {
        for file in embedded().into_iter().flat_map(|files| {
            [files.lexicon, files.syntax].into_iter().chain(files.models.into_iter().flatten())
        }) {
            assert_eq!(Part::open(file).unwrap().verify(), Ok(()));
        }
    }
}
