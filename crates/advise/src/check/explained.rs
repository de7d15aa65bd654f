//! Whether a sentence explains a term or an abbreviation.

use std::ops::Range;

use plainly_lang::Word;

use super::{Review, Rule};
use crate::Sentence;

/// The abbreviations that the sentence's names spell out, as "National Institutes of Health" does NIH.
pub(super) fn initials<'s>(sentence: &'s Sentence) -> impl Iterator<Item = String> + 's {
    let is_titled = |word: &Word| {
        word.form.starts_with(char::is_uppercase)
            && word.form.contains(char::is_lowercase)
            && word.upos != "DET"
    };
    let is_in_name = move |word: &Word| is_titled(word) || matches!(word.upos, "ADP" | "CCONJ" | "DET");
    let names =
        sentence.words.chunk_by(move |a, b| is_in_name(a) && is_in_name(b)).filter(|name| name.len() > 2);
    let first_letters = move |name: &[Word]| {
        name.iter()
            .filter(|word| is_titled(word))
            .filter_map(|word| word.form.bytes().next())
            .collect::<Vec<_>>()
    };
    // A sentence's first word has a capital too, and may be no part of the name.
    let both = |letters: Vec<u8>| {
        [0, 1].map(|skipped| String::from_utf8_lossy(&letters[skipped.min(letters.len())..]).to_lowercase())
    };
    names.map(first_letters).flat_map(both).filter(|letters| letters.len() > 2)
}

/// Whether words in brackets follow the term, it stands in brackets itself, or wording beside it introduces it.
pub(super) fn is_explained(review: &Review, sentence: &Sentence, words: &Range<usize>, rule: Rule) -> bool {
    const SEEN: usize = 80;
    const QUOTES: [char; 9] = [' ', '"', '\'', '“', '”', '‘', '’', '「', '」'];
    let (text, bytes, start) = (sentence.passage.doc.text, sentence.bytes(words), sentence.passage.start());
    let before = text[text.floor_char_boundary(bytes.start.saturating_sub(SEEN).max(start))..bytes.start]
        .to_lowercase();
    let after = text
        [bytes.end..text.floor_char_boundary((bytes.end + SEEN).min(start + sentence.passage.text().len()))]
        .to_lowercase();
    let (before, after) = (before.trim_end_matches(QUOTES), after.trim_start_matches(QUOTES));
    let inside = after.strip_prefix(['(', '（']).and_then(|inside| inside.split([')', '）']).next());
    let is_aside = |inside: &str| {
        ["see ", "zie ", "e.g", "for example", "such as", "bijvoorbeeld", "including", "page "]
            .iter()
            .any(|opening| inside.starts_with(opening))
    };
    let is_glossed = inside.is_some_and(|inside| {
        inside.starts_with(char::is_alphabetic)
            && !is_aside(inside)
            && (inside.contains(' ') || !sentence.is_capitals(words.end + 1) || rule == Rule::Acronym)
    });
    let is_bracketed = before.ends_with(['(', '（']) && after.starts_with([')', '）', ',', ';']);
    // A colon or a dash explains only what opens its sentence, and ", or" only what is no item of a list.
    let opens = !before.contains(char::is_alphabetic)
        || ["a", "an", "the", "de", "het", "een"]
            .contains(&before.trim_start_matches(|c: char| !c.is_alphabetic()));
    let fits = |wording: &&&str| match **wording {
        ", or " | ", of " => !before.contains(','),
        wording => {
            opens
                || wording.starts_with(char::is_alphabetic) && !wording.starts_with("is a")
                || wording.starts_with(',')
        }
    };
    let article_free = ["", " a", " an", " the", " de", " het", " een"]
        .iter()
        .filter_map(|article| before.strip_suffix(article));
    // "An abdominal aortic aneurysm (AAA) is a swelling" explains both.
    let after =
        inside.and_then(|_| after.split_once([')', '）'])).map_or(after, |(_, rest)| rest.trim_start());
    let is_apposed = after.strip_prefix(['–', '—']).is_some_and(|rest| {
        ["a ", "an ", "the ", "een ", "de ", "het "]
            .iter()
            .any(|article| rest.trim_start().starts_with(article))
    });
    let is_introduced = article_free
        .clone()
        .any(|before| review.own.explains_before.iter().any(|wording| before.ends_with(wording)));
    is_glossed
        || is_bracketed
        || is_apposed
        || is_introduced
        || review.own.explains_after.iter().filter(fits).any(|wording| after.starts_with(wording))
}
