//! Which texts a block shows next. A choice passes over the texts that a participant has seen, and otherwise
//! costs the same however many texts and answers there are.

use std::collections::VecDeque;

use fastrand::Rng;
use plainly_stats::logistic;

/// The same weak prior as the final scale has.
const PRIOR_PRECISION: f64 = 1.0 / 9.0;
/// How many texts are weighed for each side of an adaptive pair.
const CANDIDATES: [usize; 2] = [4, 16];
/// Past this many, the oldest holds lapse early, so that memory is bounded.
const MOST_HOLDS: usize = 100_000;

/// What the answers so far say of a text. Every part is a sum, so that several servers can add to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub answers: i64,
    /// A running estimate that steers adaptive pairing, and is never reported.
    pub logit: f64,
    pub precision: f64,
}

impl Tally {
    pub fn counting(answers: i64) -> Tally {
        Tally { answers, ..Tally::default() }
    }

    pub fn plus(self, other: Tally) -> Tally {
        Tally {
            answers: self.answers + other.answers,
            logit: self.logit + other.logit,
            precision: self.precision + other.precision,
        }
    }

    fn variance(self) -> f64 {
        1.0 / (self.precision + PRIOR_PRECISION)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    tally: Tally,
    /// Showings that await an answer.
    held: u32,
    /// Holds that were answered and are still in the queue.
    settled: u32,
    level: u32,
    place: u32,
}

/// Texts are numbered from zero. A text's level is its answers and holds together.
pub struct Pool {
    entries: Vec<Entry>,
    /// From the lowest level up.
    order: Vec<u32>,
    /// Where each level ends in `order`.
    ends: Vec<u32>,
    /// When each lapses, and its text.
    holds: VecDeque<(i64, u32)>,
    quota: u32,
}

impl Pool {
    pub fn new(texts: u32, quota: Option<u32>) -> Pool {
        Pool {
            entries: (0..texts).map(|place| Entry { place, ..Entry::default() }).collect(),
            order: (0..texts).collect(),
            ends: vec![texts],
            holds: VecDeque::new(),
            quota: quota.unwrap_or(u32::MAX),
        }
    }

    fn swap(&mut self, text: u32, place: u32) {
        let (own, other) = (self.entries[text as usize].place, self.order[place as usize]);
        self.order.swap(own as usize, place as usize);
        self.entries[other as usize].place = own;
        self.entries[text as usize].place = place;
    }

    fn change(&mut self, text: u32, change: impl FnOnce(&mut Entry)) {
        let entry = &mut self.entries[text as usize];
        change(entry);
        let (from, to) = (entry.level as usize, entry.tally.answers.max(0) as usize + entry.held as usize);
        entry.level = to as u32;
        self.ends.resize(self.ends.len().max(to + 1), self.order.len() as u32);
        for level in from..to {
            self.ends[level] -= 1;
            self.swap(text, self.ends[level]);
        }
        for level in (to..from).rev() {
            self.swap(text, self.ends[level]);
            self.ends[level] += 1;
        }
    }

    pub fn set(&mut self, text: u32, tally: Tally) {
        self.change(text, |entry| entry.tally = tally);
    }

    pub fn add(&mut self, text: u32, step: Tally) {
        self.change(text, |entry| entry.tally = entry.tally.plus(step));
    }

    /// Counts a showing until it is settled or `until` has passed.
    pub fn hold(&mut self, text: u32, until: i64) {
        self.holds.push_back((until, text));
        self.change(text, |entry| entry.held += 1);
    }

    pub fn settle(&mut self, text: u32) {
        self.change(text, |entry| {
            entry.settled += u32::from(entry.held > 0);
            entry.held = entry.held.saturating_sub(1);
        });
    }

    pub fn lapse(&mut self, now: i64) {
        while let Some(&(until, text)) = self.holds.front()
            && (until <= now || self.holds.len() > MOST_HOLDS)
        {
            self.holds.pop_front();
            self.change(text, |entry| if entry.settled > 0 { entry.settled -= 1 } else { entry.held -= 1 });
        }
    }

    fn level(&self, text: u32) -> u32 {
        self.entries[text as usize].level
    }

    /// Whether any text is short of its quota.
    pub fn is_open(&self) -> bool {
        self.level(self.order[0]) < self.quota
    }

    /// At random among the least shown texts that are `allowed`. With `needy`, only one that is short of its quota.
    pub fn draw(&self, random: &mut Rng, needy: bool, allowed: impl Fn(u32) -> bool) -> Option<u32> {
        let mut start = 0;
        while let Some(level) = self.order.get(start).map(|&text| self.level(text))
            && (!needy || level < self.quota)
        {
            let same = &self.order[start..self.ends[level as usize] as usize];
            let (before, after) = same.split_at(random.usize(..same.len()));
            if let Some(&text) = after.iter().chain(before).find(|&&text| allowed(text)) {
                return Some(text);
            }
            start += same.len();
        }
        None
    }

