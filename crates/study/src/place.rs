//! Where a participant is in a study, and what they are given next.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::definition::{Definition, Draw, Question, Task};
use crate::pool::Pool;

/// So many of a participant's last pairs are remembered, and not shown to them again.
const REMEMBERED_PAIRS: usize = 50;

/// What a participant was assigned. Texts and questions are numbered as in the definition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trial {
    /// A block that is the same for everybody.
    #[default]
    Whole,
    /// The page before something timed.
    Ready,
    Pair {
        texts: [u32; 2],
        is_adaptive: bool,
    },
    Texts(Vec<u32>),
    /// Each question, with its options in the order in which they are shown.
    Questions {
        text: Option<u32>,
        shown: Vec<(u32, Vec<u8>)>,
    },
}

/// It is stored as JSON.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    /// Counts the participant's answers. An answer names its step, so that a repeated one is known.
    pub step: u32,
    pub block: usize,
    /// The block's trials so far.
    pub done: u32,
    pub trial: Trial,
    pub shown_at: i64,
    /// How long ago that was.
    #[serde(skip)]
    pub waited: i64,
    pub was_reloaded: bool,
    pub group: u32,
    pub seed: u64,
    /// The texts that this block has drawn for the participant.
    pub(crate) seen: Vec<u32>,
    /// Texts that an expert has pinned, with their last scores.
    pub anchors: Vec<(u32, f64)>,
    /// Whether the last reading is to be dropped.
    pub(crate) is_spoiled: bool,
    pub failed_checks: u32,
}

/// What assignment draws on.
pub(crate) struct Dealer<'a> {
    pub study: &'a Definition,
    /// For each block.
    pub pools: &'a mut [Option<Pool>],
    pub random: &'a mut Rng,
    pub now: i64,
    pub is_preview: bool,
}

impl Dealer<'_> {
    pub fn pool(&mut self, block: usize) -> &mut Pool {
        self.pools[block].as_mut().expect("a block that draws has a pool")
    }

    fn shuffled(
        &mut self,
        questions: &[Question],
        numbers: Vec<u32>,
        keeps_order: bool,
    ) -> Vec<(u32, Vec<u8>)> {
        let with_options = |number: u32| {
            let mut options: Vec<u8> = (0..questions[number as usize].options.len() as u8).collect();
            self.random.shuffle(&mut options);
            (number, options)
        };
        let mut shown: Vec<_> = numbers.into_iter().map(with_options).collect();
        if !keeps_order {
            self.random.shuffle(&mut shown);
        }
        shown
    }
}

fn numbers(questions: &[Question], is_wanted: impl Fn(&Question) -> bool) -> Vec<u32> {
    questions.iter().zip(0..).filter(|(question, _)| is_wanted(question)).map(|(_, number)| number).collect()
}

/// In the order of the table.
pub(crate) fn topics(questions: &[Question]) -> Vec<&str> {
    let mut seen = rustc_hash::FxHashSet::default();
    questions.iter().map(|question| &*question.topic).filter(|topic| seen.insert(*topic)).collect()
}

impl Place {
    /// The texts that are held for the participant, and the block whose pool they are from.
    pub(crate) fn held(&self, study: &Definition) -> (usize, Vec<u32>) {
        let leader = study.leader(self.block);
        let texts = match (&study.blocks[leader].task, &self.trial) {
            (_, Trial::Pair { texts, .. }) => texts.to_vec(),
            (Task::Rank { .. }, Trial::Texts(texts)) => texts[self.anchors.len()..].to_vec(),
            (Task::Reading { .. }, _) => self.seen.last().copied().into_iter().collect(),
            _ => Vec::new(),
        };
        (leader, texts)
    }

    /// Whether nothing more will be asked.
    pub(crate) fn is_through(&self, study: &Definition) -> bool {
        study.blocks[self.block..].iter().all(|block| block.task.is_only_shown())
    }

