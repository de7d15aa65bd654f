use anyhow::Result;
use plainly_formats::conllu;
use plainly_lang::pack::PartBuf;
use plainly_lang::{Kind, Language, train_syntax};
use plainly_stats::exchange_clusters;

use super::bigrams;
use crate::data::Data;

/// Only the commonest words are met often enough in the reference texts to be clustered.
const CLUSTERED_WORDS: usize = 100_000;
const CLUSTERS: [usize; 2] = [32, 300];

pub fn build(
    data: &Data,
    language: &dyn Language,
    reference: &[String],
    treebanks: &[&str],
) -> Result<PartBuf> {
    let files = treebanks.iter().map(|file| data.text_for_fitting(file)).collect::<Result<Vec<_>>>()?;
    let mut sentences = files.iter().flat_map(|file| conllu::parse(file)).collect::<Result<Vec<_>, _>>()?;
    for word in sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
        // Dutch tags list up to eight details between bars, and its lemmas mark their joints.
        word.xpos = word.xpos.match_indices('|').nth(1).map_or(word.xpos, |(at, _)| &word.xpos[..at]);
        if !word.form.contains('_') {
            word.lemma = word.lemma.replace('_', "").into();
        }
    }
    Ok(train_syntax(&sentences, language.lexicon(), &clusters(language, reference)))
}

/// Classes of words that keep the same company, which carry what the treebank teaches over to words it lacks.
fn clusters(language: &dyn Language, texts: &[String]) -> Vec<[u16; 2]> {
    // Kinds of token come first, and the last item stands for every rarer word.
    let items = Kind::COUNT + CLUSTERED_WORDS + 1;
    let item = |id: u32| id.wrapping_add(Kind::COUNT as u32).min(items as u32 - 1);
    let counts = bigrams::count(language, texts, item).pairs;
    let mut uses = vec![0; items];
    counts.iter().for_each(|([_, word], count)| uses[*word as usize] += count);
    // The word after tells as much as the word before, so it serves as a context too, under a number of its own.
    let both_ways =
        counts.iter().flat_map(|(&[a, b], &count)| [([a, b], count), ([b + items as u32, a], count)]);
    let mut pairs: Vec<([u32; 2], u32)> = both_ways.collect();
    pairs.sort_unstable();
    let [coarse, fine] = CLUSTERS.map(|classes| exchange_clusters(&pairs, 2 * items, classes, 5));
    (Kind::COUNT..items - 1)
        .map(|item| if uses[item] < 3 { [0; 2] } else { [coarse[item] + 1, fine[item] + 1] })
        .collect()
}
