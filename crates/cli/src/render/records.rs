//! What the output formats have in common, whatever the command.

use plainly::{Figure, push_csv_cell};
use serde::Serialize;

use super::text::{self, Theme, printable};
use crate::Stop;
use crate::arguments::{OutputArguments, OutputFormat};
use crate::run::Frame;

/// Threads write records without knowing which comes first. So every element of a JSON array has a
/// comma before it, and every report a blank line, and [`Frame::opened`] takes away the first.
pub struct Records {
    pub format: OutputFormat,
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
        let format = output.format()?;
        let is_for_terminal = format == OutputFormat::Table && output.output.is_none();
        let theme = if is_for_terminal { Theme::of_terminal() } else { Theme::PLAIN };
        let mut records = Records { format, theme, table_header: String::new(), csv_header: Vec::new() };
        records.set_columns(columns);
        Ok(records)
    }

    pub fn set_columns(&mut self, columns: impl IntoIterator<Item = impl AsRef<str>>) {
        let names: Vec<String> = columns.into_iter().map(|name| name.as_ref().to_owned()).collect();
        self.csv_header = (names.join(",") + "\n").into_bytes();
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
    fn has_colour(&self) -> bool {
        self.theme.has_colour
    }

    fn opened(&self, first: Vec<u8>, has_rows: bool) -> Vec<u8> {
        match self.format {
            OutputFormat::Table if has_rows => [self.table_header.as_bytes(), &first].concat(),
            OutputFormat::Table => first[1..].to_vec(),
            OutputFormat::Csv => [self.csv_header.clone(), first].concat(),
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

/// A cell.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Value<'a> {
    Text(&'a str),
    Count(Option<u32>),
    Number(Option<f64>),
}

impl Value<'_> {
    /// To ten decimals, so that sums in another order give the same digits. NaN is no value.
    pub fn exact(number: f64) -> Self {
        Value::Number(number.is_finite().then(|| (number * 1e10).round() / 1e10 + 0.0))
    }

    /// The value, and the two ends of its interval.
    pub fn of_figure(figure: &Figure) -> [Self; 3] {
        [figure.value, figure.interval.map(|[low, _]| low), figure.interval.map(|[_, high]| high)]
            .map(Value::Number)
    }

    /// For people.
    pub fn shown(&self) -> String {
        match self {
            Value::Text(text) => text.to_string(),
            Value::Count(Some(count)) => count.to_string(),
            Value::Number(Some(number)) => format!("{number:.3}"),
            Value::Count(None) | Value::Number(None) => "–".into(),
        }
    }

    /// Writes it with a comma after. Numbers are written as JSON writes them.
    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Value::Text(text) => push_csv_cell(out, &printable(text)),
            Value::Count(Some(count)) => {
                serde_json::to_writer(&mut *out, count).expect("memory takes any bytes")
            }
            Value::Number(Some(number)) => {
                serde_json::to_writer(&mut *out, number).expect("memory takes any bytes")
            }
            Value::Count(None) | Value::Number(None) => {}
        }
        out.push(b',');
    }
}

/// Turns the last comma into a line end.
pub fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

pub fn write_cells<'a>(cells: impl Iterator<Item = Value<'a>>, out: &mut Vec<u8>) {
    cells.for_each(|cell| cell.write(out));
    end_row(out);
}

/// Several items in one cell.
pub fn listed<T>(items: &[T], describe: impl Fn(&T) -> String) -> String {
    items.iter().map(describe).collect::<Vec<_>>().join(" | ")
}
