//! The arithmetic of readers' judgments.

mod agreement;
mod averaging;
mod batches;
mod comparison;
mod scale;

pub use agreement::{Agreement, JudgeFit};
pub use averaging::{AveragedPair, Repeats};
pub use batches::{Batch, Batches, Boundaries, ConvertedPair};
pub use comparison::SourceComparison;
pub use plainly_stats::Verdict;
use rustc_hash::FxHashMap;
pub use scale::{Scale, ScaleOptions, ScaledText};

/// Ids, numbered in the order in which they were first met.
#[derive(Clone, Debug, Default)]
pub struct Ids {
    list: Vec<Box<str>>,
    numbers: FxHashMap<Box<str>, u32>,
}

impl Ids {
    /// A program that took whole numbers for decimals writes 8 as "8.0", and often in just one column.
    fn plain(id: &str) -> &str {
        id.strip_suffix(".0")
            .filter(|whole| !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()))
            .unwrap_or(id)
    }

    pub fn add(&mut self, id: &str) -> u32 {
        let id = Ids::plain(id);
        self.find(id).unwrap_or_else(|| {
            self.numbers.insert(id.into(), self.list.len() as u32);
            self.list.push(id.into());
            self.list.len() as u32 - 1
        })
    }

    pub fn find(&self, id: &str) -> Option<u32> {
        self.numbers.get(Ids::plain(id)).copied()
    }

    pub fn name(&self, number: u32) -> &str {
        &self.list[number as usize]
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }
}

/// The verdict is on how hard the left text is, next to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgment {
    pub judge: u32,
    pub texts: [u32; 2],
    pub verdict: Verdict,
    /// Whether the pair was chosen by earlier answers, which would bias Pe and inflate reliability.
    pub is_adaptive: bool,
}

impl Judgment {
    /// The same judgment with the lower number on the left.
    fn ascending(self) -> Judgment {
        let [left, right] = self.texts;
        if left < right {
            self
        } else {
            Judgment { texts: [right, left], verdict: self.verdict.mirrored(), ..self }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Judgments {
    pub texts: Ids,
    pub judges: Ids,
    pub list: Vec<Judgment>,
}

/// Left much easier, left somewhat easier, equally difficult, right somewhat easier, right much easier.
pub const LABELS: [&str; 5] = ["LME", "LSE", "ED", "RSE", "RME"];

/// The verdict for a code from −2 to 2.
pub fn verdict_of(code: i8) -> Verdict {
    Verdict::ALL[[0, 1, 3, 5, 6][(code + 2) as usize]]
}

pub fn outcome_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Lower => "left_easier",
        Verdict::Higher => "right_easier",
        _ => LABELS[(verdict.code() + 2) as usize],
    }
}

/// Takes any letter case, and spaces or hyphens for the underscores.
pub fn parse_outcome(outcome: &str) -> Option<Verdict> {
    const WORDED: [(&str, Verdict); 5] = [
        ("left_harder", Verdict::Higher),
        ("right_harder", Verdict::Lower),
        ("left_easier", Verdict::Lower),
        ("right_easier", Verdict::Higher),
        ("equal", Verdict::Equal),
    ];
    let plain = || {
        outcome.bytes().map(|byte| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() })
    };
    let labels = LABELS.into_iter().zip((-2..).map(verdict_of));
    labels
        .chain(WORDED)
        .find(|(name, _)| {
            name.len() == outcome.len() && name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(plain())
        })
        .map(|(_, verdict)| verdict)
}
