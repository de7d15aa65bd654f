//! Suggestions from imported lexicons, under the same safety rule as the built-in ones.

use plainly_lang::Flags;

use crate::lexicon::{Fact, Lexicon, Says, Source};
use crate::request::Request;
use crate::sentence::key_of;
use crate::{Kind, WordClass};

const MOST_OF_A_KIND: usize = 3;
/// Leroy and colleagues cut a definition at the first of these.
const CUTS: [&str; 6] = [";", "for example", "as in ", "especially", "such as", "e.g."];

/// What follows examples in the middle of a definition still belongs to it.
fn shortened(gloss: &str) -> String {
    let asides = [
        (", such as ", ", that "),
        (", such as ", ", which "),
        (", such as ", ", used "),
        (" (such as ", ") "),
        (" (e.g.", ") "),
    ];
    let without = |(opening, closing): (&str, &str)| {
        let (before, rest) = gloss.split_once(opening)?;
        Some(format!("{before}{}{}", &closing[1..], rest.split_once(closing)?.1))
    };
    let (whole, is_restricted) = (asides.into_iter().find_map(without), [" that ", " which ", " who "]);
    let (gloss, kept) = (whole.as_deref().unwrap_or(gloss), cut(whole.as_deref().unwrap_or(gloss)));
    let sentence = gloss.split([';', '.']).next().unwrap_or(gloss).trim();
    let has_lost = sentence.len() > kept.len()
        && is_restricted.iter().any(|word| sentence.contains(word) && !kept.contains(word));
    if has_lost { sentence.into() } else { kept.into() }
}

fn cut(gloss: &str) -> &str {
    let stands_alone = |&(at, cut): &(usize, &str)| cut.len() < 3 || gloss[..at].ends_with([' ', '(']);
    let cuts = CUTS.iter().chain(&[". "]).flat_map(|cut| gloss.match_indices(cut)).filter(stands_alone);
    let end = cuts.map(|(at, _)| at).min().unwrap_or(gloss.len());
    let gloss = gloss[..end].trim_end_matches([',', '.', ' ', '(', ':', '。']);
    // A cut inside brackets takes them along, and a label before the definition goes too.
    let gloss =
        gloss.rfind('(').filter(|&open| !gloss[open..].contains(')')).map_or(gloss, |open| &gloss[..open]);
    gloss
        .strip_prefix('(')
        .and_then(|labelled| labelled.split_once(')'))
        .map_or(gloss, |(_, rest)| rest)
        .trim()
}

/// The names of a term's senses, each once.
fn senses(facts: &[Fact]) -> Vec<&str> {
    let mut seen = rustc_hash::FxHashSet::default();
    facts
        .iter()
        .filter(|fact| fact.says(Says::Sense))
        .map(|fact| fact.text.as_str())
        .filter(|name| seen.insert(*name))
        .collect()
}

