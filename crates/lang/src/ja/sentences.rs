//! Where sentences end.

use plainly_formats::BlockKind;

use super::Script;
use crate::{Doc, Kind, Sentence, Token};

/// A paragraph with no closing punctuation is taken for a heading up to this many words.
const LONGEST_HEADING: usize = 25;
/// A bracket that stays open for longer is taken for a slip.
const LONGEST_ASIDE: usize = 200;

/// Splits the tokens from `first` on, which are one block.
pub(super) fn split(doc: &mut Doc, first: usize, kind: BlockKind) {
    let Doc { text, tokens, sentences, .. } = doc;
    let first_sentence = sentences.len();
    let (mut start, mut at) = (first, first);
    while at < tokens.len() {
        at = embedded_end(text, tokens, at).unwrap_or(at);
        let mut is_closed = closes(text, tokens, at);
        at += 1;
        if is_closed {
            let trails = |token: &&Token| {
                matches!(token.kind, Kind::FullStop | Kind::Exclamation | Kind::ClosingBracket)
            };
            at += tokens[at..].iter().take_while(trails).count();
            // "本当？と聞いた" quotes without brackets.
            let is_quoted = tokens[at - 1].kind == Kind::Exclamation
                && tokens.get(at).is_some_and(|next| matches!(&text[next.bytes()], "と" | "って"));
            is_closed = !is_quoted;
        }
        if !is_closed && at < tokens.len() {
            continue;
        }
        let words = tokens[start..at].iter().filter(|token| token.is_word()).count();
        if words > 0 {
            let is_speech = text[tokens[start].bytes()].starts_with(['「', '『'])
                && tokens[at - 1].kind == Kind::ClosingBracket;
            let is_complete =
                is_closed || is_speech || matches!(tokens[at - 1].kind, Kind::Colon | Kind::Ellipsis);
            let is_label = kind != BlockKind::Paragraph || words <= LONGEST_HEADING;
            let is_fragment = !is_complete && is_label && sentences.len() == first_sentence;
            sentences.push(Sentence { tokens: start..at, is_fragment });
        } else if let Some(last) = sentences[first_sentence..].last_mut() {
            last.tokens.end = at;
        }
        start = at;
    }
}

fn closes(text: &str, tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let is_foreign = |token: &Token| {
        text[token.bytes()].starts_with(|c| matches!(Script::of(c), Script::Alphabet | Script::Digit))
    };
    let neighbours = [at.checked_sub(1).and_then(|before| tokens.get(before)), tokens.get(at + 1)];
    match token.kind {
        Kind::FullStop if matches!(&text[token.bytes()], "。" | "｡") => true,
        // After Latin letters or a number, a dot inside a block is an abbreviation's or a numbering's.
        Kind::FullStop => !matches!(neighbours, [Some(before), Some(_)] if is_foreign(before)),
        // A particle follows a name such as "Yahoo!".
        Kind::Exclamation => {
            !matches!(neighbours, [Some(before), Some(next)] if is_foreign(before) && next.characters == 1 && text[next.bytes()].starts_with(|c| Script::of(c) == Script::Hiragana))
        }
        _ => false,
    }
}

/// The closing bracket, if `at` opens a quotation or an aside after which the sentence goes on.
fn embedded_end(text: &str, tokens: &[Token], at: usize) -> Option<usize> {
    if tokens[at].kind != Kind::OpeningBracket {
        return None;
    }
    let mut depth = 0;
    let is_balanced = |token: &Token| {
        depth +=
            i32::from(token.kind == Kind::OpeningBracket) - i32::from(token.kind == Kind::ClosingBracket);
        depth == 0
    };
    let end = at + tokens[at..].iter().take(LONGEST_ASIDE).position(is_balanced)?;
    let next = tokens.get(end + 1)?;
    let is_attached = next.has(crate::Flags::PARTICLE)
        || matches!(&text[next.bytes()], "、" | "，" | "。" | "で" | "だ" | "です");
    let follows_word =
        at > 0 && tokens[at - 1].is_word() && text[tokens[at].bytes()].starts_with(['（', '(']);
    (is_attached || follows_word).then_some(end)
}
