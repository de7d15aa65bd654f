//! One flat row a record. The header and the rows come from one list, so they cannot drift apart.

use plainly::batch::Item;
use plainly::{Counts, Explanation, FORMULAS, Location, Score};

use super::Layout;
use crate::render::records::{Value, end_row, listed};

fn each_column([id, source]: [&str; 2], score: &Score, layout: Layout, mut column: impl FnMut(&str, Value)) {
    column("id", Value::Text(id));
    column("source", Value::Text(source));
    if layout.has_parts {
        let part = score.part.as_ref();
        column("number", Value::Count(part.map(|part| part.number as u32)));
        let places = part.map_or([None; 4], |part| part.location.values());
        Location::KEYS.into_iter().zip(places).for_each(|(key, value)| column(key, Value::Count(value)));
        column("text", Value::Text(part.map_or("", |part| &part.text)));
    }
    column("lang", Value::Text(score.lang.unwrap_or_default()));
    column("model", Value::Text(score.model.as_ref().map_or("", |model| &model.name)));
    column("model_version", Value::Text(score.model.as_ref().map_or("", |model| &model.version)));
    Counts::NAMES
        .into_iter()
        .zip(score.counts.values())
        .for_each(|(name, count)| column(name, Value::Count(Some(count))));
    column("difficulty", Value::Number(score.difficulty));
    column("difficulty_low", Value::Number(score.difficulty_interval.map(|[low, _]| low)));
    column("difficulty_high", Value::Number(score.difficulty_interval.map(|[_, high]| high)));
    column("grade", Value::Number(score.grade));
    column("level", Value::Text(score.level.unwrap_or_default()));
    column("reading_seconds", Value::Number(score.reading_seconds));
    FORMULAS
        .iter()
        .zip(score.formulas.0)
        .for_each(|(formula, value)| column(formula.name, Value::Number(value)));
    column("warnings", Value::Text(&listed(&score.warnings, ToString::to_string)));
    if layout.explain {
        let none = Explanation::default();
        let Explanation { drivers, hardest_sentences, hardest_words } =
            score.explanation.as_ref().unwrap_or(&none);
        column(
            "drivers",
            Value::Text(&listed(drivers, |driver| format!("{} ({:+})", driver.message, driver.points))),
        );
        let placed = |text: &str, location: Location| format!("{text} ({})", location.0);
        column(
            "hardest_sentences",
            Value::Text(&listed(hardest_sentences, |hard| placed(&hard.text, hard.location))),
        );
        column(
            "hardest_words",
            Value::Text(&listed(hardest_words, |hard| placed(&hard.text, hard.location))),
        );
    }
}

pub fn columns(layout: Layout) -> Vec<String> {
    let mut names = Vec::new();
    each_column([""; 2], &Score::default(), layout, |name, _| names.push(name.to_owned()));
    names
}

pub fn write(item: &Item, score: &Score, layout: Layout, out: &mut Vec<u8>) {
    each_column([item.id(), item.source], score, layout, |_, value| value.write(out));
    end_row(out);
}
