//! Hard words, terms and abbreviations.

use std::cell::RefCell;
use std::ops::Range;

use plainly_lang::{Doc, Facts, Flags, Kind};
use rustc_hash::FxHashSet;

use super::explained::{initials, is_explained};
use super::{Audience, Demands, Message, Review, Rule};
use crate::glossary::Field;
use crate::sentence::key_of;
use crate::{Adviser, Ranking, Sentence};

/// For each audience, the least complexity of a hard word. A language with no such model goes by how far
/// the word's Zipf frequency is below that of the familiar words.
const HARD: [f32; 3] = [0.35, 0.42, 0.52];
const RARER_BY: [f32; 3] = [0.8, 1.5, 1.6];
/// An abbreviation as common as this needs no explaining.
const KNOWN_ABBREVIATION: [f32; 3] = [4.3, 3.9, 3.2];

pub(super) struct Vocabulary {
    /// The Zipf frequency of the last of the familiar words.
    familiar: f32,
    /// The words that have a capital somewhere other than at a sentence's start, and those found in lower case.
    names: FxHashSet<String>,
    lower_case: FxHashSet<String>,
    pub asked: RefCell<Vec<Asked>>,
}

/// A word, and whether the document has it as a name and in lower case.
pub(super) type Asked = (String, [bool; 2]);

impl Vocabulary {
    pub fn of(doc: &Doc, adviser: &Adviser, demands: &Demands) -> Vocabulary {
        let (mut names, mut lower_case) = (FxHashSet::default(), FxHashSet::default());
        for token in
            doc.tokens.iter().filter(|token| token.kind == Kind::Word && token.facts.zipf < Facts::steps(4.6))
        {
            if token.has(Flags::NAME) {
                names.insert(key_of(doc.word(token)));
            } else if !token.has(Flags::CAPITALISED) {
                lower_case.insert(key_of(doc.word(token)));
            }
        }
        Vocabulary { familiar: adviser.least_familiar(demands), names, lower_case, asked: RefCell::default() }
    }

    fn casings(&self, key: &str) -> [bool; 2] {
        [&self.names, &self.lower_case].map(|words| words.contains(key))
    }

    fn ask(&self, key: &str) -> [bool; 2] {
        self.asked.borrow_mut().push((key.into(), self.casings(key)));
        self.casings(key)
    }

    pub fn still_gives(&self, asked: &[Asked]) -> bool {
        asked.iter().all(|(key, answer)| self.casings(key) == *answer)
    }

    pub fn find(&self, review: &mut Review, sentence: &Sentence) {
        review.explained.extend(initials(sentence));
        let mut start = 0;
        while start < sentence.words.len() {
            let term = review
                .adviser
                .term_at(sentence, start)
                .filter(|words| sentence.tokens(words).all(|token| token.kind != Kind::Code));
            let words = term.clone().unwrap_or(start..start + 1);
            start = words.end;
            let found = match term {
                Some(_) => self.term(review, sentence, &words),
                None => self
                    .abbreviation(review, sentence, &words)
                    .or_else(|| self.word(review, sentence, &words)),
            };
            let Some((rule, message, weight, term)) = found.filter(|(rule, ..)| review.is_on(*rule)) else {
                continue;
            };
            let words = if rule == Rule::HardWord {
                review.adviser.imported_term_around(sentence, words)
            } else {
                words
            };
            start = words.end;
            if is_explained(review, sentence, &words, rule)
                || sentence.keys(&words).iter().any(|key| review.demands.known_words.contains(key))
            {
                // To explain "blood glucose" is to explain "glucose".
                review.explained.extend(term.rsplit_once(' ').map(|(_, head)| head.to_owned()));
                review.explained.push(term);
            } else if !review.demands.known_words.contains(&term) {
                let mut suggestions = review.adviser.suggest(sentence, words.clone(), Ranking::Context);
                suggestions.retain(|suggestion| !suggestion.is_doubtful);
                let finding =
                    review.add(rule, sentence, words.clone(), weight, message, &[&sentence.shown(&words)]);
                (finding.suggestions, finding.term) = (suggestions, Some(term));
            }
        }
    }

