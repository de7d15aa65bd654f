//! The embedded data. Opening a pack reads only its headers, and pages of it load as words are met.

use std::sync::LazyLock;

use plainly_formats::Hyphen;
use plainly_lang::en::English;
use plainly_lang::pack::{PackError, Part};
use plainly_lang::{Bigrams, Language, Lexicon, include_pack};
use plainly_measure::ReadingTime;
use plainly_measure::difficulty::{Model, Scale};
use plainly_measure::profile::Profiler;

/// One language with its models.
pub(crate) struct Pack {
    pub language: Box<dyn Language + Send>,
    pub profiler: Profiler<'static>,
    pub scale: Scale<'static>,
    pub difficulty: Model<'static>,
    pub reading_time: ReadingTime,
}

fn english_files() -> [&'static [u8]; 5] {
    [
        include_pack!("../../../packs/en/lexicon.pack"),
        include_pack!("../../../packs/en/bigrams.pack"),
        include_pack!("../../../packs/en/scale.pack"),
        include_pack!("../../../packs/en/difficulty.pack"),
        include_pack!("../../../packs/en/reading-time.pack"),
    ]
}

fn open_english() -> Result<Pack, PackError> {
    let [lexicon, bigrams, scale, difficulty, reading_time] = english_files().map(Part::open);
    let lexicon = Lexicon::open(&lexicon?)?;
    Ok(Pack {
        language: Box::new(English(lexicon)),
        profiler: Profiler::new(Bigrams::open(&bigrams?, &lexicon)?),
        scale: Scale::open(&scale?)?,
        difficulty: Model::open(&difficulty?, &lexicon)?,
        reading_time: ReadingTime::open(&reading_time?)?,
    })
}

/// In the order in which detection tries them.
pub(crate) static PACKS: LazyLock<[Pack; 1]> =
    LazyLock::new(|| [open_english().expect("the embedded pack is sound")]);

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

/// Readers run before the language is known, so a hyphen stays if any language would keep it.
pub(crate) fn judge_hyphen(left: &str, right: &str) -> Hyphen {
    PACKS.iter().map(|pack| pack.language.lexicon().judge_hyphen(left, right)).max().unwrap_or(Hyphen::Own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_file_matches_its_checksum() {
        for file in english_files() {
            assert_eq!(Part::open(file).unwrap().verify(), Ok(()));
        }
    }
}