    /// In random order. `is_new` tells whether the participant has yet to see a pair.
    pub fn pair(
        &self,
        random: &mut Rng,
        needy: bool,
        is_adaptive: bool,
        is_new: impl Fn([u32; 2]) -> bool,
    ) -> Option<[u32; 2]> {
        let mut pair = is_adaptive.then(|| self.telling_pair(random, &is_new)).flatten();
        let mut spent = Vec::new();
        while pair.is_none() {
            let first = self.draw(random, needy, |text| !spent.contains(&text))?;
            // The last text of a level would else always meet one that was just shown.
            pair = self
                .draw(random, false, |text| text != first && is_new([first, text]))
                .map(|second| [first, second]);
            spent.push(first);
        }
        pair.map(|[first, second]| if random.bool() { [first, second] } else { [second, first] })
    }

    /// A text that is little known, and the opponent that should tell most about the two.
    fn telling_pair(&self, random: &mut Rng, is_new: impl Fn([u32; 2]) -> bool) -> Option<[u32; 2]> {
        let mut sample =
            |count: usize| (0..count).map(|_| random.u32(..self.order.len() as u32)).collect::<Vec<_>>();
        let best = |texts: Vec<u32>, worth: &dyn Fn(u32) -> Option<f64>| {
            let valued = texts.into_iter().filter_map(|text| Some((worth(text)?, text)));
            valued.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, text)| text)
        };
        let doubt = |text: u32| {
            let Entry { tally, held, .. } = self.entries[text as usize];
            1.0 / (1.0 / tally.variance() + 0.2 * f64::from(held))
        };
        let first =
            best(sample(CANDIDATES[0]), &|text| (self.level(text) < self.quota).then(|| doubt(text)))?;
        let worth = |text: u32| {
            let (chance, _) = self.chance([first, text]);
            let information = chance * (1.0 - chance);
            let gain = |doubt: f64| doubt * doubt * information / (1.0 + doubt * information);
            (text != first && is_new([first, text])).then(|| gain(doubt(first)) + gain(doubt(text)))
        };
        Some([first, best(sample(CANDIDATES[1]), &worth)?])
    }

    /// That the left text is judged the harder, and how far doubt about the two flattens that.
    fn chance(&self, texts: [u32; 2]) -> (f64, f64) {
        let [left, right] = texts.map(|text| self.entries[text as usize].tally);
        let flattening = (1.0 + 0.3 * (left.variance() + right.variance())).sqrt().recip();
        (logistic(flattening * (left.logit - right.logit)), flattening)
    }

    /// What a judgment adds to each text's tally. `code` is above zero where the left one was harder.
    pub fn steps(&self, texts: [u32; 2], code: i8) -> [Tally; 2] {
        let (chance, flattening) = self.chance(texts);
        let (surprise, precision) =
            (0.5 + 0.5 * f64::from(code.signum()) - chance, flattening.powi(2) * chance * (1.0 - chance));
        [(texts[0], surprise), (texts[1], -surprise)].map(|(text, surprise)| {
            let known = 1.0 / self.entries[text as usize].tally.variance() + precision;
            Tally { answers: 1, logit: flattening * surprise / known, precision }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_pairs_show_every_text_equally_often() {
        let (mut pool, mut random, mut shown) = (Pool::new(37, None), Rng::with_seed(1), [0; 37]);
        for _ in 0..1000 {
            for text in pool.pair(&mut random, true, false, |_| true).unwrap() {
                pool.add(text, Tally::counting(1));
                shown[text as usize] += 1;
            }
            assert!(shown.iter().max().unwrap() - shown.iter().min().unwrap() <= 1);
        }
    }

    #[test]
    fn a_hold_fills_the_quota_until_it_lapses() {
        let mut pool = Pool::new(2, Some(1));
        [0, 1].into_iter().for_each(|text| pool.hold(text, 10));
        pool.settle(0);
        pool.add(0, Tally::counting(1));
        pool.lapse(9);
        assert!(!pool.is_open());
        pool.lapse(10);
        assert_eq!(pool.draw(&mut Rng::with_seed(1), true, |_| true), Some(1));
        assert_eq!(pool.draw(&mut Rng::with_seed(1), true, |text| text == 0), None);
    }

    #[test]
    fn pairs_run_out_when_all_were_seen() {
        let pool = Pool::new(3, None);
        assert_eq!(pool.pair(&mut Rng::with_seed(1), true, true, |_| false), None);
        let last = pool.pair(&mut Rng::with_seed(1), true, false, |pair| !pair.contains(&1)).unwrap();
        assert_eq!(last[0] + last[1], 2);
    }
}
