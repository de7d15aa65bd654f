//! Which words could stand in a gap.

use std::collections::BTreeSet;
use std::path::Path;

use rten_simd::SimdOp;
use rten_vecmath::LogSoftmax;

use crate::dense::Dense;
use crate::encoder::Source;
use crate::layer::{Norm, add, gelu};
use crate::{Encoder, EncoderError, Options, Precision, Published};

/// The pieces that are read on each side of the gap.
const REACH: usize = 32;
const LONGEST_WORD: usize = 16;
/// How many of the likeliest pieces are looked at for whole words.
const PROPOSED: usize = 30;
/// The same reach, and the layers, for comparing words in place.
const NEAR: usize = 6;
const LIKENESS_LAYERS: usize = 8;

/// A RoBERTa with its head for masked words.
pub struct MaskedModel {
    encoder: Encoder,
    mask: u32,
    head: (Dense, Norm),
    vocabulary: Dense,
}

impl MaskedModel {
    pub fn open(model: &Published, folder: &Path) -> Result<MaskedModel, EncoderError> {
        let options = Options { layers: 12, precision: Precision::Bytes, adapters: None };
        Source::open(model, folder, options, |source, tokenizer| {
            let (width, pieces) = (source.config.hidden_size, tokenizer.get_vocab_size(false));
            let vectors = source.weights.tensor("embeddings.word_embeddings.weight", pieces * width)?;
            Ok(MaskedModel {
                vocabulary: Dense::new(
                    vectors,
                    source.weights.tensor("lm_head.bias", pieces)?,
                    options.precision,
                ),
                head: (
                    source.dense(&["lm_head.dense".into()], width, width)?,
                    source.norm("lm_head.layer_norm")?,
                ),
                mask: tokenizer.token_to_id("<mask>").ok_or("its tokenizer has no mask")?,
                encoder: source.into_encoder(tokenizer)?,
            })
        })
    }

    /// The pieces of a word that follows a space.
    fn spelling(&self, word: &str) -> Vec<u32> {
        self.encoder.pieces(&format!(" {word}"))
    }

    /// The pieces before the word, its own, and those after it, with up to `reach` on each side.
    fn around(&self, [before, word, after]: [&str; 3], reach: usize) -> [Vec<u32>; 3] {
        let [mut before, mut word, mut after] =
            [self.encoder.pieces(before.trim_end()), self.spelling(word), self.encoder.pieces(after)];
        before.drain(..before.len().saturating_sub(reach));
        word.truncate(LONGEST_WORD);
        after.truncate(reach);
        [before, word, after]
    }

    /// The log of each piece's chance: in the word's place once the sentence has been read with the word in it, in
    /// "word (or …)", and in the word's place alone. The first two keep to its meaning, and the last to the sentence.
    fn chances(&self, text: [&str; 3]) -> [Vec<f32>; 3] {
        let ([open, close], [before, word, after]) =
            (self.encoder.ends.map(|end| [end]), self.around(text, REACH));
        let ([or, bracket], mask) = ([" (or", ")"].map(|text| self.encoder.pieces(text)), [self.mask]);
        let texts = [
            [&open[..], &before, &word, &after, &close, &close, &before, &mask, &after, &close].concat(),
            [&open[..], &before, &word, &or, &mask, &bracket, &after, &close].concat(),
            [&open[..], &before, &mask, &after, &close].concat(),
        ];
        let states = self.encoder.states(&texts);
        let pieces = texts.iter().flatten().zip(states.chunks_exact(self.encoder.width()));
        let gaps: Vec<f32> =
            pieces.filter(|(piece, _)| **piece == self.mask).flat_map(|(_, state)| state).copied().collect();
        let mut hidden = gelu(self.head.0.apply(&gaps));
        self.head.1.apply(&mut hidden);
        let logits = self.vocabulary.apply(&hidden);
        let mut rows =
            logits.chunks_exact(logits.len() * self.encoder.width() / gaps.len()).map(<[f32]>::to_vec);
        std::array::from_fn(|_| {
            let mut row = rows.next().expect("each text has a gap");
            LogSoftmax::new_mut(&mut row).dispatch();
            row
        })
    }

