//! The result of scoring. Its fields are the columns of every output format.

use std::fmt;

use crate::DeepError;
use plainly_formats::{Document, Place};
use plainly_measure::{Counts, FORMULAS};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::Explanation;

/// A score is `None` where the text has no words, its language is not known, or only formulas were asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Score {
    /// The paragraph or sentence, when that is what was scored.
    #[serde(flatten)]
    #[schema(ignore, value_type = Object)]
    pub part: Option<Part>,
    pub lang: Option<&'static str>,
    pub model: Option<ModelName>,
    pub counts: Counts,
    /// From 0 to 100 with a built-in model. A user's model gives its labels' units.
    pub difficulty: Option<f64>,
    /// Holds the readers' own score for 80% of texts.
    #[serde(serialize_with = "as_list")]
    pub difficulty_interval: Option<[f64; 2]>,
    /// The US school grade, from 1 to 18.
    pub grade: Option<f64>,
    /// A fifth of the scale in English, a LiNT level in Dutch, and a band of Lee and Hasebe's in Japanese.
    pub level: Option<&'static str>,
    /// Whether `difficulty` runs from 0 to 100, and is not in the units of a user's own labels.
    #[serde(skip)]
    pub is_on_scale: bool,
    pub reading_seconds: Option<f64>,
    #[schema(value_type = std::collections::BTreeMap<String, Option<f64>>)]
    pub formulas: Formulas,
    #[schema(value_type = Vec<String>)]
    pub warnings: Vec<Warning>,
    #[serde(flatten)]
    #[schema(ignore, value_type = Object)]
    pub explanation: Option<Explanation>,
}

/// An array would be a tuple in Python, and a list in JSON.
fn as_list<S: Serializer>(ends: &Option<[f64; 2]>, serializer: S) -> Result<S::Ok, S::Error> {
    ends.as_ref().map(|ends| &ends[..]).serialize(serializer)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Part {
    /// From 1, among the text's paragraphs or sentences.
    pub number: usize,
    #[serde(flatten)]
    pub location: Location,
    pub text: String,
}

/// A [`Place`] that is written with the same four keys for every format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location(pub Place);

impl Location {
    pub const KEYS: [&str; 4] = ["line", "column", "page", "paragraph"];

    /// In the order of [`Location::KEYS`].
    pub fn values(self) -> [Option<u32>; 4] {
        match self.0 {
            Place::Line { line, column } => [Some(line), Some(column), None, None],
            Place::Page(page) => [None, None, Some(page), None],
            Place::Paragraph(paragraph) => [None, None, None, Some(paragraph)],
        }
    }
}

/// Each counts from 1. Text formats have lines and columns, a PDF has pages, and a DOCX has paragraphs.
#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = Location)]
pub(crate) struct LocationKeys {
    line: Option<u32>,
    column: Option<u32>,
    page: Option<u32>,
    paragraph: Option<u32>,
}

impl Serialize for Location {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [line, column, page, paragraph] = self.values();
        LocationKeys { line, column, page, paragraph }.serialize(serializer)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct ModelName {
    pub name: String,
    pub version: String,
}

/// One value for each of [`FORMULAS`], in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Formulas(pub [Option<f64>; FORMULAS.len()]);

impl Formulas {
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0[FORMULAS.iter().position(|formula| formula.name == name)?]
    }
}

impl Serialize for Formulas {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(FORMULAS.len()))?;
        FORMULAS
            .iter()
            .zip(&self.0)
            .try_for_each(|(formula, value)| map.serialize_entry(formula.name, value))?;
        map.end()
    }
}

/// A fifth of the difficulty scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    VeryEasy,
    Easy,
    Moderate,
    Hard,
    VeryHard,
}

impl Level {
    pub fn of(difficulty: f64) -> Level {
        [Level::VeryEasy, Level::Easy, Level::Moderate, Level::Hard, Level::VeryHard]
            [((difficulty / 20.0) as usize).min(4)]
    }

    pub fn name(self) -> &'static str {
        ["very easy", "easy", "moderate", "hard", "very hard"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    NoWords,
    /// With the language's name, where it could be told.
    OtherLanguage(Option<&'static str>),
    /// The text is in this language, and the user's corpus is not.
    NotTheCorpusLanguage(&'static str),
    ForeignWordsLeftOut(usize),
    /// The text is in the first language, and the user's model is for the second.
    NotTheModelLanguage(&'static str, &'static str),
    /// The fault is not in the text, so work on other texts should stop too.
    NoEncoder(DeepError),
    ShortText,
    FewSentencesForSmog,
    /// Something that the file's reader had to leave out.
    Reader(String),
}

impl Warning {
    pub(crate) const SHORT_TEXT_WORDS: u32 = 100;
    pub(crate) const SMOG_SENTENCES: u32 = 30;

    /// Whether the text's language is why it has no score.
    pub fn is_wrong_language(&self) -> bool {
        matches!(
            self,
            Warning::OtherLanguage(_) | Warning::NotTheCorpusLanguage(_) | Warning::NotTheModelLanguage(..)
        )
    }

    /// Fails if a result's warnings say that the model could not be run.
    pub fn failure(warnings: &[Warning]) -> Result<(), DeepError> {
        if let [Warning::NoEncoder(error)] = warnings { Err(error.clone()) } else { Ok(()) }
    }

    /// What was left out of a document: by its reader, and for being in another language.
    pub(crate) fn about_whole(document: &Document, foreign_words: usize) -> Vec<Warning> {
        let foreign = (foreign_words > 0).then_some(Warning::ForeignWordsLeftOut(foreign_words));
        document.warnings().iter().cloned().map(Warning::Reader).chain(foreign).collect()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::NoWords => f.write_str("there are no words to score"),
            Warning::OtherLanguage(Some(name)) => {
                write!(
                    f,
                    "the text seems to be in {name}, a language that Plainly lacks; --lang overrides this"
                )
            }
            Warning::OtherLanguage(None) => {
                f.write_str("the text seems to be in a language that Plainly lacks; --lang overrides this")
            }
            Warning::NotTheCorpusLanguage(name) => {
                write!(f, "the text seems to be in {name}, and the corpus is not; --lang overrides this")
            }
            Warning::ForeignWordsLeftOut(words) => {
                write!(f, "paragraphs in another language ({words} words) are left out; --lang keeps them")
            }
            Warning::NotTheModelLanguage(own, model) => {
                write!(f, "the text seems to be in {own}, and the model is for {model}")
            }
            Warning::ShortText => f.write_str("the text has under 100 words, so its scores are rough"),
            Warning::FewSentencesForSmog => f.write_str("SMOG is meant for 30 sentences or more"),
            Warning::Reader(message) => f.write_str(message),
            Warning::NoEncoder(error) => error.fmt(f),
        }
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Scores are rounded here, so that every front gives the same digits.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    let factor = 10f64.powi(decimals);
    // Adding zero turns −0 into 0.
    (value * factor).round() / factor + 0.0
}
