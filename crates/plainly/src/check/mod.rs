//! What to change in a document, and whether it meets its targets.

mod choices;
mod history;
mod ignores;
mod review;
mod session;
mod settings;
mod trees;

pub use choices::Choices;
pub use history::History;
use ignores::Ignores;
pub use plainly_advise::Spot;
use plainly_advise::check::{self, Message};
pub use plainly_advise::check::{Audience, Demands, KnownWords, Limit, Rule, Severity};
pub use plainly_formats::settings::SettingsError;
use plainly_measure::{Parse, Passage, Text};
pub use review::{Finding, Review};
use session::Cache;
pub use session::{Draft, LookUp, Session};
pub use settings::{FILE_NAME, Settings, SettingsFile, Target};
use trees::ParsedOnce;

use crate::{Document, Location, Score, ScoreOptions, Scorer, ScorerError, Suggester, Warning};
use plainly_formats::one_line;

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("{0}")]
    Unscored(Warning),
    #[error("{0}")]
    Comment(String),
    #[error(
        "none of its targets can be measured in {0}; set one on difficulty, or on a formula of that language"
    )]
    NoMeasure(&'static str),
    #[error(
        "a trained model gives no grade; set the target on difficulty, or on a formula such as flesch_kincaid_grade"
    )]
    NoGrade,
}

pub struct Checker {
    scorer: Scorer,
    suggester: Suggester,
    settings: Settings,
}

impl Checker {
    pub fn new(settings: Settings, suggester: &Suggester) -> Result<Checker, ScorerError> {
        let scorer = Scorer::new(&ScoreOptions {
            model: settings.model.clone(),
            lang: settings.lang.clone(),
            ..ScoreOptions::default()
        })?;
        Ok(Checker { scorer, suggester: suggester.clone(), settings })
    }

    pub(crate) fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    pub(crate) fn suggester(&self) -> &Suggester {
        &self.suggester
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn check(&self, document: &Document) -> Result<Review, CheckError> {
        self.check_with(document, None)
    }

    fn check_with(&self, document: &Document, cache: Option<&mut Cache>) -> Result<Review, CheckError> {
        let (ignores, demands) =
            (Ignores::of(document).map_err(CheckError::Comment)?, &self.settings.demands);
        let (analysis, warnings) = match self.scorer.analyse(document) {
            Err(Warning::NoWords) => {
                return Ok(Review {
                    score: self.scorer.score(document),
                    findings: Vec::new(),
                    targets: Vec::new(),
                    sentences: Vec::new(),
                    messages: "",
                });
            }
            analysed => analysed.map_err(CheckError::Unscored)?,
        };
        let (pack, whole) = (analysis.pack, Passage::whole(&analysis.doc));
        let (memory, cache) = cache
            .map(|own| (&mut own.findings, (&own.trees, &own.difficulties, own.rates_sentences)))
            .unzip();
        let trees = ParsedOnce::new(pack, whole, cache.map(|(trees, ..)| trees));
        let parse = Some(&trees as Parse);
        let score = Score { warnings, ..self.scorer.score_parsed(pack, whole, document, &[], parse) };
        // A user's own model may be in any units, and a deep one is slow, so sentences are judged by an embedded one.
        let built_in = if matches!(self.scorer.model, crate::Model::Open) {
            &crate::Model::Open
        } else {
            &crate::Model::Default
        };
        let sentence = |number: usize| Passage { sentences: &whole.sentences[number..=number], ..whole };
        let difficulty = |number: usize| {
            let rate = || {
                built_in.resolve(pack).difficulty(&Text::new(sentence(number), pack, None).parsed_by(parse))
            };
            cache.map_or_else(rate, |(_, known, _)| {
                known.borrow_mut().get(sentence(number).fingerprint(), rate)
            })
        };
        let rated = (0..whole.sentences.len())
            .filter(|&at| cache.is_some_and(|(.., rates)| rates) && !whole.sentences[at].is_fragment);
        let sentences =
            rated.map(|at| (analysis.doc.bytes_of(sentence(at).sentences), difficulty(at))).collect();
        let messages = demands.messages.unwrap_or(pack.language.code());
        let mut found =
            self.suggester.adviser(pack).check(&analysis.doc, &trees, demands, &difficulty, memory);

        let severity = demands.severity(Rule::Target);
        let targets: Vec<_> = self
            .settings
            .targets
            .iter()
            .filter(|_| severity != Severity::Off && !ignores.cover(Rule::Target, 0))
            .map(|target| (*target, target.value(&score)))
            .collect();
        let is_short = score.counts.words < Warning::SHORT_TEXT_WORDS;
        let lacks_grade = targets.iter().any(|(target, value)| target.measure == "grade" && value.is_none());
        // A gate must not pass on what it did not measure. An editor goes on.
        if cache.is_none() && lacks_grade && self.scorer.model.own().is_some() {
            return Err(CheckError::NoGrade);
        }
        if cache.is_none()
            && !is_short
            && !targets.is_empty()
            && targets.iter().all(|(_, value)| value.is_none())
        {
            return Err(CheckError::NoMeasure(pack.language.name()));
        }
        let missed = |(target, value): &(Target, Option<f64>)| {
            let (value, message) = (
                value.filter(|&value| target.is_missed_by(value))?,
                if target.sign() > 0.0 { Message::OverTarget } else { Message::UnderTarget },
            );
            let mut message = message.text(messages, &[&target.title(), &value, &target.bound]);
            message.extend(is_short.then(|| Message::FewWords.text(messages, &[&score.counts.words])));
            Some(check::Finding {
                rule: Rule::Target,
                severity,
                target: None,
                message,
                suggestions: Vec::new(),
                weight: f32::MAX,
                term: Some(target.measure.into()),
            })
        };
        found.splice(..0, targets.iter().filter_map(missed));
        let located = |found: check::Finding| {
            let bytes =
                found.target.as_ref().map_or(whole.start()..whole.start(), |target| target.bytes.clone());
            let location = Location(document.place(bytes.start));
            let [end_line, end_column, ..] =
                if bytes.is_empty() { location } else { Location(document.end_place(bytes.clone())) }
                    .values();
            let check::Finding { rule, severity, target, message, suggestions, weight, term } = found;
            Finding {
                location,
                end_line,
                end_column,
                rule,
                severity,
                text: one_line(&document.text()[bytes]),
                message,
                suggestions,
                target,
                weight,
                term,
            }
        };
        let findings = found
            .into_iter()
            .map(located)
            .filter(|finding| !ignores.cover(finding.rule, finding.bytes().start))
            .collect();
        Ok(Review { score, findings, targets, sentences, messages })
    }
}