    /// The direction of the sum of its pieces' input vectors.
    fn vector(&self, word: &str) -> Vec<f32> {
        let (pieces, width) = (self.spelling(word), self.encoder.width());
        let mut vectors = vec![0.0; pieces.len() * width];
        pieces
            .iter()
            .zip(vectors.chunks_exact_mut(width))
            .for_each(|(&piece, own)| self.encoder.read_vector(piece, own));
        direction(&vectors, width)
    }

    /// `text` is what stands before a word, the word, and what stands after it. Gives the likeliest words for its
    /// place and those `given`, each with figures for how likely it is there. The first sums the others up.
    pub fn guess(&self, text: [&str; 3], given: &[&str]) -> Vec<(String, Vec<f32>)> {
        let (chances, own_vector) = (self.chances(text), self.vector(text[1]));
        let likeliest = chances.each_ref().map(|chances| {
            let mut pieces: Vec<(f32, u32)> = chances.iter().copied().zip(0..).collect();
            let order = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
            pieces.select_nth_unstable_by(PROPOSED, order);
            pieces.truncate(PROPOSED);
            pieces.sort_by(order);
            pieces
        });
        let word = |&(_, piece): &(f32, u32)| {
            Some(self.encoder.tokenizer.decode(&[piece], true).ok()?.strip_prefix(' ')?.to_owned())
        };
        let proposed = likeliest[..2].iter().flatten().filter_map(word);
        let words: BTreeSet<String> = proposed.chain(given.iter().map(|&word| word.into())).collect();
        let figures = |word: String| {
            let (spelling, likeness) = (self.spelling(&word), dot(&self.vector(&word), &own_vector));
            let own = chances.each_ref().map(|chances| chances[spelling[0] as usize]);
            let leads = [0, 1, 2].map(|way| own[way] - likeliest[way][3].0);
            // Trees add up their inputs poorly, so the sum is given to them.
            let sum = 0.5 * leads[0] + 0.5 * leads[1] + 0.2 * leads[2] + 12.0 * likeness;
            (word, [&[sum, likeness, spelling.len() as f32, own[0] - own[2]][..], &own, &leads].concat())
        };
        words.into_iter().map(figures).collect()
    }

    /// For each of `others` in the word's place, how like the word's its state is, and how like their own its neighbours' are.
    pub fn likeness(&self, text: [&str; 3], others: &[&str]) -> Vec<[f32; 2]> {
        let ([before, word, after], [open, close], width) =
            (self.around(text, NEAR), self.encoder.ends, self.encoder.width());
        let spellings = std::iter::once(word).chain(others.iter().map(|other| self.spelling(other)));
        let texts: Vec<Vec<u32>> = spellings
            .map(|own| [&[open], &before[..], &own[..own.len().min(LONGEST_WORD)], &after, &[close]].concat())
            .collect();
        let states = self.encoder.states_after(LIKENESS_LAYERS, &texts);
        let mut rest = &states[..];
        let directions = |text: &Vec<u32>| {
            let own = rest.split_off(..text.len() * width).expect("each piece has a state");
            let (left, own) = own.split_at((1 + before.len()) * width);
            let (word, right) = own.split_at(own.len() - (1 + after.len()) * width);
            let beside = [&left[left.len() - width..], &right[..width]].concat();
            [direction(word, width), direction(&beside, beside.len())]
        };
        let all: Vec<[Vec<f32>; 2]> = texts.iter().map(directions).collect();
        all[1..].iter().map(|other| [0, 1].map(|part| dot(&all[0][part], &other[part]))).collect()
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Of the sum of some rows, without the few huge dimensions that every state shares.
fn direction(rows: &[f32], width: usize) -> Vec<f32> {
    let mut sum = vec![0.0; width];
    rows.chunks_exact(width).for_each(|row| add(&mut sum, row));
    let most = 3.0 * sum.iter().map(|value| value.abs()).sum::<f32>() / width as f32 + 1e-9;
    sum.iter_mut().for_each(|value| *value = value.max(-most).min(most));
    let length = dot(&sum, &sum).sqrt().max(1e-9);
    sum.into_iter().map(|value| value / length).collect()
}
