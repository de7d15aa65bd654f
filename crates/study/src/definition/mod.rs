//! A study with everything that it shows. Published ones are stored as JSON, so these types are a stored format.

mod blocks;
mod read;
mod tables;

pub(crate) use read::is_plain_name;
pub use read::{FILE_NAME, Mistakes, Reader, name_in};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    pub title: String,
    pub lang: String,
    pub contact: String,
    pub is_by_invitation: bool,
    /// The most participants to take.
    pub places: Option<u32>,
    /// After so long without a sign of life, a participant's place and texts go to somebody else.
    pub abandon_seconds: f64,
    pub panel: Option<Panel>,
    pub texts: Vec<Text>,
    pub sets: Vec<TextSet>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Panel {
    pub is_prolific: bool,
    pub id_parameter: String,
    /// With `{code}` for the code. With none, the code is only shown.
    pub return_url: Option<String>,
    /// With none, each participant gets a code of their own.
    pub completed: Option<String>,
    pub failed_attention: Option<String>,
    pub no_consent: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub id: String,
    /// What its versions have in common. It is the id where there are none.
    pub topic: String,
    pub version: String,
    pub genre: String,
    pub text: String,
    /// Counted only for timed reading.
    pub words: u32,
}

impl Text {
    pub(crate) fn is_same_as(&self, other: &Text) -> bool {
        (&self.text, &self.topic, &self.version) == (&other.text, &other.topic, &other.version)
    }
}

/// One table or folder of texts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TextSet {
    pub source: String,
    /// One nameless version where the table has none.
    pub versions: Vec<String>,
    /// Texts are stored from here on by topic, and within a topic by version.
    pub first: u32,
    pub topics: u32,
}

impl TextSet {
    pub fn count(&self) -> u32 {
        self.topics * self.versions.len() as u32
    }

    pub fn text(&self, topic: u32, version: u32) -> u32 {
        self.first + topic * self.versions.len() as u32 + version
    }

    pub fn topic_of(&self, text: u32) -> u32 {
        (text - self.first) / self.versions.len() as u32
    }

    /// Few topics are rotated through every position. Many are shuffled.
    pub(crate) fn orders(&self) -> u32 {
        if self.topics <= 6 { self.topics } else { 1 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub name: String,
    pub title: String,
    /// Paragraphs above the task.
    pub text: String,
    pub task: Task,
}

/// A `set` is a place in [`Definition::sets`]. A block with none is about the text that was just read.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Consent,
    Instructions,
    Pair { draw: Draw, labels: Vec<String>, delay_seconds: f64, adaptive_share: f64 },
    Rank { draw: Draw, size: u32, fewest: u32, ends: Vec<String> },
    Reading { draw: Draw, trim: Trim },
    Questions { set: Option<usize>, questions: Vec<Question> },
    Rating { set: Option<usize>, points: u32, scales: Vec<Scale> },
    TrueFalse { statements: Vec<Question> },
    Cloze { items: Vec<Question>, seconds: f64, bands: Vec<(String, u32)> },
    Form { fields: Vec<Field> },
    Debriefing,
    Completion { has_code: bool },
}

/// How a block takes texts from a pool that all participants share.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Draw {
    pub set: usize,
    /// For each participant.
    pub trials: u32,
    pub per_text: Option<u32>,
    pub can_stop: bool,
}

/// Readings outside these bounds are dropped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trim {
    pub milliseconds_per_word: [f64; 2],
    /// Of the log time per word, from the reader's own mean.
    pub deviations: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub id: String,
    pub topic: String,
    pub text: String,
    /// The right one first.
    pub options: Vec<String>,
    pub is_attention_check: bool,
}

impl Question {
    pub fn is_about(&self, text: &Text) -> bool {
        self.topic == text.topic || self.topic == text.id
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scale {
    pub name: String,
    pub question: String,
    pub low: String,
    pub high: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub question: String,
    pub options: Vec<String>,
    /// For a number.
    pub range: Option<[f64; 2]>,
    pub is_required: bool,
}

/// Where a cloze sentence lacks its word.
pub const GAP: &str = "___";

impl Task {
    pub fn draw(&self) -> Option<Draw> {
        match self {
            Task::Pair { draw, .. } | Task::Rank { draw, .. } | Task::Reading { draw, .. } => Some(*draw),
            _ => None,
        }
    }

    pub fn follows_reading(&self) -> bool {
        matches!(self, Task::Questions { set: None, .. } | Task::Rating { set: None, .. })
    }

    pub fn is_only_shown(&self) -> bool {
        matches!(self, Task::Consent | Task::Instructions | Task::Debriefing | Task::Completion { .. })
    }

    /// Whatever has a right answer.
    pub fn questions(&self) -> &[Question] {
        match self {
            Task::Questions { questions, .. }
            | Task::TrueFalse { statements: questions }
            | Task::Cloze { items: questions, .. } => questions,
            _ => &[],
        }
    }
}

impl Definition {
    /// How many counterbalanced groups there are.
    pub fn groups(&self) -> u32 {
        let own = self.blocks.iter().filter_map(|block| match block.task {
            Task::Questions { set: Some(set), .. } => {
                self.sets.get(set).map(|set| set.versions.len() as u32 * set.orders())
            }
            _ => None,
        });
        own.fold(1, |all, own| {
            (1..=own).map(|times| all * times).find(|common| common % own == 0).unwrap_or(all)
        })
    }

    pub fn text(&self, number: u32) -> &Text {
        &self.texts[number as usize]
    }

    /// The reading block that a block follows, or else the block itself.
    pub fn leader(&self, block: usize) -> usize {
        (0..=block).rfind(|&at| !self.blocks[at].task.follows_reading()).unwrap_or(0)
    }

    /// Tells which wording a participant agreed to. Empty with no consent block.
    pub fn consent_version(&self) -> String {
        let consent = self.blocks.first().filter(|block| matches!(block.task, Task::Consent));
        consent.map(|block| crate::digest(&block.text)[..10].into()).unwrap_or_default()
    }
}
