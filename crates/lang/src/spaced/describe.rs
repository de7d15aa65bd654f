//! The facts of a word that is not simply listed: a number, a compound, an initialism or an unknown word.

use super::Orthography;
use super::scan::Shape;
use super::tokenize::with_capital;
use crate::{Facts, Flags, Kind, Lexicon, Token, lookup_key};

pub(super) fn describe<O: Orthography>(
    word: &str,
    start: usize,
    shape: Shape,
    follows_capitals: bool,
    lexicon: &Lexicon,
    key: &mut String,
) -> Token {
    lookup_key(word, key);
    let characters = key.chars().filter(|c| c.is_alphanumeric()).count().min(u16::MAX.into()) as u16;
    let number = Token { characters, ..Token::other(Kind::Number, start..start + word.len()) };
    let suffix = key.trim_start_matches(|c: char| !c.is_alphabetic());
    if suffix.is_empty() || (suffix.len() < key.len() && O::is_number_suffix(suffix)) {
        return number;
    }
    // The plural of an initialism is one too: "GPs".
    let stem = word.strip_suffix('s').map_or(word, |stem| stem.trim_end_matches(['\'', '’']));
    let all_capitals =
        !stem.contains(char::is_lowercase) && stem.chars().filter(|c| c.is_uppercase()).count() > 1;
    let speller = Speller { all_capitals, is_shouted: all_capitals && follows_capitals, lexicon };
    let (id, mut facts) = match all_capitals && stem.len() < word.len() {
        true => speller.compound::<O>(key[..key.len() - 1].trim_end_matches('\'')),
        false => speller.compound::<O>(key),
    };
    if shape == Shape::Dotted && key.split('.').all(|part| part.len() == 1) {
        facts.syllables = spelled::<O>(key);
    }
    facts.flags = with_capital(facts.flags, word.starts_with(char::is_uppercase))
        .with_if(Flags::ALL_CAPITALS, all_capitals)
        .with_if(Flags::DOTTED, shape == Shape::Dotted);
    Token { id, facts, kind: Kind::Word, ..number }
}

pub(super) fn facts_of<O: Orthography>(key: &str, lexicon: &Lexicon) -> Facts {
    Speller { all_capitals: false, is_shouted: false, lexicon }.compound::<O>(key).1
}

fn spelled<O: Orthography>(key: &str) -> u8 {
    key.chars().filter(|c| c.is_alphabetic()).map(O::letter_syllables).fold(0, u8::saturating_add)
}

struct Speller<'a> {
    all_capitals: bool,
    /// Among other words in capitals, where "US" is "us".
    is_shouted: bool,
    lexicon: &'a Lexicon<'a>,
}

impl Speller<'_> {
    /// Looks up each stretch of letters, and counts each stretch of digits as a number.
    fn compound<O: Orthography>(&self, key: &str) -> (u32, Facts) {
        if let Some(listed) = self.lexicon.find(key) {
            return self.pronounced::<O>(key, listed);
        }
        let words = key.split(|c: char| c.is_numeric() || "-.&,:/–".contains(c));
        let words = words.map(|part| part.trim_start_matches('\'')).filter(|part| !part.is_empty());
        let numbers = key.split(char::is_alphabetic).filter(|part| part.contains(char::is_numeric));
        let parts =
            words.map(|part| self.word::<O>(part)).chain(numbers.map(|_| (Token::UNLISTED, Facts::NEUTRAL)));
        let join = |whole: (u32, Facts), part: (u32, Facts)| {
            let is_rarer = part.1.zipf < whole.1.zipf && part.1 != Facts::NEUTRAL;
            (if is_rarer { part.0 } else { whole.0 }, whole.1.joined(part.1))
        };
        parts.reduce(join).unwrap_or((Token::UNLISTED, Facts::NEUTRAL))
    }

    fn word<O: Orthography>(&self, key: &str) -> (u32, Facts) {
        if let Some(listed) = self.lexicon.find(key) {
            return self.pronounced::<O>(key, listed);
        }
        let (stem, added) = O::without_clitic(key).unwrap_or((key, 0));
        let guess = || (Token::UNLISTED, self.guess::<O>(stem));
        let (id, facts) = self.pronounced::<O>(stem, self.lexicon.find(stem).unwrap_or_else(guess));
        (id, Facts { syllables: facts.syllables.saturating_add(added), ..facts })
    }

    fn guess<O: Orthography>(&self, key: &str) -> Facts {
        let plain_syllables = O::plain_syllables(key);
        let mut facts = self.lexicon.spelling.guess(&key[..key.floor_char_boundary(120)], plain_syllables);
        facts.flags = facts.flags.with_if(Flags::INITIALISM, plain_syllables == 0 || key.len() <= 3);
        let other_script =
            key.chars().filter(|&c| c > '\u{2af}' && !('\u{1e00}'..='\u{1eff}').contains(&c)).count();
        if other_script > 0 {
            // One Greek letter is a symbol, and a run of Chinese is many words.
            let is_symbol = other_script == 1 && key.contains(|c| ('α'..='ω').contains(&c));
            facts.nativeness = if is_symbol { 0 } else { -25 * (other_script.min(4) as i8 + 1) };
        }
        O::refine_guess(key, facts, self.lexicon)
    }

    fn pronounced<O: Orthography>(&self, key: &str, (id, mut facts): (u32, Facts)) -> (u32, Facts) {
        let is_also_word = facts.flags.has(Flags::FAMILIAR);
        if self.all_capitals && facts.flags.has(Flags::INITIALISM) && !(self.is_shouted && is_also_word) {
            facts.syllables = spelled::<O>(key);
        }
        (id, facts)
    }
}
