//! Reads the paragraphs of a document's body, footnotes or endnotes.

use std::ops::Range;

use super::styles::{Meaning, Styles};
use super::xml::{self, Node, Tag};
use crate::marker::{is_note_mark, list_marker_len};
use crate::{BlockKind, ReadError};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct NoteId {
    is_endnote: bool,
    id: String,
}

impl NoteId {
    fn of(tag: &Tag) -> Self {
        NoteId { is_endnote: tag.name().starts_with("end"), id: tag.attribute("id").unwrap_or_default() }
    }
}

pub(super) enum Run {
    /// With the offset at which each piece of it starts, and that piece's bytes in the XML.
    Text(String, Vec<(usize, Range<usize>)>),
    Code(String),
    LineBreak,
}

#[derive(Default)]
pub(super) struct Paragraph {
    /// `None` for code and tables of contents.
    pub kind: Option<BlockKind>,
    pub runs: Vec<Run>,
    pub notes: Vec<NoteId>,
    /// Its paragraph mark was deleted, so the next paragraph continues it.
    runs_on: bool,
}

impl Paragraph {
    pub fn has_text(&self) -> bool {
        self.runs
            .iter()
            .any(|run| matches!(run, Run::Text(text, _) | Run::Code(text) if !text.trim().is_empty()))
    }

    fn push(&mut self, text: &str, is_code: bool, bytes: Range<usize>) {
        match (self.runs.last_mut(), is_code) {
            (Some(Run::Text(run, pieces)), false) => {
                pieces.push((run.len(), bytes));
                run.push_str(text);
            }
            (Some(Run::Code(run)), true) => run.push_str(text),
            (_, false) => self.runs.push(Run::Text(text.into(), vec![(0, bytes)])),
            (_, true) => self.runs.push(Run::Code(text.into())),
        }
    }

    /// A tab after a typed list number is a space. Any other sets two things apart.
    fn push_tab(&mut self) {
        match self.runs.as_slice() {
            [Run::Text(text, _)] if text.len() < 12 && list_marker_len(&format!("{text} X")).is_some() => {
                self.push(" ", false, 0..0)
            }
            _ => self.runs.push(Run::LineBreak),
        }
    }
}

/// Hands over each paragraph, followed by those in its text boxes, with the note that it belongs to.
pub(super) fn read(
    xml: &str,
    styles: &Styles,
    mut each: impl FnMut(&[Paragraph], Option<&NoteId>),
) -> Result<(), ReadError> {
    let mut reader = Reader::default();
    xml::walk_bytes(xml, |node, bytes| {
        match node {
            Node::Start(tag) => return reader.start(&tag, styles),
            Node::Text(text) if reader.in_text => reader.push(text, bytes),
            Node::Text(_) => {}
            Node::End(name) => {
                if reader.end(name) {
                    each(&reader.group, reader.note.as_ref());
                    reader.group.clear();
                }
            }
        }
        true
    })
}

#[derive(Default)]
struct Reader {
    group: Vec<Paragraph>,
    /// Indices into `group`. Only a text box opens one paragraph inside another.
    open: Vec<usize>,
    note: Option<NoteId>,
    cell_depth: usize,
    in_properties: bool,
    in_row_properties: bool,
    in_deleted_row: bool,
    in_text: bool,
    in_formula: bool,
    run_is_hidden: bool,
    run_is_code: bool,
    run_is_raised: bool,
}

impl Reader {
    fn paragraph(&mut self) -> Option<&mut Paragraph> {
        self.open.last().map(|&index| &mut self.group[index])
    }

    fn push(&mut self, text: &str, bytes: Range<usize>) {
        let (is_hidden, is_code) = (
            self.run_is_hidden || (self.run_is_raised && is_note_mark(text)),
            self.run_is_code || self.in_formula,
        );
        if let Some(paragraph) = self.paragraph().filter(|_| !is_hidden) {
            paragraph.push(text, is_code, bytes);
        }
    }

    /// Returns whether to look inside the element.
    fn start(&mut self, tag: &Tag, styles: &Styles) -> bool {
        let style = || tag.attribute("val").and_then(|id| styles.meaning(&id));
        match tag.name() {
            // A text box is stored twice, and a change of formatting keeps the old formatting.
            "Fallback" | "pPrChange" | "rPrChange" | "rt" | "tabs" | "sdtPr" | "sectPr" => return false,
            "tc" if self.in_deleted_row => return false,
            "del" if self.in_row_properties => self.in_deleted_row = true,
            "del" | "moveFrom" if !self.in_properties => return false,
            "footnote" | "endnote" => self.note = Some(NoteId::of(tag)),
            "trPr" => self.in_row_properties = true,
            "tc" => self.cell_depth += 1,
            "p" => self.open_paragraph(),
            "pPr" => self.in_properties = true,
            "oMath" => self.in_formula = true,
            "r" => (self.run_is_hidden, self.run_is_code, self.run_is_raised) = (false, false, false),
            "vertAlign" => {
                self.run_is_raised = tag.attribute("val").is_some_and(|place| place == "superscript")
            }
            "rStyle" => self.run_is_code = style() == Some(Meaning::Code),
            "vanish" | "strike" | "dstrike" => self.run_is_hidden |= tag.is_on(),
            "t" => self.in_text = true,
            "noBreakHyphen" => self.push("-", 0..0),
            name => {
                let Some(paragraph) = self.paragraph() else { return true };
                match name {
                    "del" | "moveFrom" => paragraph.runs_on = true,
                    "br" | "cr" => paragraph.runs.push(Run::LineBreak),
                    "tab" | "ptab" => paragraph.push_tab(),
                    "footnoteReference" | "endnoteReference" => paragraph.notes.push(NoteId::of(tag)),
                    "numPr" if paragraph.kind == Some(BlockKind::Paragraph) => {
                        paragraph.kind = Some(BlockKind::ListItem)
                    }
                    "pStyle" => match style() {
                        Some(Meaning::Heading) => paragraph.kind = Some(BlockKind::Heading),
                        Some(Meaning::ListItem) => paragraph.kind = Some(BlockKind::ListItem),
                        Some(Meaning::Code | Meaning::Contents) => paragraph.kind = None,
                        None => {}
                    },
                    _ => {}
                }
            }
        }
        true
    }

    fn open_paragraph(&mut self) {
        let kind = Some(if self.cell_depth > 0 { BlockKind::Cell } else { BlockKind::Paragraph });
        if self.open.is_empty() && !self.group.is_empty() {
            (self.group[0].kind, self.group[0].runs_on) = (kind, false);
            self.open.push(0);
        } else {
            self.open.push(self.group.len());
            self.group.push(Paragraph { kind, ..Paragraph::default() });
        }
    }

    /// Returns whether a group of paragraphs is complete.
    fn end(&mut self, name: &str) -> bool {
        match name {
            "t" => self.in_text = false,
            "pPr" => self.in_properties = false,
            "trPr" => self.in_row_properties = false,
            "tr" => self.in_deleted_row = false,
            "oMath" => self.in_formula = false,
            "tc" => self.cell_depth -= 1,
            "p" => _ = self.open.pop(),
            _ => {}
        }
        let Some(first) = self.group.first().filter(|_| self.open.is_empty()) else { return false };
        if name == "p" { !first.runs_on } else { matches!(name, "tc" | "body" | "footnote" | "endnote") }
    }
}
