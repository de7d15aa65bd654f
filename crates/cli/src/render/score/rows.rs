//! One line a text, paragraph or sentence. Columns have fixed widths, so that lines can be written as they come.

use std::fmt::Write;

use plainly::batch::Item;
use plainly::{FORMULAS, Score, Warning};

use super::{Layout, shown};
use crate::render::text::{Theme, clipped, duration, grouped, padded, printable};

const FORMULAS_SHOWN: [(&str, &str); 4] = [
    ("flesch_reading_ease", "Flesch"),
    ("flesch_kincaid_grade", "Kincaid"),
    ("smog", "SMOG"),
    ("gunning_fog", "Fog"),
];

/// Each column's title, which is padded to its width, and its value.
fn cells(score: &Score, layout: Layout, theme: Theme) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    let mut add = |title: &str, width: usize, value: Option<String>| {
        cells.push((format!("{title:>width$}"), format!("{:>width$}", value.as_deref().unwrap_or("–"))));
    };
    let count = |count: u32| Some(grouped(count as usize));
    if layout.only_formulas {
        FORMULAS_SHOWN
            .iter()
            .for_each(|(name, title)| add(title, 7, score.formulas.get(name).map(|v| format!("{v:.1}"))));
    } else {
        add("Difficulty", 10, score.difficulty.map(|difficulty| shown(difficulty, score).0));
        add("Grade", 5, score.grade.map(|grade| format!("{grade:.1}")));
    }
    if !layout.only_formulas && !layout.has_parts {
        add("Time", 10, score.reading_seconds.map(duration));
    }
    add("Words", if layout.has_parts { 5 } else { 7 }, count(score.counts.words));
    add("Sentences", 9, count(score.counts.sentences));
    if layout.has_parts {
        add("Syllables", 9, count(score.counts.syllables));
        let place = score.part.as_ref().map_or(String::new(), |part| part.location.0.to_string());
        cells.push((padded("Place", 13), theme.dim(&padded(&place, 13))));
    } else if !layout.only_formulas {
        cells.insert(1, (padded("Level", 18), padded(score.level.unwrap_or("–"), 18)));
    }
    if layout.only_formulas && score.formulas.get(FORMULAS_SHOWN[0].0).is_none() {
        // The columns are English. Another language names its last two formulas in their place.
        let scored = FORMULAS
            .iter()
            .zip(score.formulas.0)
            .filter_map(|(formula, value)| Some(format!("{} {:.1}", formula.title, value?)));
        let named: Vec<String> = scored.rev().take(2).collect();
        if !named.is_empty() {
            let titles =
                cells.drain(..FORMULAS_SHOWN.len()).map(|(title, _)| title).collect::<Vec<_>>().join("  ");
            cells.insert(0, (titles.clone(), format!("{:>1$}", named.join("  "), titles.len())));
        }
    }
    if let Some(level) = score.difficulty.and_then(|difficulty| shown(difficulty, score).1) {
        let coloured = if layout.has_parts { 1 } else { 2 };
        cells.iter_mut().take(coloured).for_each(|(_, value)| *value = theme.by_level(level, value));
    }
    cells
}

pub fn header(layout: Layout, theme: Theme) -> String {
    let titles: String =
        cells(&Score::default(), layout, theme).into_iter().map(|(title, _)| title + "  ").collect();
    theme.bold(&(titles + "Text")) + "\n"
}

pub fn write(item: &Item, score: &Score, layout: Layout, theme: Theme, out: &mut Vec<u8>) {
    let cells = cells(score, layout, theme);
    let indent: usize = cells.iter().map(|(title, _)| title.len() + 2).sum();
    let mut line: String = cells.into_iter().map(|(_, value)| value + "  ").collect();
    match &score.part {
        Some(part) => {
            if part.number == 1 && item.id() != "-" {
                line.insert_str(0, &(theme.bold(&printable(item.id())) + "\n"));
            }
            let room = theme.columns.map_or(usize::MAX, |columns| columns.saturating_sub(indent).max(20));
            line.push_str(&clipped(&printable(&part.text), room));
        }
        None => line.push_str(&printable(item.id())),
    }
    // Notes on short texts would stand on nearly every line.
    let warnings = score
        .warnings
        .iter()
        .filter(|warning| !matches!(warning, Warning::ShortText | Warning::FewSentencesForSmog));
    for warning in warnings {
        let note = if matches!(warning, Warning::OtherLanguage(_)) {
            "another language".into()
        } else {
            warning.to_string()
        };
        let _ = write!(line, "  {}", theme.dim(&format!("({note})")));
    }
    for driver in score.explanation.iter().flat_map(|explanation| explanation.drivers.iter().take(3)) {
        let _ = write!(
            line,
            "\n{}",
            theme.dim(&format!(
                "{:>+10.*}  {}",
                if score.is_on_scale { 0 } else { 3 },
                driver.points,
                printable(&driver.message)
            ))
        );
    }
    out.extend_from_slice(line.as_bytes());
    out.push(b'\n');
}
