//! An averaged perceptron over hashed features. A feature's weights for all classes lie side by side
//! from the place that its hash names. Features overlap there, which does little harm, as each has
//! weights for only a few classes.

/// The weights in a byte each. Their number is a power of two, plus room for the last feature's classes.
#[derive(Clone, Copy)]
pub struct Perceptron<'a> {
    weights: &'a [i8],
    mask: usize,
}

/// The most classes that a perceptron can tell apart.
pub const MOST_CLASSES: usize = 64;

impl<'a> Perceptron<'a> {
    /// `None` if [`PerceptronLearner::finish`] cannot have made `weights`.
    pub fn new(weights: &'a [i8]) -> Option<Self> {
        let places = weights.len().checked_sub(MOST_CLASSES).filter(|places| places.is_power_of_two())?;
        Some(Perceptron { weights, mask: places - 1 })
    }

    /// Takes at most 256 features, so that no sum overflows.
    #[inline]
    pub fn scores<const CLASSES: usize>(&self, features: &[u32]) -> [i16; CLASSES] {
        match CLASSES {
            ..32 => self.sums(features),
            _ => pulp::Arch::new().dispatch(
                #[inline(always)]
                || self.sums(features),
            ),
        }
    }

    /// Inlined, so that it gets the vector instructions that its caller chose.
    #[inline(always)]
    fn sums<const CLASSES: usize>(&self, features: &[u32]) -> [i16; CLASSES] {
        let mut scores = [0i16; CLASSES];
        for &feature in features {
            let weights = &self.weights[feature as usize & self.mask..][..CLASSES];
            for class in 0..CLASSES {
                scores[class] += i16::from(weights[class]);
            }
        }
        scores
    }
}

/// The allowed class with the highest score, and the first of those that tie.
#[inline]
pub fn best_class<T: Ord + Copy>(scores: &[T], is_allowed: impl Fn(usize) -> bool) -> Option<usize> {
    let allowed = || scores.iter().enumerate().filter(|&(class, _)| is_allowed(class));
    let highest = allowed().map(|(_, &score)| score).max()?;
    allowed().find(|&(_, &score)| score == highest).map(|(class, _)| class)
}

pub struct PerceptronLearner {
    weights: Vec<i32>,
    /// Each update times the moment it was made, from which the average over all moments follows.
    timed_updates: Vec<i64>,
    moment: i64,
    /// The lead that the right class needs over the others before an example teaches nothing.
    margin: i32,
    random: fastrand::Rng,
    kept: Vec<usize>,
}

impl PerceptronLearner {
    /// One feature in so many is hidden from each example, so that no few features carry the answer.
    const DROPOUT: u32 = 8;

    pub fn new(bits: u32, margin: i32, seed: u64) -> Self {
        let size = (1 << bits) + MOST_CLASSES;
        let random = fastrand::Rng::with_seed(seed);
        PerceptronLearner {
            weights: vec![0; size],
            timed_updates: vec![0; size],
            moment: 1,
            margin,
            random,
            kept: Vec::new(),
        }
    }

    /// Learns that the classes that `is_right` accepts beat the others that `is_allowed` does.
    /// Returns the class that it would have chosen, and the best right one.
    pub fn learn<const CLASSES: usize>(
        &mut self,
        features: &[u32],
        is_allowed: impl Fn(usize) -> bool,
        is_right: impl Fn(usize) -> bool,
    ) -> (usize, usize) {
        let mask = self.weights.len() - MOST_CLASSES - 1;
        self.kept.clear();
        self.kept.extend(
            features
                .iter()
                .filter(|_| self.random.u32(..Self::DROPOUT) > 0)
                .map(|&feature| feature as usize & mask),
        );
        let mut scores = [0; CLASSES];
        for &place in &self.kept {
            scores
                .iter_mut()
                .zip(&self.weights[place..place + CLASSES])
                .for_each(|(score, weight)| *score += weight);
        }
        self.moment += 1;
        let right = best_class(&scores, |class| is_allowed(class) && is_right(class))
            .expect("some allowed class is right");
        let Some(rival) = best_class(&scores, |class| is_allowed(class) && !is_right(class)) else {
            return (right, right);
        };
        if scores[right] - scores[rival] <= self.margin {
            for (cell, change) in self.kept.iter().flat_map(|place| [(place + right, 1), (place + rival, -1)])
            {
                self.weights[cell] += change;
                self.timed_updates[cell] += i64::from(change) * self.moment;
            }
        }
        (if scores[rival] > scores[right] { rival } else { right }, right)
    }

    /// Learns that one of several candidates, each with features of its own, beats the others. A
    /// candidate's score is that of class 0.
    pub fn learn_choice<const FEATURES: usize>(&mut self, candidates: &[[u32; FEATURES]], right: usize) {
        let mask = self.weights.len() - MOST_CLASSES - 1;
        self.kept.clear();
        self.kept.extend((0..FEATURES).filter(|_| self.random.u32(..Self::DROPOUT) > 0));
        let score = |features: &[u32; FEATURES]| {
            self.kept.iter().map(|&at| self.weights[features[at] as usize & mask]).sum()
        };
        let scores: Vec<i32> = candidates.iter().map(score).collect();
        self.moment += 1;
        let rival = best_class(&scores, |candidate| candidate != right);
        if let Some(rival) = rival.filter(|&rival| scores[right] - scores[rival] <= self.margin) {
            for (feature, change) in
                self.kept.iter().flat_map(|&at| [(candidates[right][at], 1), (candidates[rival][at], -1)])
            {
                self.weights[feature as usize & mask] += change;
                self.timed_updates[feature as usize & mask] += i64::from(change) * self.moment;
            }
        }
    }

    /// The averaged weights, scaled so that only a handful are too large for a byte.
    pub fn finish(self) -> Vec<i8> {
        const CLIPPED: usize = 20;
        let average = |(&weight, &timed): (&i32, &i64)| weight as f32 - timed as f32 / self.moment as f32;
        let averages: Vec<f32> = self.weights.iter().zip(&self.timed_updates).map(average).collect();
        let mut sizes: Vec<f32> = averages.iter().map(|weight| weight.abs()).collect();
        let largest = sizes.select_nth_unstable_by(CLIPPED, |a, b| b.total_cmp(a)).1.max(4.0);
        averages.iter().map(|weight| (weight * 127.0 / largest).round().clamp(-127.0, 127.0) as i8).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_which_feature_tells_the_class() {
        let examples =
            [([10, 500], 0), ([20, 500], 1), ([30, 500], 2), ([10, 600], 0), ([20, 600], 1), ([30, 600], 2)];
        let mut learner = PerceptronLearner::new(10, 2, 1);
        for (features, class) in examples.iter().cycle().take(120) {
            learner.learn::<3>(features, |_| true, |candidate| candidate == *class);
        }
        let weights = learner.finish();
        let classify =
            |feature| best_class(&Perceptron::new(&weights).unwrap().scores::<3>(&[feature, 700]), |_| true);
        assert_eq!([10, 20, 30].map(classify), [Some(0), Some(1), Some(2)]);
    }
}