impl Request<'_> {
    pub fn add_imported(&mut self) {
        let (adviser, language) = (self.adviser, self.adviser.pack.language.code());
        let is_dictionary =
            |lexicon: &&Lexicon| !matches!(lexicon.summary.source, Source::Glossary | Source::Frequencies);
        for lexicon in adviser.imported().filter(is_dictionary) {
            let found = self
                .keys
                .iter()
                .rev()
                .map(|key| (key.clone(), lexicon.of_term(language, key)))
                .find(|(_, facts)| !facts.is_empty());
            let Some((key, mut facts)) = found else { continue };
            if facts.iter().any(|fact| fact.class == self.class) {
                facts.retain(|fact| fact.class == self.class);
            }
            // An ontology's names are noun phrases, whatever the tagger made of a word that it has never seen.
            let is_ontology = matches!(lexicon.summary.source, Source::Umls | Source::Obo);
            if is_ontology && key == self.keys[0] && self.class == Some(WordClass::Verb) {
                self.class = Some(WordClass::Noun);
            }
            let (names, class) = (senses(&facts), facts[0].class.or(self.class));
            let of_senses: Vec<Fact> =
                names.iter().take(MOST_OF_A_KIND).flat_map(|name| lexicon.of_sense(language, name)).collect();
            let texts = |says: Says| {
                of_senses
                    .iter()
                    .chain(&facts)
                    .filter(move |fact| fact.says(says))
                    .map(|fact| fact.text.as_str())
            };
            // An ontology knows one sense of "discharge", so the other sources must agree that there is no other.
            if names.len() == 1 && !self.has_other_senses(&key) && !self.is_name() {
                let means_this = |word: &String| {
                    senses(&lexicon.of_term(language, &key_of(word))).len() == 1
                        || lexicon.summary.source == Source::Wordnet
                            && senses(&lexicon.of_term(language, &key_of(word))).first() == names.first()
                };
                let mut synonyms: Vec<String> = texts(Says::Synonym)
                    .filter_map(|word| self.as_prose(word))
                    .filter(|word| self.is_simpler(word) && !word.contains(&key))
                    .filter(means_this)
                    .collect();
                synonyms.sort_by(|a, b| adviser.familiarity(b).total_cmp(&adviser.familiarity(a)));
                synonyms
                    .iter()
                    .take(MOST_OF_A_KIND)
                    .for_each(|word| self.replace(word, class, None, &lexicon.name));
            }
            if names.len() == 1 || lexicon.summary.source == Source::Umls {
                let above = texts(Says::Hypernym).filter_map(|name| {
                    lexicon.of_sense(language, name).into_iter().find(|fact| fact.says(Says::Synonym))
                });
                for broader in above
                    .map(|fact| fact.text)
                    .chain(texts(Says::Broader).map(String::from))
                    .take(MOST_OF_A_KIND)
                {
                    // A semantic type is offered however rare its words are.
                    if lexicon.summary.source == Source::Umls || self.is_simpler(&broader) {
                        self.add_category(&self.as_prose(&broader).unwrap_or(broader), &lexicon.name);
                    }
                }
            }
            texts(Says::Sentence)
                .take(MOST_OF_A_KIND)
                .for_each(|text| self.push(text.into(), Kind::Definition, &lexicon.name));
            for gloss in texts(Says::Gloss)
                .map(shortened)
                .filter(|gloss| !gloss.is_empty() && !gloss.starts_with("plural of"))
                .take(MOST_OF_A_KIND)
            {
                let gloss = gloss.split_once(' ').map_or(self.uncapitalised(&gloss), |(first, rest)| {
                    format!("{} {rest}", self.uncapitalised(first))
                });
                self.push(adviser.grammar.gloss(&key, class, &gloss), Kind::Definition, &lexicon.name);
            }
        }
    }

    fn has_other_senses(&self, key: &str) -> bool {
        let senses = self.adviser.thesaurus.senses(key);
        let is_everyday = senses.len() > 1 && senses.iter().any(|sense| !sense.is_medical);
        match self.adviser.glossary.find(key).next() {
            Some(entry) => !entry.has_one_sense,
            None => is_everyday,
        }
    }

    fn uncapitalised(&self, word: &str) -> String {
        let (lower, lexicon) = (word.to_lowercase(), self.adviser.pack.language.lexicon());
        let is_name = lexicon.find(&lower).is_some_and(|(_, facts)| facts.flags.has(Flags::PROPER));
        if is_name || word.chars().skip(1).any(char::is_uppercase) { word.into() } else { lower }
    }

    /// Vocabularies also list abbreviations, and names turned round for an index, as in "Attack, Heart".
    fn as_prose(&self, name: &str) -> Option<String> {
        let is_abbreviation = |word: &str| word.chars().skip(1).any(char::is_uppercase);
        let is_prose =
            !name.contains([',', ';', '(', '[', '/', ':', '<']) && !name.split(' ').any(is_abbreviation);
        is_prose.then(|| {
            name.split(' ')
                .enumerate()
                .map(
                    |(at, word)| {
                        if at > 0 && word.len() == 1 { word.into() } else { self.uncapitalised(word) }
                    },
                )
                .collect::<Vec<_>>()
                .join(" ")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_are_cut_before_their_examples() {
        let glosses = [
            "a fruit, especially a red one",
            "a sign (such as fever)",
            "(law) a wrong; a tort",
            "A lump. It grows.",
        ];
        assert_eq!(glosses.map(cut), ["a fruit", "a sign", "a wrong", "A lump"]);
        assert_eq!(
            shortened("Any medicine, such as aspirin, that reduces pain."),
            "Any medicine that reduces pain"
        );
    }
}
