//! The edits that put a suggestion in its place.

use std::ops::Range;

use plainly_formats::Edit;
use plainly_lang::Kind as TokenKind;

use crate::grammar::Grammar;
use crate::{Kind, Sentence, Suggestion};

/// Where a definition goes, next to the sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    Before,
    #[default]
    After,
}

/// Some words of a document, by their bytes in its text.
#[derive(Clone)]
pub struct Spot {
    pub bytes: Range<usize>,
    /// Without any list marker.
    pub sentence: Range<usize>,
    word_before: Range<usize>,
    grammar: &'static dyn Grammar,
}

impl Spot {
    pub(crate) fn new(sentence: &Sentence, words: &Range<usize>, grammar: &'static dyn Grammar) -> Spot {
        let (passage, bytes) = (sentence.passage, sentence.bytes(words));
        let first =
            passage.doc.tokens_of(&passage.sentences[0]).iter().find(|token| token.kind != TokenKind::Marker);
        let word_before = words
            .start
            .checked_sub(1)
            .map_or(bytes.start..bytes.start, |before| sentence.bytes(&(before..words.start)));
        Spot {
            sentence: first.map_or(bytes.start, |token| token.bytes().start.min(bytes.start))
                ..passage.start() + passage.text().len(),
            bytes,
            word_before,
            grammar,
        }
    }

    pub(crate) fn shift(&mut self, distance: isize) {
        for bytes in [&mut self.bytes, &mut self.sentence, &mut self.word_before] {
            *bytes = bytes.start.wrapping_add_signed(distance)..bytes.end.wrapping_add_signed(distance);
        }
    }

    /// A writer's own wording as a suggestion: a replacement with its capital and article mended, or a definition.
    pub fn own(&self, text: &str, wording: &str, kind: Kind) -> Suggestion {
        let (wording, written) = (wording.trim(), &text[self.bytes.clone()]);
        let (text, article) = match kind {
            Kind::Definition if wording.to_lowercase().contains(&written.to_lowercase()) => {
                (self.grammar.closed(wording), None)
            }
            Kind::Definition => {
                (self.grammar.definition(written, wording.trim_end_matches(['.', '。'])), None)
            }
            _ if self.bytes.start == self.sentence.start && written.starts_with(char::is_uppercase) => {
                (crate::grammar::capitalised(wording), None)
            }
            _ => (wording.into(), self.grammar.article_by_sound(&text[self.word_before.clone()], wording)),
        };
        Suggestion { article, ..Suggestion::new(text, kind, "writer") }
    }

    /// `text` is the document's.
    pub fn edits(&self, text: &str, suggestion: &Suggestion, side: Side) -> Vec<Edit> {
        let (insert, own, space) = (
            |at: usize, text: String| vec![Edit { bytes: at..at, text }],
            &suggestion.text,
            self.grammar.names().space,
        );
        match (suggestion.kind, side) {
            (Kind::Replacement, _) => {
                let article =
                    suggestion.article.clone().map(|text| Edit { bytes: self.word_before.clone(), text });
                article.into_iter().chain([Edit { bytes: self.bytes.clone(), text: own.clone() }]).collect()
            }
            (Kind::Category, _) => {
                insert(self.bytes.end, self.grammar.aside(own, &text[self.bytes.end..self.sentence.end]))
            }
            (Kind::Definition, Side::Before) => insert(self.sentence.start, format!("{own}{space}")),
            (Kind::Definition, Side::After) => {
                let sentence = &text[self.sentence.clone()];
                insert(
                    self.sentence.end,
                    format!("{}{space}{own}", &self.grammar.closed(sentence)[sentence.len()..]),
                )
            }
        }
    }
}
