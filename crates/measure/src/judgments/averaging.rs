use super::{Judgment, Judgments, Verdict, verdict_of};

/// What is made of the judgments of one pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    /// The mean code, with halves rounded to even.
    Average,
    /// The side that more judges found easier.
    Majority,
    /// One of them, drawn with this seed.
    Draw(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AveragedPair {
    /// In ascending order of id.
    pub texts: [u32; 2],
    pub judgments: usize,
    /// Of the codes, from −2 for LME to 2 for RME.
    pub mean: f64,
    pub verdict: Verdict,
}

impl Judgments {
    /// The mean of judgments with no degrees rounds to "equal" for anything short of three in four, so those take the majority.
    pub fn averaging(&self) -> Repeats {
        if self.list.iter().any(|judgment| judgment.verdict.has_degree()) {
            Repeats::Average
        } else {
            Repeats::Majority
        }
    }

    /// The judgments with the lower number on the left, in order of pair and then of judge.
    pub(super) fn by_pair(&self) -> Vec<Judgment> {
        let mut sorted: Vec<Judgment> = self.list.iter().map(|judgment| judgment.ascending()).collect();
        sorted.sort_by_key(|judgment| (judgment.texts, judgment.judge));
        sorted
    }

    pub fn averaged(&self, repeats: Repeats) -> Vec<AveragedPair> {
        let mut random = fastrand::Rng::with_seed(if let Repeats::Draw(seed) = repeats { seed } else { 0 });
        let average = |same: &[Judgment]| {
            let mean = same.iter().map(|judgment| f64::from(judgment.verdict.code())).sum::<f64>()
                / same.len() as f64;
            let verdict = match repeats {
                Repeats::Average => verdict_of(mean.round_ties_even() as i8),
                Repeats::Majority => {
                    match same.iter().map(|own| i64::from(own.verdict.code().signum())).sum::<i64>() {
                        0 => Verdict::Equal,
                        1.. => Verdict::Higher,
                        _ => Verdict::Lower,
                    }
                }
                Repeats::Draw(_) => same[random.usize(..same.len())].verdict,
            };
            match same[0].texts {
                [a, b] if self.texts.name(a) > self.texts.name(b) => AveragedPair {
                    texts: [b, a],
                    judgments: same.len(),
                    mean: 0.0 - mean,
                    verdict: verdict.mirrored(),
                },
                texts => AveragedPair { texts, judgments: same.len(), mean, verdict },
            }
        };
        let mut pairs: Vec<AveragedPair> =
            self.by_pair().chunk_by(|a, b| a.texts == b.texts).map(average).collect();
        pairs.sort_by_key(|pair| pair.texts.map(|text| self.texts.name(text)));
        pairs
    }
}
