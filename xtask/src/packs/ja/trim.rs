//! Cuts UniDic from 250 MB to what modern text needs.

use anyhow::Result;
use plainly_lang::ja::{Connections, Dictionary, Listing, Origin};
use plainly_lang::pack::PartWriter;
use plainly_lang::{Lexicon, Spelling};
use rustc_hash::FxHashMap;

/// So many classes keep their own connection costs, in a table that fits the processor's cache.
const CLASSES: usize = 900;

/// How often each listing is chosen in `texts`.
pub fn uses(listings: &[Listing], connections: &Connections, texts: &[String]) -> Result<Vec<u32>> {
    let mut part = PartWriter::default();
    Lexicon::write(&[], &[], &mut part);
    Spelling::write(&std::array::from_fn(|_| vec![0.0; Spelling::BUCKETS]), &mut part);
    let no_words = part.finish();
    let lexicon = Lexicon::open(&no_words.open()?)?;
    let file = Dictionary::write(listings, connections, &lexicon);
    let dictionary = Dictionary::open(&file.open()?, &lexicon)?;
    let mut uses = vec![0; listings.len()];
    texts.iter().for_each(|text| dictionary.analyse(text, |_, listing| uses[listing] += 1));
    Ok(uses)
}

/// Most of UniDic is inflections that nobody writes, classical forms and rare spellings of names.
pub fn is_needed(listing: &Listing, uses: u32, zipfs: &FxHashMap<String, f32>) -> bool {
    let zipf = |word: &str| zipfs.get(word).copied().unwrap_or(0.0);
    let is_standard = ["一般", "音便", "語幹"].iter().any(|form| listing.inflection.contains(form))
        || listing.inflection == "意志推量形";
    let is_common_noun = listing.part_of_speech.starts_with("名詞-普通名詞");
    uses > 0
        || listing.lemma.is_empty()
        || ["助", "補助記号", "接"].iter().any(|major| listing.part_of_speech.starts_with(major))
        || match listing.conjugation.as_str() {
            "" if listing.origin == Origin::Name => zipf(&listing.surface) > 2.0,
            "" => {
                zipf(&listing.surface) > 0.0
                    || (is_common_noun && listing.origin == Origin::Kango && listing.cost < 9000)
            }
            classical if classical.starts_with("文語") => false,
            _ => {
                zipf(&listing.lemma) > 0.0
                    && (zipf(&listing.surface) > 0.0 || (is_standard && zipf(&listing.lemma) > 2.3))
            }
        }
}

/// Gives each rare class the costs of the common one that is most like it. What they differ by on
/// average goes into the cost of its words.
pub fn merge_classes(listings: &mut [Listing], uses: &[u32], full: &Connections) -> Connections {
    let [lefts, rights] = [0, 1].map(|side| {
        let mut weights = vec![0.0f32; full.classes];
        listings
            .iter()
            .zip(uses)
            .for_each(|(listing, &uses)| weights[usize::from(listing.sides[side])] += uses as f32 + 0.2);
        // Class 0 is the edge of a sentence.
        weights[0] = weights.iter().copied().fold(0.0, f32::max) + 1.0;
        let mut ranked: Vec<(usize, f32)> =
            weights.into_iter().enumerate().filter(|(_, weight)| *weight > 0.0).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    });
    let cost = |left: usize, right: usize| full.costs[left * full.classes + right];
    let stand_ins = [
        nearest(&lefts, &rights[..CLASSES], cost),
        nearest(&rights, &lefts[..CLASSES], |own, other| cost(other, own)),
    ];
    for listing in listings {
        for (side, stand_ins) in listing.sides.iter_mut().zip(&stand_ins) {
            let (class, offset) = stand_ins[&usize::from(*side)];
            (*side, listing.cost) = (class, listing.cost.saturating_add(offset));
        }
    }
    let row = |&(left, _): &(usize, f32)| rights[..CLASSES].iter().map(move |&(right, _)| cost(left, right));
    Connections { classes: CLASSES, costs: lefts[..CLASSES].iter().flat_map(row).collect() }
}

/// For each of the `ranked` classes, the place of the nearest among the first of them, and how much more it costs than that.
fn nearest(
    ranked: &[(usize, f32)],
    others: &[(usize, f32)],
    cost: impl Fn(usize, usize) -> i16,
) -> FxHashMap<usize, (u16, i16)> {
    let weights: Vec<f32> = others.iter().map(|(_, uses)| uses.sqrt()).collect();
    let total: f32 = weights.iter().sum();
    let profile = |&(class, _): &(usize, f32)| {
        let costs = others.iter().map(|&(other, _)| f32::from(cost(class, other)));
        let mean = costs.clone().zip(&weights).map(|(cost, weight)| cost * weight).sum::<f32>() / total;
        (costs.zip(&weights).map(|(cost, weight)| (cost - mean) * weight.sqrt()).collect::<Vec<f32>>(), mean)
    };
    let profiles: Vec<(Vec<f32>, f32)> = ranked.iter().map(profile).collect();
    let stand_in = |(place, (own, mean)): (usize, &(Vec<f32>, f32))| {
        let distance =
            |kept: usize| own.iter().zip(&profiles[kept].0).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
        let closest = || (1..CLASSES).map(|kept| (distance(kept), kept)).min_by(|a, b| a.0.total_cmp(&b.0));
        let kept = if place < CLASSES { place } else { closest().map_or(0, |(_, kept)| kept) };
        (ranked[place].0, (kept as u16, (mean - profiles[kept].1) as i16))
    };
    profiles.iter().enumerate().map(stand_in).collect()
}
