//! Tables of any columns, such as those of judgments and labels.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use super::numbers::parse_column;
use super::{Cells, Decimals, Header, json_lines, read_delimited, read_xlsx};
use crate::input::{Opened, read_whole};
use crate::{Format, Input, ReadError};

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
    let Opened { format, stream, .. } = input.open(None, true, &progress)?;
    let (mut outcome, mut decimals) = (Ok(()), Decimals::default());
    let mut take = |header: &mut Header, cells: Result<Cells, ReadError>| {
        decimals = header.decimals;
        outcome = cells.and_then(|cells| each(&Record { columns: &header.names, cells }));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let read = match format {
        Format::Delimited => read_delimited(stream, keys, &mut take),
        Format::Xlsx => read_xlsx(&read_whole(stream, 0)?, keys, &mut take),
        Format::JsonLines => read_objects(stream, keys, &mut take),
        Format::Parquet => {
            super::read_parquet(Some(path).filter(|_| input.name() != "-"), keys, false, &mut take)
        }
        Format::Document(_) => Err(ReadError::NotATable),
    };
    match read {
        Err(ReadError::MissingColumn { found, .. }) => Err(ReadError::lacks(keys, &found)),
        read => read.and(outcome).map(|()| decimals),
    }
}

/// A field that an object lacks is an empty cell, and a new field adds a column.
fn read_objects(stream: Box<dyn Read + '_>, keys: &[&str], each: super::EachCells) -> Result<(), ReadError> {
    let (mut header, mut cells) = (Header::default(), Vec::new());
    json_lines::each_line(stream, keys, &mut |line, bytes| {
        cells.iter_mut().for_each(String::clear);
        let read = json_lines::fields(&bytes, line, |name, value| {
            let at =
                header.names.iter().position(|known| super::is_named(known, name)).unwrap_or_else(|| {
                    header.names.push(name.trim().to_lowercase());
                    header.names.len() - 1
                });
            cells.resize(header.names.len(), String::new());
            cells[at].push_str(value);
        });
        let line = || line;
        each(&mut header, read.map(|()| Cells { cells: &cells, line: &line }))
    })
}

/// A whole table, in memory.
#[derive(Debug, Default)]
pub struct Table {
    columns: Vec<String>,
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
        for name in record.columns {
            if !self.columns.contains(name) {
                self.columns.push(name.clone());
            }
        }
        let cell = |name: &String| record.get(name).unwrap_or_default().into_owned();
        self.rows.push(self.columns.iter().map(cell).collect());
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
