use rustc_hash::FxHashMap;

use super::xml::{self, Node};
use crate::ReadError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Heading,
    ListItem,
    Code,
    Contents,
}

/// What each style means, by id. Ids are translated ("Kop1"), but Word stores built-in names in English.
pub(super) struct Styles(FxHashMap<String, Meaning>);

impl Styles {
    pub fn parse(xml: &str) -> Result<Styles, ReadError> {
        let mut meanings = FxHashMap::default();
        let mut id = String::new();
        xml::walk(xml, |node| {
            let Node::Start(tag) = node else { return true };
            let meaning = match tag.name() {
                "latentStyles" | "docDefaults" => return false,
                "style" => {
                    id = tag.attribute("styleId").unwrap_or_default();
                    None
                }
                "name" => tag.attribute("val").and_then(|name| meaning_of(&name)),
                "basedOn" => tag.attribute("val").and_then(|base| meanings.get(&base).copied()),
                "numPr" => Some(Meaning::ListItem),
                _ => None,
            };
            if let Some(meaning) = meaning {
                meanings.entry(id.clone()).or_insert(meaning);
            }
            true
        })?;
        Ok(Styles(meanings))
    }

    pub fn meaning(&self, id: &str) -> Option<Meaning> {
        self.0.get(id).copied().or_else(|| meaning_of(id))
    }
}

fn meaning_of(name: &str) -> Option<Meaning> {
    let name = name.to_ascii_lowercase().replace(' ', "");
    match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "heading" | "title" | "subtitle" | "caption" => Some(Meaning::Heading),
        "listbullet" | "listnumber" => Some(Meaning::ListItem),
        "toc" | "tocheading" | "tableoffigures" => Some(Meaning::Contents),
        "code" | "codeblock" | "codechar" | "sourcecode" | "sourcetext" | "verbatimchar" | "htmlcode"
        | "htmlpreformatted" => Some(Meaning::Code),
        _ => None,
    }
}
