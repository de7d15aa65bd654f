use anyhow::Result;
use plainly_lang::en::vowel_runs;
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Facts, Flags, Lexicon, Spelling};
use rustc_hash::FxHashMap;

use super::easy_words::{EasyWords, stems};
use super::pronunciation::{self, Pronunciations};
use super::ratings::Rater;
use crate::data::Data;
use crate::packs::casing::Casings;
use crate::packs::nativeness::Nativeness;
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
    let casings = Casings::count(&super::reference_texts(data)?);

    let describe = |(word, &zipf): (&String, &f32)| {
        let casing = if word == "i" || word.starts_with("i'") { Flags::COMMON } else { casings.flags(word) };
        let listed = pronunciations.syllables(word);
        let is_familiar = dale_chall.contains(word);
        let is_short = word.len() <= 3 || (word.len() <= 5 && !is_pronounceable(word));
        let is_initialism = (listed.is_none() && is_short) || ALSO_INITIALISMS.contains(&word.as_str());
        let is_inflated = |ending| {
            stems(word, ending).any(|stem| zipf_of.get(&*stem) > Some(&2.5) && syllables(&stem) == 2)
        };
        let flags = casing
            .with_if(Flags::FAMILIAR, is_familiar)
            .with_if(Flags::EARLY, spache.contains(word))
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
    let nativeness = Nativeness::fit(&wheel, "en", &zipf_of)?;
    for (id, facts) in facts.iter_mut().enumerate() {
        facts.hardness = Facts::steps(hardness[id].clamp(1.0, 6.0));
        facts.concreteness = Facts::steps(concreteness[id].clamp(1.0, 5.0));
        facts.age = (10.0 * age[id].clamp(2.0, 18.0)).round() as u8;
        facts.nativeness = nativeness.of(&words[id], zipfs[id]);
    }

    // An unlisted word is rated as the rarest listed words of its spelling are.
    let rare = |ratings: &[f32]| {
        let ids = (0..words.len()).filter(|&id| zipfs[id] < 1.4);
        spelling::fit(ids.map(|id| (words[id].as_str(), ratings[id])), 0.05, 0.1)
    };
    let mut part = PartWriter::default();
    Lexicon::write(&words, &facts, &mut part);
    Spelling::write(
        &[
            syllable_weights.clone(),
            rare(&hardness),
            rare(&concreteness),
            rare(&age),
            nativeness.spelling_weights,
        ],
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
        wordfreq::is_word(word) && word.strip_suffix("'s").is_none_or(|stem| CONTRACTED.contains(&stem))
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
