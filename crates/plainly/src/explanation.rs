//! What drives a score, in a writer's words.

use plainly_formats::{Document, one_line};
use plainly_measure::features::features;
use plainly_measure::learn::{self, Effect};
use plainly_measure::profile::Factor;
use plainly_measure::{Tally, Text, hardest_sentences, hardest_words};
use serde::Serialize;

use crate::Location;
use crate::models::{JudgedModel, Resolved};
use crate::record::rounded;

const SENTENCES_SHOWN: usize = 5;
const DRIVERS_SHOWN: usize = 6;
const WORDS_SHOWN: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Explanation {
    /// Strongest first.
    pub drivers: Vec<Driver>,
    pub hardest_sentences: Vec<HardSentence>,
    pub hardest_words: Vec<HardWord>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Driver {
    /// A group of the default English model's inputs, or a trained model's feature.
    pub factor: String,
    /// About how many points of difficulty it adds, next to the average reference text.
    pub points: f64,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HardSentence {
    pub text: String,
    pub difficulty: f64,
    pub words: usize,
    #[serde(flatten)]
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HardWord {
    pub text: String,
    pub uses: usize,
    #[serde(flatten)]
    pub location: Location,
}

impl Explanation {
    pub(crate) fn of(model: Resolved, text: &Text, own: &[Option<f64>], document: &Document) -> Self {
        let (passage, sign) =
            (text.passage, if let Resolved::Trained(model) = model { model.sign() } else { 1.0 });
        let difficulty = |sentence: usize| sign * model.difficulty(&text.window(sentence..sentence + 1));
        let sentences = hardest_sentences(passage, SENTENCES_SHOWN, difficulty).into_iter().map(
            |(sentence, difficulty)| HardSentence {
                text: one_line(sentence.text()),
                difficulty: model.rounded(sign * difficulty),
                words: sentence.words().count(),
                location: Location(document.place(sentence.start())),
            },
        );
        let words = hardest_words(text, WORDS_SHOWN).into_iter().map(|word| HardWord {
            text: passage.doc.spelling(word.token).replace('\u{ad}', ""),
            uses: word.uses,
            location: Location(document.place(word.token.bytes().start)),
        });
        Explanation {
            drivers: match model {
                Resolved::Judged(judged) => drivers(judged, text),
                Resolved::Trained(model) => trained_drivers(model, text, own),
            },
            hardest_sentences: sentences.collect(),
            hardest_words: words.collect(),
        }
    }
}

/// What a feature, a factor or a user's column measures.
pub(crate) fn meaning(name: &str) -> String {
    let factor = Factor::NAMES
        .iter()
        .chain(&[
            ("vectors", "Topic and style"),
            ("encoder", "Wording and style, as a transformer reads them"),
        ])
        .find(|(known, _)| *known == name)
        .map(|(_, meaning)| *meaning);
    factor
        .or_else(|| features().iter().find(|feature| feature.name == name).map(|feature| &*feature.meaning))
        .unwrap_or(name)
        .into()
}

fn trained_drivers(model: &learn::Model, text: &Text, own: &[Option<f64>]) -> Vec<Driver> {
    let driver = |Effect { feature, values, size }| {
        let values = values[0].zip(values[1]).map(|(own, usual)| {
            format!(": {}, against {} in its training texts", rounded(own, 2), rounded(usual, 2))
        });
        Driver {
            message: meaning(&feature) + &values.unwrap_or_default(),
            factor: feature,
            points: rounded(size, if model.is_on_scale() { 1 } else { 4 }),
        }
    };
    let drivers = model.explain(&model.row(Some(text), own)).into_iter().take(DRIVERS_SHOWN).map(driver);
    drivers.filter(|driver| driver.points.abs() >= if model.is_on_scale() { 1.0 } else { 1e-4 }).collect()
}

fn drivers(judged: &JudgedModel, text: &Text) -> Vec<Driver> {
    // The scale is a curve, so logits become points at its mean slope between the average text and this one.
    let ends = [judged.model.typical_latent(), judged.latent(text)];
    let (low, high) = (ends[0].min(ends[1]) - 0.05, ends[0].max(ends[1]) + 0.05);
    let points_per_logit =
        (judged.scale.difficulty(high) - judged.scale.difficulty(low)) / f64::from(high - low);
    let mut effects = judged.model.explain(judged.model.profile(text));
    effects.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let points = effects
        .into_iter()
        .map(|(factor, logits)| (factor, rounded(f64::from(logits) * points_per_logit, 1)));
    let felt = points.filter(|(_, points)| points.abs() >= 1.0);
    felt.map(|(factor, points)| Driver {
        factor: factor.name().into(),
        points,
        message: message(factor, points > 0.0, &text.tally),
    })
    .collect()
}

fn message(factor: Factor, is_harder: bool, tally: &Tally) -> String {
    let pick = |harder: &str, easier: &str| if is_harder { harder } else { easier }.to_owned();
    let percent = |count: u32| (100.0 * f64::from(count) / f64::from(tally.all.words)).round();
    match factor {
        Factor::SentenceLength => {
            format!(
                "{}: {:.0} words on average",
                pick("Long sentences", "Short sentences"),
                tally.words_per_sentence()
            )
        }
        Factor::WordFamiliarity => format!(
            "{}: {}% are not everyday words",
            pick("Rare words, or words learned late", "Familiar words"),
            percent(tally.all.unfamiliar_words)
        ),
        Factor::WordLength => format!(
            "{}: {}% have three syllables or more",
            pick("Long words", "Short words"),
            percent(tally.all.polysyllables)
        ),
        Factor::Concreteness => {
            pick("Abstract words, which are hard to picture", "Concrete words, which are easy to picture")
        }
        Factor::Phrasing => pick("Words put together in unusual ways", "Words put together in familiar ways"),
        Factor::Repetition => pick(
            "Many different words, with few that return",
            "Key words return, which ties the text together",
        ),
        Factor::NamesAndNumbers => {
            pick("Names and numbers to keep track of", "Few names and numbers to keep track of")
        }
        Factor::Punctuation => pick("Sentences with many parts or asides", "Plainly built sentences"),
        Factor::TopicAndStyle => {
            pick("A formal, technical or dated choice of words", "An everyday topic and tone")
        }
    }
}
