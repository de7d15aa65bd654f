//! English.

mod lists;

use crate::spaced::{self, Abbreviation, Orthography};
use crate::{Doc, Document, Language, Lexicon};

#[derive(Clone, Copy)]
pub struct English<'a>(pub Lexicon<'a>);

impl Language for English<'_> {
    fn code(&self) -> &'static str {
        "en"
    }

    fn name(&self) -> &'static str {
        "English"
    }

    fn lexicon(&self) -> &Lexicon<'_> {
        &self.0
    }

    fn segment<'t>(&self, document: &'t Document) -> Doc<'t> {
        spaced::segment::<Self>(document, &self.0)
    }
}

/// The runs of vowel letters, from which the spelling model starts its count of syllables.
pub fn vowel_runs(key: &str) -> u8 {
    let is_vowel =
        |c: char| matches!(c, 'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'à'..='æ' | 'è'..='ï' | 'ò'..='ý');
    key.split(|c| !is_vowel(c)).filter(|run| !run.is_empty()).take(u8::MAX.into()).count() as u8
}

impl Orthography for English<'_> {
    fn abbreviation(key: &str) -> Option<Abbreviation> {
        lists::abbreviation(key)
    }

    fn opens_sentence(key: &str) -> bool {
        lists::opens_sentence(key)
    }

    fn plain_syllables(key: &str) -> u8 {
        vowel_runs(key)
    }

    fn letter_syllables(letter: char) -> u8 {
        if letter == 'w' { 3 } else { 1 }
    }

    fn without_clitic(key: &str) -> Option<(&str, u8)> {
        let (stem, clitic) = key.rsplit_once('\'')?;
        let hisses =
            ["s", "x", "z", "ch", "sh", "ce", "se", "ge", "ze"].iter().any(|ending| stem.ends_with(ending));
        match clitic {
            "s" => Some((stem, u8::from(hisses))),
            "d" | "ll" | "re" | "ve" => {
                Some((stem, u8::from(!stem.ends_with(['a', 'e', 'i', 'o', 'u', 'y']))))
            }
            _ => None,
        }
    }

    fn is_number_suffix(key: &str) -> bool {
        matches!(key, "st" | "nd" | "rd" | "th" | "s")
    }
}
