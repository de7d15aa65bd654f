//! Lay wording for medical and official terms: the project's own, and a team's. `glossary/README.md` has the format.

use std::borrow::Cow;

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
    /// Each spelling with its entry's number, in order.
    by_term: Vec<(Box<str>, usize)>,
    /// The first bytes of each, which are quicker to search.
    heads: Vec<u64>,
}

fn head(term: &str) -> u64 {
    term.bytes().chain([0; 8]).take(8).fold(0, |head, byte| head << 8 | u64::from(byte))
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
        let mut by_term: Vec<(Box<str>, usize)> = entries
            .iter()
            .zip(0..)
            .flat_map(|(entry, at)| entry.terms().map(move |term| (term.into(), at)))
            .collect();
        by_term.sort();
        Glossary { entries, heads: by_term.iter().map(|(term, _)| head(term)).collect(), by_term }
    }

    fn from(&self, key: &str) -> &[(Box<str>, usize)] {
        let own = head(key);
        let rest = &self.by_term[self.heads.partition_point(|other| *other < own)..];
        &rest[rest.iter().take_while(|(term, _)| **term < *key).count()..]
    }

    /// Takes a lookup key.
    pub fn find<'g>(&'g self, key: &str) -> impl Iterator<Item = &'g Entry> {
        self.from(key).iter().take_while(move |(term, _)| **term == *key).map(|(_, at)| &self.entries[*at])
    }

    /// Whether any term opens with the key.
    pub(crate) fn has_opening(&self, key: &str) -> bool {
        self.from(key).first().is_some_and(|(term, _)| term.starts_with(key))
    }
}
