//! Where sentences end.

use std::marker::PhantomData;

use plainly_formats::list_marker_len;

use super::{Abbreviation, Orthography};
use crate::{Doc, Facts, Flags, Kind, Sentence, Token};

/// Splits the tokens from `first` on, which are one block. A block without closing punctuation is a
/// fragment if it has at most `longest_fragment` words.
pub(super) fn split<O: Orthography>(doc: &mut Doc, first: usize, longest_fragment: usize) {
    let Doc { text, tokens, sentences, .. } = doc;
    let first_sentence = sentences.len();
    let (mut start, mut at) = (first, first);
    let mut next_marker = None;
    while start < tokens.len() {
        if at == start {
            at = take_markers(text, tokens, start, &mut next_marker);
        }
        let block = Block::<O> { text, tokens, start, orthography: PhantomData };
        let (end, is_closed) = loop {
            let Some(token) = tokens.get(at) else { break (at, block.ends_in_colon()) };
            let opens_item = token.kind == Kind::Marker
                || next_marker.as_ref().is_some_and(|next| block.is_marker(at, next));
            if opens_item && at > start {
                break (at, false);
            }
            at = match token.kind {
                Kind::FullStop | Kind::Exclamation | Kind::Ellipsis => match block.after_marks(at) {
                    (end, true) => break (end, true),
                    (end, false) => end,
                },
                _ => at + 1,
            };
        };
        match (start..end).find(|&at| tokens[at].is_word()) {
            Some(first_word) => {
                let opens_name = first_word + 1 < end && tokens[first_word + 1].has(Flags::NAME);
                let flags = &mut tokens[first_word].facts.flags;
                if !opens_name && !flags.has(Flags::PROPER.with(Flags::ALL_CAPITALS)) {
                    *flags = flags.without(Flags::NAME);
                }
                let is_item = tokens[start].kind == Kind::Marker;
                let is_short = || {
                    tokens[start..end].iter().filter(|token| token.is_word()).nth(longest_fragment).is_none()
                };
                let is_fragment = !is_closed && (is_item || sentences.len() == first_sentence && is_short());
                sentences.push(Sentence { tokens: start..end, is_fragment });
            }
            None if sentences.len() > first_sentence => {
                sentences.last_mut().expect("there is one").tokens.end = end
            }
            None => {}
        }
        (start, at) = (end, end);
    }
}

/// Makes markers of the bullet and number that open a list item, notes the number that the next item
/// would have, and returns the first token after them.
fn take_markers(text: &str, tokens: &mut [Token], start: usize, next_marker: &mut Option<String>) -> usize {
    let block_end = tokens[tokens.len() - 1].end as usize;
    let mut at = start;
    while let Some(token) = tokens.get(at) {
        let rest = &text[token.start as usize..block_end];
        let follows_bullet = at > start;
        let is_next = next_marker.as_ref().is_some_and(|next| rest.starts_with(next));
        let opens_list = rest.starts_with("1. ") || rest.starts_with("1) ");
        let length = match token.kind {
            Kind::Marker => token.bytes().len(),
            _ if follows_bullet || is_next || opens_list => list_marker_len(rest).unwrap_or(0),
            _ => 0,
        };
        if length == 0 {
            break;
        }
        *next_marker = successor(&rest[..length]);
        let end = token.start as usize + length;
        while let Some(token) = tokens.get_mut(at).filter(|token| (token.start as usize) < end) {
            *token = Token::other(Kind::Marker, token.bytes());
            at += 1;
        }
    }
    at
}

/// "2) " for "1)", and "b. " for "a."
fn successor(marker: &str) -> Option<String> {
    let (label, close) = marker.split_at(marker.find(['.', ')'])?);
    let next = match (label.parse::<u16>(), label.as_bytes()) {
        _ if close.contains(char::is_alphanumeric) => return None,
        (Ok(number), _) => (number + 1).to_string(),
        (_, &[letter @ b'a'..=b'h']) => char::from(letter + 1).to_string(),
        _ => return None,
    };
    Some(format!("{next}{close} "))
}

/// The tokens up to the end of a block, and the start of the open sentence.
struct Block<'a, O> {
    text: &'a str,
    tokens: &'a [Token],
    start: usize,
    orthography: PhantomData<O>,
}

