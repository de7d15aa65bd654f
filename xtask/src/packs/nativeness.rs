use anyhow::Result;
use plainly_lang::Facts;
use plainly_lang::en::vowel_runs;
use rustc_hash::FxHashMap;

use super::{spelling, wordfreq};

/// Judges how much likelier a word is in one language than in any other.
pub struct Nativeness {
    elsewhere: FxHashMap<String, f32>,
    pub spelling_weights: Vec<f32>,
}

impl Nativeness {
    pub fn fit(wheel: &[u8], language: &str, zipfs: &FxHashMap<&str, f32>) -> Result<Self> {
        let elsewhere = wordfreq::elsewhere(wheel, language, |word| zipfs.get(word).copied().unwrap_or(0.0))?;
        Ok(Nativeness { spelling_weights: fit_spelling(zipfs, &elsewhere), elsewhere })
    }

    /// log10 of the odds, in steps. Other languages' lists stop at Zipf 3, so a word that they lack is
    /// judged by its frequency and its spelling.
    pub fn of(&self, word: &str, zipf: f32) -> i8 {
        // Units, initials and symbols are at home in every language.
        let is_symbol = word.len() == 1 || (word.is_ascii() && vowel_runs(word) == 0);
        let looks_native = spelling::predict(&self.spelling_weights, word).clamp(-1.0, 1.0);
        let odds = match self.elsewhere.get(word) {
            _ if is_symbol => 0.0,
            Some(other) => (zipf - other).clamp(-2.0, 2.0),
            None => ((zipf - 2.0) * 0.7 + looks_native * 0.6).clamp(-1.5, 2.0),
        };
        (odds / Facts::STEP) as i8
    }
}

/// Teaches the spelling model to tell words that are clearly of the language from those that clearly are not.
fn fit_spelling(own: &FxHashMap<&str, f32>, elsewhere: &FxHashMap<String, f32>) -> Vec<f32> {
    let mut native: Vec<&str> = own
        .iter()
        .filter(|&(&word, &zipf)| zipf > 2.0 && !elsewhere.contains_key(word))
        .map(|(&word, _)| word)
        .collect();
    let is_foreign = |word: &str, zipf: f32| {
        word.chars().all(|c| c.is_alphabetic() && c < '\u{2000}')
            && own.get(word).is_none_or(|own| zipf > own + 1.5)
    };
    let mut foreign: Vec<&str> = elsewhere
        .iter()
        .filter(|(word, zipf)| is_foreign(word, **zipf))
        .map(|(word, _)| word.as_str())
        .collect();
    native.sort_unstable();
    foreign.sort_unstable();
    fastrand::Rng::with_seed(1).shuffle(&mut foreign);
    foreign.truncate(2 * native.len());
    spelling::fit(
        native.into_iter().map(|word| (word, 1.0)).chain(foreign.into_iter().map(|word| (word, -1.0))),
        0.2,
        0.1,
    )
}
