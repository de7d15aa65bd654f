//! List markers and note marks that a writer typed, as opposed to those that markup draws.

use crate::builder::is_unspaced_script;

/// Whether raised text points to a note or a source, as "2,3" and "[12]" do and "th" does not.
pub(crate) fn is_note_mark(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().all(|c| c.is_ascii_digit() || "*†‡,-–[] ".contains(c))
}

/// Symbol fonts put their bullets in the private use area.
pub fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '‣' | '⁃' | '∙' | '■'..='◿' | '☐'..='☒' | '✓'..='✘' | '❑'..='❖' | '➔'..='➾' | '\u{f000}'..='\u{f8ff}')
}

/// The length in bytes of the bullet or number that opens `text`: `-`, `•`, `3.`, `(b)`, `iv)` or `2.1`.
pub fn list_marker_len(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if is_bullet(first) || matches!(first, '・' | '※' | '①'..='⑳') {
        return Some(first.len_utf8());
    }
    if let Some(length) = wide_number_len(text) {
        return Some(length);
    }
    let (end, _) = text.char_indices().take(12).find(|(_, c)| c.is_whitespace())?;
    let (marker, rest) = (&text[..end], text[end..].trim_start());
    let is_marker = match marker {
        _ if rest.is_empty() => false,
        "-" | "*" | "+" | "–" | "—" | "·" | "o" => true,
        _ => match marker.strip_suffix(')') {
            Some(label) => {
                is_label(&label.trim_start_matches('(').trim_end_matches('.').to_ascii_lowercase())
            }
            None => match marker.strip_suffix('.') {
                // "p. 55" and "v. Smith" are abbreviations.
                Some(label) => is_label(label) && !matches!(label, "p" | "v") && !opens_date(label, rest),
                // "2.1 Scope" is a heading, and "2.5 ml" and "2.5 GB" are amounts.
                None => marker.contains('.') && is_section_number(marker) && is_capitalised(rest),
            },
        },
    };
    is_marker.then_some(end)
}

/// Japanese puts no space after "１．" or "（２）".
fn wide_number_len(text: &str) -> Option<usize> {
    let is_digit = |c: char| matches!(c, '0'..='9' | '０'..='９');
    let number = text.strip_prefix(['（', '(']).unwrap_or(text);
    let closer = number.char_indices().take(3).find(|&(_, c)| !is_digit(c)).filter(|&(at, _)| at > 0)?.0;
    let rest = number[closer..].strip_prefix(['．', '）', '.', ')'])?;
    (rest.starts_with(is_unspaced_script) && !rest.starts_with(is_digit)).then(|| text.len() - rest.len())
}

/// "c. 1900" means about 1900.
fn opens_date(label: &str, rest: &str) -> bool {
    label == "c" && rest.starts_with(|c: char| c.is_ascii_digit())
}

fn is_label(label: &str) -> bool {
    let is_letter = label.len() == 1 && label.bytes().all(|b| b.is_ascii_lowercase());
    let is_roman = (1..=5).contains(&label.len()) && label.bytes().all(|b| b"ivx".contains(&b));
    is_letter || is_roman || is_section_number(label)
}

fn is_section_number(label: &str) -> bool {
    label.split('.').all(|part| (1..=3).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_digit()))
}

fn is_capitalised(text: &str) -> bool {
    let mut letters = text.chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_bullets_and_numbers() {
        for marker in ["-", "•", "1.", "12)", "1.)", "(b)", "(B)", "iv.", "2.1", "1.10."] {
            assert_eq!(list_marker_len(&format!("{marker} Wash up")), Some(marker.len()), "{marker}");
        }
    }

    #[test]
    fn leaves_amounts_years_and_initials() {
        for text in
            ["2.5 ml a day", "1998. Then", "-5 degrees", "J. Smith", "p. 55", "3 Things", "c. 1900", "1. "]
        {
            assert_eq!(list_marker_len(text), None, "{text}");
        }
    }
}
