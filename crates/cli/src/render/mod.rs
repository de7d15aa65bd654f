//! Scores as bytes, in each output format.

mod csv;
mod report;
mod rows;
mod text;

use plainly::Score;
use plainly::batch::Item;
use serde::Serialize;
pub use text::{Theme, grouped, printable};

use crate::arguments::OutputFormat;
use crate::run::Frame;

/// Which columns there are. It follows from the options alone, never from the input.
#[derive(Clone, Copy)]
pub struct Layout {
    pub has_parts: bool,
    pub only_formulas: bool,
    pub explain: bool,
}

pub struct Renderer {
    pub format: OutputFormat,
    pub theme: Theme,
    pub layout: Layout,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    source: &'a str,
    #[serde(flatten)]
    score: &'a Score,
}

impl Renderer {
    /// Every element of a JSON array is written with a comma before it, and every report with a blank
    /// line. [`Frame::opened`] takes away the first.
    pub fn row(&self, item: &Item, score: &Score, out: &mut Vec<u8>) {
        match self.format {
            OutputFormat::Table => rows::write(item, score, self.layout, self.theme, out),
            OutputFormat::Csv => csv::write(item, score, self.layout, out),
            OutputFormat::Json => {
                out.extend_from_slice(b",\n");
                write_json(item, score, out);
            }
            OutputFormat::Jsonl => {
                write_json(item, score, out);
                out.push(b'\n');
            }
        }
    }

    pub fn report(&self, item: &Item, score: &Score, out: &mut Vec<u8>) {
        out.push(b'\n');
        out.extend_from_slice(report::write(item, score, self.layout, self.theme).as_bytes());
    }
}

impl Frame for Renderer {
    fn has_colour(&self) -> bool {
        self.theme.has_colour
    }

    fn opened(&self, first: Vec<u8>, has_rows: bool) -> Vec<u8> {
        match self.format {
            OutputFormat::Table if has_rows => {
                [rows::header(self.layout, self.theme).as_bytes(), &first].concat()
            }
            OutputFormat::Table => first[1..].to_vec(),
            OutputFormat::Csv => [csv::header(self.layout), first].concat(),
            OutputFormat::Json => [b"[", &first[1..]].concat(),
            OutputFormat::Jsonl => first,
        }
    }

    fn closing(&self, has_results: bool) -> Vec<u8> {
        match (self.format, has_results) {
            (OutputFormat::Json, true) => b"\n]\n".to_vec(),
            (OutputFormat::Json, false) => b"[]\n".to_vec(),
            (OutputFormat::Csv, false) => csv::header(self.layout),
            _ => Vec::new(),
        }
    }
}

fn write_json(item: &Item, score: &Score, out: &mut Vec<u8>) {
    let start = out.len();
    serde_json::to_writer(&mut *out, &Record { id: item.id(), source: item.source, score })
        .expect("a score is plain data");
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
