//! Diagnostics, quick fixes, hovers and the score.

use std::ops::Range;

use plainly::SuggestionKind;
use plainly::check::{Finding, Severity};
use serde::Serialize;
use serde_json::{Value, json};

use crate::buffer::{Analysed, Buffer, position};

pub const ADD_KNOWN_WORD: &str = "plainly.addKnownWord";
const FIXES_OF_A_KIND: usize = 5;

#[derive(Clone, Copy, Default, Serialize)]
struct Position {
    line: usize,
    character: usize,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Span {
    start: Position,
    end: Position,
}

#[derive(Serialize)]
struct Diagnostic {
    range: Span,
    severity: u8,
    code: &'static str,
    source: &'static str,
    message: String,
}

#[derive(Serialize)]
pub struct Diagnostics<'a> {
    uri: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<i64>,
    diagnostics: Vec<Diagnostic>,
}

impl Analysed<'_> {
    /// Takes bytes of the source.
    fn span(&self, bytes: Range<usize>) -> Span {
        let [start, end] = [bytes.start, bytes.end]
            .map(|byte| self.offsets.position(byte))
            .map(|[line, character]| Position { line, character });
        Span { start, end }
    }

    fn diagnostic(&self, finding: Finding) -> Diagnostic {
        let severity = [Severity::Error, Severity::Warning]
            .iter()
            .position(|own| *own == finding.severity)
            .map_or(3, |at| at as u8 + 1);
        Diagnostic {
            range: self.span(self.draft.in_source(finding.bytes())),
            severity,
            code: finding.rule.name(),
            source: "plainly",
            message: finding.message,
        }
    }
}

/// A document that cannot be checked says why at its top.
pub fn diagnostics<'a>(uri: &'a str, buffer: &Buffer) -> Diagnostics<'a> {
    let unchecked = |fault: &str| Diagnostic {
        range: Span::default(),
        severity: 2,
        code: "unchecked",
        source: "plainly",
        message: fault.into(),
    };
    let mut diagnostics = Vec::from_iter(buffer.fault().map(unchecked));
    if let Some(analysed) = buffer.analysed() {
        diagnostics.extend(analysed.review.ranked().map(|finding| analysed.diagnostic(finding)));
    }
    Diagnostics { uri, version: buffer.version, diagnostics }
}

/// Any use of a term has its fixes, though only the first has a diagnostic.
pub fn actions(analysed: &Analysed, params: &Value) -> Option<Value> {
    let (uri, mut actions) = (params["textDocument"]["uri"].as_str()?, Vec::new());
    let [start, end] =
        ["start", "end"].map(|end| position(&params["range"][end]).map(|at| analysed.offsets.byte_at(at)));
    let (start, end) = (start?, end?);
    let is_touched = |finding: &&Finding| {
        let own = analysed.draft.in_source(finding.bytes());
        finding.term.is_some() && own.start <= end && start <= own.end
    };
    for (finding, target) in analysed
        .review
        .findings
        .iter()
        .filter(is_touched)
        .filter_map(|own| Some((own, own.target.as_ref()?)))
        .take(20)
    {
        let fixed = [analysed.diagnostic(finding.clone())];
        for suggestion in finding
            .suggestions
            .chunk_by(|a, b| a.kind == b.kind)
            .flat_map(|kind| kind.iter().take(FIXES_OF_A_KIND))
        {
            let Some(edits) = analysed.draft.edits(target, suggestion) else { continue };
            let edits: Vec<Value> = edits
                .into_iter()
                .map(|edit| json!({ "range": analysed.span(edit.bytes), "newText": edit.text }))
                .collect();
            let title = match suggestion.kind {
                SuggestionKind::Replacement => {
                    format!("Replace “{}” with “{}”", finding.text, suggestion.text)
                }
                _ => format!("Add: {}", suggestion.text),
            };
            actions.push(json!({ "title": title, "kind": "quickfix", "diagnostics": fixed, "edit": { "changes": { uri: edits } } }));
        }
        let title = format!("Add “{}” to known words", finding.text);
        let command = json!({ "title": title, "command": ADD_KNOWN_WORD, "arguments": [uri, finding.text] });
        actions.push(json!({ "title": title, "kind": "quickfix", "diagnostics": fixed, "command": command }));
    }
    Some(actions.into())
}

/// In plain text, since it quotes the document and the user's lexicons.
pub fn hover(analysed: &Analysed, params: &Value) -> Option<Value> {
    let (draft, byte) = (analysed.draft, analysed.offsets.byte_at(position(&params["position"])?));
    let found = analysed.session.look_up(&draft.document, draft.in_prose(byte))?;
    let source = Some(draft.in_source(found.target.bytes.clone())).filter(|source| source.contains(&byte))?;
    let level = ["very rare", "rare", "uncommon", "common", "very common"]
        [(found.familiarity as usize).clamp(1, 5) - 1];
    let mut lines = vec![format!(
        "{}: {level} (Zipf frequency {:.1})",
        &draft.document.text()[found.target.bytes.clone()],
        found.familiarity
    )];
    let of_kind = |kind| {
        found.suggestions.iter().filter(move |own| own.kind == kind).take(3).map(|own| own.text.clone())
    };
    lines.extend(of_kind(SuggestionKind::Definition));
    lines.extend(
        of_kind(SuggestionKind::Replacement)
            .reduce(|all, one| all + ", " + &one)
            .map(|all| format!("Simpler: {all}")),
    );
    lines.push(format!("This document: {}", analysed.review.summary()));
    Some(
        json!({ "contents": { "kind": "plaintext", "value": lines.join("\n\n") }, "range": analysed.span(source) }),
    )
}

pub fn lenses(analysed: &Analysed, _: &Value) -> Option<Value> {
    Some(
        json!([{ "range": Span::default(), "command": { "title": format!("Plainly: {}", analysed.review.summary()), "command": "" } }]),
    )
}
