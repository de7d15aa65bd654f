use std::cell::OnceCell;
use std::ops::Range;

use plainly_formats::one_line;
use plainly_lang::{Token, Word, lookup_key};
use plainly_measure::{Pack, Passage};

/// The parts of speech that have simpler words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum WordClass {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

impl WordClass {
    pub const ALL: [WordClass; 4] =
        [WordClass::Noun, WordClass::Verb, WordClass::Adjective, WordClass::Adverb];

    /// WordNet's letter for it.
    pub fn letter(self) -> char {
        ['n', 'v', 'a', 'r'][self as usize]
    }

    /// Takes that letter, a universal tag, or its name in full or cut short.
    pub fn named(name: &str) -> Option<WordClass> {
        match name.to_ascii_lowercase().as_str() {
            "n" | "noun" | "propn" => Some(WordClass::Noun),
            "v" | "verb" => Some(WordClass::Verb),
            "a" | "s" | "adj" | "adjective" => Some(WordClass::Adjective),
            "r" | "adv" | "adverb" => Some(WordClass::Adverb),
            _ => None,
        }
    }
}

/// A parsed sentence, with each word's place in the document's text.
pub struct Sentence<'a> {
    pub passage: Passage<'a>,
    pub words: Vec<Word<'a>>,
    places: Vec<Range<usize>>,
    /// The number of its first word that is no punctuation.
    pub(crate) first_word: usize,
    pub(crate) has_lower_case: bool,
    pub(crate) is_medical: OnceCell<bool>,
    /// The mean of its words' vectors.
    pub(crate) vector: OnceCell<Option<[f64; plainly_measure::DIMENSIONS]>>,
}

impl<'a> Sentence<'a> {
    /// The passage is one sentence.
    pub fn parse(passage: Passage<'a>, pack: &'a Pack) -> Self {
        Sentence::of_words(passage, pack.annotated(passage.doc, &passage.sentences[0]))
    }

    pub(crate) fn of_words(passage: Passage<'a>, words: Vec<Word<'a>>) -> Self {
        let (text, tokens) = (passage.doc.text, passage.doc.tokens_of(&passage.sentences[0]));
        let (mut at, mut token) = (passage.start(), 0);
        let place = |word: &Word| {
            // A word starts where the last one ended, or with the next token. Furigana makes it longer than its form.
            token += tokens[token..].iter().take_while(|token| token.bytes().end <= at).count();
            let own = tokens.get(token).map_or(at..at, |token| token.bytes());
            let start = at.max(own.start);
            at = if text[start..].starts_with(&*word.form) { start + word.form.len() } else { own.end };
            start..at
        };
        Sentence {
            places: words.iter().map(place).collect(),
            first_word: words.iter().take_while(|word| word.upos == "PUNCT").count(),
            has_lower_case: passage.text().contains(char::is_lowercase),
            passage,
            words,
            is_medical: OnceCell::new(),
            vector: OnceCell::new(),
        }
    }

    pub fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.places[words.start].start..self.places[words.end - 1].end
    }

    pub fn written(&self, words: &Range<usize>) -> &'a str {
        &self.passage.doc.text[self.bytes(words)]
    }

    /// As a message quotes them.
    pub(crate) fn shown(&self, words: &Range<usize>) -> String {
        one_line(&self.written(words).replace('\u{ad}', ""))
    }

    /// The tokens that the words lie in.
    pub(crate) fn tokens(&self, words: &Range<usize>) -> impl Iterator<Item = &'a Token> + Clone + use<'a> {
        let (tokens, bytes) = (self.passage.doc.tokens_of(&self.passage.sentences[0]), self.bytes(words));
        tokens[tokens.partition_point(|token| token.bytes().end <= bytes.start)..]
            .iter()
            .take_while(move |token| token.bytes().start < bytes.end)
    }

    pub(crate) fn is_capitals(&self, word: usize) -> bool {
        self.words.get(word).is_some_and(|word| {
            word.form.len() > 1
                && word.form.trim_end_matches('s').bytes().all(|byte| byte.is_ascii_uppercase())
        })
    }

    /// Whether the words have a capital that no sentence start explains, beside another word that has one.
    pub(crate) fn is_in_name(&self, words: &Range<usize>) -> bool {
        let is_titled = |at: usize| {
            self.words.get(at).is_some_and(|word| {
                word.form.starts_with(char::is_uppercase) && word.form.contains(char::is_lowercase)
            })
        };
        let follows_word = self.first_word < words.end - 1;
        is_titled(words.end - 1) && (follows_word || is_titled(words.end))
    }

    /// The lookup keys of a term: as it is written, and with its last or its first word in dictionary form.
    pub fn keys(&self, words: &Range<usize>) -> Vec<String> {
        let (text, bytes, last) = (self.passage.doc.text, self.bytes(words), words.end - 1);
        let written = key_of(&text[bytes.clone()]);
        if words.len() == 1 {
            let lemma = key_of(&self.words[last].lemma);
            return if lemma == written { vec![written] } else { vec![written, lemma] };
        }
        let by_last = [&text[bytes.start..self.places[last].start], &self.words[last].lemma].concat();
        let by_first =
            [&self.words[words.start].lemma, &text[self.places[words.start].end..bytes.end]].concat();
        let mut keys = vec![written, key_of(&by_last), key_of(&by_first)];
        keys.dedup();
        keys
    }

    /// Whether a hyphen joins the words to more.
    pub fn is_part_of_word(&self, words: &Range<usize>) -> bool {
        let (text, bytes) = (self.passage.doc.text, self.bytes(words));
        let is_joint = |mut next: Box<dyn Iterator<Item = char> + '_>| {
            next.next() == Some('-') && next.next().is_some_and(char::is_alphanumeric)
        };
        is_joint(Box::new(text[..bytes.start].chars().rev())) || is_joint(Box::new(text[bytes.end..].chars()))
    }

    /// The first words that spell `wanted`, in that letter case if any do.
    pub fn find(&self, wanted: &str) -> Option<Range<usize>> {
        let (key, count) = (key_of(wanted), self.words.len());
        let spans = || {
            (0..count).flat_map(|start| {
                (start + 1..=count)
                    .map(move |end| start..end)
                    .take_while(|span| self.bytes(span).len() <= 3 * wanted.len() + 8)
            })
        };
        spans()
            .find(|span| self.written(span) == wanted)
            .or_else(|| spans().find(|span| key_of(self.written(span)) == key))
    }
}

pub(crate) fn key_of(text: &str) -> String {
    let mut key = String::new();
    lookup_key(text, &mut key);
    if key.contains("  ") || key.contains(['\n', '\t']) { one_line(&key) } else { key }
}
