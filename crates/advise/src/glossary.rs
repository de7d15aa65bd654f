//! Lay wording for medical and official terms: the project's own, and a team's. `glossary/README.md` has the format.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::WordClass;
use crate::lexicon::{Lexicon, Says, Source};

macro_rules! files {
    ($($language:literal $field:literal)*) => { [$(($language, $field, include_str!(concat!("../../../glossary/", $language, "/", $field, ".tsv")))),*] };
}

const FILES: [(&str, &str, &str); 6] =
    files! { "en" "medical" "en" "official" "nl" "medical" "nl" "official" "ja" "medical" "ja" "official" };

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Medical,
    Official,
    /// With the name of its lexicon.
    Team(String),
}

#[derive(Clone, Debug)]
pub struct Entry {
    row: Cow<'static, str>,
    pub class: Option<WordClass>,
    pub has_one_sense: bool,
    pub field: Field,
}

/// A noun's article, and the rest.
pub(crate) fn with_article(wording: &str, class: Option<WordClass>) -> (Option<&str>, &str) {
    match wording.split_once(' ') {
        Some((article @ ("de" | "het"), rest)) if class == Some(WordClass::Noun) => (Some(article), rest),
        _ => (None, wording),
    }
}

impl Entry {
    fn new(row: Cow<'static, str>, field: Field) -> Entry {
        Entry {
            class: row.split('\t').nth(1).and_then(WordClass::named),
            has_one_sense: row.trim_end().ends_with("\tone"),
            row,
            field,
        }
    }

    fn cell(&self, column: usize) -> &str {
        self.row.split('\t').nth(column).unwrap_or_default()
    }

    /// Its spellings, as lookup keys.
    pub fn terms(&self) -> impl Iterator<Item = &str> {
        self.cell(0).split(" | ").map(|term| with_article(term, self.class).1)
    }

    pub fn plain(&self) -> impl Iterator<Item = &str> {
        self.cell(2).split(" | ").filter(|wording| !wording.is_empty())
    }

    /// A team's entry may have none.
    pub fn explanation(&self) -> Option<&str> {
        Some(self.cell(3)).filter(|explanation| !explanation.is_empty())
    }

    pub(crate) fn article(&self) -> Option<&str> {
        with_article(self.cell(0), self.class).0
    }

    pub(crate) fn source(&self) -> &str {
        if let Field::Team(name) = &self.field { name } else { "glossary" }
    }
}

pub struct Glossary {
    pub entries: Vec<Entry>,
    /// The numbers of each spelling's entries. The first words of a longer term are there too, with none.
    by_term: FxHashMap<Box<str>, Vec<usize>>,
}

impl Glossary {
    /// The built-in entries, after those of any glossaries among `imported`.
    pub fn of(language: &str, imported: &[Lexicon]) -> Glossary {
        let mut entries = Vec::new();
        for team in imported.iter().filter(|lexicon| lexicon.summary.source == Source::Glossary) {
            let rows = team.all(language).into_iter().filter(|fact| fact.says(Says::Entry));
            entries.extend(rows.map(|fact| Entry::new(fact.text.into(), Field::Team(team.name.clone()))));
        }
        for (_, field, table) in FILES.iter().filter(|(code, ..)| *code == language) {
            let field = if *field == "medical" { Field::Medical } else { Field::Official };
            entries.extend(table.lines().skip(1).map(|row| Entry::new(row.into(), field.clone())));
        }
        let mut by_term: FxHashMap<Box<str>, Vec<usize>> = FxHashMap::default();
        for (at, term) in
            entries.iter().enumerate().flat_map(|(at, entry)| entry.terms().map(move |term| (at, term)))
        {
            by_term.entry(term.into()).or_default().push(at);
            let may_end_word =
                |&end: &usize| !term.as_bytes()[end - 1..=end].iter().all(u8::is_ascii_alphabetic);
            for end in term.char_indices().skip(1).map(|(end, _)| end).filter(may_end_word) {
                by_term.entry(term[..end].into()).or_default();
            }
        }
        Glossary { entries, by_term }
    }

    /// Takes a lookup key.
    pub fn find<'g>(&'g self, key: &str) -> impl Iterator<Item = &'g Entry> {
        self.by_term.get(key).into_iter().flatten().map(|&at| &self.entries[at])
    }

    /// Whether the key is a term, or the first words of one.
    pub(crate) fn has_opening(&self, key: &str) -> bool {
        self.by_term.contains_key(key)
    }
}
