//! Tracked changes and comments. Both are put in by splitting a run at a place in its text.

use std::ops::Range;

use quick_xml::escape::escape;

use super::breaks::{Breaks, PROPERTIES};
use super::xml::{self, Node};
use super::{NOTES, Piece, main_part, package};
use crate::archive::Archive;
use crate::{Edit, ReadError};

const AUTHOR: &str = "Plainly";

impl Piece {
    /// Adds it to those before, whose last spaces the document may have dropped.
    pub fn join(self, pieces: &mut Vec<Piece>) {
        while pieces.pop_if(|last| last.text.start >= self.text.start).is_some() {}
        pieces.push(self);
    }

    /// Where an offset in the document's text lies in the XML. An entity is not split.
    fn xml_offset(&self, offset: usize) -> usize {
        if offset >= self.text.end {
            self.xml.end
        } else {
            self.xml.start + offset.saturating_sub(self.text.start)
        }
    }
}

/// The part and the XML of each piece's share of the bytes.
fn shares<'p>(
    pieces: &'p [Piece],
    bytes: &Range<usize>,
) -> impl DoubleEndedIterator<Item = (usize, Range<usize>)> + use<'p> {
    let (Range { start, end }, first) =
        (bytes.clone(), pieces.partition_point(|piece| piece.text.start <= bytes.start).saturating_sub(1));
    let touched = pieces[first..pieces.partition_point(|piece| piece.text.start < end).max(first)]
        .iter()
        .filter(move |piece| piece.text.end > start);
    touched.map(move |piece| (piece.part, piece.xml_offset(start)..piece.xml_offset(end)))
}

/// What goes in at a split.
enum Mark<'a> {
    /// Deletes the text that the split covers, and inserts this.
    Change(&'a str),
    /// Deletes the end of the paragraph, if that comes next.
    Join,
    CommentStart(usize),
    CommentEnd(usize),
}

struct Split<'a> {
    part: usize,
    xml: Range<usize>,
    mark: Mark<'a>,
}

pub(crate) fn track(file: &[u8], text: &str, pieces: &[Piece], edits: &[Edit]) -> Result<Vec<u8>, ReadError> {
    let mut splits = Vec::new();
    for edit in edits {
        let (at, old) = (edit.bytes.start, &text[edit.bytes.clone()]);
        for end in old.match_indices('\n').map(|(end, _)| at + end).filter(|&end| end > 0) {
            splits.extend(shares(pieces, &(end - 1..end)).map(|(part, xml)| Split {
                part,
                xml: xml.end..xml.end,
                mark: Mark::Join,
            }));
        }
        let is_bare = old.bytes().all(|byte| byte == b'\n');
        let is_after = edit.joins_word_before(text) || is_bare && at > 0 && text[at..].starts_with('\n');
        let places: Vec<_> = match (is_bare, is_after) {
            (true, true) => {
                shares(pieces, &(at - 1..at)).map(|(part, xml)| (part, xml.end..xml.end)).collect()
            }
            (true, false) => {
                shares(pieces, &(at..at + 1)).map(|(part, xml)| (part, xml.start..xml.start)).collect()
            }
            _ => shares(pieces, &edit.bytes).collect(),
        };
        let last = places.len();
        splits.extend(places.into_iter().zip(1..).map(|((part, xml), at)| Split {
            part,
            xml,
            mark: Mark::Change(if at == last { &edit.text } else { "" }),
        }));
    }
    let mut archive = Archive::open(file, "DOCX")?;
    let parts = split_parts(&mut archive, splits)?;
    archive.with_parts(&parts)
}

pub(crate) fn comment(file: &[u8], pieces: &[Piece], comments: &[Edit]) -> Result<Vec<u8>, ReadError> {
    let mut archive = Archive::open(file, "DOCX")?;
    let mut existing = package::Comments::open(&mut archive)?;
    let mut splits = Vec::new();
    for comment in comments {
        let mut shares = shares(pieces, &comment.bytes);
        // A comment on nothing but code goes on the document's first words.
        let Some((part, first)) =
            shares.next().or_else(|| pieces.first().map(|piece| (piece.part, piece.xml.clone())))
        else {
            continue;
        };
        let (end, id) = (
            shares.rfind(|(other, _)| *other == part).map_or(first.end, |(_, last)| last.end),
            existing.add(AUTHOR, &comment.text),
        );
        splits.push(Split { part, xml: first.start..first.start, mark: Mark::CommentStart(id) });
        splits.push(Split { part, xml: end..end, mark: Mark::CommentEnd(id) });
    }
    let parts = [split_parts(&mut archive, splits)?, existing.parts()].concat();
    archive.with_parts(&parts)
}

