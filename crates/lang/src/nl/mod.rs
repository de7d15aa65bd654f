//! Dutch.

mod compounds;
mod lists;
mod syllables;

pub use compounds::compound_zipf;
pub use syllables::syllables;

use crate::spaced::{Abbreviation, Orthography, Spaced};
use crate::{Facts, Lexicon};

pub type Dutch<'a> = Spaced<'a, Rules>;

pub struct Rules;

impl Orthography for Rules {
    const CODE: &'static str = "nl";
    const NAME: &'static str = "Dutch";
    const CONNECTIVES: &'static [&'static str] = lists::CONNECTIVES;

    fn abbreviation(key: &str) -> Option<Abbreviation> {
        lists::abbreviation(key)
    }

    fn opens_sentence(key: &str) -> bool {
        lists::opens_sentence(key)
    }

    fn plain_syllables(key: &str) -> u8 {
        syllables(key)
    }

    fn letter_syllables(_: char) -> u8 {
        1
    }

    fn without_clitic(key: &str) -> Option<(&str, u8)> {
        let (stem, ending) = key.rsplit_once('\'')?;
        matches!(ending, "s" | "tje" | "tjes" | "je" | "jes" | "er" | "ers" | "en" | "t")
            .then(|| (stem, syllables(ending)))
    }

    fn is_number_suffix(key: &str) -> bool {
        matches!(key, "e" | "de" | "ste")
    }

    fn refine_guess(key: &str, guess: Facts, lexicon: &Lexicon) -> Facts {
        match compound_zipf(key, &|part| lexicon.find(part).map(|(_, facts)| facts.zipf)) {
            Some(zipf) => Facts { zipf, nativeness: guess.nativeness.saturating_add(20), ..guess },
            None => guess,
        }
    }
}
