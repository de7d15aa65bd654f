//! Running heads, page numbers and tables of contents.

use rustc_hash::FxHashMap;

use super::lines::{Line, Page};
use crate::builder::ends_sentence;
use crate::source_map::offset_in;

/// The share of the page's height, at the top and at the bottom, in which running heads stand.
const MARGIN: f64 = 0.15;
const EDGE: f64 = 0.075;

pub(super) fn remove(pages: &mut [Page]) {
    let mut depths: FxHashMap<String, Vec<f64>> = FxHashMap::default();
    for (number, page) in pages.iter().enumerate() {
        for line in outer_lines(page).map(|at| &page.lines[at]) {
            wordings(line, number).for_each(|wording| depths.entry(wording).or_default().push(line.depth));
        }
    }
    depths.values_mut().for_each(|depths| depths.sort_by(f64::total_cmp));
    let least_repeats = if pages.len() > 4 { 3 } else { 2 };
    let repeats = |line: &Line, number: usize| {
        let below = |wording: &String, limit: f64| depths[wording].partition_point(|&depth| depth < limit);
        wordings(line, number).any(|wording| {
            below(&wording, line.depth + 0.01) - below(&wording, line.depth - 0.01) >= least_repeats
        })
    };
    let mut sizes: Vec<f64> = pages.iter().flat_map(|page| &page.lines).map(|line| line.size).collect();
    sizes.sort_by(f64::total_cmp);
    // A heading or a sentence may well open every page, so they count as furniture only at the very edge.
    let may_be_body = |line: &Line| {
        let is_heading = line.size > 1.15 * sizes[sizes.len() / 2];
        (EDGE..1.0 - EDGE).contains(&line.depth) && (is_heading || ends_sentence(&line.text))
    };
    for (number, page) in pages.iter_mut().enumerate() {
        let is_furniture =
            |line: &Line| !may_be_body(line) && (repeats(line, number) || is_page_number(&line.text));
        let furniture: Vec<usize> = outer_lines(page).filter(|&at| is_furniture(&page.lines[at])).collect();
        furniture.into_iter().for_each(|at| page.lines[at].text.clear());
        page.lines.retain(|line| !line.text.is_empty() && !is_contents_entry(&line.text));
    }
}

/// The lines in the margin that are also within a line or two of the page's first or last.
fn outer_lines(page: &Page) -> impl Iterator<Item = usize> {
    let depths = page.lines.iter().map(|line| line.depth);
    let top = (depths.clone().fold(1.0, f64::min) + 0.03).min(MARGIN);
    let bottom = (depths.fold(0.0, f64::max) - 0.03).max(1.0 - MARGIN);
    (0..page.lines.len()).filter(move |&at| !(top..bottom).contains(&page.lines[at].depth))
}

/// The line as it is, and with its first or last number taken for the page's, which keeps its distance from `page`.
fn wordings(line: &Line, page: usize) -> impl Iterator<Item = String> {
    let numbers = || line.text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let candidates = numbers()
        .take(1)
        .chain(numbers().skip(1).last())
        .chain(numbers().rev().nth(1).filter(|_| numbers().count() > 2));
    let relative = candidates.filter_map(move |digits| {
        let (before, after) = line.text.split_at(offset_in(&line.text, digits));
        Some(format!("{before}\0{}{}", digits.parse::<i64>().ok()? - page as i64, &after[digits.len()..]))
    });
    relative.chain([line.text.clone()])
}

fn is_page_number(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_numbering = |word: &str| {
        word.chars().all(char::is_numeric)
            || word.chars().all(|c| "ivx".contains(c))
            || ["page", "of", "pagina", "van"].contains(&word)
    };
    !text.ends_with('.') && text.len() < 24 && text.split(|c: char| !c.is_alphanumeric()).all(is_numbering)
}

/// A title, a row of dots and a page number.
fn is_contents_entry(text: &str) -> bool {
    let title = text.trim_end_matches(|c: char| c.is_numeric() || "ivx".contains(c));
    let leader = title.chars().rev().take_while(|c| " .·…".contains(*c));
    leader.filter(|&c| c != ' ').count() >= 5
}