    /// How far the words are below the familiar ones, in the commoner of their form and their lemma.
    fn rarity(&self, adviser: &Adviser, sentence: &Sentence, words: &Range<usize>) -> f32 {
        self.familiar - sentence.keys(words).iter().map(|key| adviser.familiarity(key)).fold(0.0, f32::max)
    }

    fn term(
        &self,
        review: &Review,
        sentence: &Sentence,
        words: &Range<usize>,
    ) -> Option<(Rule, Message, f32, String)> {
        let (adviser, audience) = (review.adviser, review.demands.audience as usize);
        let (entry, rarity) =
            (*adviser.entries(sentence, words).first()?, self.rarity(adviser, sentence, words));
        let (is_team, has_wording) =
            (matches!(entry.field, Field::Team(_)), entry.has_one_sense && entry.plain().next().is_some());
        let is_phrase = sentence.written(words).contains(' ');
        let is_hard = match adviser.complexity(sentence, words) {
            _ if is_team => true,
            // A phrase is as common as its words, which says nothing of the phrase.
            _ if is_phrase && entry.has_one_sense => has_wording || rarity > 0.0 || audience == 0,
            _ if has_wording => rarity > -0.2,
            // Readers' ratings are of content words.
            Some(_) if entry.class.is_none() && entry.field == Field::Official => rarity > 0.0,
            Some(complexity) => {
                rarity > 0.0 && complexity > HARD[audience] - if entry.has_one_sense { 0.09 } else { 0.04 }
            }
            None => rarity > RARER_BY[audience] - if entry.has_one_sense { 1.0 } else { 0.5 },
        };
        let is_in_name = !is_team && sentence.is_in_name(words) && !sentence.passage.sentences[0].is_fragment;
        let (rule, message) = if entry.field == Field::Official {
            (Rule::Officialese, Message::Officialese)
        } else {
            (Rule::HardTerm, Message::HardTerm)
        };
        let weight = 1.0 + rarity.max(0.0) / 2.0 + f32::from(u8::from(has_wording)) / 2.0;
        (is_hard && !is_in_name)
            .then(|| (rule, message, weight, entry.terms().next().unwrap_or_default().to_owned()))
    }

    fn word(
        &self,
        review: &Review,
        sentence: &Sentence,
        words: &Range<usize>,
    ) -> Option<(Rule, Message, f32, String)> {
        let (word, adviser, audience) =
            (&sentence.words[words.start], review.adviser, review.demands.audience as usize);
        let token = sentence.tokens(words).next().filter(|token| {
            token.kind == Kind::Word
                && !token.has(Flags::FAMILIAR.with(Flags::ALL_CAPITALS).with(Flags::NAME))
        })?;
        let is_plain_word = word.form.len() > 3
            && word.form.chars().all(char::is_alphabetic)
            && token.bytes() == sentence.bytes(words);
        if !is_plain_word
            || !matches!(word.upos, "NOUN" | "VERB" | "ADJ" | "ADV")
            || (Facts::rating(token.facts.zipf) >= self.familiar && !adviser.has_frequencies())
        {
            return None;
        }
        let (key, rarity) = (key_of(&word.form), self.rarity(adviser, sentence, words));
        let is_name = token.has(Flags::CAPITALISED) && {
            let [as_name, in_lower_case] = self.ask(&key);
            !in_lower_case && (as_name || !token.has(Flags::COMMON))
        };
        let (lemma, text) = (key_of(&word.lemma), sentence.passage.doc.text);
        let is_noun =
            |at: usize| sentence.words.get(at).is_some_and(|word| matches!(word.upos, "NOUN" | "PROPN"));
        // An ending that is only named, as in "-tion", or a piece of a longer word that the dictionary cut up.
        let is_piece = text[..token.bytes().start].ends_with(['-', '–'])
            || (adviser.grammar.names().space.is_empty()
                && (is_noun(words.start.wrapping_sub(1))
                    || is_noun(words.end)
                    || token.characters < 2
                    || word.form.chars().all(|c| ('ぁ'..='ん').contains(&c)) && token.characters < 4));
        if is_name
            || is_piece
            || rarity <= 0.0
            || adviser.grammar.is_untouchable(&key)
            || adviser.is_plain_name(&lemma)
            || self.is_built_of_familiar_words(review, &lemma)
        {
            return None;
        }
        let weight = adviser
            .complexity(sentence, words)
            .map_or(rarity / RARER_BY[audience], |complexity| complexity / HARD[audience]);
        (weight >= 1.0).then(|| (Rule::HardWord, Message::HardWord, weight.min(1.9), lemma))
    }

