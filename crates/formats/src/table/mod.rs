//! Tables with one text a row.

mod delimited;
mod json_lines;
mod xlsx;

use std::ops::ControlFlow;

pub use delimited::push_csv_cell;
pub(crate) use {delimited::read_delimited, json_lines::read_json_lines, xlsx::read_xlsx};

use crate::ReadError;

/// Takes each row, or the fault that spoils only that row.
pub(crate) type EachRow<'a> = &'a mut dyn FnMut(Result<Row, ReadError>) -> ControlFlow<()>;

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

/// Names match whatever their letter case and the space around them.
fn is_named(cell: &str, name: &str) -> bool {
    let lower_case = |text| str::chars(text).flat_map(char::to_lowercase);
    lower_case(cell.trim()).eq(lower_case(name))
}

/// Where a table keeps its ids and texts.
struct Header {
    id: Option<usize>,
    text: usize,
    /// The number of rows above it.
    row: usize,
    columns: usize,
    rows_read: u64,
}

impl Header {
    /// Looks among the first rows for the one that names the text column.
    fn find(rows: &[Vec<String>], text_column: &str) -> Result<Header, ReadError> {
        let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let Some(row) = rows.iter().position(|row| row.iter().any(|cell| is_named(cell, text_column))) else {
            let likeliest = rows.iter().rev().max_by_key(|row| filled(row).min(2));
            let found =
                likeliest.into_iter().flatten().filter(|cell| !cell.trim().is_empty()).cloned().collect();
            return Err(ReadError::MissingColumn { wanted: text_column.into(), found });
        };
        let cells = &rows[row];
        let mut matches = (0..cells.len()).filter(|&column| is_named(&cells[column], text_column));
        let (Some(text), None) = (matches.next(), matches.next()) else {
            return Err(ReadError::RepeatedColumn(text_column.into()));
        };
        let id = cells.iter().position(|cell| is_named(cell, "id"));
        Ok(Header { id, text, row, columns: cells.len(), rows_read: 0 })
    }

    fn next_row(&mut self, cell: impl Fn(usize) -> Option<String>) -> Row {
        self.rows_read += 1;
        let id = self.id.and_then(&cell).map(|id| id.trim().to_owned());
        Row {
            number: self.rows_read,
            content: Content::Cells { id, text: cell(self.text).unwrap_or_default() },
        }
    }
}
