//! Bunsetsu and their dependencies. Each depends on a later one and no two arcs cross, so going from
//! the end, a bunsetsu's head is its neighbour or one of that neighbour's ancestors.

use std::ops::Range;

use crate::Kind;
use crate::syntax::features;

/// Heads that are further along the chain are not considered, so a long sentence takes linear time.
const MOST_CANDIDATES: usize = 12;

/// What the models see of a word. The default stands beyond either end of a sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Morpheme {
    pub form: u32,
    pub lemma: u32,
    pub last_letter: u32,
    pub script: u8,
    pub major: u8,
    pub tag: u8,
    pub inflection: u8,
    /// One more than its [`Kind`] for a mark, and else zero.
    pub mark: u8,
    /// A particle or an auxiliary.
    pub is_functional: bool,
    pub is_predicate: bool,
    pub is_topic: bool,
}

pub(super) fn boundary_features(words: &[Morpheme], index: usize, since_start: usize) -> [u32; 30] {
    let edge = Morpheme::default();
    let [far, before, last, word, next, after] =
        [-3, -2, -1, 0, 1, 2].map(|offset| words.get(index.wrapping_add_signed(offset)).unwrap_or(&edge));
    features! {
        [word.lemma] [word.tag] [word.form] [last.form] [last.tag, last.inflection]
        [last.tag, word.tag] [last.major, word.major] [last.tag, last.inflection, word.tag]
        [last.form, word.tag] [last.tag, word.lemma] [last.form, word.lemma] [last.inflection, word.lemma]
        [before.tag, last.tag, word.tag] [last.tag, word.tag, next.tag] [word.lemma, next.form]
        [last.form, word.lemma, next.form] [before.form, last.form, word.tag] [before.form, last.form, word.lemma]
        [before.tag, last.form, word.tag] [last.tag, word.lemma, next.tag] [last.tag, word.tag, next.form]
        [last.script, word.script, last.tag] [last.last_letter, word.tag] [last.tag, word.last_letter]
        [last.form, word.script, before.script] [word.lemma, next.form, after.lemma]
        [last.tag, word.tag, since_start.min(4) as u8] [far.tag, before.tag, last.form]
        [last.form, word.tag, next.tag, after.tag] [last.form, next.form]
    }
}

/// What the models see of a bunsetsu.
#[derive(Clone, Copy, Default)]
struct Chunk {
    first: Morpheme,
    /// Its last content word, and its last word that is no mark.
    core: Morpheme,
    tail: Morpheme,
    /// A hash of all its particles and auxiliaries.
    ending: u32,
    closing_mark: u8,
    is_predicate: bool,
    /// Running totals up to and including it: commas, topics, predicates and open brackets.
    totals: [i32; 4],
    /// A bit for the ending of each dependent that it has so far, and the latest of them.
    dependents: u32,
    last_dependent: u32,
    head: Option<usize>,
}

pub(super) struct Chunks(Vec<Chunk>);

impl Chunks {
    pub fn new(words: &[Morpheme], spans: &[Range<usize>]) -> Chunks {
        let mut totals = [0; 4];
        let chunk = |span: &Range<usize>| {
            let words = &words[span.clone()];
            let spoken = || words.iter().filter(|word| word.mark == 0);
            let count = |kind: Kind| words.iter().filter(|word| word.mark == kind as u8 + 1).count() as i32;
            let tail = *spoken().next_back().unwrap_or(&words[0]);
            let is_predicate = spoken().any(|word| word.is_predicate);
            let brackets = count(Kind::OpeningBracket) - count(Kind::ClosingBracket);
            let added = [count(Kind::Comma), tail.is_topic.into(), is_predicate.into(), brackets];
            totals.iter_mut().zip(added).for_each(|(total, added)| *total += added);
            let functional = spoken().filter(|word| word.is_functional);
            Chunk {
                first: *spoken().next().unwrap_or(&tail),
                core: *spoken().rfind(|word| !word.is_functional).unwrap_or(&tail),
                tail,
                ending: functional.fold(0, |hash: u32, word| hash.rotate_left(7) ^ word.form),
                closing_mark: words[words.len() - 1].mark,
                is_predicate,
                totals,
                ..Chunk::default()
            }
        };
        Chunks(spans.iter().map(chunk).collect())
    }

    /// Asks `choose` for each bunsetsu, from the last but one, which of the candidates is its head. It
    /// gets the bunsetsu, the candidates and their features.
    pub fn attach(
        mut self,
        mut choose: impl FnMut(usize, &[usize], &[[u32; 66]]) -> usize,
    ) -> Vec<Option<usize>> {
        let (mut candidates, mut features) = (Vec::new(), Vec::new());
        for dependent in (0..self.0.len().saturating_sub(1)).rev() {
            candidates.clear();
            features.clear();
            candidates.extend(
                std::iter::successors(Some(dependent + 1), |&at| self.0[at].head).take(MOST_CANDIDATES),
            );
            features.extend((0..candidates.len()).map(|rank| self.features(dependent, &candidates[..=rank])));
            let head = candidates[choose(dependent, &candidates, &features)];
            let case = self.0[dependent].case();
            self.0[dependent].head = Some(head);
            self.0[head].dependents |= 1 << (case % 32);
            self.0[head].last_dependent = case;
        }
        self.0.iter().map(|chunk| chunk.head).collect()
    }

