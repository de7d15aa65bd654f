use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::content::Hint;
use super::tags::{self, Role};
use crate::{ReadError, limits};

/// A page's nodes in the order they are written, so that an element's descendants follow it.
#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// The decoded text of every text node.
    pub text: String,
}

pub(super) enum Node {
    Element(Element),
    Text { text: Range<usize>, raw: Range<usize> },
}

pub(super) struct Element {
    pub name: String,
    pub role: Role,
    /// The index after its last descendant.
    pub end: usize,
    pub hidden: bool,
    pub hint: Hint,
}

impl Tree {
    pub fn parse(source: &str) -> Result<Tree, ReadError> {
        let mut parser = Parser::default();
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
            let raw =
                source.floor_char_boundary(span.start)..source.floor_char_boundary(span.end.max(span.start));
            parser.see(event, raw);
            (parser.open.len() > limits::NESTING).then_some(ReadError::TooDeep)
        });
        emitter.naively_switch_states(true);
        if let Some(Ok(error)) = Tokenizer::new_with_emitter(source, emitter).next() {
            return Err(error);
        }
        parser.close_from(0);
        Ok(parser.tree)
    }

    pub fn element(&self, index: usize) -> Option<&Element> {
        match &self.nodes[index] {
            Node::Element(element) => Some(element),
            Node::Text { .. } => None,
        }
    }

    pub fn element_mut(&mut self, index: usize) -> Option<&mut Element> {
        match &mut self.nodes[index] {
            Node::Element(element) => Some(element),
            Node::Text { .. } => None,
        }
    }
}

#[derive(Default)]
struct Parser {
    tree: Tree,
    open: Vec<usize>,
    starting: Option<Element>,
    attribute: Vec<u8>,
}

impl Parser {
    fn see(&mut self, event: CallbackEvent<'_>, raw: Range<usize>) {
        match (event, &mut self.starting) {
            (CallbackEvent::OpenStartTag { name }, _) => {
                let name = String::from_utf8_lossy(name).into_owned();
                let (role, hidden, hint) =
                    (tags::role(&name), tags::is_never_prose(&name), Hint::of_tag(&name));
                self.starting = Some(Element { name, role, end: 0, hidden, hint });
            }
            (CallbackEvent::AttributeName { name }, Some(element)) => {
                element.hidden |= name == b"hidden";
                name.clone_into(&mut self.attribute);
            }
            (CallbackEvent::AttributeValue { value }, Some(element)) => {
                element.read_attribute(&self.attribute, &String::from_utf8_lossy(value));
            }
            (CallbackEvent::CloseStartTag { self_closing }, _) => self.start(self_closing),
            (CallbackEvent::EndTag { name }, _) => self.close(&[&String::from_utf8_lossy(name)], &[]),
            (CallbackEvent::String { value }, _) => {
                let start = self.tree.text.len();
                self.tree.text.push_str(&String::from_utf8_lossy(value));
                self.tree.nodes.push(Node::Text { text: start..self.tree.text.len(), raw });
            }
            _ => {}
        }
    }

    fn start(&mut self, self_closing: bool) {
        let Some(element) = self.starting.take() else { return };
        let (ended, scope) = tags::implied_ends(&element.name);
        if !ended.is_empty() {
            self.close(ended, scope);
        }
        let is_empty = self_closing || tags::is_void(&element.name);
        self.open.push(self.tree.nodes.len());
        self.tree.nodes.push(Node::Element(element));
        if is_empty {
            self.close_from(self.open.len() - 1);
        }
    }

    /// Ends the innermost open element with one of `names`, unless one of `scope` lies within it.
    fn close(&mut self, names: &[&str], scope: &[&str]) {
        let name_at = |index: usize| self.tree.element(index).map_or("", |element| element.name.as_str());
        let nearest = self
            .open
            .iter()
            .rposition(|&open| names.contains(&name_at(open)) || scope.contains(&name_at(open)));
        if let Some(depth) = nearest.filter(|&depth| names.contains(&name_at(self.open[depth]))) {
            self.close_from(depth);
        }
    }

    fn close_from(&mut self, depth: usize) {
        let end = self.tree.nodes.len();
        for index in self.open.drain(depth..) {
            if let Some(element) = self.tree.element_mut(index) {
                element.end = end;
            }
        }
    }
}
