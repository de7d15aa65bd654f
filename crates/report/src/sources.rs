//! The part of the judgments' report that compares two sources.

use maud::{Markup, html};
use plainly_measure::Figure;
use plainly_measure::judgments::{LABELS, ScaledText, SourceComparison};

use crate::Source;
use crate::page::{confusion, estimate, figure, number, table};
use crate::plots::{boxes, scatter};

type Value = fn(&ScaledText) -> f64;
const VALUES: [(&str, Value); 3] =
    [("Pe", |text| text.shares[0]), ("Pm", |text| text.shares[2]), ("Logit", |text| text.logit)];

pub(crate) fn compared(first: &Source, second: &Source) -> Markup {
    // WND needs batches, so their source goes first.
    let (first, second) =
        if first.batches.is_none() && second.batches.is_some() { (second, first) } else { (first, second) };
    let both =
        SourceComparison::of([first, second].map(|source| (source.judgments, &source.scale)), first.batches);
    let row = |(name, value): (&str, Value)| {
        let [pearson, spearman, kendall] = both.correlations(value);
        let with_interval =
            pearson.map(|r| estimate(&Figure::new("", r.value, r.interval(both.texts.len()))));
        let p = pearson.map(|r| if r.p < 0.001 { "< 0.001".into() } else { number(r.p, 3) });
        let others = [spearman, kendall].map(|r| number(r.map(|r| r.value), 3));
        [name.into()]
            .into_iter()
            .chain([with_interval, p].map(|cell| cell.unwrap_or("–".into())))
            .chain(others)
            .collect()
    };
    let plot = |(name, value): (&str, Value)| {
        let names = [first, second].map(|source| format!("{name}: {:.30}", source.name));
        scatter(
            &both.texts.iter().map(|texts| texts.each_ref().map(value)).collect::<Vec<_>>(),
            [&names[0], &names[1]],
            true,
        )
    };
    let (corner, pairs) =
        (format!("{} ↓  {} →", first.name, second.name), both.confusion.as_flattened().iter().sum::<usize>());
    let wnds: Vec<(String, Vec<f64>)> =
        LABELS.map(String::from).into_iter().zip(both.wnd_by_label.clone()).collect();
    html! {
        h2 { "The two sources compared" }
        p { "Both judged " (both.texts.len()) " texts and " (pairs) " pairs." }
        @if !both.texts.is_empty() {
            (table("Correlations over those texts.", &["Value", "Pearson", "p", "Spearman", "Kendall"], VALUES.map(row)))
            (figure("Each text in the two sources.", VALUES.into_iter().take(2).map(plot)))
        }
        @if pairs > 0 {
            (confusion("Each pair's averaged label in the two sources.", &corner, LABELS, both.confusion))
            (confusion("The same by degree alone, whichever text was easier.", &corner, ["Equal", "Somewhat", "Very"], both.confusion_by_degree()))
            @if first.batches.is_some() {
                (figure(&format!("The pooled WND in {} of the pairs with each label in {}.", first.name, second.name), [boxes(&wnds, "WND (above zero, left is easier)", 460.0)]))
            }
        }
    }
}
