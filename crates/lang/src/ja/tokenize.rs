use std::ops::Range;

use plainly_formats::{Document, list_marker_len};

use super::dictionary::morae;
use super::lattice::{Cuts, Lattice};
use super::letters::{self, Letter};
use super::{Japanese, Script};
use crate::spaced::mark_kind;
use crate::{Facts, Flags, Kind, Token};

/// Bounds the lattice where a text has no full stops.
pub(super) const LETTERS_AT_ONCE: usize = 4096;

pub(super) const UNLISTED: Facts =
    Facts { zipf: Facts::UNLISTED_ZIPF, hardness: Facts::steps(5.5), flags: Flags::NONE, ..Facts::NEUTRAL };

pub(super) struct Tokenizer<'a> {
    text: &'a str,
    /// The stretches of code that are still ahead.
    code: &'a [Range<usize>],
    japanese: &'a Japanese<'a>,
    letters: Vec<Letter>,
    lattice: Lattice,
}

impl<'a> Tokenizer<'a> {
    pub fn new(document: &'a Document, japanese: &'a Japanese<'a>) -> Self {
        let (text, code) = (document.text(), document.code());
        Tokenizer { text, code, japanese, letters: Vec::with_capacity(128), lattice: Lattice::default() }
    }

    pub fn tokenize(&mut self, block: Range<usize>, tokens: &mut Vec<Token>) {
        let next_code =
            |code: &[Range<usize>]| code.first().map_or(block.end, |code| code.start.min(block.end));
        let mut at = block.start;
        if let Some(marker) = list_marker_len(&self.text[at..next_code(self.code)]) {
            tokens.push(Token::other(Kind::Marker, at..at + marker));
            at += marker;
        }
        while at < block.end {
            at = letters::read(self.text, at..next_code(self.code), LETTERS_AT_ONCE, &mut self.letters);
            if at < block.end && at == next_code(self.code) {
                let (start, script) = (at as u32, Script::Code);
                (at, self.code) = (self.code[0].end.min(block.end), &self.code[1..]);
                let character = script.stand_in();
                self.letters.push(Letter { character, script, follows_space: false, start, end: at as u32 });
                if at < block.end && self.letters.len() < LETTERS_AT_ONCE {
                    continue;
                }
            }
            let path = self.lattice.best_path(&self.letters, &self.japanese.dictionary, Cuts::Free);
            let word = |(word, entry): &(Range<usize>, u32)| {
                token(self.text, &self.letters[word.clone()], *entry, self.japanese)
            };
            tokens.extend(path.iter().map(word));
            self.letters.clear();
        }
    }
}

#[inline]
fn token(text: &str, letters: &[Letter], entry: u32, japanese: &Japanese) -> Token {
    let (first, class) = (letters[0], japanese.dictionary.class(entry));
    let bytes = first.start as usize..letters[letters.len() - 1].end as usize;
    let characters =
        || text[bytes.clone()].chars().filter(|c| c.is_alphanumeric()).take(u16::MAX.into()).count() as u16;
    match first.script {
        Script::Code => return Token::other(Kind::Code, bytes),
        Script::Digit => return Token { characters: characters(), ..Token::other(Kind::Number, bytes) },
        Script::Alphabet => {
            // In Japanese text these are nearly all names and abbreviations. Many in lower case are another language.
            let nativeness = if text[bytes.clone()].starts_with(char::is_lowercase) { -60 } else { -25 };
            let facts = Facts { nativeness, flags: Flags::NAME, ..UNLISTED };
            return Token { characters: characters(), facts, ..Token::other(Kind::Word, bytes) };
        }
        script if class.is_mark != 0 || (script == Script::Symbol && letters.len() == 1) => {
            return Token::other(kind_of_mark(first.character), bytes);
        }
        _ => {}
    }
    let id = japanese.dictionary.word(entry);
    let mut facts = japanese.lexicon.facts(id).unwrap_or(UNLISTED);
    let is_interrupted = letters.windows(2).any(|pair| pair[0].end != pair[1].start);
    facts.flags = facts.flags.with(class.flags).with_if(Flags::INTERRUPTED, is_interrupted);
    facts.syllables = if class.morae > 0 { class.morae } else { guessed_morae(letters) };
    // Chinese has kanji too, but no kana, and it falls apart into words of one character.
    facts.nativeness = match (first.script, letters[letters.len() - 1].script, letters.len()) {
        (Script::Kanji, Script::Kanji, _) if id == Token::UNLISTED => -40,
        (Script::Kanji, _, 1) => -14,
        (Script::Kanji, Script::Kanji, _) => 4,
        _ => 45,
    };
    Token { id, facts, characters: letters.len() as u16, ..Token::other(Kind::Word, bytes) }
}

fn guessed_morae(letters: &[Letter]) -> u8 {
    let beats = |letter: &Letter| match letter.script {
        Script::Kanji => 2,
        _ => morae(letter.character.encode_utf8(&mut [0; 4])),
    };
    letters.iter().map(beats).fold(0, u8::saturating_add).max(1)
}

/// Takes the mark in full width.
pub(super) fn kind_of_mark(mark: char) -> Kind {
    match mark {
        '。' | '．' => Kind::FullStop,
        '、' | '，' => Kind::Comma,
        '：' | '；' => Kind::Colon,
        '「' | '『' | '（' | '［' | '｛' | '【' | '〔' | '〈' | '《' | '“' | '〝' => {
            Kind::OpeningBracket
        }
        '」' | '』' | '）' | '］' | '｝' | '】' | '〕' | '〉' | '》' | '”' | '〟' => {
            Kind::ClosingBracket
        }
        _ => mark_kind(mark).filter(|&kind| kind != Kind::Marker).unwrap_or(Kind::Symbol),
    }
}
