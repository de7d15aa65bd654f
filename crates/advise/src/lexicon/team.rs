//! A team's own glossary, as a table. Each row is stored as a row of the built-in glossary is written.

use std::path::Path;

use plainly_formats::{InputError, ReadError, Record, one_line, read_records};

use super::file::LONGEST_TEXT;
use super::{Import, Says, fault};
use crate::WordClass;

const TERMS: [&str; 5] = ["term", "word", "jargon", "woord", "用語"];
const PLAIN: [&str; 8] =
    ["plain", "replacement", "alternative", "lay", "simple", "synonym", "alternatief", "言い換え"];
const EXPLANATIONS: [&str; 6] = ["explanation", "definition", "meaning", "uitleg", "betekenis", "説明"];

#[rustfmt::skip]
const JOINING: [&str; 24] = [
    "with", "without", "and", "or", "but", "which", "that", "who", "if", "when", "unless", "then", "not", "such", "before", "after",
    "met", "zonder", "en", "of", "maar", "die", "dat", "als",
];
/// Every opening of a term is kept for the search, which a long one makes costly.
const LONGEST_TERM: usize = 200;

fn cell(record: &Record, names: &[&str]) -> Option<String> {
    let is_blank = |cell: &str| matches!(&*cell.to_lowercase(), "-" | "–" | "—" | "n/a" | "#n/a");
    names
        .iter()
        .find_map(|name| record.get(name))
        .map(|cell| if is_blank(&cell) { String::new() } else { cell.into() })
}

/// "Utilise, utilize" is two spellings, and "fracture, open" one term.
fn spellings(terms: &str) -> String {
    let (terms, opening) =
        (one_line(terms), |term: &str| term.chars().take(3).collect::<String>().to_lowercase());
    let is_list = terms.split(", ").all(|term| opening(term) == opening(&terms));
    listed(&if is_list { terms.replace(", ", "|") } else { terms })
}

/// A cell's items, as the built-in glossary parts them.
fn listed(cell: &str) -> String {
    let is_remark = |item: &str| item.starts_with('(') && item.ends_with(')');
    let items =
        cell.split(['|', ';', '；', '\n']).map(one_line).filter(|item| !item.is_empty() && !is_remark(item));
    items.collect::<Vec<_>>().join(" | ")
}

/// Many glossaries part their wordings with commas, but "twice a day, with food" is one.
fn with_bars(wordings: String) -> String {
    let goes_on = |part: &str| JOINING.contains(&part.split(' ').next().unwrap_or_default());
    let is_list = !wordings.contains(['|', ';'])
        && !wordings.contains(char::is_numeric)
        && !wordings.split(", ").skip(1).any(goes_on);
    if is_list { wordings.replace(", ", "|") } else { wordings }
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
    let read = read_records(import.path, &TERMS, &mut |record| {
        let [terms, plain, explanation, class, senses, named] =
            [&TERMS[..], &PLAIN, &EXPLANATIONS, &["pos"], &["senses"], &["lang", "language"]]
                .map(|names| cell(record, names).unwrap_or_default());
        if cell(record, &PLAIN).is_none() {
            record.optional("plain")?;
        }
        let is_bare = plain.is_empty() && explanation.is_empty();
        let (terms, plain, explanation) =
            (spellings(&terms), listed(&with_bars(plain)), one_line(&explanation));
        if terms.split(" | ").any(|term| term.len() > LONGEST_TERM)
            || terms.len() + plain.len() + explanation.len() > LONGEST_TEXT / 2
        {
            return Err(record
                .fault(format!("a term may be {LONGEST_TERM} bytes long, and a row {}", LONGEST_TEXT / 2)));
        }
        if terms.is_empty() || is_bare {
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
        let senses = match &*senses.to_lowercase() {
            "" | "one" | "1" => "one",
            "several" => "several",
            other => {
                return Err(record.fault(format!("senses should be one or several, not \"{other:.40}\"")));
            }
        };
        let is_titled =
            explanation.split(' ').next().is_some_and(|first| !first.chars().skip(1).any(char::is_uppercase));
        let (first, rest) = explanation.split_at(explanation.ceil_char_boundary(usize::from(is_titled)));
        let explanation = first.to_lowercase() + rest;
        let row = [
            &*crate::sentence::key_of(&terms),
            &class,
            &plain,
            explanation.trim_end_matches(['.', '。']),
            senses,
        ]
        .join("\t");
        import.out.of_term(language, &terms, Says::Entry, None, &row);
        Ok(())
    });
    read.map(drop).map_err(|cause| fault(import.path, cause))
}
