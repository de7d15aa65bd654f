use anyhow::Result;
use plainly_lang::en::vowel_runs;
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Facts, Flags, Lexicon, Spelling, lookup_key};
use rustc_hash::FxHashMap;

use super::easy_words::{EasyWords, stems};
use super::pronunciation::{self, Pronunciations};
use super::ratings::Rater;
use crate::data::Data;
use crate::packs::{spelling, vectors, wordfreq};

/// Words in their own right that are spoken letter by letter when they are written in capitals.
const ALSO_INITIALISMS: [&str; 14] =
    ["us", "who", "it", "id", "er", "am", "la", "un", "ai", "ed", "ot", "iv", "ms", "ad"];

pub fn build(data: &Data) -> Result<PartBuf> {
    let wheel = data.manifest.download("wordfreq")?;
    let pronunciations = Pronunciations::read(data)?;
    let (words, zipfs) = word_list(&wheel, &pronunciations)?;
    let zipf_of: FxHashMap<&str, f32> = words.iter().map(String::as_str).zip(zipfs.iter().copied()).collect();
    let syllable_weights = pronunciations.fit(|_| true);
    let syllables = |word: &str| {
        pronunciations.syllables(word).unwrap_or_else(|| pronunciation::guess(&syllable_weights, word))
    };
    let (dale_chall, spache) = (EasyWords::dale_chall(data)?, EasyWords::spache(data)?);
    let casings = count_casings(&super::reference_texts(data)?);

    let describe = |(word, &zipf): (&String, &f32)| {
        let casing = casings.get(word).copied().unwrap_or_default();
        let listed = pronunciations.syllables(word);
        let is_familiar = dale_chall.contains(word);
        let is_short = word.len() <= 3 || (word.len() <= 5 && !is_pronounceable(word));
        let is_initialism = (listed.is_none() && is_short) || ALSO_INITIALISMS.contains(&word.as_str());
        let is_inflated = |ending| {
            stems(word, ending).any(|stem| zipf_of.get(&*stem) > Some(&2.5) && syllables(&stem) == 2)
        };
        let flags = Flags::default()
            .with_if(Flags::FAMILIAR, is_familiar)
            .with_if(Flags::EARLY, spache.contains(word))
            .with_if(
                Flags::COMMON,
                casing.lower * 3 > casing.capitalised || word == "i" || word.starts_with("i'"),
            )
            .with_if(
                Flags::PROPER,
                casing.capitalised > 1 + 6 * casing.lower && word != "i" && !word.starts_with("i'"),
            )
            .with_if(Flags::INITIALISM, is_initialism)
            .with_if(
                Flags::INFLATED,
                syllables(word) == 3 && ["ed", "es", "s", "ing"].into_iter().any(is_inflated),
            );
        Facts { zipf: Facts::steps(zipf), syllables: syllables(word), flags, ..Facts::default() }
    };
    let mut facts: Vec<Facts> = words.iter().zip(&zipfs).map(describe).collect();

    let vectors = vectors::english(data)?;
    let rater = Rater::new(&words, &facts, &vectors);
    let hardness = rater.rate(data, "lexicon/word-complexity-en/lexicon.tsv", "complexity")?;
    let concreteness = rater.rate(data, "lexicon/norms-en/concreteness.tsv.gz", "Conc.M")?;
    let age = rater.rate(data, "lexicon/norms-en/age-of-acquisition.tsv.gz", "AoA_Kup_lem")?;
    let elsewhere = wordfreq::elsewhere(&wheel, "en", |word| zipf_of.get(word).copied().unwrap_or(0.0))?;
    let nativeness_weights = fit_nativeness(&zipf_of, &elsewhere);
    for (id, facts) in facts.iter_mut().enumerate() {
        facts.hardness = Facts::steps(hardness[id].clamp(1.0, 6.0));
        facts.concreteness = Facts::steps(concreteness[id].clamp(1.0, 5.0));
        facts.age = (10.0 * age[id].clamp(2.0, 18.0)).round() as u8;
        let looks_native = spelling::predict(&nativeness_weights, &words[id]).clamp(-1.0, 1.0);
        facts.nativeness =
            (nativeness(&words[id], zipfs[id], elsewhere.get(&words[id]), looks_native) / Facts::STEP) as i8;
    }

    // An unlisted word is rated as the rarest listed words of its spelling are.
    let rare = |ratings: &[f32]| {
        let ids = (0..words.len()).filter(|&id| zipfs[id] < 1.4);
        spelling::fit(ids.map(|id| (words[id].as_str(), ratings[id])), 0.05, 0.1)
    };
    let mut part = PartWriter::default();
    Lexicon::write(&words, &facts, &mut part);
    Spelling::write(
        &[syllable_weights.clone(), rare(&hardness), rare(&concreteness), rare(&age), nativeness_weights],
        &mut part,
    );
    Ok(part.finish())
}

