//! The arc-hybrid transition system, with the root after the last word. A word gets its head only once
//! it has all its own dependents, which tell much about its relation.

use super::clues::Clues;
use super::features;

const SHIFT: usize = 0;
/// The top of the stack depends on the next word.
const LEFT: usize = 1;
/// The top of the stack depends on the word below it.
const RIGHT: usize = 2;

/// Node 0 stands for no word, and the last node for the root.
#[derive(Clone, Copy, Default)]
struct Node {
    word: u32,
    tag: u8,
    clusters: [u16; 2],
    head: u32,
    relation: u8,
    /// The outermost two dependents on each side, and how many there are.
    left: [u32; 2],
    right: [u32; 2],
    valency: [u8; 2],
    /// One bit for each relation among its dependents.
    relations: u64,
}

pub(super) struct State {
    nodes: Vec<Node>,
    stack: Vec<usize>,
    next: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub head: usize,
    pub dependent: usize,
}

fn distance(from: usize, to: usize) -> u8 {
    match from.abs_diff(to) {
        near @ 0..=4 => near as u8,
        5..=7 => 5,
        8..=12 => 6,
        _ => 7,
    }
}

impl State {
    pub fn new(words: &[Clues], tags: &[u8]) -> State {
        let node = |(word, &tag): (&Clues, &u8)| Node {
            word: word.word,
            tag: tag + 2,
            clusters: word.clusters,
            ..Node::default()
        };
        let root = Node { word: u32::MAX, tag: 1, ..Node::default() };
        let nodes =
            [Node::default()].into_iter().chain(words.iter().zip(tags).map(node)).chain([root]).collect();
        State { nodes, stack: Vec::with_capacity(16), next: 1 }
    }

    fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    fn stacked(&self, depth: usize) -> usize {
        self.stack.len().checked_sub(depth + 1).map_or(0, |at| self.stack[at])
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty() && self.next == self.root()
    }

    /// The root takes only the last word left, so that there is one tree.
    pub fn allows(&self, choice: usize) -> bool {
        match choice {
            SHIFT => self.next < self.root(),
            LEFT => self.stack.len() == 1 || (self.stack.len() > 1 && self.next < self.root()),
            RIGHT => self.stack.len() > 1,
            _ => false,
        }
    }

    pub fn only_move(&self) -> Option<usize> {
        match [SHIFT, LEFT, RIGHT].map(|choice| self.allows(choice)) {
            [true, false, false] => Some(SHIFT),
            [false, true, false] => Some(LEFT),
            [false, false, true] => Some(RIGHT),
            _ => None,
        }
    }

    fn head_under(&self, choice: usize) -> usize {
        if choice == LEFT { self.next } else { self.stacked(1) }
    }

    /// The arc that a move makes between two words, numbered from 1. The root's needs no label.
    pub fn arc(&self, choice: usize) -> Option<Arc> {
        let arc = Arc { head: self.head_under(choice), dependent: self.stacked(0) };
        (choice != SHIFT && arc.head != self.root()).then_some(arc)
    }

    pub fn apply(&mut self, choice: usize, relation: u8) {
        if choice == SHIFT {
            self.stack.push(self.next);
            self.next += 1;
            return;
        }
        let head = self.head_under(choice);
        let dependent = self.stack.pop().expect("an arc needs a word on the stack");
        (self.nodes[dependent].head, self.nodes[dependent].relation) = (head as u32, relation);
        let head = &mut self.nodes[head];
        let side = if choice == LEFT { &mut head.left } else { &mut head.right };
        *side = [dependent as u32, side[0]];
        head.valency[choice - LEFT] = (head.valency[choice - LEFT] + 1).min(6);
        head.relations |= 1 << relation;
    }

    /// For the word at `index`, with the head numbered as in CoNLL-U.
    pub fn head_and_relation(&self, index: usize) -> (usize, u8) {
        let node = &self.nodes[index + 1];
        (node.head as usize % self.root(), node.relation)
    }

    /// The dynamic oracle of Goldberg and Nivre (2013): how many right arcs each move puts out of
    /// reach. `heads` has the right head of each word, numbered as in CoNLL-U.
    pub fn costs(&self, heads: &[usize]) -> [usize; 3] {
        let head_of = |word: usize| match heads.get(word.wrapping_sub(1)) {
            Some(0) => self.root(),
            head => head.copied().unwrap_or(usize::MAX),
        };
        let (top, below, next) = (self.stacked(0), self.stacked(1), self.next);
        let orphans = (next..self.root()).filter(|&word| head_of(word) == top).count();
        let buried = self
            .stack
            .iter()
            .filter(|&&word| head_of(word) == next || (word != top && head_of(next) == word))
            .count();
        let head = head_of(top);
        [buried, orphans + usize::from(head == below || head > next), orphans + usize::from(head >= next)]
    }

