//! Results as flat rows, which is how CSV, Parquet and data frames hold them.

pub use plainly_formats::{Column, Columns, ParquetRows, ParquetWriter, Value};

use crate::{
    Counts, DeepError, Explanation, Extractor, FORMULAS, Location, Measurements, Score, Scorer, Warning,
    read_text,
};

/// Several items in one cell.
pub fn listed<T>(items: &[T], describe: impl Fn(&T) -> String) -> String {
    items.iter().map(describe).collect::<Vec<_>>().join(" | ")
}

impl Score {
    /// The header and the rows come from this one list, so they cannot drift apart.
    pub fn each_cell(&self, has_parts: bool, explain: bool, mut cell: impl FnMut(&str, Value)) {
        if has_parts {
            let part = self.part.as_ref();
            cell("number", Value::Count(part.map(|part| part.number as u32)));
            let places = part.map_or([None; 4], |part| part.location.values());
            Location::KEYS.into_iter().zip(places).for_each(|(key, value)| cell(key, Value::Count(value)));
            cell("text", Value::Text(part.map_or("", |part| &part.text)));
        }
        cell("lang", Value::Text(self.lang.unwrap_or_default()));
        cell("model", Value::Text(self.model.as_ref().map_or("", |model| &model.name)));
        cell("model_version", Value::Text(self.model.as_ref().map_or("", |model| &model.version)));
        Counts::NAMES
            .into_iter()
            .zip(self.counts.values())
            .for_each(|(name, count)| cell(name, Value::Count(Some(count))));
        cell("difficulty", Value::Number(self.difficulty));
        cell("difficulty_low", Value::Number(self.difficulty_interval.map(|[low, _]| low)));
        cell("difficulty_high", Value::Number(self.difficulty_interval.map(|[_, high]| high)));
        cell("grade", Value::Number(self.grade));
        cell("level", Value::Text(self.level.unwrap_or_default()));
        cell("reading_seconds", Value::Number(self.reading_seconds));
        FORMULAS
            .iter()
            .zip(self.formulas.0)
            .for_each(|(formula, value)| cell(formula.name, Value::Number(value)));
        cell("warnings", Value::Text(&listed(&self.warnings, ToString::to_string)));
        if explain {
            let none = Explanation::default();
            let Explanation { drivers, hardest_sentences, hardest_words } =
                self.explanation.as_ref().unwrap_or(&none);
            let placed = |text: &str, location: Location| format!("{text} ({})", location.0);
            cell(
                "drivers",
                Value::Text(&listed(drivers, |driver| format!("{} ({:+})", driver.message, driver.points))),
            );
            cell(
                "hardest_sentences",
                Value::Text(&listed(hardest_sentences, |hard| placed(&hard.text, hard.location))),
            );
            cell(
                "hardest_words",
                Value::Text(&listed(hardest_words, |hard| placed(&hard.text, hard.location))),
            );
        }
    }
}

impl Extractor {
    /// The same for its measurements.
    pub fn each_cell(&self, text: &Measurements, mut cell: impl FnMut(&str, Value)) {
        cell("lang", Value::Text(text.lang.unwrap_or_default()));
        self.features()
            .zip(&text.values)
            .for_each(|(feature, value)| cell(&feature.name, Value::Number(*value)));
        cell("warnings", Value::Text(&listed(&text.warnings, ToString::to_string)));
    }
}

/// A row's text, or why it has none.
pub type Cell<'a> = Result<&'a str, &'a str>;

pub const MISSING: Cell = Err("the text is missing");

impl Scorer {
    /// A row with no text gets no values, and its reason as a warning.
    pub fn score_cell(&self, text: Cell) -> Result<Score, DeepError> {
        let unscored = |reason: &str| Score {
            warnings: vec![Warning::Reader(reason.into())],
            ..self.score(&read_text(""))
        };
        let score = text.map_or_else(unscored, |text| self.score(&read_text(text)));
        Warning::failure(&score.warnings).map(|()| score)
    }
}

impl Extractor {
    /// A row with no text gets no values, and its reason as a warning.
    pub fn measure_cell(&self, text: Cell) -> Result<Measurements, DeepError> {
        let unmeasured = |reason: &str| Measurements {
            warnings: vec![Warning::Reader(reason.into())],
            ..self.measure(&read_text(""))
        };
        let measured = text.map_or_else(unmeasured, |text| self.measure(&read_text(text)));
        Warning::failure(&measured.warnings).map(|()| measured)
    }
}

/// What gives each text of a column one row of results.
#[derive(Clone)]
pub enum RowJob {
    Score(Scorer),
    Features(Extractor),
}

impl RowJob {
    fn each_cell(&self, text: Cell, cell: impl FnMut(&str, Value)) -> Result<(), DeepError> {
        match self {
            RowJob::Score(scorer) => scorer.score_cell(text)?.each_cell(false, scorer.explain, cell),
            RowJob::Features(extractor) => extractor.each_cell(&extractor.measure_cell(text)?, cell),
        }
        Ok(())
    }

    /// With no rows yet.
    pub fn columns(&self) -> Columns {
        let mut columns = Columns::new();
        self.each_cell(MISSING, |name, value| columns.push((name.into(), Column::like(value))))
            .expect("a missing text needs no encoder");
        columns
    }

    /// Adds a row to [`RowJob::columns`].
    pub fn push(&self, text: Cell, columns: &mut Columns) -> Result<(), DeepError> {
        let mut columns = columns.iter_mut();
        self.each_cell(text, |_, value| columns.next().into_iter().for_each(|(_, column)| column.push(value)))
    }

    /// The rows with their results beside them.
    pub fn extend(&self, rows: ParquetRows) -> Result<ParquetRows, crate::ReadError> {
        let (mut columns, mut failure) = (self.columns(), None);
        rows.each_text(|text| {
            failure = failure.take().or_else(|| self.push(text.map_or(MISSING, Ok), &mut columns).err())
        })?;
        failure
            .map_or_else(|| Ok(rows.with(columns)), |error| Err(crate::ReadError::Other(error.to_string())))
    }
}
