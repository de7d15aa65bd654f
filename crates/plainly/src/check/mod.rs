//! What to change in a document, and whether it meets its targets.

mod choices;
mod history;
mod ignores;
mod session;
mod settings;

use std::ops::Range;

pub use choices::Choices;
pub use history::History;
use ignores::Ignores;
use plainly_advise::check::{self, Message};
pub use plainly_advise::check::{Audience, Demands, Limit, Rule, Severity};
pub use plainly_formats::settings::SettingsError;
use plainly_measure::{Parse, Passage, Text};
use rustc_hash::FxHashMap;
use serde::Serialize;
use session::{Cache, remembered_tree};
pub use session::{Draft, LookUp, Session};
pub use settings::{FILE_NAME, Settings, SettingsFile, Target};

use crate::record::one_line;
use crate::{Document, Location, Score, ScoreOptions, Scorer, ScorerError, Suggester, Suggestion, Warning};

#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct Finding {
    #[serde(flatten)]
    #[schema(value_type = crate::record::LocationKeys)]
    pub location: Location,
    /// Just after its last character.
    pub end_line: Option<u32>,
    pub end_column: Option<u32>,
    pub rule: Rule,
    pub severity: Severity,
    pub text: String,
    pub message: String,
    pub suggestions: Vec<Suggestion>,
    /// Its place in the document's text. `None` for a missed target.
    #[serde(skip)]
    pub target: Option<plainly_advise::Target>,
    #[serde(skip)]
    weight: f32,
    /// The same for every use of a word or term.
    #[serde(skip)]
    pub term: Option<String>,
}

impl Finding {
    /// In the document's text.
    pub fn bytes(&self) -> Range<usize> {
        self.target.as_ref().map_or(0..0, |target| target.bytes.clone())
    }
}