fn split_parts(archive: &mut Archive, mut splits: Vec<Split>) -> Result<Vec<(String, String)>, ReadError> {
    splits.sort_by_key(|split| (split.part, split.xml.start, split.xml.end));
    let (main, mut parts) = (main_part(archive)?, Vec::new());
    let names = [main.as_str(), NOTES[0], NOTES[1]];
    let xmls = names
        .iter()
        .map(|name| Ok(archive.xml(name)?.unwrap_or_default()))
        .collect::<Result<Vec<_>, ReadError>>()?;
    // A space of several bytes that ended a line is in the XML, where the text has one byte for the line's end.
    for Split { part, xml, .. } in &mut splits {
        *xml = xmls[*part].ceil_char_boundary(xml.start)..xmls[*part].ceil_char_boundary(xml.end);
    }
    let mut next_id =
        xmls.iter().try_fold(0, |next, xml| Ok::<_, ReadError>(package::free_id(xml)?.max(next)))?;
    for own in splits.chunk_by(|a, b| a.part == b.part) {
        parts.push((names[own[0].part].to_owned(), split_runs(&xmls[own[0].part], own, &mut next_id)?));
    }
    Ok(parts)
}

/// An open element.
#[derive(Default)]
struct Open {
    start: usize,
    /// A run's or a paragraph's formatting, as XML.
    properties: Range<usize>,
    /// For a paragraph.
    breaks: Option<Breaks>,
    /// For someone's tracked insertion or move, its name, its author and its date.
    insertion: Option<(String, [Option<String>; 2])>,
}