    /// `chain` runs from the dependent's neighbour to the candidate.
    fn features(&self, dependent: usize, chain: &[usize]) -> [u32; 66] {
        let (edge, at) = (Chunk::default(), chain[chain.len() - 1]);
        let (d, h) = (&self.0[dependent], &self.0[at]);
        let chunk = |at: Option<usize>| at.and_then(|at| self.0.get(at)).unwrap_or(&edge);
        let (previous, following, above) =
            (chunk(dependent.checked_sub(1)), chunk(Some(at + 1)), chunk(h.head));
        let passed = chunk(chain.len().checked_sub(2).map(|rank| chain[rank]));
        let [commas, topics, predicates, brackets] =
            std::array::from_fn(|kind| (self.0[at - 1].totals[kind] - d.totals[kind]).clamp(-1, 2) as u8);
        let inside = (d.totals[3] - previous.totals[3]).signum() as u8;
        let leaves = (h.totals[3] - d.totals[3]).signum() as u8;
        let apart = [0u8, 1, 2, 3, 3, 4, 4, 4].get(at - dependent).copied().unwrap_or(5);
        let (rank, is_last) = (chain.len().min(4) as u8, h.head.is_none());
        let passed_predicates =
            chain[..chain.len() - 1].iter().filter(|&&at| self.0[at].is_predicate).count().min(2) as u8;
        let passed_commas =
            chain[..chain.len() - 1].iter().filter(|&&at| self.0[at].closing_mark != 0).count().min(2) as u8;
        // The dependent's ending with its comma, and the same of the candidate.
        let (case, ends) = (d.case(), h.case());
        let kind = case.wrapping_add(d.closing_mark.into());
        let is_taken = h.dependents >> (case % 32) & 1;
        let likeness = u8::from(d.core.tag == h.core.tag)
            | u8::from(d.core.last_letter == h.core.last_letter) << 1
            | u8::from(d.core.script == h.core.script) << 2
            | u8::from(d.first.lemma == h.first.lemma) << 3
            | u8::from(d.first.tag == h.first.tag) << 4;
        features! {
            [kind, apart] [kind, rank] [kind, is_last] [kind, h.core.tag] [kind, h.core.lemma] [kind, ends]
            [kind, ends, h.closing_mark] [kind, h.closing_mark, h.is_predicate] [kind, h.ending] [kind, h.first.tag]
            [kind, h.core.major, ends] [kind, h.core.major, rank] [kind, ends, rank] [kind, h.is_predicate, passed_predicates]
            [kind, commas, h.is_predicate] [kind, topics] [kind, predicates, h.is_predicate] [kind, is_taken, h.is_predicate]
            [kind, passed_commas, h.closing_mark] [kind, h.last_dependent] [kind, h.last_dependent, h.core.major]
            [kind, likeness] [kind, likeness, rank] [kind, likeness, ends] [kind, passed.case()]
            [kind, passed.case(), h.core.major] [kind, passed.core.lemma] [kind, passed.core.tag, h.core.tag]
            [kind, ends, above.core.major] [kind, ends, following.core.lemma] [kind, ends, above.case()]
            [kind, h.core.last_letter] [kind, h.first.lemma] [kind, d.core.tag, h.core.tag] [kind, d.core.tag, rank]
            [kind, d.core.tag, ends] [kind, d.core.lemma, rank] [kind, d.core.lemma, h.core.major]
            [kind, d.core.lemma, is_last] [kind, d.core.lemma, ends] [kind, d.core.last_letter, h.core.major]
            [case, d.core.lemma, h.core.lemma] [case, d.core.last_letter, h.core.last_letter] [case, d.core.tag, h.core.lemma]
            [case, d.core.script, h.core.lemma] [case, h.core.lemma, rank] [case, h.core.lemma, h.ending]
            [d.ending, d.closing_mark, h.core.major] [d.ending, ends] [d.ending, d.closing_mark, rank] [d.ending, h.ending]
            [d.ending, d.closing_mark, is_last] [kind, dependent == 0, is_last, h.is_predicate] [kind, previous.case(), h.last_dependent]
            [kind, previous.case(), previous.closing_mark, ends] [kind, previous.case(), rank] [brackets] [inside, leaves, h.closing_mark]
            [brackets, leaves, d.closing_mark] [d.closing_mark, h.closing_mark, apart] [d.closing_mark, commas, rank]
            [kind, d.is_predicate, h.is_predicate, apart] [kind, h.dependents] [kind, ends, passed_predicates]
            [likeness, d.closing_mark, h.closing_mark, case == ends] [kind, d.first.tag, h.first.tag, rank]
        }
    }
}

impl Chunk {
    /// How it ends: its last particle, or else its last word's class and inflection.
    fn case(&self) -> u32 {
        let class = u32::from(self.tail.tag) << 8 | u32::from(self.tail.inflection);
        (class ^ if self.tail.is_functional { self.tail.form } else { 0 }).wrapping_mul(0x9e37_79b9) >> 8
    }
}
