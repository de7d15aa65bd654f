//! What each language needs for a replacement to fit its sentence.

pub mod en;
mod ja;
pub mod nl;

use std::ops::Range;

use crate::thesaurus::Thesaurus;
use crate::{Sentence, WordClass};

/// Wording in dictionary form that is to take the place of some words.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub text: &'a str,
    pub class: Option<WordClass>,
    /// A noun's article, and that of the noun it replaces, where they are known.
    pub articles: [Option<&'a str>; 2],
}

pub(crate) struct Names {
    /// The language's name in itself, and its code in UMLS.
    pub own: &'static str,
    pub umls: &'static str,
    /// What stands between words and between sentences.
    pub space: &'static str,
}

pub(crate) trait Grammar: Sync {
    fn names(&self) -> Names;

    /// The wording in the form that the words have, or `None` where it cannot be made to fit.
    fn inflected(
        &self,
        wording: Wording,
        sentence: &Sentence,
        words: &Range<usize>,
        thesaurus: &Thesaurus,
    ) -> Option<String>;

    /// What the word before must become, if it must change.
    fn mended_article(
        &self,
        _wording: Wording,
        _sentence: &Sentence,
        _words: &Range<usize>,
    ) -> Option<&'static str> {
        None
    }

    /// The same, where it depends on nothing but the sound that follows.
    fn article_by_sound(&self, _before: &str, _replacement: &str) -> Option<String> {
        None
    }

    /// Whether the word negates, or is a unit.
    fn is_untouchable(&self, key: &str) -> bool;

    /// "a kind of Y", for the words' class and number.
    fn category(
        &self,
        broader: &str,
        class: Option<WordClass>,
        sentence: &Sentence,
        words: &Range<usize>,
        thesaurus: &Thesaurus,
    ) -> String;

    /// A whole sentence that explains a term.
    fn definition(&self, term: &str, explanation: &str) -> String;

    /// The same for one of a term's several senses.
    fn possible_definition(&self, term: &str, explanation: &str) -> String;

    /// The same from a dictionary's gloss.
    fn gloss(&self, lemma: &str, _class: Option<WordClass>, gloss: &str) -> String {
        self.definition(lemma, gloss)
    }

    /// A category as it goes after its word, before the `rest` of the sentence.
    fn aside(&self, category: &str, rest: &str) -> String {
        format!(", {category}{}", if rest.starts_with(char::is_whitespace) { "," } else { "" })
    }

    /// The sentence with a full stop, if it has no closing mark.
    fn closed(&self, sentence: &str) -> String {
        let is_closed = sentence
            .trim_end_matches(['"', '\'', '”', '’', ')', '」', '）'])
            .ends_with(['.', '!', '?', ':', '…', '。', '！', '？']);
        format!(
            "{sentence}{}",
            if is_closed {
                ""
            } else if self.names().space.is_empty() {
                "。"
            } else {
                "."
            }
        )
    }
}

pub(crate) fn of(language: &str) -> Option<&'static dyn Grammar> {
    const GRAMMARS: [(&str, &dyn Grammar); 3] =
        [("en", &en::English), ("nl", &nl::Dutch), ("ja", &ja::Japanese)];
    GRAMMARS.iter().find(|(code, _)| *code == language).map(|(_, grammar)| *grammar)
}

pub(crate) fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}