    /// Whether an answer here ends the work on the held texts.
    pub(crate) fn ends_trial(&self, study: &Definition) -> bool {
        self.trial != Trial::Ready
            && !study.blocks.get(self.block + 1).is_some_and(|next| next.task.follows_reading())
    }

    /// How many trials the participant gets in this block at most.
    pub fn trials(&self, study: &Definition) -> u32 {
        match &study.blocks[study.leader(self.block)].task {
            Task::Pair { draw, .. } => {
                let texts = u64::from(study.sets[draw.set].count());
                u64::from(draw.trials).min(texts * (texts - 1) / 2) as u32
            }
            Task::Rank { draw, size, .. } => draw.trials.min(study.sets[draw.set].count().div_ceil(*size)),
            Task::Reading { draw, .. } => draw.trials.min(study.sets[draw.set].topics),
            Task::Questions { set: Some(set), .. } | Task::Rating { set: Some(set), .. } => {
                study.sets[*set].topics
            }
            Task::TrueFalse { statements } => topics(statements).len() as u32,
            _ => 1,
        }
    }

    /// Moves on after an answer, or out of the block where the participant `stops`.
    pub(crate) fn advance(&mut self, dealer: &mut Dealer, stops: bool) {
        let study = dealer.study;
        (self.step, self.shown_at, self.waited, self.was_reloaded) = (self.step + 1, dealer.now, 0, false);
        if !stops && !self.ends_trial(study) {
            self.block += usize::from(self.trial != Trial::Ready);
            return self.trial = self.next_part(dealer);
        }
        (self.block, self.done, self.is_spoiled) = (study.leader(self.block), self.done + 1, false);
        let mut trial = if stops { None } else { self.assign(dealer) };
        while trial.is_none() {
            let next = (self.block + 1..).find(|&next| !study.blocks[next].task.follows_reading());
            (self.block, self.done) = (next.expect("a study ends with its completion"), 0);
            (self.seen, self.anchors) = Default::default();
            trial = self.assign(dealer);
        }
        self.trial = trial.unwrap_or_default();
        if let Some(draw) = study.blocks[self.block].task.draw().filter(|_| !dealer.is_preview) {
            let until = dealer.now + (study.abandon_seconds * 1000.0) as i64;
            for text in self.held(study).1 {
                dealer.pool(self.block).hold(text - study.sets[draw.set].first, until);
            }
        }
    }

    /// What comes after a ready page, or after a reading.
    fn next_part(&self, dealer: &mut Dealer) -> Trial {
        let study = dealer.study;
        match (&study.blocks[self.block].task, self.seen.last()) {
            (Task::Cloze { items, .. }, _) => {
                Trial::Questions { text: None, shown: dealer.shuffled(items, numbers(items, |_| true), true) }
            }
            (Task::Questions { questions, .. }, Some(&text)) => Place::ask(dealer, questions, text),
            (_, text) => Trial::Texts(text.copied().into_iter().collect()),
        }
    }

    fn ask(dealer: &mut Dealer, questions: &[Question], text: u32) -> Trial {
        let own = numbers(questions, |question| question.is_about(dealer.study.text(text)));
        Trial::Questions { text: Some(text), shown: dealer.shuffled(questions, own, false) }
    }

    /// Somebody who was let in gets a first trial, even if others have filled the quota since.
    fn heeds_quota(&self, is_preview: bool) -> bool {
        self.done > 0 && !is_preview
    }

    /// The topic for this trial, in an order that is the participant's own.
    fn topic(&self, topics: u32) -> u32 {
        let mut order: Vec<u32> = (0..topics).collect();
        Rng::with_seed(self.seed.wrapping_add(self.block as u64)).shuffle(&mut order);
        order[self.done as usize]
    }

