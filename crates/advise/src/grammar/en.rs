use std::ops::Range;

use super::{Grammar, Names, Wording, capitalised};
use crate::sentence::key_of;
use crate::thesaurus::Thesaurus;
use crate::{Sentence, WordClass};

pub(crate) struct English;

#[rustfmt::skip]
const UNTOUCHABLE: &[&str] = &[
    "no", "not", "n't", "never", "none", "nor", "neither", "nothing", "nobody", "nowhere", "without", "unless", "except", "cannot",
    "mg", "ml", "mcg", "kg", "mmol", "mmhg", "iu", "percent", "dozen", "twice", "thrice", "half", "double", "million", "billion",
];
const UNIT_ENDINGS: [&str; 9] =
    ["gram", "litre", "liter", "metre", "meter", "ounce", "spoon", "spoonful", "second"];
const UNIT_PREFIXES: [&str; 10] =
    ["", "milli", "micro", "nano", "kilo", "centi", "deci", "tea", "table", "mega"];
/// A noun phrase has its head before these.
const AFTER_HEAD: [&str; 12] = [
    " of ", " in ", " for ", " to ", " on ", " that ", " with ", " from ", " under ", " at ", " by ", " who ",
];

/// The form for a Penn tag, by the rules of spelling.
pub fn regular_form(lemma: &str, tag: &str) -> String {
    let is_vowel = |c: char| "aeiou".contains(c);
    let after_y = lemma.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel));
    let without_e = lemma.strip_suffix('e').unwrap_or(lemma);
    match (tag, after_y) {
        ("NNS" | "VBZ", Some(stem)) => format!("{stem}ies"),
        ("NNS" | "VBZ", _)
            if lemma.ends_with(['s', 'x', 'z']) || lemma.ends_with("sh") || lemma.ends_with("ch") =>
        {
            format!("{lemma}es")
        }
        ("NNS" | "VBZ", _) => format!("{lemma}s"),
        ("VBD" | "VBN", Some(stem)) => format!("{stem}ied"),
        ("VBD" | "VBN", _) => format!("{without_e}ed"),
        ("VBG", _) if lemma.ends_with("ee") || lemma == "be" => format!("{lemma}ing"),
        ("VBG", _) => format!("{without_e}ing"),
        _ => lemma.into(),
    }
}

/// Inflects a verb's first word, or a noun phrase's head. `irregular` takes a lemma and a tag.
pub fn phrase_form<'f>(phrase: &str, tag: &str, irregular: impl Fn(&str, &str) -> Option<&'f str>) -> String {
    let end = match tag.starts_with('V') {
        true => phrase.find(' ').unwrap_or(phrase.len()),
        false => AFTER_HEAD.iter().filter_map(|word| phrase.find(word)).min().unwrap_or(phrase.len()),
    };
    let start = phrase[..end].rfind([' ', '-']).map_or(0, |gap| gap + 1);
    let head = &phrase[start..end];
    let is_plural = tag == "NNS"
        && head.ends_with('s')
        && !["ss", "us", "is"].iter().any(|ending| head.ends_with(ending));
    let form = if is_plural {
        head.into()
    } else {
        irregular(head, tag).map_or_else(|| regular_form(head, tag), String::from)
    };
    [&phrase[..start], &form, &phrase[end..]].concat()
}

/// By the sound that opens the word.
fn article(word: &str) -> &'static str {
    let word = word.to_lowercase();
    let opens = |openings: &[&str]| openings.iter().any(|opening| word.starts_with(opening));
    let is_vowel = word.starts_with(['a', 'e', 'i', 'o', 'u'])
        && !opens(&[
            "eu", "ewe", "one ", "one-", "once", "uni", "use", "usu", "uti", "ute", "uri", "ure", "ura",
            "ubi", "unan",
        ]);
    if is_vowel || opens(&["hour", "honest", "honor", "honour", "heir", "x-", "unim", "unin", "unid"]) {
        "an"
    } else {
        "a"
    }
}

