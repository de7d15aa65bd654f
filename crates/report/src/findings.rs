//! Checked documents, with their findings marked in the text and listed beside it.

use std::ops::Range;

use maud::{Markup, html};
use plainly_formats::{BlockKind, Document};

use crate::page::page;

pub struct Remark {
    /// In the document's text. Empty for one on the whole document.
    pub bytes: Range<usize>,
    /// Whether it is on a word or a term, and not on a sentence's shape.
    pub is_about_words: bool,
    pub label: String,
    pub severity: &'static str,
    pub message: String,
    pub suggestions: Vec<String>,
}

pub struct Section(Markup);

/// `remarks` are worst first. `languages` are those of the text and of the messages.
pub fn findings_section(
    name: &str,
    summary: &str,
    document: &Document,
    languages: [&str; 2],
    remarks: &[Remark],
) -> Section {
    let mut by_place: Vec<(usize, &Remark)> = (1..).zip(remarks).collect();
    by_place.sort_by_key(|(_, remark)| remark.bytes.start);
    let (whole, mut rest) =
        by_place.split_at(by_place.iter().take_while(|(_, remark)| remark.bytes.is_empty()).count());
    let lacks_marker = |block: &plainly_formats::Block| {
        block.kind == BlockKind::ListItem
            && plainly_formats::list_marker_len(&document.text()[block.bytes.clone()]).is_none()
    };
    let blocks = document.blocks().iter().map(|block| {
        let own = rest.split_off(..rest.partition_point(|(_, remark)| remark.bytes.start < block.bytes.end)).unwrap_or_default();
        html! {
            div.block {
                p.heading[block.kind == BlockKind::Heading].item[lacks_marker(block)] lang=(languages[0]) { (marked(document.text(), block.bytes.clone(), own)) }
                div { @for (number, remark) in own { (card(*number, remark, languages)) } }
            }
        }
    });
    Section(html! {
        section {
            h2 { (name) }
            p { (summary) ". " (remarks.len()) @if remarks.len() == 1 { " finding." } @else { " findings, numbered from the worst." } }
            @for (number, remark) in whole { (card(*number, remark, languages)) }
            @for block in blocks { (block) }
        }
    })
}

/// Remarks overlap, so the text is cut wherever one starts or ends.
fn marked(text: &str, block: Range<usize>, remarks: &[(usize, &Remark)]) -> Markup {
    let mut cuts: Vec<(usize, isize, usize, bool)> = remarks
        .iter()
        .flat_map(|(number, remark)| {
            [(remark.bytes.start, 1), (remark.bytes.end.min(block.end), -1)]
                .map(|(at, step)| (at, step, *number, remark.is_about_words))
        })
        .collect();
    cuts.sort_unstable();
    let (mut start, mut open) = (block.start, [0, 0]);
    let pieces = cuts.into_iter().map(|(at, step, number, is_about_words)| {
        let (piece, [in_sentence, in_word]) = (&text[std::mem::replace(&mut start, at)..at], open.map(|count| count > 0));
        open[usize::from(is_about_words)] += step;
        html! {
            @if (in_sentence || in_word) && !piece.is_empty() { mark.sentence[in_sentence].word[in_word] { (piece) } } @else { (piece) }
            @if step < 0 { sup { (number) } }
        }
    });
    let pieces: Vec<Markup> = pieces.collect();
    html! { @for piece in pieces { (piece) } (text[start..block.end]) }
}

fn card(number: usize, remark: &Remark, [of_text, of_messages]: [&str; 2]) -> Markup {
    html! {
        div class={ "card is-" (remark.severity) } {
            p.note { b { (number) } " " (remark.severity) " · " (remark.label) }
            p lang=(of_messages) { (remark.message) }
            @if !remark.suggestions.is_empty() { ul lang=(of_text) { @for suggestion in remark.suggestions.iter().take(4) { li { (suggestion) } } } }
        }
    }
}

pub fn findings_page(sections: &[Section]) -> String {
    page("What to change", html! { @for section in sections { (section.0) } })
}
