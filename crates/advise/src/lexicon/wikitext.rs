//! One definition of a Wiktionary page, without its markup.

/// Templates that print one of their unnamed arguments, by its number.
const PRINTING: [(&str, usize); 9] = [
    ("l", 2),
    ("ll", 2),
    ("m", 2),
    ("link", 2),
    ("mention", 2),
    ("w", 1),
    ("taxlink", 1),
    ("taxfmt", 1),
    ("vern", 1),
];
/// Templates that only remark on a definition. Any other may be the definition, and so spoils it.
const REMARKS: [&str; 16] = [
    "lb",
    "lbl",
    "label",
    "cx",
    "context",
    "q",
    "qual",
    "qualifier",
    "i",
    "gloss",
    "gl",
    "defdate",
    "senseid",
    "sid",
    "anchor",
    "rfex",
];

/// Each link copies what is inside it, so deep nesting is slow.
const LONGEST_MARKUP: usize = 16_000;

/// Its text, and the words of its labels. In Simple English, every template is a label.
pub(super) fn definition(markup: &str, is_simple: bool) -> Option<(String, Vec<String>)> {
    let (mut text, mut labels, mut open) = (String::new(), Vec::new(), Vec::new());
    let mut rest =
        markup.split("<ref").next()?.split("<!--").next().filter(|own| own.len() <= LONGEST_MARKUP)?;
    while let Some(letter) = rest.chars().next() {
        let (mark, mut length) = (rest.get(..2).unwrap_or_default(), 2);
        match mark {
            "{{" | "[[" => open.push(text.len()),
            "]]" | "}}" => {
                let inside = text.split_off(open.pop()?);
                let arguments: Vec<&str> =
                    inside.split('|').map(str::trim).filter(|argument| !argument.contains('=')).collect();
                match PRINTING.iter().find(|(name, _)| Some(name) == arguments.first()) {
                    _ if mark == "]]" => text.push_str(arguments.last()?.split('#').next()?),
                    Some(&(_, at)) => text.push_str(
                        arguments.get(at + 1).filter(|shown| !shown.is_empty()).or(arguments.get(at))?,
                    ),
                    None if is_simple || REMARKS.contains(arguments.first()?) => {
                        labels.extend(arguments.iter().map(|label| label.to_lowercase()))
                    }
                    None => return None,
                }
            }
            "''" => length = rest.len() - rest.trim_start_matches('\'').len(),
            _ if letter == '<' => length = rest.find('>')? + 1,
            _ => {
                text.push(letter);
                length = letter.len_utf8();
            }
        }
        rest = &rest[length..];
    }
    open.is_empty().then(|| (plainly_formats::one_line(&text.replace("&nbsp;", " ")), labels))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_labels_are_undone() {
        let (text, labels) = definition("{{lb|en|archaic}} To [[dwell#Verb|live]] in a '''{{l|en|tent}}'''. {{defdate|1400}}<ref name=a/>", false).unwrap();
        assert_eq!((&*text, labels.contains(&"archaic".into())), ("To live in a tent.", true));
        assert_eq!(definition("{{plural of|en|tent}}", false), None);
    }
}
