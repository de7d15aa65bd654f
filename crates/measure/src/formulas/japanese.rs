//! The inputs of the Japanese formulas.

use plainly_lang::ja::Script;
use plainly_lang::{Flags, Kind, Token};

use crate::Passage;

/// As in Lee and Hasebe's own tool, punctuation counts among the tokens.
pub(super) fn lee_hasebe(passage: Passage) -> f64 {
    let only_fragments = passage.has_only_fragments();
    let (mut tokens, mut rated_tokens, mut sentences, mut counts) = (0, 0, 0, [0u32; 4]);
    for sentence in passage.sentences {
        let own = passage.doc.tokens_of(sentence);
        let length = own.iter().filter(|token| token.kind != Kind::Marker).count();
        let is_rated = usize::from(only_fragments || !sentence.is_fragment);
        (tokens, rated_tokens, sentences) =
            (tokens + length, rated_tokens + length * is_rated, sentences + is_rated);
        for (count, flag) in
            counts.iter_mut().zip([Flags::KANGO, Flags::WAGO, Flags::MAIN_VERB, Flags::PARTICLE])
        {
            *count += own.iter().map(|token| u32::from(token.has(flag))).sum::<u32>();
        }
    }
    let [kango, wago, verbs, particles] = counts.map(|count| 100.0 * f64::from(count) / tokens as f64);
    11.724
        - 0.056 * rated_tokens as f64 / sentences as f64
        - 0.126 * kango
        - 0.042 * wago
        - 0.145 * verbs
        - 0.044 * particles
}

/// Characters and unbroken runs of them, in hiragana, katakana, kanji, the alphabet and digits.
#[derive(Default)]
pub(crate) struct Scripts {
    pub characters: [usize; 5],
    runs: [usize; 5],
}

impl Scripts {
    /// Adds a sentence, and returns its length in characters, with punctuation and without spaces.
    fn add(&mut self, passage: Passage, tokens: &[Token]) -> usize {
        let (mut length, mut last, mut end) = (0, Script::Symbol, 0);
        for token in tokens.iter().filter(|token| token.kind != Kind::Marker) {
            if token.kind > Kind::Number {
                (length, last) = (length + usize::from(token.characters.max(1)), Script::Symbol);
                continue;
            }
            let is_apart = std::mem::replace(&mut end, token.bytes().end) != token.bytes().start;
            if is_apart && last == Script::Alphabet {
                last = Script::Symbol;
            }
            for script in
                passage.doc.spelling(token).chars().filter(|&c| !Script::is_modifier(c)).map(Script::of)
            {
                if let Some(characters) = self.characters.get_mut(script as usize) {
                    *characters += 1;
                    self.runs[script as usize] += usize::from(script != last);
                }
                (length, last) = (length + 1, script);
            }
        }
        length
    }

    pub fn of(passage: Passage) -> Scripts {
        let mut scripts = Scripts::default();
        passage
            .sentences
            .iter()
            .for_each(|sentence| _ = scripts.add(passage, passage.doc.tokens_of(sentence)));
        scripts
    }
}

pub(super) fn tateishi(passage: Passage) -> f64 {
    let only_fragments = passage.has_only_fragments();
    let (mut scripts, mut characters, mut commas, mut sentences) = (Scripts::default(), 0, 0, 0.0);
    for sentence in passage.sentences {
        let tokens = passage.doc.tokens_of(sentence);
        let length = scripts.add(passage, tokens);
        if only_fragments || !sentence.is_fragment {
            commas += tokens.iter().filter(|token| token.kind == Kind::Comma).count();
            (characters, sentences) = (characters + length, sentences + 1.0);
        }
    }
    let [hiragana, katakana, kanji, alphabet] =
        [0, 1, 2, 3].map(|script| scripts.characters[script] as f64 / scripts.runs[script].max(1) as f64);
    115.79 - 0.12 * characters as f64 / sentences - 1.37 * alphabet + 7.4 * hiragana
        - 23.18 * kanji
        - 5.4 * katakana
        - 4.67 * commas as f64 / sentences
}
