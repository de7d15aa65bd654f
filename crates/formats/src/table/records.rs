//! Tables of any columns, such as those of judgments and labels.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::numbers::parse_column;
use super::{Cells, Decimals, Header, json_lines};
use crate::limits::COLUMNS;
use crate::{Input, ReadError};

/// One row with content.
pub struct Record<'a> {
    /// Trimmed and in lower case.
    pub columns: &'a [String],
    cells: Cells<'a>,
}

impl Record<'_> {
    /// Trimmed. `column` is in lower case.
    pub fn get(&self, column: &str) -> Option<Cow<'_, str>> {
        Some(self.cell(self.columns.iter().position(|name| name == column)?))
    }

    fn cell(&self, at: usize) -> Cow<'_, str> {
        match self.cells.cells.cell(at).unwrap_or_default() {
            Cow::Borrowed(cell) => cell.trim().into(),
            Cow::Owned(cell) => cell.trim().to_owned().into(),
        }
    }

    /// For a column that may be absent, unless another looks like a try at it.
    pub fn optional(&self, column: &str) -> Result<Option<Cow<'_, str>>, ReadError> {
        self.get(column)
            .map_or_else(|| refuse_near_miss(self.columns, column).map(|()| None), |cell| Ok(Some(cell)))
    }

    /// The column must exist and the cell must be filled.
    pub fn required(&self, column: &str) -> Result<Cow<'_, str>, ReadError> {
        match self.get(column) {
            None => Err(ReadError::lacks(&[column], self.columns)),
            Some(cell) if cell.is_empty() => Err(self.fault(format!("\"{column}\" is empty"))),
            Some(cell) => Ok(cell),
        }
    }

    /// The line of the file, or the row of the sheet.
    pub fn line(&self) -> u64 {
        (self.cells.line)()
    }

    pub fn fault(&self, detail: String) -> ReadError {
        ReadError::Row { line: self.line(), detail }
    }
}

fn refuse_near_miss(columns: &[String], wanted: &str) -> Result<(), ReadError> {
    let opening = &wanted[..wanted.floor_char_boundary(5)];
    let is_near = |name: &&String| {
        name.split(|c: char| !c.is_alphabetic())
            .any(|word| word.starts_with(opening) && word.len() <= wanted.len() + 1)
    };
    columns.iter().find(is_near).map_or(Ok(()), |near| {
        Err(ReadError::Other(format!("the column \"{near:.40}\" is not read; did you mean \"{wanted}\"?")))
    })
}

