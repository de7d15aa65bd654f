//! Splits a file into texts. Cutting is cheap and goes in order; parsing is left in a [`Pending`]
//! for any thread to do.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::format::extension_of;
use crate::limits::DOCUMENT_BYTES;
use crate::table::{self, Row};
use crate::{Document, DocumentFormat, Format, HyphenJudge, ReadError};

#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// Overrides what the file's name and first bytes say.
    pub format: Option<Format>,
    /// The column of a table that holds the texts; `text` if none is named.
    pub text_column: Option<String>,
    pub judge_hyphen: HyphenJudge,
}

impl ReadOptions {
    fn text_column(&self) -> &str {
        self.text_column.as_deref().unwrap_or("text").trim()
    }
}

/// A file, or standard input.
#[derive(Clone, Debug)]
pub struct Input {
    path: Option<PathBuf>,
    name: String,
    bytes: u64,
    from_folder: bool,
}

/// One text: a whole document, or a row of a table.
#[derive(Debug)]
pub struct Text {
    /// A row's `id` or else its number. A whole document has none.
    pub row_id: Option<String>,
    pub document: Document,
}

/// A text that has been cut out of its input but not yet parsed.
pub struct Pending(Unparsed);

enum Unparsed {
    Document(DocumentFormat, Vec<u8>),
    Row(Result<Row, ReadError>),
}

impl Pending {
    /// A rough measure of the work left.
    pub fn bytes(&self) -> usize {
        match &self.0 {
            Unparsed::Document(_, bytes) => bytes.len(),
            Unparsed::Row(row) => row.as_ref().map_or(0, Row::bytes),
        }
    }

    pub fn parse(self, options: &ReadOptions) -> Result<Text, ReadError> {
        Ok(match self.0 {
            Unparsed::Document(format, bytes) => {
                Text { row_id: None, document: format.read(bytes, options.judge_hyphen)? }
            }
            Unparsed::Row(row) => {
                let (id, text) = row?.into_id_and_text(options.text_column())?;
                Text { row_id: Some(id), document: Document::from_text(text, options.judge_hyphen) }
            }
        })
    }
}

impl Input {
    pub(crate) fn file(path: PathBuf, bytes: u64, from_folder: bool) -> Self {
        Input { name: path.display().to_string(), path: Some(path), bytes, from_folder }
    }

    pub(crate) fn standard_input() -> Self {
        Input { path: None, name: "-".into(), bytes: 0, from_folder: false }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size on disk, or zero for a stream.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Whether it was found in a folder, not named by the user.
    pub fn is_from_folder(&self) -> bool {
        self.from_folder
    }

    /// With no `format`, it is told from the name and the first bytes.
    pub(crate) fn open<'a>(
        &self,
        format: Option<Format>,
        column_named: bool,
        progress: &'a Cell<u64>,
    ) -> Result<Opened<'a>, ReadError> {
        let source: Box<dyn Read> = match &self.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        let Unpacked { head, rest, was_packed } = unpack(Box::new(Counted { source, progress }))?;
        let extension = self.path.as_deref().and_then(extension_of);
        let format = format.map_or_else(|| Format::detect(extension.as_deref(), &head, column_named), Ok)?;
        Ok(Opened {
            format,
            stream: Box::new(Cursor::new(head).chain(rest)),
            path: self.path.clone(),
            expected_bytes: if was_packed { 0 } else { self.bytes },
        })
    }

    /// Hands each text to `each` until that breaks, and adds the bytes read to `progress`.
    pub fn split(
        &self,
        options: &ReadOptions,
        progress: &Cell<u64>,
        each: &mut dyn FnMut(Pending) -> ControlFlow<()>,
    ) -> Result<(), ReadError> {
        let column_named = options.text_column.is_some() && !self.from_folder;
        let opened = self.open(options.format, column_named, progress)?;
        let each_row = &mut |row| each(Pending(Unparsed::Row(row)));
        match opened.format {
            Format::Document(format) => {
                let _ = each(Pending(Unparsed::Document(format, opened.into_bytes()?)));
                Ok(())
            }
            Format::JsonLines => table::read_json_lines(opened.stream, options.text_column(), each_row),
            _ => opened.read_cells(&[options.text_column()], true, &mut |header, cells| {
                each_row(cells.map(|cells| header.next_row(cells)))
            }),
        }
    }
}

pub(crate) struct Opened<'a> {
    pub format: Format,
    pub stream: Box<dyn Read + 'a>,
    pub path: Option<PathBuf>,
    expected_bytes: u64,
}

impl Opened<'_> {
    pub fn into_bytes(self) -> Result<Vec<u8>, ReadError> {
        let too_large = ReadError::TooLarge { what: "the document", limit: DOCUMENT_BYTES };
        if self.expected_bytes > DOCUMENT_BYTES {
            return Err(too_large);
        }
        let mut bytes = Vec::with_capacity(self.expected_bytes as usize + 1);
        self.stream.take(DOCUMENT_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > DOCUMENT_BYTES { Err(too_large) } else { Ok(bytes) }
    }
}

struct Unpacked<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    was_packed: bool,
}

/// Undoes any gzip or bzip2, and sets the first bytes apart.
fn unpack<'a>(mut rest: Box<dyn Read + 'a>) -> io::Result<Unpacked<'a>> {
    let mut head = read_head(&mut rest)?;
    let is_gzip = head.starts_with(b"\x1f\x8b");
    let was_packed = is_gzip || (head.starts_with(b"BZh") && head.get(4..10) == Some(b"1AY&SY"));
    if was_packed {
        let packed = Cursor::new(head).chain(rest);
        rest = match is_gzip {
            true => Box::new(Named("gzip", MultiGzDecoder::new(packed))),
            false => Box::new(Named("bzip2", MultiBzDecoder::new(packed))),
        };
        head = read_head(&mut rest)?;
    }
    Ok(Unpacked { head, rest, was_packed })
}

/// A file's bytes, with any gzip or bzip2 undone.
pub fn open_bytes(path: &Path) -> Result<impl Read + use<>, ReadError> {
    let Unpacked { head, rest, .. } = unpack(Box::new(File::open(path)?))?;
    Ok(Cursor::new(head).chain(rest))
}

fn read_head(stream: &mut dyn Read) -> io::Result<Vec<u8>> {
    const HEAD: usize = 4096;
    let mut head = Vec::with_capacity(HEAD);
    stream.take(HEAD as u64).read_to_end(&mut head)?;
    Ok(head)
}

struct Counted<'a> {
    source: Box<dyn Read>,
    progress: &'a Cell<u64>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source.read(buffer).inspect(|&length| self.progress.update(|bytes| bytes + length as u64))
    }
}

/// Names the compression as the cause when the stream breaks off.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| io::Error::other(ReadError::damaged(self.0, error)))
    }
}
