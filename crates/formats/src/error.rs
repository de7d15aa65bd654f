use std::io;

use crate::limits;

/// Why a file, or one row of it, could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("no such file or folder")]
    NotFound,
    #[error("{0}")]
    Io(io::Error),
    #[error(
        "the folder holds nothing that Plainly reads (text, Markdown, HTML, DOCX, PDF or a table of texts)"
    )]
    NothingReadable,
    #[error("{what} is not a supported format; {remedy}")]
    Unsupported { what: String, remedy: &'static str },
    #[error("this is binary data, not a supported kind of text")]
    Binary,
    #[error("the file is encrypted; save a copy without the password")]
    Encrypted,
    #[error("the {format} file is truncated or damaged ({detail})")]
    Damaged { format: &'static str, detail: String },
    #[error("the PDF has no text layer, so it is probably a scan; run OCR on it first")]
    Scan,
    #[error("the PDF's fonts do not say which letters they draw; export it again or run OCR on it")]
    UnmappedFonts,
    #[error("{what} is larger than the limit of {} MB", limit / limits::MEGABYTE)]
    TooLarge { what: &'static str, limit: u64 },
    #[error("the markup is nested deeper than the limit of {} levels", limits::NESTING)]
    TooDeep,
    #[error("the table has more columns than the limit of {}", limits::COLUMNS)]
    TooWide,
    #[error("no column is named \"{wanted}\" ({}); name the right one with --text-column", describe(found))]
    NoTextColumn { wanted: String, found: Vec<String> },
    #[error("no column is named {wanted} ({})", describe(found))]
    NoColumn { wanted: String, found: Vec<String> },
    #[error("this is not a table; it should be CSV, TSV, XLSX, JSON Lines or Parquet")]
    NotATable,
    #[error("more than one text has the id \"{0}\"")]
    RepeatedId(String),
    #[error("{0}")]
    Other(String),
    #[error("the table has no rows")]
    NoRows,
    #[error("more than one column is named \"{0}\"; rename all but one")]
    RepeatedColumn(String),
    #[error("line {line}: {detail}")]
    Row { line: u64, detail: String },
}

fn describe(columns: &[String]) -> String {
    const SHOWN: usize = 12;
    if columns.is_empty() {
        return "the table is empty".into();
    }
    let names: Vec<String> = columns.iter().take(SHOWN).map(|name| format!("\"{name:.40}\"")).collect();
    format!("found {}{}", names.join(", "), if columns.len() > SHOWN { ", …" } else { "" })
}

impl ReadError {
    pub(crate) fn lacks(wanted: &[&str], found: &[String]) -> Self {
        let wanted: Vec<String> = wanted.iter().map(|name| format!("\"{name}\"")).collect();
        ReadError::NoColumn { wanted: wanted.join(" or "), found: found.to_vec() }
    }

    pub(crate) fn damaged(format: &'static str, detail: impl ToString) -> Self {
        ReadError::Damaged { format, detail: detail.to_string() }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        // Readers that wrap other readers can only fail with an `io::Error`, so they put ours inside one.
        match error.downcast::<ReadError>() {
            Ok(ours) => ours,
            Err(error) if error.kind() == io::ErrorKind::NotFound => ReadError::NotFound,
            Err(error) => ReadError::Io(error),
        }
    }
}

/// A [`ReadError`] with the name of its input.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct InputError {
    pub name: String,
    pub cause: ReadError,
}
