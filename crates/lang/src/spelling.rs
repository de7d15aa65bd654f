use crate::pack::{PackError, Part, PartWriter};
use crate::{Facts, Flags};

/// What the spelling model predicts, each as a sum of weights over a word's letter sequences.
#[derive(Clone, Copy, Debug)]
pub enum Trait {
    /// Syllables beyond those that the language's plain rule counts.
    ExtraSyllables,
    Hardness,
    Concreteness,
    /// In years.
    Age,
    /// From −1, foreign, to 1.
    Nativeness,
}

const TRAITS: usize = 5;
const WEIGHT_STEP: f32 = 1.0 / 4096.0;
const LONGEST_SEQUENCE: usize = 5;

/// Guesses the facts of a word that no lexicon lists.
#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    weights: &'a [[i16; TRAITS]; Spelling::BUCKETS],
}

impl<'a> Spelling<'a> {
    pub const BUCKETS: usize = 1 << 16;

    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Spelling { weights: part.value("spelling")? })
    }

    /// Takes a weight a bucket for each [`Trait`], in their order.
    pub fn write(weights: &[Vec<f32>; TRAITS], part: &mut PartWriter) {
        let bucket =
            |index: usize| weights.each_ref().map(|weights| (weights[index] / WEIGHT_STEP).round() as i16);
        part.add("spelling", &(0..Self::BUCKETS).map(bucket).collect::<Vec<_>>());
    }

    /// Calls `each` with the bucket of every sequence of one to five bytes in the word and its two edges.
    pub fn sequences(key: &str, mut each: impl FnMut(u32)) {
        let mut recent = u64::from(b'^');
        for (index, byte) in key.bytes().chain([b'$']).enumerate() {
            recent = recent << 8 | u64::from(byte);
            for length in 1..=LONGEST_SEQUENCE.min(index + 2) {
                let sequence = recent & ((1 << (8 * length)) - 1);
                each((sequence.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Self::BUCKETS.ilog2())) as u32);
            }
        }
    }

    pub fn guess(&self, key: &str, plain_syllables: u8) -> Facts {
        let mut sums = [0i32; TRAITS];
        Self::sequences(key, |bucket| {
            sums.iter_mut()
                .zip(self.weights[bucket as usize])
                .for_each(|(sum, weight)| *sum += i32::from(weight));
        });
        let predicted = |which: Trait| sums[which as usize] as f32 * WEIGHT_STEP;
        // That the lexicon lacks the word is itself a sign that it is foreign.
        let nativeness = predicted(Trait::Nativeness).clamp(-1.0, 1.0) - 0.5;
        Facts {
            zipf: Facts::UNLISTED_ZIPF,
            hardness: Facts::steps(predicted(Trait::Hardness).clamp(1.0, 6.0)),
            concreteness: Facts::steps(predicted(Trait::Concreteness).clamp(1.0, 5.0)),
            age: (predicted(Trait::Age).clamp(3.0, 18.0) * 10.0) as u8,
            nativeness: (nativeness / Facts::STEP) as i8,
            syllables: (f32::from(plain_syllables) + predicted(Trait::ExtraSyllables)).round().max(1.0) as u8,
            flags: Flags::default(),
        }
    }
}
