use std::ops::Range;

use plainly_lang::Word;

use super::{Grammar, Names, Wording, capitalised};
use crate::sentence::key_of;
use crate::thesaurus::Thesaurus;
use crate::{Sentence, WordClass};

pub(crate) struct Dutch;

#[rustfmt::skip]
const UNTOUCHABLE: &[&str] = &[
    "niet", "geen", "nooit", "niets", "niemand", "nergens", "noch", "zonder", "tenzij", "mits", "behalve", "mg", "ml", "gram", "milligram",
    "microgram", "kilogram", "liter", "milliliter", "meter", "millimeter", "centimeter", "kilometer", "procent", "euro", "miljoen", "miljard",
];
/// A word's dependents are looked for up to so many words away.
const NEAR: usize = 60;
/// Each determiner for a de word, with the one for a het word.
const DETERMINERS: [[&str; 2]; 6] =
    [["de", "het"], ["deze", "dit"], ["die", "dat"], ["onze", "ons"], ["elke", "elk"], ["welke", "welk"]];

/// The name of the word's form in the thesaurus, or `None` for the dictionary form.
pub fn slot_of(word: &Word, class: Option<WordClass>) -> Option<&'static str> {
    let form = key_of(&word.form);
    let is_past = |ending: &str| ["de", "te"].iter().any(|past| form.ends_with(&format!("{past}{ending}")));
    match (class?, word.xpos) {
        (WordClass::Verb, "WW|vd") if form.ends_with('e') => Some("inflected participle"),
        (WordClass::Verb, "WW|vd") => Some("participle"),
        _ if form == key_of(&word.lemma) => None,
        (WordClass::Noun, _) if form.ends_with("je") || form.ends_with("jes") => Some("diminutive"),
        (WordClass::Noun, _) => Some("plural"),
        (WordClass::Verb, "WW|pv") if is_past("") => Some("past"),
        (WordClass::Verb, "WW|pv") if is_past("n") => Some("past plural"),
        (WordClass::Verb, "WW|pv") if form.ends_with('t') => Some("present"),
        (WordClass::Adjective, _)
            if form.ends_with('e') && !form.ends_with("ste") && form.len() <= word.lemma.len() + 2 =>
        {
            Some("inflected")
        }
        _ => Some("other"),
    }
}

impl Grammar for Dutch {
    fn names(&self) -> Names {
        Names { own: "Nederlands", umls: "DUT", space: " " }
    }

    fn inflected(
        &self,
        wording: Wording,
        sentence: &Sentence,
        words: &Range<usize>,
        thesaurus: &Thesaurus,
    ) -> Option<String> {
        let (slot, head) = (slot_of(&sentence.words[words.end - 1], wording.class), words.end - 1);
        let near = || sentence.words.iter().enumerate().skip(head.saturating_sub(NEAR)).take(2 * NEAR);
        let dependents = || near().filter(|(_, word)| word.head == Some(head + 1));
        let agrees = |word: &Word| matches!(word.relation, "det" | "amod" | "nmod:poss" | "acl:relcl");
        let is_mendable = |(at, word): (usize, &Word)| {
            at + 1 == words.start
                && (DETERMINERS.as_flattened().contains(&&*key_of(&word.form))
                    || matches!(&*key_of(&word.form), "een" | "uw" | "mijn" | "zijn" | "haar" | "hun"))
        };
        let keeps_gender = wording.articles[0].is_some() && wording.articles[0] == wording.articles[1];
        // Only the word just before is mended, so nothing else may agree with a noun whose gender could change.
        let is_free = || {
            dependents()
                .filter(|(_, word)| agrees(word))
                .all(|dependent| wording.articles[0].is_some() && is_mendable(dependent))
        };
        let has_particle = dependents().any(|(_, word)| matches!(word.relation, "compound:prt" | "expl:pv"));
        if (wording.class == Some(WordClass::Noun) && slot.is_none() && !keeps_gender && !is_free())
            || has_particle
        {
            return None;
        }
        slot.map_or(Some(wording.text), |slot| thesaurus.form(wording.text, slot)).map(String::from)
    }

    fn mended_article(
        &self,
        wording: Wording,
        sentence: &Sentence,
        words: &Range<usize>,
    ) -> Option<&'static str> {
        let before = &sentence.words[words.start.checked_sub(1)?];
        let (written, is_singular) =
            (key_of(&before.form), slot_of(&sentence.words[words.end - 1], wording.class).is_none());
        let pair = DETERMINERS
            .iter()
            .find(|pair| is_singular && before.head == Some(words.end) && pair.contains(&&*written))?;
        Some(pair[usize::from(wording.articles[0]? == "het")]).filter(|&needed| needed != written)
    }

    fn is_untouchable(&self, key: &str) -> bool {
        UNTOUCHABLE.contains(&key)
    }

    fn category(
        &self,
        broader: &str,
        _: Option<WordClass>,
        sentence: &Sentence,
        words: &Range<usize>,
        _: &Thesaurus,
    ) -> String {
        if sentence.words[words.start].upos == "VERB" {
            format!("een manier van {broader}")
        } else {
            format!("een soort {broader}")
        }
    }

    fn possible_definition(&self, term: &str, explanation: &str) -> String {
        format!("‘{}’ kan betekenen: {explanation}.", capitalised(term))
    }

    fn definition(&self, term: &str, explanation: &str) -> String {
        format!("‘{}’ betekent {explanation}.", capitalised(term))
    }
}