/// What a check found in one document.
#[derive(Clone)]
pub struct Review {
    pub score: Score,
    /// In the document's order, with every use of a term.
    pub findings: Vec<Finding>,
    /// Each target, with the document's value if its language has that measure.
    pub targets: Vec<(Target, Option<f64>)>,
    /// Each sentence's bytes and difficulty, where a [`Session`] was asked for them.
    pub sentences: Vec<(Range<usize>, f64)>,
    messages: &'static str,
}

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

    pub fn scorer(&self) -> &Scorer {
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
        let parse =
            cache.map(|(trees, ..)| move |sentence: &_| remembered_tree(trees, pack, whole, sentence));
        let parse = parse.as_ref().map(|parse| parse as Parse);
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
            self.suggester.adviser(pack).check(&analysis.doc, demands, &|at| Some(difficulty(at)), memory);

        let severity = demands.severity(Rule::Target);
        let targets: Vec<_> = self
            .settings
            .targets
            .iter()
            .filter(|_| severity != Severity::Off && !ignores.cover(Rule::Target, 0))
            .map(|target| (*target, target.value(&score)))
            .collect();
        if !targets.is_empty()
            && targets.iter().all(|(_, value)| value.is_none())
            && score.counts.words >= Warning::SHORT_TEXT_WORDS
        {
            return Err(CheckError::NoMeasure(pack.language.name()));
        }
        let missed = |(target, value): &(Target, Option<f64>)| {
            let (value, message) = (
                value.filter(|&value| target.is_missed_by(value))?,
                if target.sign() > 0.0 { Message::OverTarget } else { Message::UnderTarget },
            );
            let message = message.text(messages, &[&target.title(), &value, &target.bound]);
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

impl Review {
    pub fn has_failed(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// Each term at its first use only, and the worst finding first.
    pub fn worst_first(&self) -> Vec<Finding> {
        self.ranked().collect()
    }

    /// The same, one at a time.
    pub fn ranked(&self) -> impl Iterator<Item = Finding> {
        let (mut firsts, mut findings) = (FxHashMap::default(), Vec::<(&Finding, usize)>::new());
        for finding in &self.findings {
            match finding
                .term
                .as_deref()
                .or((finding.rule == Rule::NounStack).then_some(&finding.text))
                .map(|term| *firsts.entry((finding.rule, term)).or_insert(findings.len()))
                .and_then(|first| findings.get_mut(first))
            {
                Some((_, uses)) => *uses += 1,
                None => findings.push((finding, 1)),
            }
        }
        let weight = |(finding, uses): &(&Finding, usize)| finding.weight + (*uses as f32).ln() / 3.0;
        findings
            .sort_by(|a, b| b.0.severity.cmp(&a.0.severity).then_with(|| weight(b).total_cmp(&weight(a))));
        findings.into_iter().map(|(finding, uses)| {
            let mut finding = finding.clone();
            finding.message.extend((uses > 1).then(|| Message::Uses.text(self.messages, &[&uses])));
            finding
        })
    }

    /// Drops the findings that an earlier version had too. What is left is an error only if the document has
    /// got worse by its rule.
    pub fn keep_what_got_harder(&mut self, earlier: &Review) {
        let burden = |review: &Review, rule: Rule| {
            review
                .findings
                .iter()
                .filter(|finding| finding.rule == rule)
                .map(|finding| f64::from(finding.weight))
                .sum::<f64>()
        };
        let is_worse = Rule::ALL.map(|rule| burden(self, rule) > burden(earlier, rule) + 1e-3);
        let key = |finding: &Finding| (finding.rule, finding.term.clone().unwrap_or(finding.text.clone()));
        let mut known: FxHashMap<(Rule, String), isize> = FxHashMap::default();
        earlier
            .findings
            .iter()
            .filter(|finding| finding.rule != Rule::Target)
            .for_each(|finding| *known.entry(key(finding)).or_default() += 1);
        self.findings.retain(|finding| {
            known.get_mut(&key(finding)).is_none_or(|left| std::mem::replace(left, *left - 1) <= 0)
        });
        for finding in &mut self.findings {
            let target = self.targets.iter().find(|(target, _)| {
                finding.rule == Rule::Target && finding.term.as_deref() == Some(target.measure)
            });
            let has_got_worse = match target
                .and_then(|(target, now)| Some((target.sign(), (*now)?, target.value(&earlier.score)?)))
            {
                Some((sign, now, before)) => {
                    finding.message += &Message::Before.text(self.messages, &[&before]);
                    sign * (now - before) > 0.0
                }
                None => is_worse[finding.rule as usize],
            };
            finding.severity =
                if has_got_worse { finding.severity } else { finding.severity.min(Severity::Warning) };
        }
    }

    /// A page to send to a colleague: the text with its findings marked, and the list of them.
    pub fn section(&self, name: &str, document: &Document) -> plainly_report::Section {
        let remark = |finding: Finding| plainly_report::Remark {
            bytes: finding.bytes(),
            is_about_words: finding.term.is_some(),
            label: format!("{} · {}", finding.rule.name(), finding.location.0),
            severity: finding.severity.name(),
            message: finding.message,
            suggestions: finding.suggestions.into_iter().map(|suggestion| suggestion.text).collect(),
        };
        let remarks: Vec<_> = self.worst_first().into_iter().map(remark).collect();
        plainly_report::findings_section(
            name,
            &self.summary(),
            document,
            [self.score.lang.unwrap_or("en"), self.messages],
            &remarks,
        )
    }

    /// The score in a few words.
    pub fn summary(&self) -> String {
        let Some(difficulty) = self.score.difficulty else { return "no words".into() };
        let (level, grade) = (
            self.score.level.map(|level| format!(", {level}")),
            self.score.grade.map(|grade| format!(", grade {grade:.1}")),
        );
        let difficulty =
            if self.score.is_on_scale { format!("{difficulty:.0} of 100") } else { difficulty.to_string() };
        format!("difficulty {difficulty}{}{}", level.unwrap_or_default(), grade.unwrap_or_default())
    }
}
