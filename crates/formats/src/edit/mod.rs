//! Changes to a document's prose, written back into its file.

mod diff;
mod source;

use std::cell::Cell;
use std::ops::Range;
use std::path::Path;

use crate::docx::{self, Piece};

use crate::{Document, DocumentFormat, Format, HyphenJudge, Input, ReadError};

/// Text for some bytes of [`Document::text`]. With no bytes it is an insertion, which joins the word
/// before it unless a space stands there. A line feed starts a new block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("only text, Markdown, HTML and DOCX files can be changed, and not while they are compressed")]
    Format,
    #[error("comments can only go in a DOCX file")]
    NoComments,
    #[error("that change would break the formatting around it")]
    Tangled,
    #[error("the file's encoding, {0}, cannot hold that wording; save the file as UTF-8")]
    Encoding(&'static str),
}

/// A file that can be changed, with its prose.
pub struct Original {
    pub document: Document,
    pub format: DocumentFormat,
    bytes: Vec<u8>,
    pieces: Vec<Piece>,
    judge_hyphen: HyphenJudge,
}

/// XML can hold none of these.
pub(crate) fn is_unwritable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

impl Edit {
    pub(crate) fn joins_word_before(&self, text: &str) -> bool {
        self.bytes.is_empty() && text[..self.bytes.start].ends_with(|c: char| !c.is_whitespace())
    }

    /// Takes edits in order, none inside another.
    pub fn apply(text: &str, edits: &[Edit]) -> String {
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            edited.extend([&text[copied..edit.bytes.start], &edit.text]);
            copied = edit.bytes.end;
        }
        edited + &text[copied..]
    }
}

impl Original {
    /// Whether files of this format can be changed.
    pub fn takes(format: DocumentFormat) -> bool {
        !matches!(format, DocumentFormat::Pdf | DocumentFormat::Conllu)
    }

    /// With no `format`, it is told from the name and the first bytes.
    pub fn open(
        path: &Path,
        format: Option<Format>,
        judge_hyphen: HyphenJudge,
    ) -> Result<Original, EditError> {
        let (size, progress) = (path.metadata().map_err(ReadError::from)?.len(), Cell::new(0));
        let opened = Input::file(path.into(), size, false).open(format, false, &progress)?;
        let Format::Document(format) = opened.format else { return Err(EditError::Format) };
        let bytes = opened.into_bytes()?;
        if bytes.len() as u64 == size {
            Original::new(bytes, format, judge_hyphen)
        } else {
            Err(EditError::Format)
        }
    }

    pub fn new(
        bytes: Vec<u8>,
        format: DocumentFormat,
        judge_hyphen: HyphenJudge,
    ) -> Result<Original, EditError> {
        let mut pieces = Vec::new();
        let document = match format {
            _ if !Original::takes(format) => return Err(EditError::Format),
            DocumentFormat::Docx => {
                docx::read_pieces(&bytes, judge_hyphen, &mut |piece| piece.join(&mut pieces))?
            }
            _ => format.read(bytes.clone(), judge_hyphen)?,
        };
        Ok(Original { document, format, bytes, pieces, judge_hyphen })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file with the edits, as tracked changes in a DOCX, and its prose. It is read again, and refused unless
    /// the prose is what was asked for.
    pub fn edited(&self, edits: &[Edit]) -> Result<(Vec<u8>, Document), EditError> {
        let (mut edits, text) = (edits.to_vec(), self.document.text());
        edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
        edits
            .iter_mut()
            .for_each(|edit| edit.text = edit.text.replace(|c| is_unwritable(c) && c != '\n', " "));
        if edits.iter().any(|edit| text.get(edit.bytes.clone()).is_none())
            || !edits.is_sorted_by(|a, b| a.bytes.end <= b.bytes.start)
        {
            return Err(EditError::Tangled);
        }
        let bytes = match self.format {
            _ if edits.is_empty() => self.bytes.clone(),
            DocumentFormat::Docx => docx::track(&self.bytes, text, &self.pieces, &edits)?,
            _ => source::edited(self, &edits)?,
        };
        let (document, expected) =
            (self.format.read(bytes.clone(), self.judge_hyphen)?, Edit::apply(text, &edits));
        // Lines that grow or shrink can change what is taken for a wrap.
        let is_printed = |c: &char| !c.is_whitespace() && *c != '-';
        let is_right = document.text().chars().filter(is_printed).eq(expected.chars().filter(is_printed));
        if is_right { Ok((bytes, document)) } else { Err(EditError::Tangled) }
    }

    /// A copy of a DOCX in which each text is a comment on its bytes. It too is read again.
    pub fn commented(&self, comments: &[Edit]) -> Result<Vec<u8>, EditError> {
        if self.format != DocumentFormat::Docx {
            return Err(EditError::NoComments);
        }
        let bytes = docx::comment(&self.bytes, &self.pieces, comments)?;
        let is_right =
            docx::read(&bytes, self.judge_hyphen).is_ok_and(|now| now.text() == self.document.text());
        if is_right { Ok(bytes) } else { Err(EditError::Tangled) }
    }
}
