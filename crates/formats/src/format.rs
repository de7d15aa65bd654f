use std::path::Path;

use crate::{Document, HyphenJudge, ReadError, conllu, decode::decode, docx, html, markdown, pdf, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentFormat {
    Text,
    Markdown,
    Mdx,
    Html,
    Docx,
    Pdf,
    Conllu,
}

impl DocumentFormat {
    pub fn read(self, bytes: Vec<u8>, judge_hyphen: HyphenJudge) -> Result<Document, ReadError> {
        match self {
            DocumentFormat::Text => Ok(Document::from_text(decode(bytes)?, judge_hyphen)),
            DocumentFormat::Markdown => markdown::read(decode(bytes)?, false, judge_hyphen),
            DocumentFormat::Mdx => markdown::read(decode(bytes)?, true, judge_hyphen),
            DocumentFormat::Html => html::read(decode(bytes)?, judge_hyphen),
            DocumentFormat::Docx => docx::read(&bytes, judge_hyphen),
            DocumentFormat::Conllu => conllu::read(decode(bytes)?, judge_hyphen),
            DocumentFormat::Pdf => pdf::read(bytes, judge_hyphen),
        }
    }
}

impl Document {
    /// Reads plain text.
    pub fn from_text(text: String, judge_hyphen: HyphenJudge) -> Document {
        plain::read(text, judge_hyphen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Document(DocumentFormat),
    /// CSV or TSV. The header shows which separator is in use.
    Delimited,
    JsonLines,
    Xlsx,
    Parquet,
}

const SAVE_AS_DOCUMENT: &str = "save it as DOCX, PDF or plain text";
/// The container of Office files before 2007, and of later ones that have a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

impl Format {
    /// The format of a file with this name and these bytes.
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Format, ReadError> {
        Format::detect(extension_of(path).as_deref(), &bytes[..bytes.len().min(4096)], false)
    }

    /// The names that [`Format::from_name`] knows, without their other spellings.
    pub const NAMES: [&str; 12] =
        ["txt", "md", "mdx", "html", "docx", "pdf", "conllu", "csv", "tsv", "jsonl", "xlsx", "parquet"];

    /// The format with this name or file extension.
    pub fn from_name(name: &str) -> Option<Format> {
        Some(match name.to_ascii_lowercase().as_str() {
            "txt" | "text" => Format::Document(DocumentFormat::Text),
            "md" | "markdown" | "mdown" | "mkd" | "qmd" | "rmd" => Format::Document(DocumentFormat::Markdown),
            "mdx" => Format::Document(DocumentFormat::Mdx),
            "html" | "htm" | "xhtml" => Format::Document(DocumentFormat::Html),
            "docx" | "docm" | "dotx" => Format::Document(DocumentFormat::Docx),
            "pdf" => Format::Document(DocumentFormat::Pdf),
            "conllu" => Format::Document(DocumentFormat::Conllu),
            "csv" | "tsv" | "tab" => Format::Delimited,
            "jsonl" | "ndjson" => Format::JsonLines,
            "xlsx" | "xlsm" => Format::Xlsx,
            "parquet" | "pq" => Format::Parquet,
            _ => return None,
        })
    }

    /// Goes by the first bytes where they settle it, then by the extension. A name that says
    /// nothing more than "text" is taken for a table when the user has named a column.
    pub(crate) fn detect(
        extension: Option<&str>,
        head: &[u8],
        column_named: bool,
    ) -> Result<Format, ReadError> {
        let named = extension.and_then(Format::from_name);
        let unsupported = |what: &str, remedy| Err(ReadError::Unsupported { what: what.into(), remedy });
        let start = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
        let starts_with =
            |prefix: &[u8]| start.get(..prefix.len()).is_some_and(|s| s.eq_ignore_ascii_case(prefix));
        let holds = |needle: &[u8]| memchr::memmem::find(head, needle).is_some();
        let is_office = matches!(named, Some(Format::Xlsx | Format::Document(DocumentFormat::Docx)));
        match (extension, named) {
            _ if head.starts_with(b"%PDF-") => Ok(Format::Document(DocumentFormat::Pdf)),
            _ if head.starts_with(b"PAR1\x15") => Ok(Format::Parquet),
            _ if head.starts_with(b"{\\rtf") => unsupported("RTF", SAVE_AS_DOCUMENT),
            (_, Some(format)) if is_office => Ok(format),
            _ if head.starts_with(COMPOUND_FILE) => unsupported("Office 97–2003", "save it as DOCX or XLSX"),
            (None, _) if head.starts_with(b"PK\x03\x04") => {
                Ok(if holds(b"xl/") { Format::Xlsx } else { Format::Document(DocumentFormat::Docx) })
            }
            (None, _) | (_, Some(Format::Document(DocumentFormat::Text))) if column_named => {
                Ok(if starts_with(b"{") { Format::JsonLines } else { Format::Delimited })
            }
            (_, Some(format)) => Ok(format),
            (None, _) if starts_with(b"<!doctype html") || starts_with(b"<html") => {
                Ok(Format::Document(DocumentFormat::Html))
            }
            (None, _) => Ok(Format::Document(DocumentFormat::Text)),
            (Some("json"), _) if starts_with(b"{") => Ok(Format::JsonLines),
            (Some("json"), _) => unsupported("a JSON array", "write one object a line (JSON Lines)"),
            (Some(other), _) if is_other_document(other) => {
                unsupported(&format!(".{other}"), SAVE_AS_DOCUMENT)
            }
            (Some(other), _) => {
                unsupported(&format!(".{other}"), "if it holds plain text, pass --input-format txt")
            }
        }
    }
}

/// Formats that hold prose, so that passing over one in a folder deserves a word.
pub(crate) fn is_other_document(extension: &str) -> bool {
    ["doc", "odt", "rtf", "pages", "epub", "pptx", "ppt", "odp", "rst", "adoc", "tex"].contains(&extension)
}

/// The lower-case extension, looking past `.gz` and `.bz2`.
pub(crate) fn extension_of(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_string_lossy().to_ascii_lowercase();
    if matches!(&*extension, "gz" | "bz2") {
        extension_of(Path::new(path.file_stem()?))
    } else {
        Some(extension)
    }
}

/// Refuses a compound file that poses as a DOCX or XLSX, and says which kind it is.
pub(crate) fn refuse_compound_file(bytes: &[u8]) -> Result<(), ReadError> {
    if !bytes.starts_with(COMPOUND_FILE) {
        return Ok(());
    }
    let stream_name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    Err(match memchr::memmem::find(bytes, &stream_name) {
        Some(_) => ReadError::Encrypted,
        None => ReadError::Unsupported {
            what: "an encrypted or Office 97–2003 file".into(),
            remedy: "save it as DOCX or XLSX without a password",
        },
    })
}
