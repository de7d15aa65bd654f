use super::table::{BELOW_3, COUNT, FRESH_ZIPF, NUMBERS, Per};

/// After the features come the sums of a model's two weights a word, and then the divisors.
pub(crate) const WORD_WEIGHTS: usize = COUNT;
pub(super) const DIVISORS: usize = WORD_WEIGHTS + 2;
pub(crate) const WIDTH: usize = (DIVISORS + 4).next_multiple_of(4);

/// The sums of a sentence or more, or, once [`Sums::ratios`] has divided them, the features.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums(pub [f32; WIDTH]);

impl Sums {
    pub const ZERO: Sums = Sums([0.0; WIDTH]);

    pub fn divisor(&self, per: Per) -> f32 {
        self.0[DIVISORS + per as usize]
    }

    /// A feature whose divisor is zero takes its value from `fallback`.
    #[inline]
    pub fn ratios(&self, fallback: &Sums) -> Sums {
        let mut ratios = *self;
        let mut divide = |columns: std::ops::Range<usize>, per: Per| match self.divisor(per) {
            // Sliding sums leave crumbs where there should be zero.
            divisor if divisor < 0.005 => ratios.0[columns.clone()].copy_from_slice(&fallback.0[columns]),
            divisor => ratios.0[columns].iter_mut().for_each(|sum| *sum *= 1.0 / divisor),
        };
        divide(0..BELOW_3, Per::SentenceWord);
        divide(BELOW_3..NUMBERS, Per::PlainWord);
        divide(NUMBERS..FRESH_ZIPF, Per::Word);
        divide(FRESH_ZIPF..COUNT, Per::FreshWord);
        divide(WORD_WEIGHTS..DIVISORS, Per::PlainWord);
        ratios
    }

    /// Adds in double precision, as a book has too many words for single.
    pub fn total(sentences: &[Sums]) -> Sums {
        let mut total = [0.0f64; WIDTH];
        sentences.iter().for_each(|sums| {
            total.iter_mut().zip(&sums.0).for_each(|(total, &sum)| *total += f64::from(sum))
        });
        Sums(total.map(|total| total as f32))
    }

    #[inline]
    pub fn dot(&self, weights: &[f32; WIDTH]) -> f32 {
        let mut lanes = [0.0; 4];
        for (values, weights) in self.0.as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0) {
            (0..4).for_each(|lane| lanes[lane] += values[lane] * weights[lane]);
        }
        lanes.iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::FEATURES;

    #[test]
    fn features_are_grouped_by_divisor_as_ratios_expects() {
        for (index, feature) in FEATURES.iter().enumerate() {
            let mut sums = Sums([1.0; WIDTH]);
            sums.0[DIVISORS + feature.per as usize] = 4.0;
            assert_eq!(sums.ratios(&Sums::ZERO).0[index], 0.25, "{}", feature.name);
        }
    }
}
