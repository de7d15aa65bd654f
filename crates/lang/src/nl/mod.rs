//! Dutch.

mod compounds;
mod lists;
mod syllables;

pub use compounds::{compound_head, compound_zipf};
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
        let zipf_of = |part: &str| lexicon.find(part).map(|(_, facts)| facts.zipf);
        let head = || lexicon.find(compound_head(key, &zipf_of)?).map(|(_, facts)| facts);
        match compound_zipf(key, &zipf_of) {
            Some(zipf) => Facts {
                zipf,
                concreteness: head().unwrap_or(guess).concreteness,
                nativeness: guess.nativeness.saturating_add(20),
                ..guess
            },
            None => guess,
        }
    }
}
