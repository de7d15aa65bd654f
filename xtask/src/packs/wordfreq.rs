//! The word frequency lists of the `wordfreq` package.

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::sources::member;

/// Every language of the package that is written in Latin letters.
const LATIN_SCRIPT: [&str; 27] = [
    "ca", "cs", "da", "de", "en", "es", "fi", "fil", "fr", "hu", "id", "is", "it", "lt", "lv", "ms", "nb",
    "nl", "pl", "pt", "ro", "sh", "sk", "sl", "sv", "tr", "vi",
];

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Words(Vec<String>),
    Header(IgnoredAny),
}

/// Words and their Zipf frequencies, commonest first. After a header, the nth list holds the words
/// that are n hundredths of a power of ten rarer than certain.
pub fn read(wheel: &[u8], list: &str) -> Result<Vec<(String, f32)>> {
    let entries: Vec<Entry> =
        rmp_serde::from_slice(&member(wheel, &format!("wordfreq/data/{list}.msgpack.gz"))?)?;
    let lists = entries.into_iter().skip(1).enumerate().flat_map(|(index, entry)| {
        let words = if let Entry::Words(words) = entry { words } else { Vec::new() };
        words.into_iter().map(move |word| (word, 9.0 - index as f32 / 100.0))
    });
    Ok(lists.collect())
}

/// Each word's highest frequency in any language but `own`, whose frequencies are `own_zipf`.
pub fn elsewhere(wheel: &[u8], own: &str, own_zipf: impl Fn(&str) -> f32) -> Result<FxHashMap<String, f32>> {
    let mut highest = FxHashMap::default();
    for language in LATIN_SCRIPT.into_iter().filter(|&language| language != own) {
        for (word, zipf) in read(wheel, &format!("small_{language}"))? {
            // So much English is mixed into these that its words would look no likelier in English.
            let is_borrowed =
                own == "en" && ["fil", "id", "ms"].contains(&language) && own_zipf(&word) > zipf - 0.3;
            if !is_borrowed {
                highest.entry(word).and_modify(|known: &mut f32| *known = known.max(zipf)).or_insert(zipf);
            }
        }
    }
    Ok(highest)
}

/// Whether an entry is Latin letters, with perhaps an apostrophe inside.
pub fn is_word(entry: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && c < '\u{250}';
    entry.starts_with(is_letter)
        && entry.ends_with(is_letter)
        && entry.chars().all(|c| is_letter(c) || c == '\'')
}
