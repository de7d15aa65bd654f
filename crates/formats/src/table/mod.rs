//! Tables: those with one text a row, and those of any columns.

mod columns;
mod delimited;
mod json_lines;
mod numbers;
mod parquet;
mod parquet_rows;
mod records;
mod xlsx;

use std::borrow::Cow;
use std::ops::ControlFlow;

pub use columns::{Column, Columns, Value};
pub use delimited::push_csv_cell;
pub(crate) use json_lines::read_json_lines;
pub use numbers::{Decimals, is_missing, narrowed, parse_column};
pub use parquet_rows::{ParquetRows, ParquetWriter};
pub use records::{Record, Table, read_records};

use crate::input::Opened;
use crate::limits::COLUMNS;
use crate::{Format, ReadError};

/// Takes each row, or the fault that spoils only that row.
pub(crate) type EachRow<'a> = &'a mut dyn FnMut(Result<Row, ReadError>) -> ControlFlow<()>;

/// The same for the rows of a table with a header, whose cells are decoded only when they are asked for.
pub(crate) type EachCells<'a> = &'a mut dyn FnMut(&mut Header, Result<Cells, ReadError>) -> ControlFlow<()>;

pub(crate) struct Cells<'a> {
    cells: &'a dyn HasCells,
    line: &'a dyn Fn() -> u64,
}

trait HasCells {
    fn cell(&self, column: usize) -> Option<Cow<'_, str>>;
}

impl HasCells for Vec<String> {
    fn cell(&self, column: usize) -> Option<Cow<'_, str>> {
        self.get(column).map(Cow::from)
    }
}

pub(crate) struct Row {
    /// Counts rows with content, so that titles and empty rows do not shift it.
    number: u64,
    content: Content,
}

enum Content {
    Cells { id: Option<String>, text: String },
    Json { line: u64, bytes: Vec<u8> },
}

impl Row {
    pub fn bytes(&self) -> usize {
        match &self.content {
            Content::Cells { text, .. } => text.len(),
            Content::Json { bytes, .. } => bytes.len(),
        }
    }

    pub fn into_id_and_text(self, text_column: &str) -> Result<(String, String), ReadError> {
        let (id, text) = match self.content {
            Content::Cells { id, text } => (id, text),
            Content::Json { line, bytes } => json_lines::parse(&bytes, line, text_column)?,
        };
        Ok((id.filter(|id| !id.is_empty()).unwrap_or_else(|| self.number.to_string()), text))
    }
}

impl Opened<'_> {
    /// Takes a table with a header. With `only_texts`, other columns than the key and the id may be left out.
    pub(crate) fn read_cells(
        self,
        keys: &[&str],
        only_texts: bool,
        each: EachCells,
    ) -> Result<(), ReadError> {
        match self.format {
            Format::Delimited => delimited::read_delimited(self.stream, keys, each),
            Format::Xlsx => xlsx::read_xlsx(&self.into_bytes()?, keys, each),
            Format::Parquet => parquet::read_parquet(self.path.as_deref(), keys, only_texts, each),
            Format::JsonLines => records::read_objects(self.stream, keys, each),
            Format::Document(_) => Err(ReadError::NotATable),
        }
    }
}

/// Names match whatever their letter case, the space around them, and whether a space, - or _ parts their words.
fn is_named(cell: &str, name: &str) -> bool {
    let plain = |text| {
        str::trim(text)
            .chars()
            .flat_map(char::to_lowercase)
            .map(|c| if matches!(c, ' ' | '-') { '_' } else { c })
    };
    plain(cell).eq(plain(name))
}

/// Where a table keeps its ids, and its texts or whatever else it was found by.
#[derive(Default)]
pub(crate) struct Header {
    /// Trimmed and in lower case.
    names: Vec<String>,
    decimals: Decimals,
    id: Option<usize>,
    text: usize,
    /// The number of rows above it.
    row: usize,
    rows_read: u64,
}

impl Header {
    /// Looks among the first rows for the one that names one of `keys`.
    fn find(rows: &[Vec<String>], keys: &[&str]) -> Result<Header, ReadError> {
        let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let key_in =
            |row: &[String]| keys.iter().copied().find(|key| row.iter().any(|cell| is_named(cell, key)));
        let naming = || rows.iter().enumerate().filter_map(|(at, row)| Some((at, key_in(row)?)));
        // A title can be a column's name too.
        let Some((row, text_column)) = naming().find(|(at, _)| filled(&rows[*at]) > 1).or(naming().next())
        else {
            let likeliest = rows.iter().rev().max_by_key(|row| filled(row).min(2));
            let found =
                likeliest.into_iter().flatten().filter(|cell| !cell.trim().is_empty()).cloned().collect();
            return Err(ReadError::NoTextColumn { wanted: keys[0].into(), found });
        };
        let cells = &rows[row];
        let is_exact = |cell: &String| cell.trim().to_lowercase() == text_column.to_lowercase();
        let has_exact = cells.iter().any(is_exact);
        let mut matches = (0..cells.len()).filter(|&column| {
            if has_exact { is_exact(&cells[column]) } else { is_named(&cells[column], text_column) }
        });
        let (Some(text), None) = (matches.next(), matches.next()) else {
            return Err(ReadError::RepeatedColumn(text_column.into()));
        };
        let id = cells.iter().position(|cell| is_named(cell, "id"));
        let names: Vec<_> = cells.iter().map(|cell| cell.trim().to_lowercase()).collect();
        if names.len() > COLUMNS {
            return Err(ReadError::TooWide);
        }
        Ok(Header { id, text, row, names, ..Header::default() })
    }

    pub fn next_row(&mut self, row: Cells) -> Row {
        let cell = |column: usize| row.cells.cell(column).map(Cow::into_owned);
        self.rows_read += 1;
        let id = self.id.and_then(cell).map(|id| id.trim().to_owned());
        Row {
            number: self.rows_read,
            content: Content::Cells { id, text: cell(self.text).unwrap_or_default() },
        }
    }
}
