//! CSV and TSV.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, Cursor, Read};

use csv::{ByteRecord, ReaderBuilder};

use super::{Cells, Decimals, EachCells, HasCells, Header};
use crate::ReadError;
use crate::decode::{Utf8Stream, is_binary};
use crate::limits::{ROW_BYTES, TITLE_ROWS};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A separator that never occurs, for a table of one column.
const NO_SEPARATOR: u8 = 0x1f;
/// Follows the file as a row of its own, unless a quote that was never closed swallows it.
const END_MARK: &[u8] = b"\n\0end";

#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    quoting: bool,
}

impl Dialect {
    fn reader<R: Read>(self, stream: R) -> csv::Reader<R> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.separator).quoting(self.quoting).has_headers(false).flexible(true);
        builder.buffer_capacity(1 << 16).from_reader(stream)
    }

    fn header(self, sample: &[u8], keys: &[&str]) -> Result<Header, ReadError> {
        let cells = |record: ByteRecord| record.iter().map(text_of).collect();
        let rows: Vec<_> =
            self.reader(sample).into_byte_records().flatten().take(TITLE_ROWS + 1).map(cells).collect();
        Header::find(&rows, keys)
    }

    /// The separator under which the header has the most columns.
    fn detect(sample: &[u8], keys: &[&str]) -> Result<(Dialect, Header), ReadError> {
        let attempts = SEPARATORS.map(|separator| {
            let dialect = Dialect { separator, quoting: separator != b'\t' || quotes_are_escaped(sample) };
            dialect.header(sample, keys).map(|header| (dialect, header))
        });
        let fit = |attempt: &Result<(Dialect, Header), ReadError>| match attempt {
            Ok((_, header)) => (2, header.names.len()),
            Err(ReadError::NoTextColumn { found, .. }) => {
                (0, found.iter().filter(|name| looks_like_name(name)).count())
            }
            Err(_) => (1, 0),
        };
        let (dialect, header) = attempts.into_iter().rev().max_by_key(fit).expect("there are separators")?;
        let single = Dialect { separator: NO_SEPARATOR, quoting: quotes_are_escaped(sample) };
        Ok((if header.names.len() == 1 { single } else { dialect }, header))
    }
}

fn looks_like_name(cell: &str) -> bool {
    cell.len() < 24 && !cell.starts_with(' ') && !cell.bytes().any(|byte| SEPARATORS.contains(&byte))
}

fn text_of(cell: &[u8]) -> String {
    encoding_rs::UTF_8.decode_without_bom_handling(cell).0.into_owned()
}

impl HasCells for ByteRecord {
    fn cell(&self, column: usize) -> Option<Cow<'_, str>> {
        self.get(column).map(|cell| encoding_rs::UTF_8.decode_without_bom_handling(cell).0)
    }
}

/// Spreadsheets quote a tab-separated cell as they would in CSV, but scripts write it bare, and
/// then a text may open with a quotation mark of its own.
fn quotes_are_escaped(sample: &[u8]) -> bool {
    let ends_cell = |at: usize| sample.get(at).is_none_or(|byte| b"\t\r\n".contains(byte));
    let mut quotes = memchr::memchr_iter(b'"', sample).peekable();
    while let Some(opening) = quotes.next() {
        if opening > 0 && !ends_cell(opening - 1) {
            continue;
        }
        while let Some(quote) = quotes.next() {
            if quotes.next_if_eq(&(quote + 1)).is_none() {
                if !ends_cell(quote + 1) {
                    return false;
                }
                break;
            }
        }
    }
    true
}

