use std::borrow::Cow;
use std::ops::Range;

use plainly_formats::{Block, Document};

use crate::{Facts, Flags};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Kind {
    Word,
    Number,
    /// A URL, an address or inline code: one word of neutral difficulty.
    Code,
    FullStop,
    /// A question or exclamation mark.
    Exclamation,
    Ellipsis,
    Comma,
    /// A colon or semicolon.
    Colon,
    Dash,
    Quote,
    OpeningBracket,
    ClosingBracket,
    /// A list's bullet or number.
    Marker,
    Symbol,
}

impl Kind {
    pub const COUNT: usize = Kind::Symbol as usize + 1;
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The word's number in the lexicon, or that of a compound's rarest part. Tokens that are not
    /// listed words share one number for each kind, beyond any lexicon.
    pub id: u32,
    pub facts: Facts,
    /// Letters and digits.
    pub characters: u16,
    pub kind: Kind,
}

impl Token {
    /// The id of words that the lexicon lacks.
    pub const UNLISTED: u32 = u32::MAX;
    /// What a URL or piece of code counts as, so that its own length has no effect.
    const CODE_CHARACTERS: u16 = 5;

    /// A token that is not an ordinary word.
    #[inline]
    pub(crate) fn other(kind: Kind, bytes: Range<usize>) -> Token {
        let facts = if kind <= Kind::Code { Facts::NEUTRAL } else { Facts::default() };
        let characters = if kind == Kind::Code { Token::CODE_CHARACTERS } else { 0 };
        let id = Token::UNLISTED - kind as u32;
        Token { start: bytes.start as u32, end: bytes.end as u32, id, facts, characters, kind }
    }

    /// Whether `id` is that of every number, or of all code.
    #[inline]
    pub fn is_neutral(id: u32) -> bool {
        id == Token::UNLISTED - Kind::Number as u32 || id == Token::UNLISTED - Kind::Code as u32
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it counts as a word, as numbers and code do.
    #[inline]
    pub fn is_word(&self) -> bool {
        self.kind <= Kind::Code
    }

    #[inline]
    pub fn has(&self, flags: Flags) -> bool {
        self.facts.flags.has(flags)
    }
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub tokens: Range<usize>,
    /// A heading, list item or cell without closing punctuation, in a text that also has sentences.
    /// Its words count, but it stays out of every rate per sentence.
    pub is_fragment: bool,
}

/// A block that holds at least one word.
#[derive(Clone, Debug)]
pub struct Paragraph {
    pub sentences: Range<usize>,
}

/// A text with its tokens, sentences and paragraphs.
#[derive(Debug)]
pub struct Doc<'t> {
    pub text: &'t str,
    pub tokens: Vec<Token>,
    pub sentences: Vec<Sentence>,
    pub paragraphs: Vec<Paragraph>,
}

impl<'t> Doc<'t> {
    /// `segment` adds the tokens and sentences of one block.
    #[inline]
    pub(crate) fn of_blocks(document: &'t Document, mut segment: impl FnMut(&Block, &mut Doc<'t>)) -> Self {
        let text = document.text();
        let mut doc = Doc {
            text,
            tokens: Vec::with_capacity(text.len() / 4),
            sentences: Vec::with_capacity(text.len() / 64),
            paragraphs: Vec::with_capacity(document.blocks().len()),
        };
        for block in document.blocks() {
            let first = doc.sentences.len();
            segment(block, &mut doc);
            if doc.sentences.len() > first {
                doc.paragraphs.push(Paragraph { sentences: first..doc.sentences.len() });
            }
        }
        doc.promote_fragments();
        doc
    }

    /// The word without any furigana inside it.
    #[inline]
    pub fn spelling(&self, token: &Token) -> Cow<'t, str> {
        if token.has(Flags::INTERRUPTED) {
            crate::ja::without_furigana(self.word(token))
        } else {
            self.word(token).into()
        }
    }

    pub fn tokens_of(&self, sentence: &Sentence) -> &[Token] {
        &self.tokens[sentence.tokens.clone()]
    }

    /// The bytes from the first of `sentences` to the last.
    pub fn bytes_of(&self, sentences: &[Sentence]) -> Range<usize> {
        let (Some(first), Some(last)) = (sentences.first(), sentences.last()) else { return 0..0 };
        self.tokens[first.tokens.start].start as usize..self.tokens[last.tokens.end - 1].end as usize
    }

    pub fn word(&self, token: &Token) -> &'t str {
        &self.text[token.bytes()]
    }

    /// In a text of nothing but fragments, they are the sentences.
    pub(crate) fn promote_fragments(&mut self) {
        if self.sentences.iter().all(|sentence| sentence.is_fragment) {
            self.sentences.iter_mut().for_each(|sentence| sentence.is_fragment = false);
        }
    }
}
