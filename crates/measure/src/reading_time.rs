use plainly_lang::pack::{PackError, Part, PartBuf, PartWriter};
use plainly_stats::{FitError, Matrix, Ridge, Sign};

use crate::profile::{BELOW_6, CHARACTERS, Profile, RARE_NAMES};

/// Word length, and the rarity of words and of names.
const INPUTS: [usize; 3] = [CHARACTERS, BELOW_6, RARE_NAMES];

/// Milliseconds a word, as a straight line in the length and rarity of the words.
#[derive(Clone, Copy, Debug)]
pub struct ReadingTime {
    intercept: f32,
    weights: [f32; INPUTS.len()],
}

impl ReadingTime {
    pub fn open(part: &Part) -> Result<Self, PackError> {
        Ok(ReadingTime { intercept: *part.value("intercept")?, weights: *part.value("weights")? })
    }

    pub fn write(&self) -> PartBuf {
        PartWriter::default().add("intercept", &[self.intercept]).add("weights", &self.weights).finish()
    }

    /// Learns from passages and the seconds that readers took over each.
    pub fn fit(examples: &[(&Profile, f64)]) -> Result<Self, FitError> {
        let x = Matrix::from_rows(
            examples.iter().map(|(profile, _)| INPUTS.map(|index| profile.features()[index])),
        );
        let y: Vec<f64> =
            examples.iter().map(|(profile, seconds)| 1000.0 * seconds / f64::from(profile.words())).collect();
        let ridge = Ridge { penalties: vec![1e-3; INPUTS.len()], signs: vec![Sign::Positive; INPUTS.len()] };
        let line = ridge.fit(&x, &y, &vec![1.0; y.len()])?;
        Ok(ReadingTime {
            intercept: line.intercept as f32,
            weights: std::array::from_fn(|i| line.weights[i] as f32),
        })
    }

    pub fn seconds(&self, profile: &Profile) -> f64 {
        let inputs =
            INPUTS.iter().zip(self.weights).map(|(&index, weight)| weight * profile.features()[index]);
        f64::from((self.intercept + inputs.sum::<f32>()) * profile.words()) / 1000.0
    }
}
