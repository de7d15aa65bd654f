//! Fuzz targets. Each takes any bytes, and panics if Plainly does or if a result breaks a promise.

mod bundle;
mod documents;
mod files;

use std::fs;
use std::path::Path;

pub struct Target {
    pub name: &'static str,
    /// Tells whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Sound inputs from elsewhere in the repository. Others are in `seeds/NAME`.
    samples: &'static [&'static str],
}

pub const TARGETS: [Target; 9] = [
    Target { name: "markup", run: documents::markup, samples: &[] },
    Target { name: "docx", run: documents::docx, samples: &[] },
    Target { name: "pdf", run: documents::pdf, samples: &[] },
    Target { name: "segmenters", run: documents::segmenters, samples: &["examples/leaflet.md"] },
    Target { name: "tables", run: files::tables, samples: &[] },
    Target { name: "importers", run: files::importers, samples: &[] },
    Target { name: "arpa", run: files::corpus, samples: &[] },
    Target {
        name: "stored",
        run: files::stored,
        samples: &[
            "tests/stored/0.1/ridge.model",
            "tests/stored/0.1/knn.model",
            "tests/stored/0.1/forest.model",
            "tests/stored/0.1/boosted.model",
            "tests/stored/0.1/own.corpus",
            "tests/stored/0.1/lexicons/team.lexicon",
            "tests/stored/0.1/lexicons/terms.lexicon",
            "tests/stored/0.1/lexicons/counts.lexicon",
        ],
    },
    Target { name: "settings", run: files::settings, samples: &[] },
];

impl Target {
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let home = Path::new(env!("CARGO_MANIFEST_DIR"));
        let own = fs::read_dir(home.join("seeds").join(self.name)).into_iter().flatten().flatten();
        let samples = self.samples.iter().map(|sample| home.join("../..").join(sample));
        let mut paths: Vec<_> = own.map(|file| file.path()).chain(samples).collect();
        paths.sort();
        paths.iter().map(|path| fs::read(path).expect("a seed can be read")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Changes a byte, drops a stretch or copies one, a few times over.
    fn damaged(seed: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
        let mut bytes = seed.to_vec();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..bytes.len());
            let stretch = start..random.usize(start..bytes.len().min(start + 24));
            match random.u8(..3) {
                0 => bytes[start] = random.u8(..),
                1 => drop(bytes.drain(stretch)),
                _ => {
                    let at = random.usize(..bytes.len());
                    bytes = [&bytes[..at], &bytes[stretch], &bytes[at..]].concat();
                }
            }
        }
        bytes
    }

    #[test]
    fn sound_files_are_accepted_and_damaged_ones_break_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        for target in &TARGETS {
            let seeds = target.seeds();
            assert!(!seeds.is_empty(), "{} has no seeds", target.name);
            for (number, seed) in seeds.iter().enumerate() {
                assert!((target.run)(seed), "{} refused its seed {number}", target.name);
                (0..40).for_each(|_| _ = (target.run)(&damaged(seed, &mut random)));
            }
        }
    }
}
