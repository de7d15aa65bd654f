//! The suggestions for some words, as they are gathered and fitted to their sentence.

use std::ops::Range;

use plainly_lang::Word;

use crate::glossary::with_article;
use crate::grammar::{Wording, capitalised};
use crate::sentence::key_of;
use crate::{Adviser, Entry, Kind, Masked, Sentence, Suggestion, WordClass};

/// Dictionaries list these as plain synonyms, and they are more familiar than the polite words.
#[rustfmt::skip]
const OFFENSIVE: &[&str] = &[
    "whore", "slut", "bitch", "bastard", "shit", "crap", "piss", "fuck", "ass", "arse", "cock", "dick", "tit", "cunt", "fag", "faggot", "queer",
    "retard", "retarded", "cripple", "crippled", "idiot", "moron", "negro", "nigger", "gypsy", "midget", "junkie",
    "hoer", "hoeren", "slet", "wijf", "kut", "lul", "tiet", "reet", "kont", "neuken", "stront", "pis", "zeik", "flikker", "mongool", "neger", "debiel", "idioot",
];
/// Some words of a sentence, and the suggestions for them so far.
pub(crate) struct Request<'r> {
    pub adviser: &'r Adviser,
    pub sentence: &'r Sentence<'r>,
    pub words: Range<usize>,
    pub keys: Vec<String>,
    pub class: Option<WordClass>,
    pub masked: Option<Masked<'r>>,
    pub found: Vec<Suggestion>,
}

impl Request<'_> {
    fn own(&self) -> &[Word<'_>] {
        &self.sentence.words[self.words.clone()]
    }

    pub fn written(&self) -> &str {
        self.sentence.written(&self.words)
    }

    /// Negation, numbers and units, alone.
    pub fn is_untouchable(&self) -> bool {
        self.own().iter().all(|word| {
            matches!(word.upos, "NUM" | "SYM" | "PUNCT")
                || self.adviser.grammar.is_untouchable(&key_of(&word.form))
        })
    }

    pub fn is_name(&self) -> bool {
        let is_first = self.words.start <= self.sentence.first_word;
        let is_capitalised =
            |(at, word): (usize, &Word)| word.form.starts_with(char::is_uppercase) && !(is_first && at == 0);
        self.own().iter().enumerate().any(is_capitalised)
            || self
                .own()
                .iter()
                .any(|word| word.upos == "PROPN" && !word.form.starts_with(char::is_lowercase))
    }

    pub fn push(&mut self, text: String, kind: Kind, source: &str) {
        self.found.push(Suggestion::new(text, kind, source));
    }

    pub(crate) fn define(&mut self, words: &Range<usize>, entry: &Entry) {
        if let Some(explanation) = entry.explanation() {
            let definition = self.adviser.definition(self.sentence, words, entry, explanation);
            self.push(definition, Kind::Definition, entry.source());
        }
    }

    /// Adds wording that is already in the right form, with the words' capitals.
    pub(crate) fn replace_with(&mut self, form: &str, wording: Wording, source: &str) {
        let written = self.written();
        // An abbreviation in capitals is not shouted.
        let is_shouted = !self.sentence.has_lower_case && written.contains(char::is_uppercase);
        let is_capitalised = written.starts_with(char::is_uppercase)
            && (self.words.start == 0 || written.contains(char::is_lowercase));
        let cased = |text: &str, is_capitalised| {
            if is_shouted {
                text.to_uppercase()
            } else if is_capitalised {
                capitalised(text)
            } else {
                text.into()
            }
        };
        let (grammar, before) = (
            self.adviser.grammar,
            self.words.start.checked_sub(1).map(|before| &self.sentence.words[before]),
        );
        let article =
            before.and_then(|before| match grammar.mended_article(wording, self.sentence, &self.words) {
                Some(article) => Some(cased(article, before.form.starts_with(char::is_uppercase))),
                // The A of "vitamin A" is no article.
                None => grammar.article_by_sound(&before.form, form).filter(|_| before.upos == "DET"),
            });
        self.found.push(Suggestion {
            article,
            ..Suggestion::new(cased(form, is_capitalised), Kind::Replacement, source)
        });
    }

    /// Adds wording in dictionary form, if it can be made to fit.
    pub fn replace(&mut self, text: &str, class: Option<WordClass>, own_article: Option<&str>, source: &str) {
        let ((article, text), thesaurus) = (with_article(text, class), &self.adviser.thesaurus);
        let own_lemma = key_of(&self.sentence.words[self.words.end - 1].lemma);
        let wording = Wording {
            text,
            class,
            articles: [
                article.or(thesaurus.form(text, "article")),
                own_article.or(thesaurus.form(&own_lemma, "article")),
            ],
        };
        if let Some(form) = self.adviser.grammar.inflected(wording, self.sentence, &self.words, thesaurus) {
            self.replace_with(&form, wording, source);
        }
    }

    pub fn add_category(&mut self, broader: &str, source: &str) {
        self.push(
            self.adviser.grammar.category(
                broader,
                self.class,
                self.sentence,
                &self.words,
                &self.adviser.thesaurus,
            ),
            Kind::Category,
            source,
        );
    }

    /// Whether each word that the wording adds is more familiar than the hard one.
    pub fn is_simpler(&self, wording: &str) -> bool {
        let own = self.keys.iter().map(|key| self.adviser.familiarity(key)).fold(0.0, f32::max);
        let added = || wording.split(' ').filter(|word| !self.keys[0].split(' ').any(|own| own == *word));
        added().next().is_some() && added().all(|word| self.adviser.familiarity(word) > own)
    }

    /// Replacements, categories and then definitions, each wording once.
    pub fn finish(mut self) -> Vec<Suggestion> {
        let is_offensive = |key: String| {
            OFFENSIVE.contains(&key.strip_suffix('s').unwrap_or(&key)) || OFFENSIVE.contains(&&*key)
        };
        self.found.retain(|suggestion| !is_offensive(key_of(&suggestion.text)));
        self.found.sort_by_key(|suggestion| suggestion.kind);
        // A long vowel mark at the end makes only another spelling, as -ize and -or do.
        let unspelled =
            |text: &str| key_of(text.trim_end_matches('ー')).replace("iz", "is").replace("our", "or");
        let mut seen = rustc_hash::FxHashSet::from_iter([unspelled(&self.keys[0])]);
        self.found.retain(|suggestion| seen.insert(unspelled(&suggestion.text)));
        self.found
    }
}