    /// `None` where the block has no more for the participant.
    fn assign(&mut self, dealer: &mut Dealer) -> Option<Trial> {
        let study = dealer.study;
        let task = &study.blocks[self.block].task;
        let trials = if let Task::Rank { draw, .. } = task { draw.trials } else { self.trials(study) };
        if self.done >= trials {
            return None;
        }
        Some(match task {
            Task::Pair { draw, adaptive_share, .. } => self.draw_pair(dealer, *draw, *adaptive_share)?,
            Task::Rank { draw, size, fewest, .. } => {
                self.draw_batch(dealer, *draw, *size as usize, *fewest as usize)?
            }
            Task::Reading { draw, .. } => {
                let set = &study.sets[draw.set];
                let is_new =
                    |text| self.seen.iter().all(|&seen| set.topic_of(seen) != set.topic_of(set.first + text));
                let text = dealer.pools[self.block].as_ref()?.draw(
                    dealer.random,
                    self.heeds_quota(dealer.is_preview),
                    is_new,
                )?;
                self.seen.push(set.first + text);
                Trial::Ready
            }
            Task::Questions { set: Some(set), questions } => {
                let set = &study.sets[*set];
                let versions = set.versions.len() as u32;
                let topic = match set.orders() {
                    1 => self.topic(set.topics),
                    orders => (self.done + self.group / versions) % orders,
                };
                Place::ask(dealer, questions, set.text(topic, (topic + self.group) % versions))
            }
            Task::Rating { set: Some(set), .. } => {
                let (set, topic) = (&study.sets[*set], self.topic(study.sets[*set].topics));
                let mut texts: Vec<u32> =
                    (0..set.versions.len() as u32).map(|version| set.text(topic, version)).collect();
                dealer.random.shuffle(&mut texts);
                Trial::Texts(texts)
            }
            Task::TrueFalse { statements } => {
                let topic = topics(statements)[self.topic(trials) as usize];
                let own = numbers(statements, |statement| statement.topic == topic);
                Trial::Questions { text: None, shown: dealer.shuffled(statements, own, false) }
            }
            Task::Cloze { .. } => Trial::Ready,
            _ => Trial::Whole,
        })
    }

    fn draw_pair(&mut self, dealer: &mut Dealer, draw: Draw, adaptive_share: f64) -> Option<Trial> {
        let (first, is_adaptive) = (dealer.study.sets[draw.set].first, dealer.random.f64() < adaptive_share);
        let is_new = |[a, b]: [u32; 2]| self.seen.chunks(2).all(|seen| seen != [a, b] && seen != [b, a]);
        let pair = dealer.pools[self.block].as_ref()?.pair(
            dealer.random,
            self.heeds_quota(dealer.is_preview),
            is_adaptive,
            is_new,
        )?;
        self.seen.drain(..self.seen.len().saturating_sub(2 * (REMEMBERED_PAIRS - 1)));
        self.seen.extend(pair);
        Some(Trial::Pair { texts: pair.map(|text| first + text), is_adaptive })
    }

    /// The anchors, then texts that the expert has not been offered. A short last batch is filled up with others.
    fn draw_batch(&mut self, dealer: &mut Dealer, draw: Draw, size: usize, fewest: usize) -> Option<Trial> {
        let (first, pool) = (dealer.study.sets[draw.set].first, dealer.pools[self.block].as_ref()?);
        let (mut texts, before): (Vec<u32>, _) =
            (self.anchors.iter().map(|(text, _)| *text).collect(), self.seen.len());
        self.seen.sort_unstable();
        while texts.len() < self.anchors.len() + size {
            let is_new =
                |text| self.seen[..before].binary_search(&text).is_err() && !texts.contains(&(first + text));
            let Some(text) = pool.draw(dealer.random, self.heeds_quota(dealer.is_preview), is_new) else {
                break;
            };
            self.seen.push(text);
            texts.push(first + text);
        }
        while self.seen.len() > before && texts.len() < fewest {
            texts.push(first + pool.draw(dealer.random, false, |text| !texts.contains(&(first + text)))?);
        }
        (self.seen.len() > before).then_some(Trial::Texts(texts))
    }
}
