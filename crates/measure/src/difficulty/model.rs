use bytemuck::{Pod, Zeroable};
use plainly_lang::pack::{PackError, Part};
use plainly_lang::{Lexicon, Token};
use plainly_stats::{BoostedTrees, Knot, Matrix, interpolate};

use super::landmarks::{LANDMARKS, Landmarks};
use crate::profile::{self, COUNT, FEATURES, Factor, Per, Profile, Profiler, Sums, WIDTH, WORD_WEIGHTS};
use crate::vectors::{Casing, Pieces};
use crate::{Card, Passage, Text};

/// About the length of the passages that readers judged.
const WINDOW_WORDS: f32 = 160.0;

/// A straight line over a row of features, in which the word vectors have become one weight a word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    pub intercept: f32,
    pub weights: [f32; WIDTH],
}

impl Head {
    pub const SENTENCE: usize = 0;
    pub const PASSAGE: usize = 1;

    fn predict(&self, features: &Sums) -> f32 {
        self.intercept + features.dot(&self.weights)
    }
}

/// What the trees read: the features, the part of the line that the word vectors make, and the line.
pub(super) fn tree_inputs(features: &[f32], from_vectors: f32, line: f32) -> [f32; COUNT + 2] {
    let mut inputs = [line; COUNT + 2];
    inputs[..COUNT].copy_from_slice(&features[..COUNT]);
    inputs[COUNT] = from_vectors;
    inputs
}

/// Latent scores: higher is harder.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub latent: f32,
    /// Holds 80% of readers' scores for texts of this length.
    pub interval: [f32; 2],
}

/// Each head's weights on a text's vector.
enum Vectors<'a> {
    Words(WordWeights<'a>),
    Encoder { weights: &'a [[f32; 2]], adapters: &'a [u8] },
}

struct WordWeights<'a> {
    /// By word, casing and head.
    words: &'a [[[i16; 2]; 2]],
    pieces: Pieces<'a>,
    piece_weights: &'a [[i16; 2]],
}

impl WordWeights<'_> {
    #[inline]
    fn of(&self, token: &Token, passage: Passage) -> [i16; 2] {
        match self.words.get(token.id as usize) {
            Some(weights) => weights[Casing::of(token) as usize],
            None if token.id == Token::UNLISTED => self.unlisted(passage.doc.word(token), Casing::of(token)),
            None => [0; 2],
        }
    }

    #[inline(never)]
    fn unlisted(&self, word: &str, casing: Casing) -> [i16; 2] {
        let (mut sums, mut count) = ([0i64; 2], 0);
        for weights in
            self.pieces.split(word, casing).filter_map(|piece| self.piece_weights.get(piece as usize))
        {
            (sums, count) = ([sums[0] + i64::from(weights[0]), sums[1] + i64::from(weights[1])], count + 1);
        }
        sums.map(|sum| (sum / count.max(1)) as i16)
    }
}

pub struct Model<'a> {
    card: Card,
    heads: &'a [Head; 2],
    trees: BoostedTrees<'a>,
    landmarks: &'a Landmarks,
    landmark_weights: &'a [f32; LANDMARKS],
    typical_bend: f32,
    vectors: Vectors<'a>,
    /// The features of the average reference text.
    typical: Sums,
    /// By the log of the number of words.
    interval: [&'a [Knot]; 2],
    grades: &'a [Knot],
}

impl<'a> Model<'a> {
    pub fn open(part: &Part<'a>, lexicon: &Lexicon) -> Result<Self, PackError> {
        if *part.value::<[u32; 2]>("fitted_with")? != [profile::VERSION, lexicon.checksum()] {
            return Err(PackError::Section("fitted_with".into()));
        }
        Ok(Model {
            card: serde_json::from_str(part.text("card")?).map_err(|_| PackError::Section("card".into()))?,
            heads: part.value("heads")?,
            trees: BoostedTrees(part.section("trees")?),
            landmarks: part.value("landmarks")?,
            landmark_weights: part.value("landmark_weights")?,
            typical_bend: *part.value("typical_bend")?,
            vectors: match part.section("state_weights") {
                Ok(weights) => Vectors::Encoder { weights, adapters: part.section("adapters")? },
                Err(_) => Vectors::Words(WordWeights {
                    words: part.section("word_weights")?,
                    pieces: Pieces::open(part)?,
                    piece_weights: part.section("piece_weights")?,
                }),
            },
            typical: Sums(*part.value("typical")?),
            interval: [part.section("interval_low")?, part.section("interval_high")?],
            grades: part.section("grades")?,
        })
    }

    pub fn card(&self) -> &Card {
        &self.card
    }

