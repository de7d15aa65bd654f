//! What the output formats have in common, whatever the command.

use plainly::rows::Value;
use plainly::{Figure, push_csv_cell};
use serde::Serialize;

use super::text::{self, Theme, printable};
use crate::arguments::{OutputArguments, OutputFormat};
use crate::destination::Destination;
use crate::run::Frame;
use crate::{Stop, parquet};

/// Threads write records without knowing which comes first. So every element of a JSON array has a
/// comma before it, and every report a blank line, and [`Frame::opened`] takes away the first.
pub struct Records {
    /// Parquet has the rows that CSV has, and counts as that here.
    pub format: OutputFormat,
    pub is_parquet: bool,
    pub theme: Theme,
    /// Goes above the rows of a table for people, if it has rows.
    pub table_header: String,
    csv_header: Vec<u8>,
}

impl Records {
    pub fn new(
        output: &OutputArguments,
        columns: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Records, Stop> {
        let is_parquet = output.format()? == OutputFormat::Parquet;
        let format = if is_parquet { OutputFormat::Csv } else { output.format()? };
        let is_for_terminal = format == OutputFormat::Table && output.output.is_none();
        let theme = if is_for_terminal { Theme::of_terminal() } else { Theme::PLAIN };
        let mut records =
            Records { format, is_parquet, theme, table_header: String::new(), csv_header: Vec::new() };
        records.set_columns(columns);
        Ok(records)
    }

    pub fn set_columns(&mut self, columns: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut header = Vec::new();
        columns.into_iter().for_each(|name| self.write_cell(Value::Text(name.as_ref()), &mut header));
        self.end_row(&mut header);
        self.csv_header = header;
    }

    pub fn write_json(&self, record: &impl Serialize, out: &mut Vec<u8>) {
        if self.format == OutputFormat::Json {
            out.extend_from_slice(b",\n");
        }
        write_escaped(record, out);
        out.extend((self.format == OutputFormat::Jsonl).then_some(b'\n'));
    }
}

impl Frame for Records {
    fn destination(&self, path: Option<&std::path::Path>) -> Result<Destination, Stop> {
        match self.is_parquet {
            true => Ok(Destination::Parquet(Box::new((Default::default(), Destination::open_binary(path)?)))),
            false => Destination::open(path, self.theme.has_colour),
        }
    }

    fn opened(&self, first: Vec<u8>, has_rows: bool) -> Vec<u8> {
        match self.format {
            OutputFormat::Table if has_rows => [self.table_header.as_bytes(), &first].concat(),
            OutputFormat::Table => first[1..].to_vec(),
            OutputFormat::Csv | OutputFormat::Parquet => [self.csv_header.clone(), first].concat(),
            OutputFormat::Json => [b"[", &first[1..]].concat(),
            OutputFormat::Jsonl => first,
        }
    }

    fn closing(&self, has_results: bool) -> Vec<u8> {
        match (self.format, has_results) {
            (OutputFormat::Json, true) => b"\n]\n".to_vec(),
            (OutputFormat::Json, false) => b"[]\n".to_vec(),
            (OutputFormat::Csv, false) => self.csv_header.clone(),
            _ => Vec::new(),
        }
    }
}

fn write_escaped(record: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    serde_json::to_writer(&mut *out, record).expect("a record is plain data");
    // JSON has to escape only the first 32 control characters, and terminals obey others too.
    if !out[start..].iter().fold(true, |plain, &byte| plain & (byte < 0x7f)) {
        let json = String::from_utf8(out.split_off(start)).expect("JSON is UTF-8");
        for piece in json.split_inclusive(text::is_unsafe) {
            match piece.chars().next_back().filter(|&last| text::is_unsafe(last)) {
                Some(last) => out.extend(
                    format!("{}\\u{:04x}", &piece[..piece.len() - last.len_utf8()], last as u32).bytes(),
                ),
                None => out.extend_from_slice(piece.as_bytes()),
            }
        }
    }
}

/// A figure's value, and the two ends of its interval.
pub fn figure_cells<'a>(figure: &Figure) -> [Value<'a>; 3] {
    [figure.value, figure.interval.map(|[low, _]| low), figure.interval.map(|[_, high]| high)]
        .map(Value::Number)
}

/// For people.
pub fn shown(value: &Value) -> String {
    match value {
        Value::Text(text) => text.to_string(),
        Value::Count(Some(count)) => count.to_string(),
        Value::Number(Some(number)) => format!("{number:.3}"),
        Value::Count(None) | Value::Number(None) => "–".into(),
    }
}

/// Rows of cells, for CSV and Parquet.
impl Records {
    /// Numbers are written as JSON writes them.
    pub fn write_cell(&self, value: Value, out: &mut Vec<u8>) {
        match value {
            _ if self.is_parquet => return parquet::push_cell(value, out),
            Value::Text(text) => push_csv_cell(out, &printable(text)),
            Value::Count(None) | Value::Number(None) => {}
            number => serde_json::to_writer(&mut *out, &number).expect("memory takes any bytes"),
        }
        out.push(b',');
    }

    pub fn end_row(&self, out: &mut Vec<u8>) {
        if self.is_parquet {
            return parquet::end_row(out);
        }
        out.pop();
        out.push(b'\n');
    }

    pub fn write_cells<'a>(&self, cells: impl Iterator<Item = Value<'a>>, out: &mut Vec<u8>) {
        cells.for_each(|cell| self.write_cell(cell, out));
        self.end_row(out);
    }
}