    /// As "rearrange" and "campsite" are.
    fn is_built_of_familiar_words(&self, review: &Review, lemma: &str) -> bool {
        let lexicon = review.adviser.pack.language.lexicon();
        let is_known = |part: &str, slack: f32| {
            part.len() > 3
                && lexicon
                    .find(part)
                    .is_some_and(|(_, facts)| Facts::rating(facts.zipf) >= self.familiar - slack)
        };
        let stems = review
            .own
            .prefixes
            .iter()
            .filter_map(|prefix| lemma.strip_prefix(prefix))
            .chain(review.own.suffixes.iter().filter_map(|suffix| lemma.strip_suffix(suffix)));
        let mut halves = lemma.char_indices().take(40).map(|(at, _)| lemma.split_at(at));
        stems.clone().any(|stem| is_known(stem, 0.0))
            || lemma.is_ascii()
                && halves.any(|(first, second)| {
                    is_known(second, 1.0)
                        && (is_known(first, 1.0)
                            || first.strip_suffix('s').is_some_and(|first| is_known(first, 1.0)))
                })
    }

    fn abbreviation(
        &self,
        review: &mut Review,
        sentence: &Sentence,
        words: &Range<usize>,
    ) -> Option<(Rule, Message, f32, String)> {
        let written = sentence.written(words);
        let letters = written.strip_suffix('s').unwrap_or(written);
        if !(2..=6).contains(&letters.len())
            || !letters.bytes().all(|byte| byte.is_ascii_uppercase())
            || letters.bytes().all(|byte| b"IVX".contains(&byte))
        {
            return None;
        }
        let (key, lexicon) = (letters.to_ascii_lowercase(), review.adviser.pack.language.lexicon());
        let facts = lexicon.find(&key).map(|(_, facts)| facts).unwrap_or_default();

        let is_shouted = facts.flags.has(Flags::COMMON)
            || self.ask(&key)[1]
            || sentence.is_capitals(words.start.wrapping_sub(1))
            || sentence.is_capitals(words.end);
        let is_known = Facts::rating(facts.zipf) >= KNOWN_ABBREVIATION[review.demands.audience as usize]
            || review.adviser.grammar.is_untouchable(&key);
        let is_alone = sentence
            .tokens(words)
            .all(|token| token.kind == Kind::Word && token.bytes().len() <= written.len() + "’s".len())
            && sentence.words.len() > 3;
        // Japanese names are often written in capital Latin letters, in which a vowel closes each syllable.
        let is_vowel = |letter: &u8| b"AEIOU".contains(letter);
        let is_shouted = is_shouted
            || review.adviser.grammar.names().space.is_empty()
                && letters.as_bytes().last().is_some_and(is_vowel)
                && 2 * letters.bytes().filter(is_vowel).count() >= letters.len();
        let weight = if review.demands.audience == Audience::Expert { 1.0 } else { 1.3 };
        (!is_shouted && !is_known && is_alone).then_some((Rule::Acronym, Message::Acronym, weight, key))
    }
}