    /// Those of a deep model, whose [`Text`]s need an encoder that has them.
    pub fn adapters(&self) -> Option<&'a [u8]> {
        if let Vectors::Encoder { adapters, .. } = self.vectors { Some(adapters) } else { None }
    }

    /// The profile that [`Model::estimate`] needs.
    pub fn profile<'t>(&self, text: &'t Text) -> &'t Profile {
        let profile = |profiler: &Profiler| match &self.vectors {
            Vectors::Words(weights) => {
                profiler.profile_with(text.passage, |token| weights.of(token, text.passage))
            }
            Vectors::Encoder { weights, .. } => {
                // Every word weighs what the whole text's state does.
                let state = text.state().expect("a deep model's text has an encoder");
                let weigh = |head: usize| {
                    state.iter().zip(*weights).map(|(value, own)| value * own[head]).sum::<f32>()
                };
                let (mut profile, weights) =
                    (profiler.profile_with(text.passage, |_| [1; 2]), [weigh(0), weigh(1)]);
                for sums in profile.sentences.iter_mut().chain([&mut profile.features]) {
                    sums.0[WORD_WEIGHTS..].iter_mut().zip(weights).for_each(|(sum, weight)| *sum *= weight);
                }
                profile
            }
        };
        text.profile_by(profile).expect("the model's language has a profiler")
    }

    pub fn estimate(&self, profile: &Profile) -> Estimate {
        let mut latent = self.line(&profile.features, profile.breadth);
        if profile.breadth > 0.0 {
            let bend = self.bend(profile.features());
            latent += profile.breadth * (bend + self.trees_over_windows(profile, bend));
        }
        Estimate {
            latent,
            interval: self.interval.map(|offsets| latent + interpolate(offsets, profile.words().ln())),
        }
    }

    fn line(&self, features: &Sums, breadth: f32) -> f32 {
        (1.0 - breadth) * self.heads[Head::SENTENCE].predict(features)
            + breadth * self.heads[Head::PASSAGE].predict(features)
    }

    /// What the landmarks add to the passage head's line, beyond what they add for the average text.
    fn bend(&self, features: &[f32]) -> f32 {
        self.landmarks
            .nearness(features)
            .iter()
            .zip(self.landmark_weights)
            .map(|(near, weight)| near * weight)
            .sum::<f32>()
            - self.typical_bend
    }

    /// A window opens at each sentence and weighs as many words as that sentence has. Near the end it
    /// wraps round to the start, so a text and the same text repeated have the same windows.
    fn trees_over_windows(&self, profile: &Profile, bend: f32) -> f32 {
        const WINDOWS_AT_ONCE: usize = 64;
        let head = &self.heads[Head::PASSAGE];
        let words = |sums: &Sums| sums.divisor(Per::Word);
        let mut total = 0.0;
        for (batch, openers) in profile.sentences.chunks(WINDOWS_AT_ONCE).enumerate() {
            // Each batch sums its first window afresh, so rounding errors do not build up.
            let mut ahead =
                profile.sentences[batch * WINDOWS_AT_ONCE..].iter().chain(profile.sentences.iter().cycle());
            let mut window = Sums::ZERO;
            let mut inputs = Matrix::with_capacity(openers.len(), COUNT + 2);
            for opener in openers {
                while words(&window) < WINDOW_WORDS {
                    let next = ahead.next().expect("a cycle has no end");
                    window.0.iter_mut().zip(&next.0).for_each(|(sum, added)| *sum += added);
                }
                let features = window.ratios(&profile.features);
                let from_vectors =
                    features.0[WORD_WEIGHTS + Head::PASSAGE] * head.weights[WORD_WEIGHTS + Head::PASSAGE];
                inputs.push(&tree_inputs(&features.0, from_vectors, head.predict(&features) + bend));
                window.0.iter_mut().zip(&opener.0).for_each(|(sum, removed)| *sum -= removed);
            }
            let predictions = self.trees.predict(&inputs);
            total +=
                predictions.iter().zip(openers).map(|(p, opener)| f64::from(p * words(opener))).sum::<f64>();
        }
        total as f32 / profile.words()
    }

    /// The US school grade that matches a latent score.
    pub fn grade(&self, latent: f32) -> f64 {
        interpolate(self.grades, latent).into()
    }

    /// The latent score of the average reference text.
    pub fn typical_latent(&self) -> f32 {
        self.line(&self.typical, 1.0)
    }

    /// How far each factor moves the straight lines from the average reference text, in logits.
    /// The small corrections of the landmarks and the trees belong to no one factor and are left out.
    pub fn explain(&self, profile: &Profile) -> Vec<(Factor, f32)> {
        let mut effects: Vec<(Factor, f32)> = Vec::new();
        let factors = FEATURES.iter().map(|feature| feature.factor).chain([Factor::TopicAndStyle; 2]);
        for (index, factor) in factors.enumerate() {
            let weight = (1.0 - profile.breadth) * self.heads[Head::SENTENCE].weights[index]
                + profile.breadth * self.heads[Head::PASSAGE].weights[index];
            let effect = weight * (profile.features.0[index] - self.typical.0[index]);
            match effects.iter_mut().find(|(known, _)| *known == factor) {
                Some((_, sum)) => *sum += effect,
                None => effects.push((factor, effect)),
            }
        }
        effects
    }
}
