//! Where a word ends.

use unicode_normalization::char::is_combining_mark;

use crate::word_index::is_invisible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Plain,
    /// Single letters or pairs with dots between them: "U.S", "Ph.D".
    Dotted,
    /// A URL, mail address, file name or identifier.
    Address,
}

/// No word is longer than this, so anything longer is data.
const LONGEST_WORD: usize = 120;

/// The length and shape of the word that opens `text`.
pub(crate) fn scan_word(text: &str) -> (usize, Shape) {
    let mut shape = Shape::Plain;
    let mut part_start = 0;
    let mut end = if text.starts_with('.') { 1 } else { 0 };
    loop {
        let ascii = text[end..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        end += ascii;
        let mut ahead = text[end..].chars();
        let Some(joint) = ahead.next() else { break };
        if !joint.is_ascii() && (joint.is_alphanumeric() || is_combining_mark(joint) || is_invisible(joint)) {
            end += joint.len_utf8();
            continue;
        }
        let is_url = text[end..].starts_with("://") || (joint == '/' && shape == Shape::Address);
        if is_url {
            return (url_len(text), Shape::Address);
        }
        let (Some(before), Some(after)) = (text[..end].chars().next_back(), ahead.next()) else { break };
        let in_number = before.is_numeric() && after.is_numeric();
        match joint {
            _ if !after.is_alphanumeric() || is_invisible(after) => break,
            '-' | '‐' | '‑' => {}
            '\'' | '’' | '‘' | '´' if after.is_alphabetic() => {}
            '.' | ',' | ':' | '/' | '–' | '⁄' if in_number => {}
            '&' if before.is_uppercase() && after.is_uppercase() => {}
            '_' | '@' => shape = Shape::Address,
            '.' => match shape_after_dot(&text[part_start..end], &text[end + 1..], shape) {
                Some(dotted) => shape = dotted,
                None => break,
            },
            _ => break,
        }
        end += joint.len_utf8();
        part_start = end;
    }
    (end, if end > LONGEST_WORD && text[..end].is_ascii() { Shape::Address } else { shape })
}

/// `None` where the dot is a full stop that lacks its space, or ends an abbreviation as in "No.5".
fn shape_after_dot(before: &str, after: &str, shape: Shape) -> Option<Shape> {
    let rest = after.bytes().take(64).take_while(|byte| !byte.is_ascii_whitespace());
    if shape == Shape::Address || before == "www" || rest.clone().any(|byte| byte == b'@') {
        return Some(Shape::Address);
    }
    let letters = rest.take_while(u8::is_ascii_alphabetic).count();
    let is_short = before.len() <= 2 && before.bytes().all(|byte| byte.is_ascii_alphabetic());
    let goes_on = after[letters..].starts_with('.');
    if is_short && (letters == 1 || (letters == 2 && goes_on && before.len() == 1)) {
        return Some(Shape::Dotted);
    }
    let is_lower_case = letters > 0 && after[..letters].bytes().all(|byte| byte.is_ascii_lowercase());
    let is_suffix =
        letters > 1 && after[..letters].bytes().all(|byte| byte.is_ascii_uppercase()) && before.len() > 2;
    (is_lower_case || is_suffix).then_some(Shape::Address)
}

fn url_len(text: &str) -> usize {
    let end = text.find(|c: char| c.is_whitespace() || "<>\"“”—".contains(c)).unwrap_or(text.len());
    let has_bracket = text[..end].contains('(');
    text[..end].trim_end_matches(|c: char| ".,;:!?'’]*".contains(c) || (c == ')' && !has_bracket)).len()
}
