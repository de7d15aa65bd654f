//! What a participant sent, checked against what they were assigned. A browser knows only positions on its page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::definition::{Definition, Field, Task, Trim};
use crate::place::{Place, Trial};

/// A form's values by name.
pub type Fields = BTreeMap<String, String>;

pub const LONGEST_COMMENT: usize = 2000;
pub const MOST_ANCHORS: usize = 10;
/// Allowed for a page and its answer to travel.
const GRACE_MILLISECONDS: i64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the answer came before the buttons woke")]
    TooEarly { wait_milliseconds: i64 },
    #[error("the answer is incomplete, or holds a value that was not offered")]
    Invalid,
    #[error("this step has not been assigned")]
    NotAssigned,
    #[error("there is no such study")]
    NoStudy,
    #[error("the answer could not be stored; send it again")]
    Unavailable,
}

/// It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Answer {
    /// The code runs from −2, where the left text is much easier, to 2.
    Pair {
        texts: [u32; 2],
        code: i8,
        is_adaptive: bool,
    },
    Batch(Vec<Ranked>),
    Reading {
        text: u32,
        milliseconds: f64,
        flag: Option<Flag>,
    },
    /// Each question with the option chosen, of which 0 is the right one.
    Choices {
        text: Option<u32>,
        choices: Vec<(u32, Option<u8>)>,
        is_late: bool,
    },
    /// Each text with its value on each scale.
    Ratings(Vec<(u32, Vec<u8>)>),
    Form(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ranked {
    pub text: u32,
    pub score: Option<f64>,
    pub is_anchor: bool,
    pub comment: String,
}

/// Why a reading's time cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Flag {
    Reloaded,
    LeftPage,
    ImpossibleTime,
    TooFast,
    TooSlow,
}

impl Flag {
    pub fn reason(self) -> &'static str {
        ["reloaded the page", "left the page", "impossible time", "too fast", "too slow"][self as usize]
    }
}

struct Sent<'a>(&'a Fields);

impl Sent<'_> {
    fn text(&self, name: &str) -> Result<&str, Refusal> {
        let text = self.0.get(name).map_or("", |text| text.trim());
        (text.chars().count() <= LONGEST_COMMENT).then_some(text).ok_or(Refusal::Invalid)
    }

    fn number(&self, name: &str, [low, high]: [f64; 2]) -> Result<Option<f64>, Refusal> {
        let parse = |text: &str| {
            text.parse().ok().filter(|number| (low..=high).contains(number)).ok_or(Refusal::Invalid)
        };
        Some(self.text(name)?).filter(|text| !text.is_empty()).map(parse).transpose()
    }

    /// One of so many, from zero.
    fn position(&self, name: &str, count: usize) -> Result<Option<usize>, Refusal> {
        let whole = |number: f64| (number.fract() == 0.0).then_some(number as usize).ok_or(Refusal::Invalid);
        self.number(name, [0.0, count as f64 - 1.0])?.map(whole).transpose()
    }

    fn chosen(&self, name: &str, count: usize) -> Result<usize, Refusal> {
        self.position(name, count)?.ok_or(Refusal::Invalid)
    }

    fn batch(&self, texts: &[u32], fewest: u32) -> Result<Answer, Refusal> {
        let ranked = |(at, &text): (usize, &u32)| {
            let score = self.number(&format!("score{at}"), [0.0, 100.0])?;
            let is_anchor = score.is_some() && self.0.contains_key(&format!("pin{at}"));
            Ok(Ranked { text, score, is_anchor, comment: self.text(&format!("comment{at}"))?.into() })
        };
        let batch = texts.iter().enumerate().map(ranked).collect::<Result<Vec<_>, _>>()?;
        let is_valid = batch.iter().filter(|text| text.score.is_some()).count() >= fewest as usize
            && batch.iter().filter(|text| text.is_anchor).count() <= MOST_ANCHORS;
        is_valid.then_some(Answer::Batch(batch)).ok_or(Refusal::Invalid)
    }

    fn field(&self, (at, field): (usize, &Field)) -> Result<String, Refusal> {
        let name = format!("field{at}");
        let value = match field.range {
            Some(range) => self.number(&name, range)?.map(|number| number.to_string()),
            None if field.options.is_empty() => Some(self.text(&name)?.into()),
            None => self.position(&name, field.options.len())?.map(|option| field.options[option].clone()),
        };
        Some(value.unwrap_or_default())
            .filter(|value| !field.is_required || !value.is_empty())
            .ok_or(Refusal::Invalid)
    }

    fn reading(
        &self,
        place: &Place,
        elapsed: i64,
        words: u32,
        trim: &Trim,
    ) -> Result<(f64, Option<Flag>), Refusal> {
        let milliseconds = self.number("milliseconds", [0.0, 1e10])?.ok_or(Refusal::Invalid)?;
        let (per_word, [fastest, slowest]) = (milliseconds / f64::from(words), trim.milliseconds_per_word);
        let flags = [
            (place.was_reloaded, Flag::Reloaded),
            (!self.text("left")?.is_empty(), Flag::LeftPage),
            (
                milliseconds <= 0.0 || milliseconds > (elapsed + GRACE_MILLISECONDS) as f64,
                Flag::ImpossibleTime,
            ),
            (per_word < fastest, Flag::TooFast),
            (per_word > slowest, Flag::TooSlow),
        ];
        Ok((milliseconds, flags.into_iter().find(|(is_so, _)| *is_so).map(|(_, flag)| flag)))
    }
}

