//! The text as the dictionary spells it: full width, composed, and without furigana.

use std::borrow::Cow;
use std::ops::Range;

use plainly_formats::narrowed;

use unicode_normalization::char::{compose, decompose_compatible, is_combining_mark};

use crate::spaced::{Shape, scan_word};
use crate::word_index::is_invisible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Hiragana,
    Katakana,
    Kanji,
    /// Latin letters, and those of any other script.
    Alphabet,
    Digit,
    Symbol,
    /// A URL or inline code. No single character is of this script.
    Code,
}

impl Script {
    #[inline]
    pub fn of(c: char) -> Script {
        match c {
            'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => Script::Hiragana,
            '\u{4e00}'..='\u{9fff}' => Script::Kanji,
            'ァ'..='ヺ' | 'ー'..='ヾ' | 'ｦ'..='ﾟ' => Script::Katakana,
            '、' | '。' => Script::Symbol,
            '々'..='〇' | '\u{2f00}'..='\u{2fdf}' | '\u{3400}'..='\u{4dbf}' | '\u{f900}'..='\u{faff}' => {
                Script::Kanji
            }
            '\u{20000}'..='\u{323af}' => Script::Kanji,
            '0'..='9' | '０'..='９' => Script::Digit,
            _ if c.is_alphabetic() => Script::Alphabet,
            _ => Script::Symbol,
        }
    }

    /// The private character under which the dictionary lists the unknown words of this script.
    pub const fn stand_in(self) -> char {
        char::from_u32(0xe000 + self as u32).expect("it is in the private use area")
    }

    /// Whether the character only changes the one before it, as a separate voicing mark does.
    #[inline]
    pub fn is_modifier(c: char) -> bool {
        !matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ー' | '\u{4e00}'..='\u{9fff}')
            && (matches!(c, 'ﾞ' | 'ﾟ') || is_combining_mark(c) || is_invisible(c))
    }
}

/// A character, or a whole number, Latin word or piece of code, which no Japanese word reaches into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    pub character: char,
    pub script: Script,
    /// No word spans a space.
    pub follows_space: bool,
    pub start: u32,
    pub end: u32,
}

/// The length of the reading in brackets that opens `text`, which follows a kanji.
fn furigana_len(text: &str) -> Option<usize> {
    const LONGEST: usize = 24;
    let inside = text.strip_prefix(['（', '(', '《'])?;
    let is_kana = |c: char| {
        Script::of(c) == Script::Hiragana
            || matches!(c, 'ー' | '・' | ' ' | '　')
            || Script::is_modifier(c)
            || (text.starts_with('《') && Script::of(c) == Script::Katakana)
    };
    let (length, closer) = inside.char_indices().take(LONGEST).find(|&(_, c)| !is_kana(c))?;
    (length > 0 && matches!(closer, '）' | ')' | '》'))
        .then(|| text.len() - inside.len() + length + closer.len_utf8())
}

/// A word such as 食（た）べる without the reading inside it.
pub fn without_furigana(word: &str) -> Cow<'_, str> {
    let (mut plain, mut rest) = (String::new(), word);
    while let Some(first) = rest.chars().next() {
        let skipped = furigana_len(rest).filter(|_| !plain.is_empty());
        plain.extend(skipped.is_none().then_some(first));
        rest = &rest[skipped.unwrap_or(first.len_utf8())..];
    }
    plain.into()
}

/// The length and script of the number, Latin word or address that opens `text`.
fn run_of_letters(text: &str) -> (usize, Script) {
    const USUAL: usize = 128;
    const LONGEST: usize = 2048;
    let is_foreign = |c: char| (c < '\u{2000}' && !c.is_whitespace()) || Script::of(c) == Script::Alphabet;
    if text.starts_with(|c: char| c.is_ascii() || is_foreign(c) && narrowed(c) == c) {
        let scanned = |most: usize| {
            let limit =
                text.char_indices().take(most).take_while(|&(_, c)| is_foreign(c) && narrowed(c) == c).last();
            let run = &text[..limit.map_or(0, |(at, c)| at + c.len_utf8())];
            (run, scan_word(run))
        };
        // Most words end early in a long run.
        let near = Some(scanned(USUAL)).filter(|(_, (length, _))| *length < USUAL / 2);
        let (run, (length, shape)) = near.unwrap_or_else(|| scanned(LONGEST));
        let digits = run[..length].find(char::is_alphabetic).unwrap_or(length);
        return match shape {
            Shape::Address => (length, Script::Code),
            // A unit is a word of its own: "5mg".
            _ if digits > 0 => {
                (run[..digits].trim_end_matches(|c: char| !c.is_numeric()).len(), Script::Digit)
            }
            _ => (length, Script::Alphabet),
        };
    }
    let script = text.chars().next().map_or(Script::Symbol, Script::of);
    let mut length = 0;
    for (at, c) in text.char_indices() {
        if Script::of(c) == script {
            length = at + c.len_utf8();
        } else if !(script == Script::Digit && at == length && matches!(narrowed(c), '.' | ',' | ':')) {
            break;
        }
    }
    (length, script)
}

