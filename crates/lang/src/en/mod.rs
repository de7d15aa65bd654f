//! English.

mod lists;

use crate::spaced::{Abbreviation, Orthography, Spaced};

pub type English<'a> = Spaced<'a, Rules>;

pub struct Rules;

/// The runs of vowel letters, from which the spelling model starts its count of syllables.
pub fn vowel_runs(key: &str) -> u8 {
    let is_vowel =
        |c: char| matches!(c, 'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'à'..='æ' | 'è'..='ï' | 'ò'..='ý');
    key.split(|c| !is_vowel(c)).filter(|run| !run.is_empty()).take(u8::MAX.into()).count() as u8
}

impl Orthography for Rules {
    const CODE: &'static str = "en";
    const NAME: &'static str = "English";
    const CONNECTIVES: &'static [&'static str] = lists::CONNECTIVES;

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

    fn splitting_hyphen(word: &str) -> Option<usize> {
        let mut start = 0;
        word.match_indices('-').map(|(at, _)| at).find(|&at| {
            let part = &word[std::mem::replace(&mut start, at + 1)..at];
            !lists::BOUND_PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(part))
        })
    }

    fn second_word(word: &str) -> Option<usize> {
        if word.eq_ignore_ascii_case("cannot") {
            return Some("can".len());
        }
        let (stem, clitic) = word.rsplit_once(['\'', '’'])?;
        let is = |ending: &str| clitic.eq_ignore_ascii_case(ending);
        let negated = stem.strip_suffix(['n', 'N']).filter(|verb| is("t") && !verb.is_empty());
        negated.or(["s", "m", "d", "ll", "re", "ve"].into_iter().any(is).then_some(stem)).map(str::len)
    }
}
