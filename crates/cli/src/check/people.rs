//! Findings in a terminal.

use std::ops::Range;

use anstyle::AnsiColor;
use plainly::batch::Item;
use plainly::check::{Finding, Review, Severity};
use plainly::{Document, Place};
use textwrap::core::display_width;

use crate::render::{Theme, counted, printable};

const FINDINGS_SHOWN: usize = 20;
pub const SUGGESTIONS_SHOWN: usize = 4;
const INDENT: &str = "    ";

pub fn name_of(item: &Item) -> String {
    item.row_id.map_or(item.source.into(), |id| format!("{} row {id}", item.source))
}

/// Some bytes of a document, underlined, on one line with as much of their sentence as fits.
fn snippet(document: &Document, sentence: &Range<usize>, bytes: &Range<usize>, theme: Theme) -> String {
    let (text, room) = (document.text(), theme.width() - INDENT.len() - 4);
    let fitting = |letters: &mut dyn Iterator<Item = char>, mut room: usize| -> (Vec<char>, bool) {
        let mut letters = letters.map(|c| if c.is_whitespace() { ' ' } else { c }).peekable();
        let mut fits = |c: &char| {
            room.checked_sub(display_width(c.encode_utf8(&mut [0; 4])).max(1))
                .inspect(|left| room = *left)
                .is_some()
        };
        (std::iter::from_fn(|| letters.next_if(&mut fits)).collect(), letters.peek().is_some())
    };
    let shown =
        |letters: &mut dyn Iterator<Item = char>| printable(&letters.collect::<String>()).into_owned();
    let (own, is_cut) = fitting(&mut text[bytes.clone()].chars(), room);
    let own = shown(&mut own.into_iter());
    let left = room.saturating_sub(display_width(&own));
    let (before, has_more) = fitting(
        &mut text[sentence.start..bytes.start].chars().rev(),
        left.saturating_sub((sentence.end - bytes.end).min(left / 2)),
    );
    let before = shown(&mut has_more.then_some('…').into_iter().chain(before.into_iter().rev()));
    let (after, has_more) = fitting(
        &mut text[bytes.end..sentence.end].chars(),
        if is_cut { 0 } else { left.saturating_sub(display_width(&before)) },
    );
    let after = shown(&mut after.into_iter().chain((has_more || is_cut).then_some('…')));
    let (bar, line) =
        (theme.dim("│"), theme.paint(AnsiColor::Yellow.on_default(), &"^".repeat(display_width(&own))));
    let underline = if bytes.len() < sentence.len() {
        format!("{INDENT}{bar} {}{line}\n", " ".repeat(display_width(&before)))
    } else {
        String::new()
    };
    format!(
        "{INDENT}{bar} {before}{}{after}\n{underline}",
        if underline.is_empty() { own } else { theme.bold(&own) }
    )
}

pub fn report(item: &Item, review: &Review, findings: &[Finding], shows_all: bool, theme: Theme) -> String {
    let (name, shown) =
        (printable(&name_of(item)).into_owned(), if shows_all { usize::MAX } else { FINDINGS_SHOWN });
    let mut report = format!("\n{}  {}\n", theme.bold(&name), review.summary());
    for finding in findings.iter().take(shown) {
        let colour = match finding.severity {
            Severity::Error => AnsiColor::Red,
            Severity::Warning => AnsiColor::Yellow,
            _ => AnsiColor::Cyan,
        };
        let place = match finding.location.0 {
            _ if finding.target.is_none() => name.clone(),
            Place::Line { line, column } => format!("{name}:{line}:{column}"),
            place => format!("{name}, {place}"),
        };
        report += &format!(
            "\n  {} {}  {}\n",
            theme.paint(colour.on_default().bold(), finding.severity.name()),
            finding.rule.name(),
            theme.dim(&place)
        );
        report += &theme.wrapped(&finding.message, INDENT, INDENT);
        report.extend(
            finding
                .target
                .as_ref()
                .map(|target| snippet(item.document, &target.sentence, &target.bytes, theme)),
        );
        let (replacements, others): (Vec<_>, Vec<_>) = finding
            .suggestions
            .iter()
            .partition(|suggestion| suggestion.kind == plainly::SuggestionKind::Replacement);
        let replacements = replacements
            .iter()
            .take(SUGGESTIONS_SHOWN)
            .map(|suggestion| &*suggestion.text)
            .collect::<Vec<_>>()
            .join(" · ");
        for line in [&replacements]
            .into_iter()
            .filter(|line| !line.is_empty())
            .chain(others.iter().take(2).map(|suggestion| &suggestion.text))
        {
            report += &theme.wrapped(line, &format!("{INDENT}→ "), &format!("{INDENT}  "));
        }
    }
    match findings.len().checked_sub(shown) {
        _ if findings.is_empty() => report + "\n  Nothing to change.\n",
        Some(hidden @ 1..) => {
            report + &format!("\n  {}; --all shows them.\n", counted(hidden, "lesser finding"))
        }
        _ => report,
    }
}