    #[inline]
    pub fn move_features(&self) -> [u32; 72] {
        let node = |index: usize| self.nodes.get(index).unwrap_or(&self.nodes[0]);
        let child = |index: u32| &self.nodes[index as usize];
        let [s0, s1, s2] = [0, 1, 2].map(|depth| node(self.stacked(depth)));
        let [b0, b1, b2] = [0, 1, 2].map(|ahead| node(self.next + ahead));
        let [s0l, s0l2, s0r, s0r2] = [s0.left[0], s0.left[1], s0.right[0], s0.right[1]].map(child);
        let [s1l, s1r, b0l, b0l2] = [s1.left[0], s1.right[0], b0.left[0], b0.left[1]].map(child);
        let (ahead, behind) =
            (distance(self.stacked(0), self.next), distance(self.stacked(1), self.stacked(0)));
        // The word just before the next one, which shows a comma that is already attached.
        let before = node(self.next - 1);
        let [c0, c1, cb] = [s0, s1, b0].map(|node| node.clusters[1]);
        features! {
            [s0.word] [s0.tag] [s0.word, s0.tag] [c0] [s1.word] [s1.tag] [c1] [b0.word] [b0.tag] [b0.word, b0.tag] [cb]
            [b1.word] [b1.tag] [b1.clusters[1]]
            [s0.word, b0.word] [s0.tag, b0.tag] [s0.word, b0.tag] [s0.tag, b0.word] [c0, b0.tag] [s0.tag, cb]
            [s1.word, s0.word] [s1.tag, s0.tag] [s1.word, s0.tag] [s1.tag, s0.word] [c1, s0.tag] [s1.tag, c0]
            [s1.clusters[0], s0.clusters[0]] [s0.clusters[0], b0.clusters[0]]
            [s1.tag, s0.tag, b0.tag] [s2.tag, s1.tag, s0.tag] [s0.tag, b0.tag, b1.tag] [b0.tag, b1.tag, b2.tag]
            [s0.tag, b0.word, b1.tag] [s0.tag, b0.tag, b1.word] [s1.tag, s0.tag, b0.word] [s1.tag, s0.word, b0.tag]
            [s1.tag, s0.tag, b0.tag, b1.tag] [s0.tag, b0.tag, b1.tag, b2.tag] [s2.tag, s1.tag, s0.tag, b0.tag]
            [s0.tag, b0.tag, ahead] [s1.tag, s0.tag, behind] [s0.tag, b0.tag, before.tag]
            [s0.tag, s0.relations] [s1.tag, s1.relations] [b0.tag, b0.relations]
            [s0.relations, b0.tag] [s0.relations, s1.tag] [s0.tag, b0.relations] [s0.tag, s1.relations]
            [s0.relations, b0.relations] [s0.relations, s1.relations]
            [s0.tag, s0l.relation, s0l2.relation] [s0.tag, s0r.relation, s0r2.relation] [b0.tag, b0l.relation, b0l2.relation]
            [s0.tag, s0l.tag, b0.tag] [s0.tag, s0r.tag, b0.tag] [s0.tag, b0.tag, b0l.tag] [s0.tag, b0.tag, b0l.word]
            [s1.tag, s0.tag, s0l.tag] [s1.tag, s0.tag, s0l.word] [s1.tag, s1r.relation, s0.tag] [s1.tag, s1l.relation, s0.tag, s0l.relation]
            [s1.word, s0l.word] [c1, s0l.word] [s2.word, s0l.word] [s2.tag, s1.tag, s0l.word] [s0l.word, b0.tag] [s0.word, b0.word, b1.tag]
            [s0.word, s0.valency[1], b0.tag] [s1.word, s1.valency[1], s0.tag] [s1l.word, s1.tag, s0l.word]
            [self.stack.len().min(4) as u8, b0.word, self.next + 1 >= self.root()]
        }
    }

    #[inline]
    pub fn relation_features(&self, arc: Arc) -> [u32; 24] {
        let (head, word) = (&self.nodes[arc.head], &self.nodes[arc.dependent]);
        let [first, second, last] =
            [word.left[0], word.left[1], word.right[0]].map(|index| &self.nodes[index as usize]);
        let (before, after) = (&self.nodes[arc.dependent - 1], &self.nodes[arc.dependent + 1]);
        let (side, apart) = (arc.head > arc.dependent, distance(arc.head, arc.dependent));
        let next = &self.nodes[self.next];
        features! {
            [side, word.tag] [side, word.word] [side, word.clusters[1]] [side, head.word] [side, head.tag, word.tag]
            [side, head.tag, word.word] [side, head.word, word.tag] [head.word, word.word] [side, head.clusters[1], word.tag]
            [side, head.tag, word.clusters[1]] [side, head.tag, word.tag, apart] [side, word.relations] [side, head.tag, word.relations]
            [side, word.tag, word.relations] [side, word.tag, head.relations] [side, word.tag, head.tag, head.relations]
            [side, first.word, head.tag] [side, second.word, word.tag] [first.word, head.word] [side, first.word, word.clusters[1]]
            [side, word.tag, last.relation] [side, before.tag, word.tag, after.tag] [side, before.word, word.tag] [side, word.tag, next.tag, head.tag]
        }
    }
}
