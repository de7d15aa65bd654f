//! Wiktionary, as a MediaWiki export or as wiktextract's JSON Lines. Only definitions are taken.

use std::io::BufRead;

use plainly_formats::{InputError, ReadError};
use quick_xml::events::Event;
use serde::Deserialize;

use super::{Import, Says, Writer, each_line, fault, text_of, wikitext};
use crate::{WordClass, grammar};

const SKIPPED_LABELS: [&str; 9] =
    ["slang", "archaic", "obsolete", "dated", "vulgar", "offensive", "derogatory", "form-of", "alt-of"];

#[derive(Deserialize)]
struct Entry {
    /// A redirect has none.
    word: Option<String>,
    #[serde(default)]
    pos: String,
    lang: Option<String>,
    #[serde(default)]
    senses: Vec<Sense>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Sense {
    Gloss(String),
    Full {
        #[serde(default)]
        glosses: Vec<String>,
        #[serde(default)]
        tags: Vec<String>,
    },
}

struct Definitions<'i, 'a> {
    out: &'i mut Writer<'a>,
    is_simple: bool,
}

impl Definitions<'_, '_> {
    fn add(&mut self, language: &str, word: &str, class: Option<WordClass>, text: &str, labels: &[String]) {
        let is_skipped = word.len() > super::file::LONGEST_TEXT
            || labels.iter().any(|label| SKIPPED_LABELS.contains(&label.as_str()));
        // A word with capitals is a name or an abbreviation, and would be found for the same letters in lower case.
        if !is_skipped && text.contains(char::is_alphabetic) && !word.contains(char::is_uppercase) {
            let is_sentence = self.is_simple && text.to_lowercase().contains(word);
            self.out.of_term(
                language,
                word,
                if is_sentence { Says::Sentence } else { Says::Gloss },
                class,
                text,
            );
        }
    }

    /// The English edition has a section for each language, and the Simple English one has none.
    fn add_page(&mut self, title: &str, page: &str) {
        let (mut is_english, mut class) = (self.is_simple, None);
        for line in page.lines().map(str::trim_end) {
            if line.starts_with("==") {
                let heading = line.trim_matches(['=', ' ']);
                is_english =
                    self.is_simple || if line.starts_with("===") { is_english } else { heading == "English" };
                class = WordClass::named(heading.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '))
                    .or(class.filter(|_| line.starts_with("=====")));
            }
            let markup = line.strip_prefix('#').filter(|markup| {
                is_english
                    && (class.is_some() || self.is_simple)
                    && !markup.starts_with([':', '*', '#'])
                    && !markup.to_uppercase().starts_with("REDIRECT")
            });
            if let Some((text, labels)) =
                markup.and_then(|markup| wikitext::definition(markup, self.is_simple))
            {
                self.add("en", title, class, &text, &labels);
            }
        }
    }

    fn add_export(&mut self, xml: impl BufRead) -> Result<(), Box<dyn std::error::Error>> {
        let (mut reader, mut buffer, mut depth) = (quick_xml::Reader::from_reader(xml), Vec::new(), 0);
        let (mut content, mut title, mut is_entry) = (String::new(), String::new(), true);
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Start(_) => (content, depth) = (String::new(), depth + 1),
                Event::Text(text) => content.push_str(&text.into_inner()),
                Event::GeneralRef(entity) => {
                    content.push_str(&quick_xml::escape::unescape(&format!("&{};", entity.into_inner()))?)
                }
                Event::End(tag) => {
                    depth -= 1;
                    match tag.name().0 {
                        "title" => title = std::mem::take(&mut content),
                        "ns" => is_entry = content.trim() == "0",
                        "text" if is_entry => self.add_page(&title, &content),
                        _ => {}
                    }
                }
                Event::Eof if depth > 0 => return Err("it breaks off".into()),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

pub(super) fn read(import: &mut Import, is_simple: bool) -> Result<(), InputError> {
    let (path, mut text) = (import.path, text_of(import.path)?);
    let mut definitions = Definitions { out: &mut import.out, is_simple };
    if text.fill_buf().is_ok_and(|head| head.trim_ascii_start().starts_with(b"<")) {
        return definitions
            .add_export(text)
            .map_err(|error| fault(path, ReadError::Damaged { format: "XML", detail: error.to_string() }));
    }
    // An edition names languages in its own, so a word is defined in its own language where it goes by its own name.
    let codes = import
        .packs
        .iter()
        .map(|pack| pack.language.code())
        .filter(|&code| import.language.is_none_or(|named| named == code));
    let languages: Vec<_> = codes.filter_map(|code| Some((grammar::of(code)?.names().own, code))).collect();
    each_line(path, |line| {
        let entry: Entry = serde_json::from_str(line)
            .map_err(|error| format!("this is not a wiktextract record ({error})"))?;
        let language =
            languages.iter().find(|(own, _)| entry.lang.as_deref().is_none_or(|name| name == *own));
        let (Some(word), Some((_, language))) = (&entry.word, language) else { return Ok(()) };
        for sense in
            entry.senses.iter().filter(|_| !matches!(&*entry.pos, "name" | "character" | "letter" | "symbol"))
        {
            let (gloss, tags) = match sense {
                Sense::Gloss(gloss) => (Some(gloss), &[][..]),
                Sense::Full { glosses, tags } => (glosses.last(), &tags[..]),
            };
            if let Some((text, labels)) = gloss.and_then(|gloss| wikitext::definition(gloss, false)) {
                definitions.add(
                    language,
                    word,
                    WordClass::named(&entry.pos),
                    &text,
                    &[tags, &labels].concat(),
                );
            }
        }
        Ok(())
    })
}
