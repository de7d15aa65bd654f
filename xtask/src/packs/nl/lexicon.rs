use anyhow::Result;
use plainly_lang::nl::{compound_head, compound_zipf, syllables};
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Facts, Flags, Lexicon, Spelling};
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::packs::casing::Casings;
use crate::packs::nativeness::Nativeness;
use crate::packs::{spelling, wordfreq, wordnet};

/// Cito's list of frequent words is not public. In its place stand the words that make up this share of running text.
const FREQUENT_SHARE: f32 = 0.77;

pub fn build(data: &Data) -> Result<PartBuf> {
    let wheel = data.manifest.download("wordfreq")?;
    let listed = wordfreq::read(&wheel, "large_nl")?.into_iter();
    let (words, zipfs): (Vec<String>, Vec<f32>) = listed.filter(|(word, _)| wordfreq::is_word(word)).unzip();
    let zipf_of: FxHashMap<&str, f32> = words.iter().map(String::as_str).zip(zipfs.iter().copied()).collect();
    let casings = Casings::count(&super::reference_texts(data)?);
    let nativeness = Nativeness::fit(&wheel, "nl", &zipf_of)?;
    let nouns = wordnet::concreteness(data, "nld")?;
    let rating = |share: f32| 1.0 + 4.0 * share;
    let by_spelling =
        spelling::fit(nouns.iter().map(|(noun, &share)| (noun.as_str(), rating(share))), 0.3, 0.1);
    let steps_of = |part: &str| zipf_of.get(part).copied().map(Facts::steps);
    let concreteness = |word: &str| {
        let listed = |word: &str| {
            ["", "s", "en", "n", "je", "tje"].iter().find_map(|ending| nouns.get(word.strip_suffix(ending)?))
        };
        let share = listed(word).or_else(|| listed(compound_head(word, &steps_of)?));
        share.map_or_else(|| spelling::predict(&by_spelling, word).clamp(1.0, 5.0), |&share| rating(share))
    };
    let mut uses_left = FREQUENT_SHARE * zipfs.iter().map(|zipf| 10f32.powf(*zipf)).sum::<f32>();

    let describe = |(word, &zipf): (&String, &f32)| {
        let is_frequent = uses_left > 0.0;
        uses_left -= 10f32.powf(zipf);
        let casing = casings.flags(word);
        let is_initialism = syllables(word) == 0 || (word.len() <= 3 && !casing.has(Flags::COMMON));
        let from_parts = compound_zipf(word, &steps_of);
        Facts {
            zipf: Facts::steps(zipf).max(from_parts.filter(|_| !casing.has(Flags::PROPER)).unwrap_or(0)),
            concreteness: Facts::steps(concreteness(word)),
            nativeness: nativeness.of(word, zipf),
            // A word with no vowel is spelled out.
            syllables: if syllables(word) == 0 { word.len() as u8 } else { syllables(word) },
            flags: casing.with_if(Flags::FAMILIAR, is_frequent).with_if(Flags::INITIALISM, is_initialism),
            ..Facts::default()
        }
    };
    let facts: Vec<Facts> = words.iter().zip(&zipfs).map(describe).collect();
    let mut part = PartWriter::default();
    Lexicon::write(&words, &facts, &mut part);
    // Rules count the syllables, and there are no Dutch ratings of hardness or age to learn from.
    let none = || vec![0.0; Spelling::BUCKETS];
    Spelling::write(&[none(), none(), by_spelling, none(), nativeness.spelling_weights], &mut part);
    Ok(part.finish())
}
