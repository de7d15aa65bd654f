//! The part that holds comments, and the entries that tell Word of it.

use quick_xml::escape::escape;

use super::xml::{self, Node};
use super::{main_part, relation_target};
use crate::ReadError;
use crate::archive::Archive;

const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const STRICT_NAMESPACE: &str = "http://purl.oclc.org/ooxml/wordprocessingml/main";
const RELATIONS: [&str; 2] = [
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "http://purl.oclc.org/ooxml/officeDocument/relationships",
];
const NO_RELATIONS: &str =
    r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>"#;
const CONTENT_TYPE: &str = r#"<Override PartName="/word/comments.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"/>"#;

/// A number above those of the part's changes, bookmarks and comments.
pub(super) fn free_id(xml: &str) -> Result<usize, ReadError> {
    let mut free = 0;
    xml::walk(xml, |node| {
        let Node::Start(tag) = node else { return true };
        free = tag
            .attribute("id")
            .and_then(|id| id.parse::<usize>().ok())
            .filter(|id| *id < 1 << 30)
            .map_or(free, |id| free.max(id + 1));
        true
    })?;
    Ok(free)
}

/// The XML with `added` at the end of its root, which may be an empty element.
fn appended(xml: &str, added: &str) -> String {
    let (before, last) = xml.trim_end().split_at(xml.rfind('<').unwrap_or(0));
    match last.strip_suffix("/>") {
        Some(tag) => {
            format!("{before}{tag}>{added}</{}>", tag[1..].split_whitespace().next().unwrap_or_default())
        }
        None => format!("{before}{added}{last}"),
    }
}

pub(super) struct Comments {
    /// The comments' own part comes first.
    parts: Vec<(String, String)>,
    namespace: &'static str,
    added: String,
    next_id: usize,
}

impl Comments {
    pub fn open(archive: &mut Archive) -> Result<Comments, ReadError> {
        let main = main_part(archive)?;
        let is_strict = archive.xml(&main)?.is_some_and(|xml| xml.contains(STRICT_NAMESPACE));
        let (namespace, relations_name) = (
            if is_strict { STRICT_NAMESPACE } else { NAMESPACE },
            main.replacen("word/", "word/_rels/", 1) + ".rels",
        );
        let relations = archive.xml(&relations_name)?.unwrap_or(NO_RELATIONS.into());
        let target = relation_target(&relations, "/comments")?;
        let name =
            format!("word/{}", target.as_deref().unwrap_or("comments.xml").trim_start_matches("/word/"));
        let own = archive.xml(&name)?.unwrap_or(format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><w:comments xmlns:w="{namespace}"/>"#
        ));
        let (next_id, mut parts) = (free_id(&own)?, vec![(name, own)]);
        if target.is_none() {
            let relation = format!(
                r#"<Relationship Id="rIdPlainlyComments" Type="{}/comments" Target="comments.xml"/>"#,
                RELATIONS[usize::from(is_strict)]
            );
            parts.push((relations_name, appended(&relations, &relation)));
            let types =
                archive.xml("[Content_Types].xml")?.filter(|types| !types.contains("/word/comments.xml"));
            parts.extend(types.map(|types| ("[Content_Types].xml".into(), appended(&types, CONTENT_TYPE))));
        }
        Ok(Comments { parts, namespace, added: String::new(), next_id })
    }

    /// Each line of the text is a paragraph. Returns the comment's id.
    pub fn add(&mut self, author: &str, text: &str) -> usize {
        let paragraph = |line: &str| {
            format!(
                r#"<w:p><w:r><w:t xml:space="preserve">{}</w:t></w:r></w:p>"#,
                escape(line.replace(crate::edit::is_unwritable, " "))
            )
        };
        let (id, paragraphs): (_, String) = (self.next_id, text.lines().map(paragraph).collect());
        self.added += &format!(
            r#"<w:comment xmlns:w="{}" w:id="{id}" w:author="{author}">{paragraphs}</w:comment>"#,
            self.namespace
        );
        self.next_id += 1;
        id
    }

    pub fn parts(mut self) -> Vec<(String, String)> {
        self.parts[0].1 = appended(&self.parts[0].1, &self.added);
        self.parts
    }
}
