//! The files of a new study.

use std::collections::BTreeMap;

use crate::definition::FILE_NAME;
use crate::export::push_row;
use crate::phrases::language_number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Crowd,
    Experts,
    ReadingTime,
    Comprehension,
}

/// A sample's name, and its content in each language.
macro_rules! sample {
    ($name:literal) => {
        ($name, [sample!("en", $name), sample!("nl", $name), sample!("ja", $name)])
    };
    ($lang:literal, $name:literal) => {
        include_str!(concat!("../samples/", $lang, "/", $name))
    };
}

const SETTINGS: [&str; 4] = [
    include_str!("../templates/crowd.toml"),
    include_str!("../templates/experts.toml"),
    include_str!("../templates/reading-time.toml"),
    include_str!("../templates/comprehension.toml"),
];
const SAMPLES: [(&str, [&str; 3]); 7] = [
    sample!("texts.csv"),
    sample!("questions.csv"),
    sample!("sentences.csv"),
    sample!("documents.csv"),
    sample!("document-questions.csv"),
    sample!("statements.csv"),
    sample!("cloze.csv"),
];

impl Template {
    pub const ALL: [Template; 4] =
        [Template::Crowd, Template::Experts, Template::ReadingTime, Template::Comprehension];

    pub fn name(self) -> &'static str {
        ["crowd", "experts", "reading-time", "comprehension"][self as usize]
    }

    /// By file name. `texts` are ids, genres and texts to stand in for the samples; their questions are left to write.
    pub fn files(
        self,
        name: &str,
        lang: &str,
        texts: Option<&[[String; 3]]>,
    ) -> BTreeMap<&'static str, Vec<u8>> {
        let wording: BTreeMap<String, [toml::Value; 3]> =
            toml::from_str(include_str!("../templates/wording.toml")).expect("the wording is valid");
        let own = wording.iter().map(|(key, texts)| (&**key, texts[language_number(lang)].clone()));
        let panel = if self == Template::Experts { "" } else { include_str!("../templates/panel.toml") };
        let settings = own
            .chain([("name", name.into()), ("lang", lang.into())])
            .fold(SETTINGS[self as usize].replace("#panel\n", panel), |settings, (key, value)| {
                settings.replace(&format!("\"${key}\""), &value.to_string())
            });
        let named = SAMPLES.iter().filter(|(file, _)| settings.contains(&format!("\"{file}\"")));
        let mut files: BTreeMap<_, Vec<u8>> =
            named.map(|(file, own)| (*file, own[language_number(lang)].into())).collect();
        if let Some(texts) = texts {
            let table = files.entry("texts.csv").insert_entry(b"id,genre,text\n".into()).into_mut();
            texts.iter().for_each(|row| push_row(table, row));
            files.entry("questions.csv").and_modify(|table| {
                *table = b"topic,question,answer,wrong_1,wrong_2,wrong_3\n".into();
                texts.iter().for_each(|[id, ..]| push_row(table, [id, "", "", "", "", ""]));
            });
        }
        // Without the mark, Excel reads UTF-8 as the system's older encoding.
        files.values_mut().for_each(|table| drop(table.splice(..0, "\u{feff}".bytes())));
        files.insert(FILE_NAME, settings.into());
        files
    }
}
