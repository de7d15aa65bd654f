//! The embedded data. Opening a pack reads only its headers, and pages of it load as words are met.

use std::sync::LazyLock;

use plainly_formats::Hyphen;
use plainly_lang::pack::{PackError, Part};
use plainly_lang::{LANGUAGES, Opener, include_pack};
use plainly_measure::Pack;

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_pack!(concat!("../../../packs/", $name, ".pack")))),*] };
}

static FILES: &[(&str, &[u8])] = embedded! {
    "en/lexicon" "en/syntax" "en/reference" "en/vectors" "en/open" "en/reading-time" "en/thesaurus" "en/bigrams"
    "nl/lexicon" "nl/syntax" "nl/reference" "nl/vectors" "nl/open" "nl/reading-time" "nl/thesaurus"
    "ja/lexicon" "ja/syntax" "ja/reference" "ja/vectors" "ja/open" "ja/reading-time" "ja/thesaurus" "ja/dictionary"
};

/// Parts that only a build with some features holds.
macro_rules! embedded_if {
    ($condition:meta, $($name:literal)*) => {{
        #[cfg($condition)]
        static FILES: &[(&str, &[u8])] = embedded! { $($name)* };
        #[cfg(not($condition))]
        static FILES: &[(&str, &[u8])] = &[];
        FILES
    }};
}

static OPTIONAL: [&[(&str, &[u8])]; 3] = [
    embedded_if! { feature = "noncommercial", "en/difficulty" "en/scale" "nl/distilled" "ja/distilled" },
    embedded_if! { feature = "deep", "en/masked" },
    embedded_if! { all(feature = "deep", feature = "noncommercial"), "en/deep" "nl/deep" "ja/deep" },
];

fn files() -> impl Iterator<Item = &'static (&'static str, &'static [u8])> {
    FILES.iter().chain(OPTIONAL.into_iter().flatten())
}

fn open((code, opener): (&'static str, Opener)) -> Pack {
    let parts = move |name: &str| {
        let file = files().find(|(path, _)| path.split_once('/') == Some((code, name)));
        Part::open(file.ok_or_else(|| PackError::Missing(name.into()))?.1)
    };
    Pack::open(opener, parts).expect("the embedded packs are sound")
}

pub(crate) static PACKS: LazyLock<[Pack; LANGUAGES.len()]> = LazyLock::new(|| LANGUAGES.map(open));

#[derive(Debug, thiserror::Error)]
#[error("Plainly does not have the language \"{0}\"; it has {known}", known = language_codes().join(", "))]
pub struct UnknownLanguage(String);

/// The codes of the languages that can be scored.
pub fn language_codes() -> Vec<&'static str> {
    PACKS.iter().map(|pack| pack.language.code()).collect()
}

/// The code of a language, however it is named.
pub fn language_code(name: &str) -> Result<&'static str, UnknownLanguage> {
    find(name).map(|pack| pack.language.code())
}

/// Takes "en", and also "EN", "en-GB" and "English".
pub(crate) fn find(name: &str) -> Result<&'static Pack, UnknownLanguage> {
    let code = name.split(['-', '_']).next().unwrap_or(name);
    let is_named = |pack: &&Pack| {
        [pack.language.code(), pack.language.name()].iter().any(|known| known.eq_ignore_ascii_case(code))
    };
    PACKS.iter().find(is_named).ok_or_else(|| UnknownLanguage(name.into()))
}

/// Its place among [`PACKS`].
pub(crate) fn number_of(pack: &Pack) -> usize {
    PACKS.iter().position(|known| std::ptr::eq(known, pack)).expect("it is one of the packs")
}

/// Readers run before the language is known. A language that knows the word whole has the last say.
pub(crate) fn judge_hyphen(left: &str, right: &str) -> Hyphen {
    let verdicts = PACKS
        .iter()
        .filter(|pack| pack.language.share_in_own_script("").is_none())
        .map(|pack| pack.language.lexicon().judge_hyphen(left, right));
    verdicts.max_by_key(|&verdict| (verdict == Hyphen::Typeset, verdict)).unwrap_or(Hyphen::Own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_embedded_file_matches_its_checksum() {
        for (_, file) in files() {
            assert_eq!(Part::open(file).unwrap().verify(), Ok(()));
        }
    }
}
