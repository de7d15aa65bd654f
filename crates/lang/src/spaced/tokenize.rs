use std::marker::PhantomData;
use std::ops::Range;

use plainly_formats::{is_bullet, list_marker_len};

use super::Orthography;
use super::describe::describe;
use super::scan::{Shape, scan_word};
use crate::word_index::{hash_chunk, is_invisible, load_chunk};
use crate::{Flags, Kind, Lexicon, Token};

const EACH_BYTE: u128 = u128::MAX / 0xff;
const CASE_BITS: u128 = 0x20 * EACH_BYTE;

pub(super) struct Tokenizer<'a, O> {
    text: &'a str,
    /// The stretches of code that are still ahead.
    code: &'a [Range<usize>],
    lexicon: &'a Lexicon<'a>,
    key: String,
    orthography: PhantomData<O>,
}

impl<'a, O: Orthography> Tokenizer<'a, O> {
    pub fn new(text: &'a str, code: &'a [Range<usize>], lexicon: &'a Lexicon<'a>) -> Self {
        Tokenizer { text, code, lexicon, key: String::new(), orthography: PhantomData }
    }

    pub fn tokenize(&mut self, block: Range<usize>, tokens: &mut Vec<Token>) {
        let mut at = block.start;
        let first_code = self.code.first().map_or(usize::MAX, |code| code.start);
        if let Some(marker) =
            list_marker_len(&self.text[block.clone()]).filter(|marker| at + marker <= first_code)
        {
            tokens.push(Token::other(Kind::Marker, at..at + marker));
            at += marker;
        }
        while let Some((code, later)) = self.code.split_first().filter(|(code, _)| code.start < block.end) {
            self.prose(at..code.start, tokens);
            at = code.end.min(block.end);
            tokens.push(Token::other(Kind::Code, code.start..at));
            self.code = later;
        }
        self.prose(at..block.end, tokens);
    }

    /// Nine tokens in ten are a listed word of plain letters, which is read in one 16-byte load.
    fn prose(&mut self, Range { start: mut at, end }: Range<usize>, tokens: &mut Vec<Token>) {
        let bytes = self.text.as_bytes();
        while at < end {
            let chunk = load_chunk(&bytes[at..]);
            let length = leading_letters(chunk).min(end - at);
            let byte_at = |at: usize| bytes.get(at).copied().unwrap_or(b' ');
            let next = byte_at(at + length);
            if length > 0 && length < 16 && (next == b' ' || ends_word(next, byte_at(at + length + 1))) {
                let letters = (1u128 << (8 * length)) - 1;
                let capitals = !chunk & CASE_BITS & letters;
                let found = self.lexicon.find_hash(hash_chunk((chunk | CASE_BITS) & letters));
                if let Some((id, mut facts)) = found.filter(|_| capitals >> 8 == 0) {
                    facts.flags = with_capital(facts.flags, capitals != 0);
                    let (start, end) = (at as u32, (at + length) as u32);
                    tokens.push(Token { start, end, id, facts, characters: length as u16, kind: Kind::Word });
                    at += length + usize::from(next == b' ');
                    continue;
                }
            }
            at = match bytes[at] {
                b' ' => at + 1,
                mark @ (b',' | b'.') if byte_at(at + 1) == b' ' => {
                    tokens.push(Token::other(
                        if mark == b',' { Kind::Comma } else { Kind::FullStop },
                        at..at + 1,
                    ));
                    at + 2
                }
                _ => self.any_token(at..end, tokens),
            };
        }
    }

    /// Reads whatever stands at the start of `rest`, and returns where it ends.
    #[inline(never)]
    fn any_token(&mut self, rest: Range<usize>, tokens: &mut Vec<Token>) -> usize {
        let (at, text) = (rest.start, &self.text[rest]);
        let first = text.chars().next().expect("the rest is not empty");
        if let Some(code) = text.strip_prefix("\u{1b}[") {
            // A terminal's colour code, as pasted logs have.
            let arguments = code.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b';').count();
            return at
                + 2
                + arguments
                + usize::from(code[arguments..].starts_with(|c: char| c.is_ascii_alphabetic()));
        }
        if text.starts_with(",,") {
            // A low opening quotation mark, as Dutch newspapers type it.
            tokens.push(Token::other(Kind::Quote, at..at + 2));
            return at + 2;
        }
        let opens_decimal = first == '.'
            && text[1..].starts_with(|c: char| c.is_ascii_digit())
            && !self.text[..at].ends_with(|c: char| !c.is_whitespace() && c != '(');
        if (!first.is_alphanumeric() || is_invisible(first)) && !opens_decimal {
            let end = at + first.len_utf8();
            tokens.extend(mark_kind(first).map(|kind| Token::other(kind, at..end)));
            return end;
        }
        let (length, shape) = scan_word(text);
        let token = match shape {
            Shape::Address => Token::other(Kind::Code, at..at + length),
            _ => {
                let follows_capitals = tokens.last().is_some_and(|token| token.has(Flags::ALL_CAPITALS));
                describe::<O>(&text[..length], at, shape, follows_capitals, self.lexicon, &mut self.key)
            }
        };
        tokens.push(token);
        at + length
    }
}

/// Sets what a first capital implies. The first word of a sentence is looked at again later.
#[inline]
pub(super) fn with_capital(flags: Flags, is_capitalised: bool) -> Flags {
    flags
        .with_if(Flags::CAPITALISED, is_capitalised)
        .with_if(Flags::NAME, is_capitalised & !flags.has(Flags::COMMON))
}

/// How many of the first bytes are ASCII letters.
#[inline]
fn leading_letters(chunk: u128) -> usize {
    let half = |bytes: u64| {
        let each = EACH_BYTE as u64;
        let lower = (bytes | (0x20 * each)) & (0x7f * each);
        let from_a = lower + (0x80 - u64::from(b'a')) * each;
        let past_z = lower + (0x7f - u64::from(b'z')) * each;
        (!from_a | past_z | bytes) & (0x80 * each)
    };
    (u128::from(half(chunk as u64)) | u128::from(half((chunk >> 64) as u64)) << 64).trailing_zeros() as usize
        / 8
}

/// Whether a word surely ends before `next`, which `after` follows.
#[inline]
fn ends_word(next: u8, after: u8) -> bool {
    match next {
        b',' | b';' | b'\n' | b'"' | b')' | b'?' | b'!' => true,
        b'.' | b':' => matches!(after, b' ' | b'\n' | b'"'),
        _ => false,
    }
}

/// `None` for what is not a token at all.
pub(crate) fn mark_kind(mark: char) -> Option<Kind> {
    Some(match mark {
        '.' | '。' => Kind::FullStop,
        '?' | '!' | '‽' | '？' | '！' => Kind::Exclamation,
        '…' => Kind::Ellipsis,
        ',' => Kind::Comma,
        ':' | ';' => Kind::Colon,
        '-' | '‐'..='―' => Kind::Dash,
        '"' | '\'' | '‘'..='‟' | '«' | '»' => Kind::Quote,
        '(' | '[' | '{' => Kind::OpeningBracket,
        ')' | ']' | '}' => Kind::ClosingBracket,
        // Typed emphasis and blanks to fill in.
        '*' | '_' | '`' => return None,
        _ if mark.is_whitespace() || mark.is_control() || is_invisible(mark) => return None,
        _ if is_bullet(mark) => Kind::Marker,
        _ => Kind::Symbol,
    })
}
