//! From the tokens that are counted to the words of a treebank, which splits "don't" and keeps "Dr." whole.

use plainly_formats::conllu::{Multiword, NO_SPACE_AFTER, Word};

use super::Orthography;
use crate::{Doc, Flags, Kind, Sentence, Token, lookup_key};

pub(super) fn treebank_words<'t, O: Orthography>(doc: &Doc<'t>, sentence: &Sentence) -> Vec<Word<'t>> {
    let tokens = doc.tokens_of(sentence);
    let mut words: Vec<Word> = Vec::with_capacity(tokens.len() + 4);
    let mut key = String::new();
    let mut at = 0;
    while let Some(first) = tokens.get(at) {
        let mut end = first.end;
        at += 1;
        while let Some(next) = tokens.get(at).filter(|next| next.start == end) {
            let is_short_form = |key: &mut String| {
                lookup_key(doc.word(first), key);
                first.has(Flags::DOTTED) || first.characters == 1 || O::abbreviation(key).is_some()
            };
            // The last full stop closes the sentence, even after an abbreviation.
            let closes_word = next.kind == Kind::FullStop
                && first.kind == Kind::Word
                && end == first.end
                && at + 1 < tokens.len();
            if !(closes_word && is_short_form(&mut key) || is_repeated_mark(first, next)) {
                break;
            }
            (end, at) = (next.end, at + 1);
        }
        let form = &doc.text[first.start as usize..end as usize];
        let gap = &doc.text[end as usize
            ..doc.tokens.get(sentence.tokens.start + at).map_or(doc.text.len(), |next| next.start as usize)];
        let misc = if gap.contains(char::is_whitespace) { "" } else { NO_SPACE_AFTER };
        if first.kind == Kind::Word {
            push_parts::<O>(form, misc, &mut words);
        } else {
            words.push(Word { form: form.into(), misc: misc.into(), ..Word::default() });
        }
    }
    words
}

fn is_repeated_mark(first: &Token, next: &Token) -> bool {
    first.kind == next.kind
        && matches!(first.kind, Kind::FullStop | Kind::Exclamation | Kind::Dash | Kind::Marker)
}

fn push_parts<'t, O: Orthography>(mut rest: &'t str, last_misc: &'t str, words: &mut Vec<Word<'t>>) {
    let word =
        |form: &'t str, misc: &'t str| Word { form: form.into(), misc: misc.into(), ..Word::default() };
    while let Some(hyphen) = O::splitting_hyphen(rest) {
        words.extend([word(&rest[..hyphen], NO_SPACE_AFTER), word("-", NO_SPACE_AFTER)]);
        rest = &rest[hyphen + 1..];
    }
    match O::second_word(rest) {
        Some(start) => {
            let token = Some(Multiword { form: rest, words: 2, misc: last_misc });
            words.extend([Word { token, ..word(&rest[..start], "") }, word(&rest[start..], "")]);
        }
        None => words.push(word(rest, last_misc)),
    }
}