/// Appends the letters of `text[bytes]`. Stops early after a full stop, or once there are `most`, and
/// returns how far it came.
pub(super) fn read(text: &str, bytes: Range<usize>, most: usize, letters: &mut Vec<Letter>) -> usize {
    let (mut at, mut follows_space) = (bytes.start, false);
    while let Some(c) = text[at..bytes.end].chars().next() {
        let (rest, mut script, mut character) = (&text[at..bytes.end], Script::of(c), c);
        let mut length = c.len_utf8();
        let is_plain = matches!(c, '、' | '。' | 'ぁ'..='ゖ' | 'ァ'..='ー' | '\u{4e00}'..='\u{9fff}');
        if !is_plain {
            let follows_kanji =
                !follows_space && letters.last().is_some_and(|last| last.script == Script::Kanji);
            if let Some(skipped) = follows_kanji.then(|| furigana_len(rest)).flatten() {
                at += skipped;
                continue;
            }
            if Script::is_modifier(c) {
                if let Some(last) = letters.last_mut().filter(|last| last.end as usize == at) {
                    let mark = if c == 'ﾞ' {
                        '\u{3099}'
                    } else if c == 'ﾟ' {
                        '\u{309a}'
                    } else {
                        c
                    };
                    last.character = compose(last.character, mark).unwrap_or(last.character);
                    last.end += length as u32;
                }
                at += length;
                continue;
            }
            // The bar opens the base of a reading in Aozora's markup, and the rest is typed emphasis.
            if c.is_whitespace() || c.is_control() || matches!(c, '｜' | '*' | '_' | '`') {
                (at, follows_space) = (at + length, true);
                continue;
            }
            match c {
                _ if matches!(script, Script::Alphabet | Script::Digit) => {
                    let (run, kind) = run_of_letters(rest);
                    (length, script, character) = (run.max(length), kind, kind.stand_in());
                }
                '!'..='~' => character = char::from_u32(u32::from(c) + 0xfee0).unwrap_or(c),
                '｡'..='ﾝ' | '\u{2f00}'..='\u{2fdf}' | '\u{f900}'..='\u{faff}' => {
                    decompose_compatible(c, |plain| character = plain)
                }
                '\u{e000}'..='\u{f8ff}' => character = Script::Symbol.stand_in(),
                _ => {}
            }
        }
        if letters.len() >= most {
            break;
        }
        let follows_space = std::mem::take(&mut follows_space);
        letters.push(Letter {
            character,
            script,
            follows_space,
            start: at as u32,
            end: (at + length) as u32,
        });
        at += length;
        if c == '。' {
            break;
        }
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> String {
        let mut letters = Vec::new();
        read(text, 0..text.len(), usize::MAX, &mut letters);
        let shown = |letter: &Letter| match letter.script {
            Script::Digit => '0',
            Script::Alphabet => 'a',
            Script::Code => '@',
            _ => letter.character,
        };
        letters.iter().map(shown).collect()
    }

    #[test]
    fn half_width_and_decomposed_kana_are_composed() {
        assert_eq!(spelled("ﾊﾟﾝとテ\u{3099}ータ"), "パンとデータ");
    }

    #[test]
    fn furigana_is_dropped_and_other_brackets_stay() {
        assert_eq!(spelled("食（た）べる薬(錠剤)と下人《げにん》"), "食べる薬（錠剤）と下人");
        assert_eq!(without_furigana("食（た）べ物(もの)"), "食べ物");
    }

    #[test]
    fn numbers_latin_words_and_addresses_are_one_letter_each() {
        assert_eq!(spelled("３７．５度で1,000mgのＤＮＡをhttps://example.org/aで"), "0度で0aのaを@で");
    }
}
