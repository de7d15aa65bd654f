//! A team's own glossary, as a table. Each row is stored as a row of the built-in glossary is written.

use std::path::Path;

use plainly_formats::{InputError, ReadError, Record, read_records};

use super::{Import, Says, fault};
use crate::WordClass;

const TERMS: [&str; 5] = ["term", "word", "jargon", "woord", "用語"];
const PLAIN: [&str; 8] =
    ["plain", "replacement", "alternative", "lay", "simple", "synonym", "alternatief", "言い換え"];
const EXPLANATIONS: [&str; 6] = ["explanation", "definition", "meaning", "uitleg", "betekenis", "説明"];

fn cell(record: &Record, names: &[&str]) -> Option<String> {
    names
        .iter()
        .find_map(|name| record.get(name))
        .map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(super) fn is_glossary(path: &Path) -> bool {
    let mut has_wording = false;
    let _ = read_records(path, &TERMS, &mut |record| {
        has_wording = cell(record, &PLAIN).or(cell(record, &EXPLANATIONS)).is_some();
        Err(ReadError::NoRows)
    });
    has_wording
}

pub(super) fn read(import: &mut Import) -> Result<(), InputError> {
    let listed = |cell: &str| {
        let marks: &[char] = if cell.contains(['|', ';']) { &['|', ';'] } else { &[','] };
        // A remark such as "(omit)" is no wording.
        cell.split(marks)
            .map(str::trim)
            .filter(|item| !item.is_empty() && !item.starts_with('('))
            .collect::<Vec<_>>()
            .join(" | ")
    };
    let read = read_records(import.path, &TERMS, &mut |record| {
        let [terms, plain, explanation, class, senses, named] =
            [&TERMS[..], &PLAIN, &EXPLANATIONS, &["pos"], &["senses"], &["lang", "language"]]
                .map(|names| cell(record, names).unwrap_or_default());
        if terms.is_empty() || (plain.is_empty() && explanation.is_empty()) {
            return Err(record.fault("a row needs a term, and its plain wording or its explanation".into()));
        }
        if WordClass::named(&class).is_none() && !matches!(&*class.to_lowercase(), "" | "other") {
            return Err(record.fault(format!(
                "\"{class:.40}\" is no part of speech; write noun, verb, adjective, adverb or other"
            )));
        }
        let is_named = |pack: &&plainly_measure::Pack| {
            [pack.language.code(), pack.language.name()]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&named))
        };
        let language = match import.packs.iter().find(is_named) {
            None if !named.is_empty() => {
                return Err(record.fault(format!("Plainly does not have the language \"{named:.40}\"")));
            }
            pack => pack.map(|pack| pack.language.code()).or(import.language).unwrap_or_default(),
        };
        let senses = if senses.eq_ignore_ascii_case("several") { "several" } else { "one" };
        let is_titled =
            explanation.split(' ').next().is_some_and(|first| !first.chars().skip(1).any(char::is_uppercase));
        let (first, rest) = explanation.split_at(explanation.ceil_char_boundary(usize::from(is_titled)));
        let explanation = first.to_lowercase() + rest;
        let row = [
            &*crate::sentence::key_of(&listed(&terms)),
            &class,
            &listed(&plain),
            explanation.trim_end_matches(['.', '。']),
            senses,
        ]
        .join("\t");
        import.out.of_term(language, &terms, Says::Entry, None, &row);
        Ok(())
    });
    read.map(drop).map_err(|cause| fault(import.path, cause))
}
