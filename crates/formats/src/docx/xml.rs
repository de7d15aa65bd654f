use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::{ReadError, limits};

pub(super) struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    /// Without its namespace prefix, which writers are free to choose.
    pub fn name(&self) -> &str {
        local(self.0.name().0)
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found = attributes.with_checks(false).flatten().find(|attribute| local(attribute.key.0) == name);
        found.map(|attribute| attribute.value.into_owned())
    }

    /// Whether a property such as `<w:vanish/>` is switched on.
    pub fn is_on(&self) -> bool {
        !matches!(self.attribute("val").as_deref(), Some("0" | "false" | "off"))
    }
}

fn local(name: &str) -> &str {
    name.bytes().position(|b| b == b':').map_or(name, |colon| &name[colon + 1..])
}

pub(super) enum Node<'a> {
    Start(Tag<'a>),
    End(&'a str),
    Text(&'a str),
}

/// Shows each node to `visit`. When that returns false for a start, the element is passed over whole.
pub(super) fn walk(xml: &str, mut visit: impl FnMut(Node) -> bool) -> Result<(), ReadError> {
    walk_bytes(xml, |node, _| visit(node))
}

/// The same, with each node's bytes. The end of an empty element has none.
pub(super) fn walk_bytes(
    xml: &str,
    mut visit: impl FnMut(Node, Range<usize>) -> bool,
) -> Result<(), ReadError> {
    let damaged = |error| ReadError::damaged("DOCX", error);
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0;
    let mut skipped_depth = None;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(damaged)?;
        // Text in CDATA cannot be split by tags, so it gets no bytes.
        let end = if matches!(event, Event::CData(_)) { start } else { reader.buffer_position() as usize };
        let mut visit = |node: Node| visit(node, start..end);
        match event {
            Event::Start(_) if depth == limits::NESTING => return Err(ReadError::TooDeep),
            Event::Start(tag) => {
                if skipped_depth.is_none() && !visit(Node::Start(Tag(tag))) {
                    skipped_depth = Some(depth);
                }
                depth += 1;
            }
            Event::End(tag) => {
                depth -= 1;
                if skipped_depth.is_none() {
                    visit(Node::End(local(tag.name().0)));
                }
                skipped_depth.take_if(|skipped| *skipped == depth);
            }
            Event::Eof if depth > 0 => return Err(ReadError::damaged("DOCX", "its XML breaks off")),
            Event::Eof => return Ok(()),
            _ if skipped_depth.is_some() => {}
            Event::Text(text) => _ = visit(Node::Text(&text.into_inner())),
            Event::CData(text) => _ = visit(Node::Text(&text.into_inner())),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(damaged)? {
                Some(character) => _ = visit(Node::Text(character.encode_utf8(&mut [0; 4]))),
                None => {
                    let text =
                        quick_xml::escape::resolve_xml_entity(&entity.into_inner()).unwrap_or_default();
                    visit(Node::Text(text));
                }
            },
            _ => {}
        }
    }
}