fn split_runs(xml: &str, mut splits: &[Split], next_id: &mut usize) -> Result<String, ReadError> {
    let (mut edits, mut open, mut tag) = (Vec::new(), Vec::<Open>::new(), 0..0);
    // The namespace's prefix, while the last paragraph was joined to the next.
    let mut joining: Option<String> = None;
    xml::walk_bytes(xml, |node, bytes| {
        match node {
            Node::Start(start) => {
                let insertion = matches!(start.name(), "ins" | "moveTo")
                    .then(|| (start.name().to_owned(), ["author", "date"].map(|name| start.attribute(name))));
                // A join also takes the empty paragraphs up to the next text, but no table or section.
                joining.take_if(|_| matches!(start.name(), "tbl" | "tc" | "sectPr"));
                let is_whole = !xml[bytes.clone()].ends_with("/>");
                let breaks = (start.name() == "p").then(|| Breaks {
                    w: joining.clone().unwrap_or_default(),
                    is_joined_to_next: joining.is_some(),
                    ..Breaks::default()
                });
                // An empty paragraph needs an end tag to hold its properties.
                let is_opened_up = !is_whole && breaks.is_some() && joining.is_some();
                edits
                    .extend(is_opened_up.then(|| Edit { bytes: bytes.end - 2..bytes.end, text: ">".into() }));
                open.push(Open { start: bytes.start, properties: bytes.end..bytes.end, breaks, insertion });
                tag = bytes;
            }
            Node::End(name) => {
                let Open { start, properties, breaks, .. } = open.pop().unwrap_or_default();
                if let Some(mut breaks) = breaks {
                    breaks.is_joined_to_next &= joining.is_some();
                    joining = breaks.is_joined_to_next.then(|| breaks.w.clone());
                    breaks.finish(xml, properties, &mut edits, |w| attributes(w, AUTHOR, next_id));
                    let end = joining.as_ref().filter(|_| bytes.is_empty()).map(|w| format!("</{w}p>"));
                    edits.extend(end.map(|text| Edit { bytes: bytes.clone(), text }));
                }
                if let Some(breaks) = open
                    .iter_mut()
                    .rev()
                    .find_map(|own| own.breaks.as_mut())
                    .filter(|_| name == "t" && !bytes.is_empty())
                {
                    let own = splits.iter().take_while(|split| split.xml.end <= bytes.start);
                    breaks.is_joined_to_next = own.clone().any(|split| matches!(split.mark, Mark::Join));
                    breaks.w = prefix(&xml[bytes.clone()]).into();
                    joining = breaks.is_joined_to_next.then(|| breaks.w.clone());
                }
                let inside = if name == "t" {
                    splits.iter().take_while(|split| split.xml.end <= bytes.start).count()
                } else {
                    0
                };
                match open.as_mut_slice() {
                    [.., run] if name == "rPr" || name == "pPr" => run.properties = start..bytes.end,
                    [.., parent, run] if inside > 0 => {
                        let w = prefix(&xml[bytes.clone()]);
                        let mut run = Run {
                            w,
                            properties: &xml[run.properties.clone()],
                            insertion: parent.insertion.as_ref(),
                            can_break: parent.breaks.is_some(),
                            next_id,
                        };
                        edits.push(Edit {
                            bytes: tag.clone(),
                            text: format!(r#"<{w}t xml:space="preserve">"#),
                        });
                        parent
                            .breaks
                            .iter_mut()
                            .for_each(|breaks| breaks.edits.extend(edits.len()..edits.len() + inside));
                        edits.extend(splits[..inside].iter().map(|split| Edit {
                            // A join writes nothing here, and may lie inside a deletion.
                            bytes: if matches!(split.mark, Mark::Join) {
                                bytes.start..bytes.start
                            } else {
                                split.xml.clone()
                            },
                            text: run.split(&split.mark, &xml[split.xml.clone()]),
                        }));
                    }
                    _ => {}
                }
                splits = &splits[inside..];
            }
            Node::Text(_) => {}
        }
        true
    })?;
    edits.sort_by_key(|edit| edit.bytes.start);
    Ok(Edit::apply(xml, &edits))
}

/// Takes the tag that closes a text.
fn prefix(tag: &str) -> &str {
    tag.trim_start_matches("</").trim_end_matches('>').trim_end().strip_suffix('t').unwrap_or_default()
}

fn attributes(w: &str, author: &str, next_id: &mut usize) -> String {
    *next_id += 1;
    format!(r#"{w}id="{next_id}" {w}author="{author}""#)
}

struct Run<'a> {
    /// The namespace's prefix, with its colon.
    w: &'a str,
    properties: &'a str,
    insertion: Option<&'a (String, [Option<String>; 2])>,
    /// Whether it stands directly in its paragraph. Inside a link, a new paragraph can only be a new line.
    can_break: bool,
    next_id: &'a mut usize,
}

impl Run<'_> {
    /// Closes the run, adds the mark, and opens a run like it. `covered` is XML.
    fn split(&mut self, mark: &Mark, covered: &str) -> String {
        let (w, properties) = (self.w, self.properties);
        let between = match mark {
            Mark::Join => return String::new(),
            Mark::CommentStart(id) => format!(r#"<{w}commentRangeStart {w}id="{id}"/>"#),
            Mark::CommentEnd(id) => format!(
                r#"<{w}commentRangeEnd {w}id="{id}"/><{w}r><{w}commentReference {w}id="{id}"/></{w}r>"#
            ),
            Mark::Change(text) => {
                let (deleted, text) = (self.tracked("del", "delText", covered), escape(*text));
                let inserted = match self.can_break {
                    true => text
                        .split('\n')
                        .map(|line| self.tracked("ins", "t", line))
                        .collect::<Vec<_>>()
                        .join(&format!("</{w}p><{w}p>{PROPERTIES}")),
                    false => self.tracked(
                        "ins",
                        "t",
                        &text.replace('\n', &format!(r#"</{w}t><{w}br/><{w}t xml:space="preserve">"#)),
                    ),
                };
                match self.insertion.filter(|_| !text.is_empty()) {
                    // Word does not nest insertions, so the outer one is cut in two.
                    Some((name, [author, date])) => {
                        let date = date
                            .as_ref()
                            .map(|date| format!(r#" {w}date="{}""#, date.replace('"', "")))
                            .unwrap_or_default();
                        let attributes = attributes(
                            w,
                            &author.as_deref().unwrap_or_default().replace('"', "&quot;"),
                            self.next_id,
                        );
                        format!("{deleted}</{w}{name}>{inserted}<{w}{name} {attributes}{date}>")
                    }
                    None => deleted + &inserted,
                }
            }
        };
        format!(r#"</{w}t></{w}r>{between}<{w}r>{properties}<{w}t xml:space="preserve">"#)
    }

    fn tracked(&mut self, change: &str, element: &str, text: &str) -> String {
        let (w, properties) = (self.w, self.properties);
        if text.is_empty() {
            return String::new();
        }
        format!(
            r#"<{w}{change} {}><{w}r>{properties}<{w}{element} xml:space="preserve">{text}</{w}{element}></{w}r></{w}{change}>"#,
            attributes(w, AUTHOR, self.next_id)
        )
    }
}