/// The word that carries a term's inflection, and its tag if it is inflected.
fn inflection<'s>(sentence: &'s Sentence, words: &Range<usize>, class: Option<WordClass>) -> Option<&'s str> {
    let head = &sentence.words[if class == Some(WordClass::Verb) { words.start } else { words.end - 1 }];
    let form = key_of(&head.form);
    match class {
        Some(WordClass::Noun) => {
            (matches!(head.xpos, "NNS" | "NNPS") && form != key_of(&head.lemma)).then_some("NNS")
        }
        Some(WordClass::Verb) if matches!(head.xpos, "VBD" | "VBN" | "VBG" | "VBZ") => Some(head.xpos),
        // A participle that was tagged as an adjective.
        Some(WordClass::Verb) if form.ends_with("ed") && !head.upos.starts_with('V') => Some("VBN"),
        Some(WordClass::Adjective | WordClass::Adverb) => {
            matches!(head.xpos, "JJR" | "JJS" | "RBR" | "RBS").then_some(head.xpos)
        }
        _ => None,
    }
}

impl Grammar for English {
    fn names(&self) -> Names {
        Names { own: "English", umls: "ENG", space: " " }
    }

    fn inflected(
        &self,
        wording: Wording,
        sentence: &Sentence,
        words: &Range<usize>,
        thesaurus: &Thesaurus,
    ) -> Option<String> {
        match inflection(sentence, words, wording.class) {
            None => Some(wording.text.into()),
            Some("JJR" | "JJS" | "RBR" | "RBS") => None,
            Some(tag) => Some(phrase_form(wording.text, tag, |lemma, tag| thesaurus.form(lemma, tag))),
        }
    }

    fn article_by_sound(&self, before: &str, replacement: &str) -> Option<String> {
        let (written, needed) = (
            ["a", "an"].into_iter().find(|article| article.eq_ignore_ascii_case(before))?,
            article(replacement),
        );
        (needed != written).then(|| [&before[..1], &needed[1..]].concat())
    }

    fn is_untouchable(&self, key: &str) -> bool {
        let singular = key.strip_suffix('s').unwrap_or(key);
        UNTOUCHABLE.contains(&key)
            || UNIT_ENDINGS
                .iter()
                .any(|unit| singular.strip_suffix(unit).is_some_and(|prefix| UNIT_PREFIXES.contains(&prefix)))
    }

    fn category(
        &self,
        broader: &str,
        class: Option<WordClass>,
        sentence: &Sentence,
        words: &Range<usize>,
        thesaurus: &Thesaurus,
    ) -> String {
        match (sentence.words[words.start].upos, inflection(sentence, words, Some(WordClass::Noun))) {
            ("VERB", _) if words.len() == 1 && class == Some(WordClass::Verb) => {
                format!("a way to {broader}")
            }
            (_, Some(tag)) => {
                format!("kinds of {}", phrase_form(broader, tag, |lemma, tag| thesaurus.form(lemma, tag)))
            }
            _ => format!("a kind of {broader}"),
        }
    }

    fn possible_definition(&self, term: &str, explanation: &str) -> String {
        format!("“{}” can mean {explanation}.", capitalised(term))
    }

    fn definition(&self, term: &str, explanation: &str) -> String {
        format!("“{}” means {explanation}.", capitalised(term))
    }

    fn gloss(&self, lemma: &str, class: Option<WordClass>, gloss: &str) -> String {
        match class {
            Some(WordClass::Noun)
                if ["a ", "an ", "the ", "any "].iter().any(|article| gloss.starts_with(article)) =>
            {
                format!("{} is {gloss}.", capitalised(lemma))
            }
            Some(WordClass::Verb) => format!("To {lemma} is to {}.", gloss.trim_start_matches("to ")),
            Some(WordClass::Adjective) => format!("When something is {lemma}, it is {gloss}."),
            _ => self.definition(lemma, gloss),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_inflect_their_heads() {
        let irregular = |lemma: &str, tag: &str| ((lemma, tag) == ("take", "VBD")).then_some("took");
        let forms = [
            ("cause of cancer", "NNS"),
            ("blood clot", "NNS"),
            ("take in", "VBD"),
            ("carry", "VBZ"),
            ("breathe in", "VBG"),
        ];
        assert_eq!(
            forms.map(|(phrase, tag)| phrase_form(phrase, tag, irregular)),
            ["causes of cancer", "blood clots", "took in", "carries", "breathing in"]
        );
    }

    #[test]
    fn articles_follow_the_sound() {
        assert_eq!(
            ["hour", "useful", "unimportant", "easy", "heart"].map(article),
            ["an", "a", "an", "an", "a"]
        );
    }
}
