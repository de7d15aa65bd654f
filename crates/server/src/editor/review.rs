use std::ops::Range;

use axum::extract::State;
use axum::response::Response;
use plainly::check::{Draft, Finding, Session};
use plainly::{Offsets, Score, Suggestion};
use serde::{Deserialize, Serialize};

use crate::Problem;
use crate::analyser::{Choices, Shared};
use crate::api::json;
use crate::problem::Body;
use crate::problem::invalid;
use crate::upload::draft;

const CHANGES_SHOWN: usize = 5;
const ALTERNATIVES_SHOWN: usize = 5;

#[derive(Deserialize)]
pub struct Sent {
    session: String,
    text: String,
    format: String,
    /// Where alternatives are wanted.
    #[serde(default)]
    at: usize,
    choices: Choices,
}

struct Spans<'a>(&'a Draft, Offsets<'a>);

impl Spans<'_> {
    fn of(&self, bytes: Range<usize>) -> [usize; 2] {
        let source = self.0.in_source(bytes);
        [source.start, source.end].map(|end| self.1.utf16(end))
    }
}

async fn answer(
    analyser: Shared,
    sent: Sent,
    work: fn(&mut Session, Spans, usize) -> Result<Response, Problem>,
) -> Result<Response, Problem> {
    let run = move |analyser: &crate::analyser::Analyser| {
        let draft = draft(sent.text, Some(&sent.format))?;
        analyser.in_session(&sent.session, &sent.choices, |session| {
            work(session, Spans(&draft, Offsets::new(&draft.source)), sent.at)
        })?
    };
    analyser.run(run).await
}

/// A span, whether it is a word or term, and what is wrong with it.
type Mark<'a> = ([usize; 2], bool, &'a str);

#[derive(Serialize)]
struct Reviewed<'a> {
    score: &'a Score,
    is_on_scale: bool,
    /// The measure, its bound, its value and whether that meets it.
    targets: Vec<(&'static str, f64, Option<f64>, bool)>,
    /// The difficulty above which a sentence is too hard for the audience.
    limit: usize,
    sentences: Vec<([usize; 2], u8)>,
    marks: Vec<Mark<'a>>,
    worst: Vec<Mark<'a>>,
}

pub async fn review(State(analyser): State<Shared>, Body(sent): Body<Sent>) -> Result<Response, Problem> {
    answer(analyser, sent, |session, spans, _| {
        fn mark<'a>(finding: &'a Finding, spans: &Spans) -> Option<Mark<'a>> {
            Some((spans.of(finding.target.as_ref()?.bytes.clone()), finding.term.is_some(), &finding.message))
        }
        let review = session.check(&spans.0.document).map_err(invalid)?;
        let worst: Vec<Finding> =
            review.ranked().filter(|finding| finding.target.is_some()).take(CHANGES_SHOWN).collect();
        let target = |(target, value): &(plainly::check::Target, Option<f64>)| {
            (target.measure, target.bound, *value, value.is_some_and(|value| !target.is_missed_by(value)))
        };
        Ok(json(&Reviewed {
            score: &review.score,
            is_on_scale: review.score.is_on_scale,
            targets: review.targets.iter().map(target).collect(),
            limit: session.checker.settings().demands.limit(plainly::check::Limit::SentenceDifficulty),
            sentences: review
                .sentences
                .iter()
                .map(|(bytes, difficulty)| (spans.of(bytes.clone()), difficulty.round() as u8))
                .collect(),
            marks: review.findings.iter().filter_map(|finding| mark(finding, &spans)).collect(),
            worst: worst.iter().filter_map(|finding| mark(finding, &spans)).collect(),
        }))
    })
    .await
}

#[derive(Serialize)]
struct Alternative<'a> {
    #[serde(flatten)]
    suggestion: &'a Suggestion,
    edits: Vec<([usize; 2], String)>,
    /// On the whole text's difficulty.
    effect: Option<f64>,
}

pub async fn alternatives(
    State(analyser): State<Shared>,
    Body(sent): Body<Sent>,
) -> Result<Response, Problem> {
    answer(analyser, sent, |session, spans, at| {
        let (draft, offset) = (spans.0, spans.0.in_prose(spans.1.byte(at)));
        let review = session.check(&draft.document).map_err(invalid)?;
        let flagged = review
            .findings
            .into_iter()
            .filter(|finding| finding.term.is_some() && finding.bytes().contains(&offset));
        let flagged = flagged.filter_map(|finding| Some((finding.target?, finding.suggestions))).reduce(
            |(target, first), (other, more)| {
                // Two rules on one word, as on a term with a rare kanji, pool their suggestions.
                let more = more.into_iter().filter(|_| other.bytes == target.bytes).collect();
                (target, [first, more].concat())
            },
        );
        let found = flagged.or_else(|| {
            session.look_up(&draft.document, offset).map(|found| (found.target, found.suggestions))
        });
        let Some((target, mut suggestions)) = found else { return Ok(json(&())) };
        suggestions.sort_by_key(|suggestion| suggestion.kind);
        let alternative = |suggestion| {
            let edits = draft.edits(&target, suggestion)?;
            let effect = session
                .difficulty_after(draft, &edits)
                .zip(review.score.difficulty)
                .map(|(after, before)| after - before);
            let edits = edits
                .into_iter()
                .map(|edit| ([edit.bytes.start, edit.bytes.end].map(|end| spans.1.utf16(end)), edit.text));
            Some(Alternative { suggestion, edits: edits.collect(), effect })
        };
        let shown = suggestions
            .chunk_by(|a, b| a.kind == b.kind)
            .flat_map(|kind| kind.iter().take(ALTERNATIVES_SHOWN));
        Ok(json(&(spans.of(target.bytes.clone()), shown.filter_map(alternative).collect::<Vec<_>>())))
    })
    .await
}
