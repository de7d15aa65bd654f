use plainly_lang::pack::{PackError, Part, PartBuf, PartWriter};
use plainly_stats::{Knot, interpolate, logistic, mean, quantile};

/// Turns a latent score into `difficulty`: 100 times the chance that readers judge the text harder
/// than one drawn from the reference set. It is a pack file of its own, so refitting a model does not move it.
#[derive(Clone, Copy)]
pub struct Scale<'a> {
    curve: &'a [Knot],
}

impl<'a> Scale<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        match part.section("curve")? {
            [] => Err(PackError::Section("curve".into())),
            curve => Ok(Scale { curve }),
        }
    }

    /// Freezes the percentiles of the reference set's scores, and the curve that follows from them.
    pub fn write(reference: &[f64]) -> PartBuf {
        let percentiles: Vec<f64> =
            (0..100).map(|i| quantile(reference, (f64::from(i) + 0.5) / 100.0)).collect();
        let knot = |step: i32| {
            let latent = f64::from(step) / 8.0;
            let chances: Vec<f64> = percentiles.iter().map(|other| logistic(latent - other)).collect();
            [latent as f32, (100.0 * mean(&chances)) as f32]
        };
        let curve: Vec<Knot> = (-80..=96).map(knot).collect();
        PartWriter::default().add("percentiles", &percentiles).add("curve", &curve).finish()
    }

    pub fn difficulty(&self, latent: f32) -> f64 {
        interpolate(self.curve, latent).into()
    }

    /// The inverse of [`Scale::difficulty`].
    pub fn latent(&self, difficulty: f64) -> f64 {
        interpolate(
            &self.curve.iter().map(|&[latent, own]| [own, latent]).collect::<Vec<_>>(),
            difficulty as f32,
        )
        .into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn difficulty_is_the_chance_of_being_judged_harder() {
        let file = Scale::write(&[1.0, 1.0]);
        let scale = Scale::open(&file.open().unwrap()).unwrap();
        assert_eq!(scale.difficulty(1.0), 50.0);
        assert!((scale.difficulty(2.0) - 73.106).abs() < 0.001);
    }
}
