//! Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), over a sorted stream of counts.
//!
//! A key is a word's context from the nearest word backwards, and then the word. In that order all uses
//! of a context, of any length, stand together, so only one context of each length is open at a time.

use std::io;

use rustc_hash::FxHashMap;

use super::Term;
use super::ngrams::{NgramModel, ORDER, ngram_hash};
use super::spool::{Histogram, Spool};
use crate::pack::PartWriter;

/// Fills the part of a context that lies before the start of its sentence.
pub(super) const PADDING: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Follower {
    word: u32,
    uses: u64,
    /// The number of different words that come before the n-gram, or its uses where none can.
    adjusted: u64,
}

/// Hands over each context, from the empty one to the longest, with the words that follow it.
fn each_context(
    spool: &mut Spool<ORDER>,
    words: usize,
    mut each: impl FnMut(&[u32], &[Follower]),
) -> io::Result<()> {
    let mut open: [Vec<Follower>; ORDER] = Default::default();
    // Where each word stands among the followers of each open context, if it does.
    let mut places = vec![[0u32; ORDER]; words];
    let mut close = |open: &mut [Vec<Follower>; ORDER], context: &[u32]| {
        let (length, is_padded) = (context.len(), context.last() == Some(&PADDING));
        let (shorter, own) = open.split_at_mut(length);
        if !is_padded && !own[0].is_empty() {
            each(context, &own[0]);
        }
        for Follower { word, uses, .. } in own[0].drain(..).filter(|_| length > 0) {
            let (siblings, place) = (&mut shorter[length - 1], &mut places[word as usize][length - 1]);
            if siblings.get(*place as usize).is_none_or(|sibling| sibling.word != word) {
                *place = siblings.len() as u32;
                siblings.push(Follower { word, uses: 0, adjusted: 0 });
            }
            siblings[*place as usize].uses += uses;
            siblings[*place as usize].adjusted += if is_padded { uses } else { 1 };
        }
    };
    let mut last = [PADDING; ORDER];
    spool.each(|key, uses| {
        let shared = key.iter().zip(&last).take_while(|(a, b)| a == b).count();
        (shared + 1..ORDER).rev().for_each(|length| close(&mut open, &last[..length]));
        open[ORDER - 1].push(Follower { word: key[ORDER - 1], uses, adjusted: uses });
        last = key;
    })?;
    (0..ORDER).rev().for_each(|length| close(&mut open, &last[..length]));
    Ok(())
}

/// What is taken from an adjusted count of 1, 2, and 3 or more, given how many n-grams have each count up to 4.
fn discounts(having: [f64; 4]) -> [f64; 3] {
    let y = having[0] / (having[0] + 2.0 * having[1]);
    let estimated =
        [1, 2, 3].map(|count| count as f64 - (count + 1) as f64 * y * having[count] / having[count - 1]);
    // A small corpus has too few n-grams to estimate them.
    let is_sound =
        estimated.iter().zip(1..).all(|(&discount, count)| discount > 0.0 && discount < f64::from(count));
    if is_sound { estimated } else { [0.5, 1.0, 1.5] }
}

/// An n-gram whose probability is `own`, plus `weight` times that of its ending, `shorter`.
struct Kept {
    hash: u64,
    shorter: u64,
    own: f32,
    weight: f32,
}

/// Keeps the `most` commonest n-grams, of words with `least_uses` or more. What the others had goes to their
/// context's back-off weight, so each context's probabilities still sum to one.
pub(super) fn write(
    spool: &mut Spool<ORDER>,
    terms: &[Term],
    [unknown, end]: [u32; 2],
    least_uses: u64,
    most: usize,
    part: &mut PartWriter,
) -> io::Result<()> {
    let (mut having, mut histogram) = ([[0.0; 4]; ORDER], Histogram::default());
    each_context(spool, terms.len(), |context, followers| {
        for follower in followers {
            having[context.len()]
                .get_mut(follower.adjusted as usize - 1)
                .into_iter()
                .for_each(|number| *number += 1.0);
            if !context.is_empty() {
                histogram.add(follower.uses);
            }
        }
    })?;
    let (discounts, least_longer) = (having.map(discounts), histogram.least_kept(most).max(least_uses));

    let (mut kept, mut backoffs): ([Vec<Kept>; ORDER], Vec<(u64, f32)>) = Default::default();
    each_context(spool, terms.len(), |context, followers| {
        let backwards = || context.iter().map(|&word| terms[word as usize]);
        let total = followers.iter().map(|follower| follower.adjusted).sum::<u64>() as f64;
        let own = |follower: &Follower| {
            (follower.adjusted as f64 - discounts[context.len()][follower.adjusted.min(3) as usize - 1])
                / total
        };
        let least = if context.is_empty() { least_uses } else { least_longer };
        let is_always_kept = |word| context.is_empty() && word == end;
        let listed =
            || followers.iter().filter(|follower| follower.uses >= least || is_always_kept(follower.word));
        let weight = (1.0 - listed().map(own).sum::<f64>()) as f32;
        kept[context.len()].extend(listed().map(|follower| {
            let ngram = || [terms[follower.word as usize]].into_iter().chain(backwards());
            Kept {
                hash: ngram_hash(ngram()),
                shorter: ngram_hash(ngram().take(context.len())),
                own: own(follower) as f32,
                weight,
            }
        }));
        if context.is_empty() && listed().all(|follower| follower.word != unknown) {
            kept[0].push(Kept { hash: terms[unknown as usize].0, shorter: 0, own: 0.0, weight });
        } else if !context.is_empty() && listed().next().is_some() {
            backoffs.push((ngram_hash(backwards()), weight.log10()));
        }
    })?;

    let mut shorter: FxHashMap<u64, f32> = FxHashMap::from_iter([(0, 1.0 / kept[0].len() as f32)]);
    let mut probabilities = Vec::new();
    for order in kept {
        shorter = order
            .iter()
            .map(|ngram| (ngram.hash, ngram.own + ngram.weight * shorter[&ngram.shorter]))
            .collect();
        probabilities.extend(shorter.iter().map(|(&hash, probability)| (hash, probability.log10())));
    }
    NgramModel::write(probabilities, backoffs, false, part);
    Ok(())
}
