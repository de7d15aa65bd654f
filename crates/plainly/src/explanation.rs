//! What drives a score, in a writer's words.

use plainly_formats::Document;
use plainly_measure::profile::{Factor, Profile};
use plainly_measure::{Passage, Tally, hardest_sentences, hardest_words};
use serde::Serialize;

use crate::Location;
use crate::models::Models;
use crate::record::{one_line, rounded};

const SENTENCES_SHOWN: usize = 5;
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
    pub factor: Factor,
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
    pub(crate) fn of(
        models: &Models,
        passage: Passage,
        tally: &Tally,
        profile: &Profile,
        document: &Document,
    ) -> Self {
        let model = &models.difficulty;
        let difficulty = |passage: Passage| {
            models.scale.difficulty(model.estimate(&model.profile(models.profiler, passage)).latent)
        };
        let sentences = hardest_sentences(passage, SENTENCES_SHOWN, difficulty).into_iter().map(
            |(sentence, difficulty)| HardSentence {
                text: one_line(sentence.text()),
                difficulty: rounded(difficulty, 2),
                words: sentence.words().count(),
                location: Location(document.place(sentence.start())),
            },
        );
        let words = hardest_words(passage, WORDS_SHOWN).into_iter().map(|word| HardWord {
            text: passage.doc.word(word.token).replace('\u{ad}', ""),
            uses: word.uses,
            location: Location(document.place(word.token.bytes().start)),
        });
        Explanation {
            drivers: drivers(models, tally, profile),
            hardest_sentences: sentences.collect(),
            hardest_words: words.collect(),
        }
    }
}

fn drivers(models: &Models, tally: &Tally, profile: &Profile) -> Vec<Driver> {
    // The scale is a curve, so logits become points at its mean slope between the average text and this one.
    let ends = [models.difficulty.typical_latent(), models.difficulty.estimate(profile).latent];
    let (low, high) = (ends[0].min(ends[1]) - 0.05, ends[0].max(ends[1]) + 0.05);
    let points_per_logit =
        (models.scale.difficulty(high) - models.scale.difficulty(low)) / f64::from(high - low);
    let effects = models.difficulty.explain(profile).into_iter();
    let points = effects.map(|(factor, logits)| (factor, rounded(f64::from(logits) * points_per_logit, 1)));
    let felt = points.filter(|(_, points)| points.abs() >= 1.0);
    felt.map(|(factor, points)| Driver { factor, points, message: message(factor, points > 0.0, tally) })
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
