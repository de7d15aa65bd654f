//! What every report is made of.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plainly_measure::Figure;

/// A table shows no more rows than this. The commands write them all.
const MOST_ROWS: usize = 1000;

pub const STYLE: &str = include_str!("page.css");

pub(crate) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        // A report that is written into a checked folder is no document of it.
        (PreEscaped("<!-- plainly-ignore-file -->"))
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string()
}

/// The first cell of each row names it.
pub(crate) fn table(
    caption: &str,
    columns: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Markup {
    let mut rows = rows.into_iter();
    let shown: Vec<Vec<String>> = rows.by_ref().take(MOST_ROWS).collect();
    let hidden = rows.count();
    html! {
        p.note { (caption) @if hidden > 0 { " The last " (hidden) " rows are left out." } }
        div.scroll tabindex="0" role="region" aria-label=(caption) {
            table {
                thead { tr { @for column in columns { th scope="col" { (column.as_ref()) } } } }
                tbody { @for row in &shown { tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } } } }
            }
        }
    }
}

/// Counts, with the first side's classes in rows.
pub(crate) fn confusion<const N: usize>(
    caption: &str,
    corner: &str,
    classes: [&str; N],
    counts: [[usize; N]; N],
) -> Markup {
    let total: usize = counts.as_flattened().iter().sum();
    let cell = |count: &usize| format!("{count} ({:.1}%)", 100.0 * *count as f64 / total.max(1) as f64);
    let row = |(class, counts): (&str, [usize; N])| {
        [class.to_owned()].into_iter().chain(counts.iter().map(cell)).collect()
    };
    table(caption, &[&[corner], &classes[..]].concat(), classes.into_iter().zip(counts).map(row))
}

pub(crate) fn figure(caption: &str, panels: impl IntoIterator<Item = Markup>) -> Markup {
    html! { figure { div.panels { @for panel in panels { (panel) } } figcaption { (caption) } } }
}

pub(crate) fn number(value: impl Into<Option<f64>>, decimals: usize) -> String {
    match value.into().filter(|value| value.is_finite()) {
        Some(value) => format!("{value:.decimals$}").replace('-', "−"),
        None => "–".into(),
    }
}

/// The value, and its interval in brackets.
pub(crate) fn estimate(figure: &Figure) -> String {
    let interval = figure.interval.map(|[low, high]| format!(" ({} to {})", number(low, 3), number(high, 3)));
    number(figure.value, 3) + &interval.unwrap_or_default()
}
