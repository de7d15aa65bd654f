//! What a check found, and how it is ranked, compared and shown.

use std::ops::Range;

use plainly_advise::check::Message;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Rule, Severity, Spot, Target};
use crate::{Document, Location, Score, Suggestion};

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
    pub target: Option<Spot>,
    #[serde(skip)]
    pub(super) weight: f32,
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
    /// Each sentence's bytes and difficulty, where a [`Session`](super::Session) was asked for them.
    pub sentences: Vec<(Range<usize>, f64)>,
    pub(super) messages: &'static str,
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
        let is_unchanged = |measure: Option<&str>| {
            let same = |(target, now): &(Target, Option<f64>)| {
                Some(target.measure) == measure && *now == target.value(&earlier.score)
            };
            self.targets.iter().any(same)
        };
        self.findings
            .retain(|finding| finding.rule != Rule::Target || !is_unchanged(finding.term.as_deref()));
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

    /// For a page to send to a colleague: the text with its findings marked, and the list of them.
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
