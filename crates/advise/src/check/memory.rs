//! What was found in each sentence, so that after an edit only the changed ones are analysed again.

use rustc_hash::FxHashMap;

use super::Finding;
use super::words::Asked;

/// One sentence's share of a check.
#[derive(Clone)]
pub(super) struct Share {
    /// Where the sentence stood.
    pub start: usize,
    pub findings: Vec<Finding>,
    /// The terms that it explains.
    pub explained: Vec<String>,
    /// What it needed to know of the rest of the document.
    pub asked: Vec<Asked>,
}

/// It holds for one set of demands, and keeps only the last document's sentences.
#[derive(Default)]
pub struct Memory {
    pub(super) shares: FxHashMap<u64, Share>,
    /// How many sentences the last check had to analyse.
    pub analysed: usize,
}

impl Share {
    pub fn findings_at(&self, start: usize) -> impl Iterator<Item = Finding> {
        let moved = move |mut finding: Finding| {
            finding.target.iter_mut().for_each(|target| target.shift(start as isize - self.start as isize));
            finding
        };
        self.findings.iter().cloned().map(moved)
    }
}
