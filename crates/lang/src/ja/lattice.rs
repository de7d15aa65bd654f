//! The cheapest way to cut letters into words, by Viterbi's algorithm.

use std::ops::Range;

use super::letters::Letter;
use super::{Dictionary, Script};

const NO_NODE: u32 = u32::MAX;
const LONGEST_UNKNOWN: usize = 32;

/// The cheapest path that ends in one entry.
#[derive(Clone, Copy)]
struct Node {
    cost: i32,
    right: u16,
    entry: u32,
    start: u32,
    before: u32,
    /// Another node that ends at the same letter.
    sibling: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cuts {
    Free,
    /// Exactly where a letter follows a space.
    Given,
}

/// Buffers that are used again for each sentence.
#[derive(Default)]
pub(super) struct Lattice {
    nodes: Vec<Node>,
    last_ending_at: Vec<u32>,
    /// The right side, cost and number of each node that ends where the next word starts.
    before: Vec<(u16, i32, u32)>,
    path: Vec<(Range<usize>, u32)>,
}

impl Lattice {
    /// Each word's letters and entry, in order.
    pub fn best_path(
        &mut self,
        letters: &[Letter],
        dictionary: &Dictionary,
        cuts: Cuts,
    ) -> &[(Range<usize>, u32)] {
        self.nodes.clear();
        self.nodes.push(Node { cost: 0, right: 0, entry: 0, start: 0, before: NO_NODE, sibling: NO_NODE });
        self.last_ending_at.clear();
        self.last_ending_at.resize(letters.len() + 1, NO_NODE);
        self.last_ending_at[0] = 0;
        let trie = dictionary.trie();
        for (start, first) in letters.iter().enumerate() {
            if !self.gather(start) {
                continue;
            }
            let unbroken = || letters[start + 1..].iter().take_while(|letter| !letter.follows_space);
            let given = (cuts == Cuts::Given).then(|| 1 + unbroken().count());
            let mut longest = 0;
            let characters = std::iter::once(first).chain(unbroken()).map(|letter| letter.character);
            for (run, length) in trie.common_prefix_search(characters) {
                if given.is_none_or(|given| given == length) {
                    self.add(dictionary, run, start..start + length);
                    longest = length;
                }
            }
            // Loans are coined freely, so a run of katakana may always be one word.
            let length = match given {
                Some(given) => given,
                None if first.script == Script::Katakana => {
                    1 + unbroken()
                        .take(LONGEST_UNKNOWN)
                        .take_while(|letter| letter.script == first.script)
                        .count()
                }
                None => 1,
            };
            if length > longest {
                let has_others =
                    letters[start..start + length].iter().any(|letter| letter.script != first.script);
                let script = if has_others { Script::Kanji } else { first.script };
                self.add(dictionary, dictionary.unknown(script), start..start + length);
            }
        }
        self.gather(letters.len());
        let (mut node, mut end) = (self.cheapest_before(dictionary, 0).1, letters.len());
        self.path.clear();
        while node != 0 {
            let Node { entry, start, before, .. } = self.nodes[node as usize];
            self.path.push((start as usize..end, entry));
            (node, end) = (before, start as usize);
        }
        self.path.reverse();
        &self.path
    }

    /// Returns whether any word ends at `position`.
    #[inline]
    fn gather(&mut self, position: usize) -> bool {
        self.before.clear();
        let mut number = self.last_ending_at[position];
        while let Some(node) = self.nodes.get(number as usize) {
            self.before.push((node.right, node.cost, number));
            number = node.sibling;
        }
        !self.before.is_empty()
    }

    #[inline]
    fn cheapest_before(&self, dictionary: &Dictionary, left: u16) -> (i32, u32) {
        let costs = dictionary.connections_to(left);
        // Cost and number in one integer make the search free of branches.
        let joined = self.before.iter().map(|&(right, cost, number)| {
            i64::from(cost.saturating_add(costs[usize::from(right)].into())) << 32 | i64::from(number)
        });
        let cheapest = joined.min().expect("some word ends here");
        ((cheapest >> 32) as i32, cheapest as u32)
    }

    #[inline]
    fn add(&mut self, dictionary: &Dictionary, run: u32, letters: Range<usize>) {
        for (number, entry) in dictionary.entries(run) {
            let (cost, before) = self.cheapest_before(dictionary, entry.left);
            let sibling = std::mem::replace(&mut self.last_ending_at[letters.end], self.nodes.len() as u32);
            let (cost, start) = (cost.saturating_add(entry.cost.into()), letters.start as u32);
            self.nodes.push(Node { cost, right: entry.right, entry: number, start, before, sibling });
        }
    }
}

impl Dictionary<'_> {
    /// Hands over the bytes of each word in `text`, and the place of its listing.
    pub fn analyse(&self, text: &str, mut each: impl FnMut(Range<usize>, usize)) {
        let (mut lattice, mut letters, mut at) = (Lattice::default(), Vec::new(), 0);
        while at < text.len() {
            letters.clear();
            at = super::letters::read(text, at..text.len(), super::tokenize::LETTERS_AT_ONCE, &mut letters);
            for (word, entry) in lattice.best_path(&letters, self, Cuts::Free) {
                each(letters[word.start].start as usize..letters[word.end - 1].end as usize, *entry as usize);
            }
        }
    }
}