impl Answer {
    /// `None` on a page that asks nothing.
    pub fn read(
        study: &Definition,
        place: &Place,
        fields: &Fields,
        now: i64,
    ) -> Result<Option<Answer>, Refusal> {
        let (sent, elapsed, task) = (Sent(fields), now - place.shown_at, &study.blocks[place.block].task);
        Ok(Some(match (task, &place.trial) {
            (Task::Completion { .. }, _) => return Err(Refusal::NotAssigned),
            (Task::Pair { delay_seconds, .. }, &Trial::Pair { texts, is_adaptive }) => {
                let (code, wait_milliseconds) =
                    (sent.chosen("choice", 5)? as i8 - 2, (delay_seconds * 1000.0) as i64 - elapsed);
                if *delay_seconds > 0.0 && wait_milliseconds > 0 {
                    return Err(Refusal::TooEarly { wait_milliseconds });
                }
                Answer::Pair { texts, code, is_adaptive }
            }
            (Task::Rank { fewest, .. }, Trial::Texts(texts)) => sent.batch(texts, *fewest)?,
            (Task::Reading { trim, .. }, Trial::Texts(texts)) => {
                let (milliseconds, flag) = sent.reading(place, elapsed, study.text(texts[0]).words, trim)?;
                Answer::Reading { text: texts[0], milliseconds, flag }
            }
            (Task::Rating { points, scales, .. }, Trial::Texts(texts)) => {
                let rated = |(at, &text): (usize, &u32)| {
                    let value =
                        |scale| Ok(sent.chosen(&format!("rating{at}_{scale}"), *points as usize)? as u8 + 1);
                    Ok((text, (0..scales.len()).map(value).collect::<Result<_, _>>()?))
                };
                Answer::Ratings(texts.iter().enumerate().map(rated).collect::<Result<_, _>>()?)
            }
            (_, Trial::Questions { text, shown }) => {
                let choice = |(at, (question, options)): (usize, &(u32, Vec<u8>))| {
                    let name = format!("question{at}");
                    let option = match task {
                        Task::Cloze { .. } => {
                            sent.position(&name, options.len())?.map(|position| options[position])
                        }
                        Task::TrueFalse { statements } => {
                            let said = ["true", "false", ""][sent.chosen(&name, 3)?];
                            statements[*question as usize]
                                .options
                                .iter()
                                .position(|option| option == said)
                                .map(|at| at as u8)
                        }
                        _ => Some(options[sent.chosen(&name, options.len())?]),
                    };
                    Ok((*question, option))
                };
                let is_late = matches!(task, Task::Cloze { seconds, .. } if elapsed > (seconds * 1000.0) as i64 + GRACE_MILLISECONDS);
                Answer::Choices {
                    text: *text,
                    choices: shown.iter().enumerate().map(choice).collect::<Result<_, _>>()?,
                    is_late,
                }
            }
            (Task::Form { fields }, _) => Answer::Form(
                fields.iter().enumerate().map(|field| sent.field(field)).collect::<Result<_, _>>()?,
            ),
            _ => return Ok(None),
        }))
    }

    /// How many attention checks, or else other questions, were not answered rightly.
    pub fn misses(&self, task: &Task, of_checks: bool) -> u32 {
        let Answer::Choices { choices, .. } = self else { return 0 };
        let is_miss = |(question, option): &&(u32, Option<u8>)| {
            *option != Some(0) && task.questions()[*question as usize].is_attention_check == of_checks
        };
        choices.iter().filter(is_miss).count() as u32
    }
}

/// An answer with its circumstances. It is stored as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub block: usize,
    /// From 1 within the block.
    pub trial: u32,
    /// Since the server handed the page out.
    pub elapsed: i64,
    pub answer: Answer,
    /// The texts toward whose quota it counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counted: Vec<u32>,
}