pub(crate) fn read_delimited(
    stream: Box<dyn Read + '_>,
    keys: &[&str],
    each: EachCells,
) -> Result<(), ReadError> {
    let mut stream = Utf8Stream::new(stream);
    let mut sample = Vec::new();
    stream.by_ref().take(1 << 20).read_to_end(&mut sample)?;
    if is_binary(&sample) {
        return Err(ReadError::Binary);
    }
    let (dialect, mut header) = Dialect::detect(&sample, keys)?;
    header.decimals = if dialect.separator == b';' { Decimals::LikelyCommas } else { Decimals::Unknown };
    // The reader stops at a carriage return, before the line feed that it counts.
    let has_returns = sample.iter().find(|byte| b"\r\n".contains(byte)) == Some(&b'\r');
    let row_bytes = Cell::new(0);
    let mut reader =
        dialect.reader(Cursor::new(sample).chain(RowLimit { stream, row_bytes: &row_bytes }).chain(END_MARK));
    let mut record = ByteRecord::new();
    // A cell under no name that opens with a space is the rest of a text.
    let named = header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let is_blank = |cell: &[u8]| cell.trim_ascii().is_empty();
    for index in 0.. {
        row_bytes.set(0);
        let has_record = reader.read_byte_record(&mut record).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            _ => ReadError::damaged("CSV", "a row cannot be parsed"),
        })?;
        if !has_record || record.as_slice() == &END_MARK[1..] {
            break;
        }
        // The reader's own line for a record is that of any blank lines before it.
        let line =
            || reader.position().line() - 1 - memchr::memchr_iter(b'\n', record.as_slice()).count() as u64;
        if record.as_slice().ends_with(END_MARK) {
            let detail = "a quotation mark opens a cell that never closes; is the file truncated?".into();
            return Err(ReadError::Row { line: line() + 1, detail });
        }
        // Files that were joined end to end repeat their header.
        let is_header = || {
            record.len() > 1
                && record
                    .iter()
                    .zip(&header.names)
                    .all(|(cell, name)| cell.eq_ignore_ascii_case(name.as_bytes()))
        };
        if index <= header.row || record.iter().all(is_blank) || is_header() {
            continue;
        }
        let first_line = || line() + u64::from(has_returns);
        let mut row = Ok(Cells { cells: &record, line: &first_line });
        if !record.iter().skip(header.names.len()).all(is_blank)
            || record.iter().skip(named).any(|cell| cell.starts_with(b" ") && !is_blank(cell))
        {
            let first = first_line();
            let fault = format!("the row has {} cells and the header names {named}", record.len());
            let detail = match memchr::memchr_iter(b'\n', record.as_slice()).count() as u64 {
                0 if record.iter().any(|cell| cell.starts_with(b" \"")) => {
                    format!("{fault}; take out the space before the opening quote")
                }
                0 => format!("{fault}; put quotes around a text that holds the separator"),
                more => format!(
                    "{fault}; a quotation mark makes one row of all to line {}, so none of that is read",
                    first + more
                ),
            };
            row = Err(ReadError::Row { line: first, detail });
        }
        if each(&mut header, row).is_break() {
            break;
        }
    }
    Ok(())
}

/// Fails once a row has taken more than its limit, before the parser has buffered it all.
struct RowLimit<'a, R> {
    stream: R,
    row_bytes: &'a Cell<u64>,
}

impl<R: Read> Read for RowLimit<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes.get() > ROW_BYTES {
            return Err(io::Error::other(ReadError::TooLarge { what: "a row", limit: ROW_BYTES }));
        }
        self.stream.read(buffer).inspect(|&length| self.row_bytes.update(|bytes| bytes + length as u64))
    }
}

/// Appends `text` as one CSV cell. An apostrophe goes before anything that a spreadsheet would run as a formula.
pub fn push_csv_cell(out: &mut Vec<u8>, text: &str) {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let needs_guard = is_formula || text.starts_with(['\t', '\r', '\n']);
    let needs_quotes = text.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\r' | b'\n'));
    out.extend(needs_quotes.then_some(b'"'));
    out.extend(needs_guard.then_some(b'\''));
    for piece in text.split_inclusive('"') {
        out.extend_from_slice(piece.as_bytes());
        out.extend(piece.ends_with('"').then_some(b'"'));
    }
    out.extend(needs_quotes.then_some(b'"'));
}
