//! The lemmas of the trimmed dictionary, with their frequencies and how late learners meet them.

use std::collections::BTreeMap;

use anyhow::Result;
use plainly_lang::ja::{Listing, Script};
use plainly_lang::pack::{PartBuf, PartWriter};
use plainly_lang::{Facts, Flags, Lexicon, Spelling, lookup_key};
use plainly_stats::{BoostedTrees, Boosting, Matrix};
use rustc_hash::FxHashMap;

use crate::data::Data;

/// About the 3,000 commonest lemmas.
const FAMILIAR_ZIPF: f32 = 4.4;

pub fn build(
    data: &Data,
    listings: &[Listing],
    uses: &[u32],
    zipfs: &FxHashMap<String, f32>,
) -> Result<PartBuf> {
    let mut lemmas: Vec<(String, f32)> = lemma_zipfs(listings, uses, zipfs).into_iter().collect();
    lemmas.sort_by(|a, b| b.1.total_cmp(&a.1));
    let levels = predicted_levels(data, &lemmas)?;
    let describe = |((_, zipf), level): (&(String, f32), f32)| Facts {
        zipf: Facts::steps(*zipf),
        hardness: Facts::steps(level.clamp(1.0, 6.0)),
        flags: Flags::COMMON.with_if(Flags::FAMILIAR, *zipf >= FAMILIAR_ZIPF),
        ..Facts::default()
    };
    let facts: Vec<Facts> = lemmas.iter().zip(levels).map(describe).collect();
    let mut part = PartWriter::default();
    Lexicon::write(&lemmas.into_iter().map(|(lemma, _)| lemma).collect::<Vec<_>>(), &facts, &mut part);
    // The dictionary has its own entries for unknown words.
    Spelling::write(&std::array::from_fn(|_| vec![0.0; Spelling::BUCKETS]), &mut part);
    Ok(part.finish())
}

/// A form's frequency is shared among its lemmas as its uses in the reference texts are.
fn lemma_zipfs(listings: &[Listing], uses: &[u32], zipfs: &FxHashMap<String, f32>) -> BTreeMap<String, f32> {
    let corpus: f32 = uses.iter().map(|&uses| uses as f32).sum();
    let (mut per_billion, mut key) = (BTreeMap::<String, f32>::new(), String::new());
    let counted: Vec<(&Listing, f32)> =
        listings.iter().zip(uses).map(|(listing, &uses)| (listing, uses as f32)).collect();
    for same in counted.chunk_by(|a, b| a.0.surface == b.0.surface) {
        let total: f32 = same.iter().map(|(_, uses)| uses + 0.1).sum();
        // The frequency list was cut into other units, and lacks a few common ones.
        let of_form =
            zipfs.get(&same[0].0.surface).map_or(0.1 * total / corpus * 1e9, |zipf| 10f32.powf(*zipf));
        for (listing, uses) in
            same.iter().filter(|(listing, _)| listing.lemma.contains(|c| Script::of(c) != Script::Symbol))
        {
            lookup_key(&listing.lemma, &mut key);
            *per_billion.entry(key.clone()).or_default() += of_form * (uses + 0.1) / total;
        }
    }
    per_billion.into_iter().map(|(lemma, count)| (lemma, count.log10().max(1.0))).collect()
}

/// From 1 for the lowest level of the JLPT to 5 for the highest, and 6 beyond. The pack holds the
/// predictions, from frequency and spelling, and none of the levels.
fn predicted_levels(data: &Data, lemmas: &[(String, f32)]) -> Result<Vec<f32>> {
    let mut kanji_uses: FxHashMap<char, f32> = FxHashMap::default();
    for (lemma, zipf) in lemmas {
        lemma.chars().for_each(|c| *kanji_uses.entry(c).or_default() += 10f32.powf(*zipf));
    }
    let inputs = Matrix::from_rows(lemmas.iter().map(|(lemma, zipf)| {
        let of_script = |script| lemma.chars().filter(move |&c| Script::of(c) == script);
        let rarest_kanji = of_script(Script::Kanji).map(|c| kanji_uses[&c].log10()).fold(8.0, f32::min);
        let [kanji, hiragana, katakana] = [Script::Kanji, Script::Hiragana, Script::Katakana]
            .map(|script| of_script(script).count() as f32);
        [*zipf, rarest_kanji, kanji, hiragana, katakana]
    }));
    let table = data.text_for_fitting("ja/jlpt-levels/words.tsv")?;
    let level = |line: &str| Some(6.0 - line.rsplit('N').next()?.parse::<f64>().ok()?);
    let levels: FxHashMap<&str, f64> =
        table.lines().rev().filter_map(|line| Some((line.split('\t').next()?, level(line)?))).collect();
    // The lists leave out particles and names, so only rarer words count as beyond them.
    let target = |(id, (lemma, zipf)): (usize, &(String, f32))| {
        levels
            .get(lemma.as_str())
            .copied()
            .or((*zipf < 4.0 && id % 20 == 0).then_some(6.0))
            .map(|level| (inputs.row(id), level))
    };
    let (rows, targets): (Vec<&[f32]>, Vec<f64>) = lemmas.iter().enumerate().filter_map(target).unzip();
    let signs = vec![plainly_stats::Sign::Negative; 2];
    let boosting =
        Boosting { trees: 120, learning_rate: 0.08, leaf_penalty: 20.0, candidates: 16, signs, seed: 1 };
    Ok(BoostedTrees(&boosting.fit(&Matrix::from_rows(rows), &targets)?).predict(&inputs))
}