impl<O: Orthography> Block<'_, O> {
    fn word(&self, at: usize) -> &str {
        &self.text[self.tokens[at].bytes()]
    }

    fn touches_previous(&self, at: usize) -> bool {
        at > self.start && self.tokens[at - 1].end == self.tokens[at].start
    }

    /// Applies `ask` to the word's key, if it is short enough to be on a list.
    fn on_list<T>(&self, at: usize, ask: impl Fn(&str) -> T) -> Option<T> {
        let mut buffer = [0; 12];
        let word = self.word(at);
        let key = buffer.get_mut(..word.len())?;
        key.copy_from_slice(word.as_bytes());
        key.make_ascii_lowercase();
        std::str::from_utf8(key).ok().map(ask)
    }

    fn abbreviation(&self, at: usize) -> Option<Abbreviation> {
        let kind = self.on_list(at, O::abbreviation).flatten();
        // "MS." is an illness and "ms." a unit.
        let is_written_as_title =
            self.tokens[at].has(Flags::CAPITALISED) && !self.tokens[at].has(Flags::ALL_CAPITALS);
        kind.map(
            |kind| {
                if kind == Abbreviation::Title && !is_written_as_title { Abbreviation::Plain } else { kind }
            },
        )
    }

    fn opens_sentence(&self, at: usize) -> bool {
        let is_initial = self.word(at).len() == 1
            && self.tokens.get(at + 1).is_some_and(|next| next.kind == Kind::FullStop);
        let stem = |key: &str| O::opens_sentence(key.split(['\'', '’']).next().unwrap_or(key));
        !is_initial && self.on_list(at, stem).unwrap_or(false)
    }

    /// Whether the next item of a list that is typed on one line starts here. In "1. Take 2. Then rest."
    /// the number ends a sentence, so an item needs a word or two of its own.
    fn is_marker(&self, at: usize, marker: &str) -> bool {
        let is_written =
            self.text[self.tokens[at].start as usize..].starts_with(marker) && !self.touches_previous(at);
        is_written && at >= self.start + 4 && {
            // "… in step 2. Then …" goes on with a sentence that closes, unlike the unclosed item before it.
            let closes = self.tokens[self.tokens.len() - 1].kind == Kind::FullStop;
            !closes || marker.contains(')')
        }
    }

    /// "Call us if:" is a sentence, and "Name:" is a label.
    fn ends_in_colon(&self) -> bool {
        let words = self.tokens[self.start..].iter().filter(|token| token.is_word());
        self.word(self.tokens.len() - 1) == ":" && words.take(3).count() == 3
    }

    /// Passes the closing marks that start at `first`, and says whether the sentence ends with them.
    fn after_marks(&self, first: usize) -> (usize, bool) {
        let tokens = self.tokens;
        let is_closing =
            |token: &&Token| matches!(token.kind, Kind::FullStop | Kind::Exclamation | Kind::Ellipsis);
        let marks = &tokens[first..first + tokens[first..].iter().take_while(is_closing).count()];
        let end = self.after_closers(first + marks.len());
        let is_enclosed = end > first + marks.len();
        let leads_in = |token: &&Token| {
            matches!(token.kind, Kind::Quote | Kind::OpeningBracket | Kind::Dash | Kind::Symbol)
        };
        let next = end + tokens[end..].iter().take(8).take_while(leads_in).count();
        let Some(following) = tokens.get(next) else { return (next, true) };
        if !following.is_word() {
            return (end, following.kind == Kind::Marker || is_closing(&following));
        }
        let is_lower_case = following.kind == Kind::Word && !self.word(next).contains(char::is_uppercase);
        let is_capitalised = following.has(Flags::CAPITALISED);
        let dots: usize = marks.iter().map(|mark| if mark.kind == Kind::Ellipsis { 3 } else { 1 }).sum();
        let ends = if marks.iter().any(|mark| mark.kind == Kind::Exclamation) {
            let is_aside = is_enclosed && tokens[end - 1].kind == Kind::ClosingBracket && !is_capitalised;
            !is_aside && (!is_lower_case || (!is_enclosed && self.starts_lower_case()))
        } else if dots == 3 {
            let is_omission = first > self.start && tokens[first - 1].kind == Kind::OpeningBracket;
            first > self.start
                && is_capitalised
                && !is_omission
                && following.characters > 1
                && !self.word(next).starts_with("I'")
        } else if dots > 3
            && !is_enclosed
            && self.touches_previous(first)
            && !self.touches_previous(first + 1)
        {
            // A full stop, and then an ellipsis that opens the next sentence.
            return (first + 1, !is_lower_case || self.touches_previous(next));
        } else if is_lower_case {
            dots == 1 && !is_enclosed && !self.touches_previous(end) && self.is_plain_word(first)
        } else {
            dots > 1
                || is_enclosed && is_capitalised && self.word(end - 1) != ")"
                || self.full_stop_ends(first, next)
        };
        (end, ends)
    }

    /// Passes closing quotes and brackets, and citations such as "[12]".
    fn after_closers(&self, mut at: usize) -> usize {
        while at < self.tokens.len() && self.touches_previous(at) {
            let kinds = |count: usize| self.tokens[at..].iter().take(count).map(|token| token.kind);
            let opens_quote = || {
                at + 1 < self.tokens.len() && self.tokens[at + 1].is_word() && self.touches_previous(at + 1)
            };
            at += match self.tokens[at].kind {
                Kind::ClosingBracket => 1,
                Kind::Quote if !opens_quote() => 1,
                _ if kinds(3).eq([Kind::OpeningBracket, Kind::Number, Kind::ClosingBracket]) => 3,
                _ => break,
            };
        }
        at
    }

    fn starts_lower_case(&self) -> bool {
        let first_word = self.tokens[self.start..].iter().take(4).find(|token| token.is_word());
        first_word.is_some_and(|word| word.kind == Kind::Word && !word.has(Flags::CAPITALISED))
    }

    /// Whether the word before the full stop at `stop` is too ordinary to be an unlisted abbreviation.
    fn is_plain_word(&self, stop: usize) -> bool {
        stop > self.start && {
            let word = &self.tokens[stop - 1];
            let least_zipf = Facts::steps(if word.characters < 4 { 5.0 } else { 3.5 });
            let is_ordinary =
                word.has(Flags::COMMON) && !word.has(Flags::DOTTED) && word.facts.zipf >= least_zipf;
            is_ordinary && word.characters > 1 && self.abbreviation(stop - 1).is_none()
        }
    }

    /// For one full stop before a capital, a number or code.
    fn full_stop_ends(&self, stop: usize, next: usize) -> bool {
        if !self.touches_previous(stop) {
            return stop > self.start;
        }
        let (word, following) = (&self.tokens[stop - 1], &self.tokens[next]);
        if word.kind != Kind::Word {
            let is_sign = word.kind == Kind::Symbol && self.word(stop - 1) == "°";
            return !(following.kind == Kind::Number && (is_sign || self.touches_previous(next)));
        }
        let is_ordinary =
            following.has(Flags::CAPITALISED) && following.has(Flags::COMMON) && following.characters > 1;
        let is_initial = word.characters == 1 && word.has(Flags::CAPITALISED);
        let opens_sentence = || following.has(Flags::CAPITALISED) && self.opens_sentence(next);
        // A few words such as "At 5 a.m." are an opening phrase, not a sentence.
        let opens_with_title =
            || self.abbreviation(next) == Some(Abbreviation::Title) && stop > self.start + 3;
        match self.abbreviation(stop - 1) {
            Some(Abbreviation::Leading) => false,
            Some(Abbreviation::Title) => {
                stop > self.start + 1 && self.tokens[stop - 2].has(Flags::CAPITALISED) && opens_sentence()
            }
            Some(Abbreviation::Numbering) if !is_initial || following.kind == Kind::Number => {
                following.kind != Kind::Number
            }
            Some(Abbreviation::Plain) => {
                // "Co. Limited" is one name.
                let may_be_in_name = word.has(Flags::CAPITALISED)
                    && word.has(Flags::ALL_CAPITALS) == following.has(Flags::ALL_CAPITALS);
                opens_sentence() || opens_with_title() || is_ordinary && !may_be_in_name
            }
            // "vitamin D. Take …" against "Mary K. Brown".
            _ if is_initial => {
                let before = self.tokens[self.start..stop - 1].last();
                let is_label = before
                    .is_some_and(|before| before.has(Flags::COMMON) && before.facts.zipf < Facts::steps(5.9));
                before.is_some() && opens_sentence() || is_label && is_ordinary
            }
            _ if word.has(Flags::DOTTED) => {
                opens_sentence() || opens_with_title() || is_ordinary && !word.has(Flags::CAPITALISED)
            }
            _ => true,
        }
    }
}