/// Streams a table whose header names one of `keys`, and stops at the first fault. `-` is standard input.
pub fn read_records(
    path: &Path,
    keys: &[&str],
    each: &mut dyn FnMut(&Record) -> Result<(), ReadError>,
) -> Result<Decimals, ReadError> {
    if path.is_dir() {
        return Err(ReadError::NotATable);
    }
    let input =
        if path == Path::new("-") { Input::standard_input() } else { Input::file(path.into(), 0, false) };
    let progress = Cell::new(0);
    let opened = input.open(None, true, &progress)?;
    let (mut outcome, mut decimals) = (Ok(()), Decimals::default());
    let mut take = |header: &mut Header, cells: Result<Cells, ReadError>| {
        decimals = header.decimals;
        outcome = cells.and_then(|cells| each(&Record { columns: &header.names, cells }));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match opened.read_cells(keys, false, &mut take) {
        Err(ReadError::NoTextColumn { found, .. }) => Err(ReadError::lacks(keys, &found)),
        read => read.and(outcome).map(|()| decimals),
    }
}

/// A field that an object lacks is an empty cell, and a new field adds a column.
pub(super) fn read_objects(
    stream: Box<dyn Read + '_>,
    keys: &[&str],
    each: super::EachCells,
) -> Result<(), ReadError> {
    let (mut header, mut cells, mut places) = (Header::default(), Vec::new(), FxHashMap::default());
    json_lines::each_line(stream, keys, &mut |line, bytes| {
        cells.iter_mut().for_each(String::clear);
        let read = json_lines::fields(&bytes, line, |name, value| {
            let at = places.get(name).copied().unwrap_or_else(|| {
                let at = place(&mut header.names, &mut places, name.trim().to_lowercase());
                places.insert(name.into(), at);
                at
            });
            cells.resize(header.names.len(), String::new());
            value.clone_into(&mut cells[at]);
        });
        let (read, line) = (if cells.len() > COLUMNS { Err(ReadError::TooWide) } else { read }, || line);
        each(&mut header, read.map(|()| Cells { cells: &cells, line: &line }))
    })
}

/// A column's place among `columns`, to which it is added if it is new.
fn place(columns: &mut Vec<String>, places: &mut FxHashMap<String, usize>, name: String) -> usize {
    *places.entry(name).or_insert_with_key(|name| {
        columns.push(name.clone());
        columns.len() - 1
    })
}

/// A whole table, in memory.
#[derive(Debug, Default)]
pub struct Table {
    columns: Vec<String>,
    places: FxHashMap<String, usize>,
    rows: Vec<Vec<String>>,
    lines: Vec<u64>,
    decimals: Decimals,
}

impl Table {
    pub fn read(path: &Path, keys: &[&str]) -> Result<Table, ReadError> {
        let mut table = Table::default();
        let decimals = read_records(path, keys, &mut |record| {
            table.push(record);
            Ok(())
        })?;
        table.finish(decimals)
    }

    /// Keeps a row of a stream.
    pub fn push(&mut self, record: &Record) {
        let mut row = vec![String::new(); self.columns.len()];
        for (at, name) in record.columns.iter().enumerate() {
            let own = match self.columns.get(at) {
                Some(usual) if usual == name => at,
                _ => place(&mut self.columns, &mut self.places, name.clone()),
            };
            row.resize(self.columns.len(), String::new());
            if row[own].is_empty() {
                row[own] = record.cell(at).into_owned();
            }
        }
        self.rows.push(row);
        self.lines.push(record.line());
    }

    /// Takes what [`read_records`] returned.
    pub fn finish(self, decimals: Decimals) -> Result<Table, ReadError> {
        if self.rows.is_empty() { Err(ReadError::NoRows) } else { Ok(Table { decimals, ..self }) }
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Trimmed and in lower case.
    pub fn column_names(&self) -> &[String] {
        &self.columns
    }

    pub fn has(&self, column: &str) -> bool {
        self.cells(column).is_ok()
    }

    /// Fails if the column is absent and another looks like a try at it.
    pub fn check_optional(&self, column: &str) -> Result<(), ReadError> {
        if self.has(column) { Ok(()) } else { refuse_near_miss(&self.columns, column) }
    }

    pub fn fault(&self, row: usize, detail: String) -> ReadError {
        ReadError::Row { line: self.lines[row], detail }
    }

    pub fn line(&self, row: usize) -> u64 {
        self.lines[row]
    }

    pub fn cells(&self, column: &str) -> Result<Vec<&str>, ReadError> {
        let at = self.columns.iter().position(|name| super::is_named(name, column.trim()));
        let at = at.ok_or_else(|| ReadError::lacks(&[column], &self.columns))?;
        Ok(self.rows.iter().map(|row| row.get(at).map_or("", String::as_str)).collect())
    }

    /// No cell may be empty.
    pub fn filled(&self, column: &str) -> Result<Vec<&str>, ReadError> {
        let cells = self.cells(column)?;
        cells
            .iter()
            .position(|cell| cell.is_empty())
            .map_or(Ok(cells), |row| Err(self.fault(row, format!("\"{column}\" is empty"))))
    }

    /// `None` for an empty cell, or one such as "NA".
    pub fn numbers(&self, column: &str) -> Result<Vec<Option<f64>>, ReadError> {
        parse_column(&self.cells(column)?, self.decimals)
            .map_err(|(row, fault)| self.fault(row, format!("in \"{column}\", {fault}")))
    }
}
