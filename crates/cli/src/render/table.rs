//! Results that are plain rows and columns, in any output format.

use serde::{Serialize, Serializer};
use textwrap::core::display_width;

use super::Value;
use super::records::{Records, shown};
use super::text::{Theme, padded, printable};
use crate::Stop;
use crate::arguments::{OutputArguments, OutputFormat};
use crate::destination::Destination;
use crate::run::{Frame, Results};

/// Rows are written in pieces of about this size.
const PIECE_BYTES: usize = 1 << 16;

struct Row<'a>(&'a [&'a str], &'a [Value<'a>]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

/// Where rows go. It is opened before the work, so that a bad name fails at once.
pub struct RowWriter {
    pub records: Records,
    destination: Destination,
}

impl RowWriter {
    pub fn open(output: &OutputArguments) -> Result<RowWriter, Stop> {
        let records = Records::new(output, [""])?;
        Ok(RowWriter { destination: records.destination(output.output.as_deref())?, records })
    }

    pub fn is_for_people(&self) -> bool {
        self.records.format == OutputFormat::Table
    }

    pub fn write_text(mut self, text: &str) -> Result<(), Stop> {
        self.destination.write(text.as_bytes())?;
        self.destination.commit()
    }

    pub fn write_rows<'a>(
        mut self,
        columns: &[&str],
        rows: impl Iterator<Item = Vec<Value<'a>>>,
    ) -> Result<(), Stop> {
        if self.is_for_people() {
            let table = aligned(
                columns,
                rows.map(|row| row.iter().map(shown).collect()).collect(),
                self.records.theme,
            );
            return self.write_text(&table);
        }
        self.records.set_columns(columns);
        self.write_each(rows, |records, row, bytes| match records.format {
            OutputFormat::Csv => records.write_cells(row.into_iter(), bytes),
            _ => records.write_json(&Row(columns, &row), bytes),
        })
    }

    /// For JSON and CSV.
    pub fn write_each<T>(
        self,
        items: impl Iterator<Item = T>,
        write: impl Fn(&Records, T, &mut Vec<u8>),
    ) -> Result<(), Stop> {
        let (mut items, mut results) = (items.peekable(), Results::to(&self.records, self.destination));
        while items.peek().is_some() {
            let mut bytes = Vec::new();
            while let Some(item) = items.next_if(|_| bytes.len() < PIECE_BYTES) {
                write(&self.records, item, &mut bytes);
            }
            results.push(bytes, true)?;
        }
        results.finish(false).map(drop)
    }
}

/// Columns of numbers stand to the right, and the others to the left.
pub fn aligned(columns: &[impl AsRef<str>], rows: Vec<Vec<String>>, theme: Theme) -> String {
    let titles: Vec<String> = columns.iter().map(|title| title.as_ref().into()).collect();
    let layout = |at: usize| {
        let is_number = |cell: &str| {
            cell.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit() || c == '–')
                && !cell.contains('(')
        };
        let width =
            rows.iter().chain([&titles]).map(|row| display_width(&printable(&row[at]))).max().unwrap_or(0);
        (width, at > 0 && rows.iter().all(|row| is_number(&row[at])))
    };
    let layouts: Vec<(usize, bool)> = (0..titles.len()).map(layout).collect();
    let line = |row: &Vec<String>| {
        let cell = |(cell, &(width, is_right)): (&String, _)| {
            if is_right { format!("{:>width$}", printable(cell)) } else { padded(&printable(cell), width) }
        };
        row.iter().zip(&layouts).map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    [theme.bold(&line(&titles))].into_iter().chain(rows.iter().map(line)).map(|line| line + "\n").collect()
}