/// The words with a frequency, commonest first, and then those that only have a pronunciation.
fn word_list(wheel: &[u8], pronunciations: &Pronunciations) -> Result<(Vec<String>, Vec<f32>)> {
    // Where "'s" is not "is" or "us", the word is looked up without it.
    const CONTRACTED: [&str; 12] =
        ["it", "that", "he", "she", "there", "what", "let", "here", "who", "where", "how", "when"];
    let is_word = |word: &str| {
        let is_letter = |c: char| c.is_alphabetic() && c < '\u{250}';
        let is_possessive = word.strip_suffix("'s").is_some_and(|stem| !CONTRACTED.contains(&stem));
        word.starts_with(is_letter)
            && word.ends_with(is_letter)
            && !is_possessive
            && word.chars().all(|c| is_letter(c) || c == '\'')
    };
    let unlisted = pronunciations.0.keys().map(|word| (word.clone(), Facts::rating(Facts::UNLISTED_ZIPF)));
    let mut seen = rustc_hash::FxHashSet::default();
    let listed = wordfreq::read(wheel, "large_en")?.into_iter().chain(unlisted);
    Ok(listed.filter(|(word, _)| is_word(word) && seen.insert(word.clone())).unzip())
}

/// Whether a short string could be said as a word, as "nasa" can and "nhs" and "copd" cannot.
fn is_pronounceable(word: &str) -> bool {
    let consonant_runs = word.split(['a', 'e', 'i', 'o', 'u', 'y']);
    let is_easy = |run: &str| run.len() < 2 || (run.len() == 2 && run.contains(['l', 'r', 's', 'n', 'h']));
    vowel_runs(word) > 0 && consonant_runs.into_iter().all(is_easy)
}

#[derive(Clone, Copy, Default)]
struct Casing {
    lower: u32,
    capitalised: u32,
}

/// How each word is written after a word in lower case, where nothing forces a capital.
fn count_casings(texts: &[String]) -> FxHashMap<String, Casing> {
    let mut casings: FxHashMap<String, Casing> = FxHashMap::default();
    let mut key = String::new();
    for text in texts {
        let words: Vec<&str> = text.split(' ').collect();
        for pair in words.windows(2) {
            let word = pair[1]
                .split(|c: char| !c.is_alphabetic() && c != '\'' && c != '’')
                .next()
                .unwrap_or_default();
            lookup_key(word, &mut key);
            let is_capitalised = word.starts_with(char::is_uppercase);
            // A surname follows a first name, but so do the words of a title.
            let is_free = pair[0].bytes().all(|byte| byte.is_ascii_lowercase());
            if !is_capitalised || is_free {
                let casing = casings.entry(key.clone()).or_default();
                *(if is_capitalised { &mut casing.capitalised } else { &mut casing.lower }) += 1;
            }
        }
    }
    casings
}

/// Teaches the spelling model to tell words that are clearly English from those that clearly are not.
fn fit_nativeness(own: &FxHashMap<&str, f32>, elsewhere: &FxHashMap<String, f32>) -> Vec<f32> {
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

/// log10 of the odds that a use of the word is English. Other languages' lists stop at Zipf 3, so a
/// word that they lack is judged by its frequency and its spelling.
fn nativeness(word: &str, zipf: f32, elsewhere: Option<&f32>, looks_native: f32) -> f32 {
    // Units, initials and symbols are at home in every language.
    let is_symbol = word.len() == 1 || (word.is_ascii() && vowel_runs(word) == 0);
    match elsewhere {
        _ if is_symbol => 0.0,
        Some(other) => (zipf - other).clamp(-2.0, 2.0),
        None => ((zipf - 2.0) * 0.7 + looks_native * 0.6).clamp(-1.5, 2.0),
    }
}
