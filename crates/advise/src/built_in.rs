//! Suggestions from the glossary and the thesaurus.
//!
//! The safety rule: a word is technical unless there is evidence that it is general. A technical word's only
//! replacements are a glossary's wording and, where it has one sense, its synonyms.

use std::ops::Range;

use plainly_lang::reference::Term;

use crate::grammar::Wording;
use crate::masked::General;
use crate::request::Request;
use crate::sentence::key_of;
use crate::thesaurus::{Reach, Substitute, Synset};
use crate::{Entry, Field, Ranking, WordClass};

/// Leroy and colleagues look further up for hypernyms until there are so many options.
const ENOUGH_OPTIONS: usize = 7;
const ENOUGH_SUBSTITUTES: usize = 3;
const FEW_SENSES: usize = 2;
/// A neighbour among vectors needs this score to be shown unasked.
const SURE: f32 = 0.55;
/// Words of direction lie near their opposites among vectors, and these prefixes are lost there.
#[rustfmt::skip]
const DIRECTED: &[&str] = &[
    "increas", "decreas", "reduc", "rais", "lower", "elevat", "worse", "maxim", "minim", "exceed", "excess", "positive", "negative",
    "over", "under", "mis", "hyper", "hypo",
];
/// The Zipf frequency of a word that most adults meet often.
const EVERYDAY: f32 = 3.5;
const RARE: f32 = 2.9;
/// A substitute that scores this is right more often than not.
const LIKELY: f32 = 0.33;
/// A broader word that is rarer than this is no help, and one that is commoner, such as "part", says nothing.
const TELLING: Range<f32> = 3.5..4.9;
/// What a substitute gains, in its score from 0 to 1, for each neighbour that it is often seen beside.
const CONTEXT_WEIGHT: f32 = 0.03;

pub(crate) fn is_directed(word: &str) -> bool {
    DIRECTED.iter().any(|opening| word.starts_with(opening))
}

impl<'r> Request<'r> {
    pub fn add_built_in(&mut self, ranking: Ranking) {
        let (adviser, thesaurus) = (self.adviser, &self.adviser.thesaurus);
        if let Some((term, entry)) = self.enclosing_term() {
            return self.define(&term, entry);
        }
        let entries = adviser.entries(self.sentence, &self.words);
        let is_in_name = self.sentence.is_in_name(&self.words)
            && !self.sentence.passage.sentences[0].is_fragment
            && self.sentence.words.len() > self.words.len();
        for entry in &entries {
            let is_in_more = is_in_name
                || self.sentence.is_part_of_word(&self.words)
                || entry.field == Field::Medical && self.follows_technical_adjective();
            let is_safe = entry.has_one_sense && !is_in_more;
            entry.plain().filter(|_| is_safe).for_each(|plain| {
                self.replace(
                    plain,
                    entry.class.or(self.class.filter(|_| entry.terms().all(|term| term != self.keys[0]))),
                    entry.article(),
                    entry.source(),
                )
            });
            self.define(&self.words.clone(), entry);
        }
        if entries.is_empty() && self.words.len() > 1 {
            self.define_parts();
        }
        let Some(lemma) = self.lemma().filter(|_| !self.is_name()) else { return };
        let all = thesaurus.senses(&lemma);
        let class =
            self.class.filter(|&class| all.iter().any(|sense| sense.class == class)).unwrap_or(all[0].class);
        let senses: Vec<Synset> = all.iter().copied().filter(|sense| sense.class == class).collect();
        // An official noun is a legal term unless it is also at home in everyday text.
        let is_legal =
            || self.adviser.familiarity(&lemma) < EVERYDAY || senses.iter().any(|sense| sense.is_technical);
        let is_term = entries.iter().any(|entry| {
            entry.field != Field::Official || (entry.class == Some(WordClass::Noun) && is_legal())
        });
        let is_linking = matches!(self.sentence.words[self.words.start].upos, "ADP" | "SCONJ");
        let is_general = !is_term
            && !is_linking
            && self.words.len() == 1
            && match thesaurus.reach(&lemma, class) {
                Reach::OutsideMedicine => !adviser.is_medical(self.sentence),
                // A word of many senses tends to have one more in research, as "significant" and "course" have.
                Reach::Everywhere => senses.len() <= FEW_SENSES || !adviser.is_medical(self.sentence),
                Reach::Technical => false,
            };
        match ranking {
            Ranking::Context
                if is_general
                    && self.add_substitutes(
                        General { lemma: &lemma, class },
                        &senses[0],
                        !entries.is_empty(),
                    ) => {}
            Ranking::Context
                if is_general && !self.are_senses_ordered() && entries.is_empty() && senses.len() > 1 =>
            {
                self.add_for_shared_senses(&senses, &lemma, class)
            }
            Ranking::Familiarity if is_general && !adviser.is_medical(self.sentence) => {
                self.add_by_familiarity(&senses, class)
            }
            // The glossary says all that is safe for its terms.
            _ if senses.len() > 1 || !entries.is_empty() => {}
            // WordNet lacks many senses, above all of phrases and in other languages than English.
            _ if self.words.len() > 1 || !is_general && !self.are_senses_ordered() => {}
            Ranking::Familiarity => self.add_by_familiarity(&senses, class),
            Ranking::Context => {
                self.add_for_one_sense(&senses[0], &lemma);
                self.found.iter_mut().for_each(|own| own.is_doubtful |= !is_general && !senses[0].is_medical);
            }
        }
        // The other WordNets were mapped from the English one, and their synonyms are wrong as often as right.
        if !self.are_senses_ordered() {
            self.found.iter_mut().for_each(|own| own.is_doubtful |= own.source == "wordnet");
        }
    }

    /// A longer medical term around the words, in which they may mean something else, as in "portal hypertension".
    fn enclosing_term(&self) -> Option<(Range<usize>, &'r Entry)> {
        let Range { start, end } = self.words;
        let ends = end..=self.sentence.words.len().min(end + 2);
        let longer = (start.saturating_sub(2)..=start)
            .flat_map(|start| ends.clone().rev().map(move |end| start..end))
            .filter(|term| *term != self.words);
        let entry_of =
            |term: Range<usize>| Some((term.clone(), *self.adviser.entries(self.sentence, &term).first()?));
        // "Renal" keeps its sense in "renal function", whose entry speaks of kidneys.
        let keeps_sense = |term: &Range<usize>, entry: &Entry| {
            let is_said =
                |wording: &str| entry.plain().chain(entry.explanation()).any(|own| own.contains(wording));
            end < term.end
                && self.adviser.entries(self.sentence, &self.words).iter().any(|own| own.plain().any(is_said))
        };
        longer.filter_map(entry_of).find(|(term, entry)| {
            entry.field == Field::Medical && entry.has_one_sense && !keeps_sense(term, entry)
        })
    }

    /// The two may then be a term that no source knows.
    fn follows_technical_adjective(&self) -> bool {
        let before = self.words.start.checked_sub(1).map(|before| &self.sentence.words[before]);
        before.filter(|word| word.upos == "ADJ").map(|word| key_of(&word.form)).is_some_and(|key| {
            self.adviser.familiarity(&key) < RARE
                && self.adviser.thesaurus.reach(&key, WordClass::Adjective) == Reach::Technical
        })
    }

    /// The dictionary form that the thesaurus knows, in the words' class if it can.
    fn lemma(&self) -> Option<String> {
        let thesaurus = &self.adviser.thesaurus;
        let own = &self.keys[self.keys.len() - 1];
        // The lemmatiser can be one silent e out, as in "aide" for "aided".
        let near = [own.strip_suffix('e').map_or(format!("{own}e"), String::from)];
        let near = near.iter().filter(|_| self.class == Some(WordClass::Verb) && *own != self.keys[0]);
        let is_in_class = |key: &&String| {
            thesaurus.sense_numbers(key).any(|number| thesaurus.class_of(number) == self.class)
        };
        let fitting = self.keys.iter().rev().chain(near).find(is_in_class);
        fitting
            .or_else(|| self.keys.iter().rev().find(|key| thesaurus.sense_numbers(key).next().is_some()))
            .cloned()
    }

    /// A longer term that no source knows gets the definitions of the terms inside it. Inside a medical term, an
    /// official word seldom has its official sense.
    fn define_parts(&mut self) {
        let mut start = self.words.start;
        while start < self.words.end {
            let part = self.adviser.term_at(self.sentence, start).filter(|part| part.end <= self.words.end);
            if let Some(part) = &part
                && let Some(entry) = self.adviser.entries(self.sentence, part).first()
                && entry.has_one_sense
                && (entry.field != Field::Official || !self.adviser.is_medical(self.sentence))
            {
                self.define(part, entry);
            }
            start = part.map_or(start + 1, |part| part.end);
        }
    }

    /// The learned ranking, which the sentence then tips towards one sense. Returns whether there is one for the word.
    fn add_substitutes(&mut self, word: General, usual: &Synset, is_official: bool) -> bool {
        let (adviser, sentence, class) = (self.adviser, self.sentence, word.class);
        let mut substitutes: Vec<_> = adviser.thesaurus.substitutes(&self.keys[0], class).collect();
        let is_listed = !substitutes.is_empty();
        if !is_listed && self.masked.is_none() {
            return false;
        }
        let (key, is_medical) = (&self.keys[0], adviser.is_medical(sentence));
        let (is_delicate, is_legal) =
            (is_medical || is_directed(key), is_official && class == WordClass::Noun);
        substitutes
            .retain(|own| (own.is_in_wordnet() || !is_delicate) && (own.score >= LIKELY || !is_medical));
        // A word's stem is not the word: "overdo" is not "do".
        substitutes.retain(|own| !key.contains(&*own.form));
        // An official noun's weak neighbours are other things in law, as a licence is to a lease.
        substitutes.retain(|own| !is_legal || own.is_in_wordnet() || own.score >= LIKELY);
        match self.masked {
            Some(masked) => {
                substitutes = self.reranked(masked, word, &substitutes, !is_delicate && !is_legal)
            }
            None => self.tip_by_neighbours(&mut substitutes),
        }
        if !is_listed && substitutes.is_empty() {
            return false;
        }
        for substitute in substitutes {
            let wording = Wording { text: &substitute.form, class: Some(class), articles: [None; 2] };
            self.replace_with(&substitute.form, wording, substitute.source);
            self.found.last_mut().expect("one was just added").is_doubtful =
                substitute.score < if substitute.is_in_wordnet() { LIKELY } else { SURE };
        }
        let ranked = self.found.len();
        if ranked < ENOUGH_SUBSTITUTES && !adviser.is_medical(sentence) {
            let synonyms: Vec<&str> = usual
                .words()
                .filter(|word| self.is_simpler(word) && !self.keys[0].contains(word))
                .take(ENOUGH_SUBSTITUTES)
                .collect();
            synonyms.into_iter().for_each(|word| self.replace(word, Some(class), None, "wordnet"));
            self.found[ranked..].iter_mut().for_each(|synonym| synonym.is_doubtful = true);
        }
        true
    }

    fn tip_by_neighbours(&self, substitutes: &mut [Substitute]) {
        let beside = |at: Option<usize>| {
            at.and_then(|at| self.sentence.words.get(at)).map(|word| Term::of(&key_of(&word.form)))
        };
        let (before, after, reference) = (
            beside(self.words.start.checked_sub(1)),
            beside(Some(self.words.end)),
            self.adviser.pack.reference(),
        );
        let affinity = |first: Term, second: Term| {
            let [a, b] = [first, second].map(|term| reference.frequency(term).uses as f32 + 1.0);
            (reference.pair_uses(first, second) as f32 * reference.tokens as f32 / (4.0 * a * b))
                .max(1.0)
                .log2()
                .min(3.0)
        };
        for substitute in &mut *substitutes {
            let term = Term::of(&substitute.form);
            substitute.score += CONTEXT_WEIGHT
                * (before.map_or(0.0, |before| affinity(before, term))
                    + after.map_or(0.0, |after| affinity(term, after)));
        }
        substitutes.sort_by(|a, b| b.score.total_cmp(&a.score));
    }

    /// Only the English WordNet puts senses in order of use.
    fn are_senses_ordered(&self) -> bool {
        self.adviser.thesaurus.form("senses", "ordered").is_some()
    }

    /// Where the usual sense is not known, a synonym must have most of the word's senses, and more than one.
    fn add_for_shared_senses(&mut self, senses: &[Synset], lemma: &str, class: WordClass) {
        let mut words: Vec<&str> =
            senses.iter().flat_map(Synset::words).filter(|word| *word != lemma).collect();
        words.sort_unstable();
        let mut shared: Vec<&[&str]> = words
            .chunk_by(|a, b| a == b)
            .filter(|same| 3 * same.len() >= 2 * senses.len() && self.is_simpler(same[0]))
            .collect();
        shared.sort_by(|a, b| {
            b.len()
                .cmp(&a.len())
                .then(self.adviser.familiarity(b[0]).total_cmp(&self.adviser.familiarity(a[0])))
        });
        shared.iter().take(3).for_each(|same| self.replace(same[0], Some(class), None, "wordnet"));
    }

    /// A synonym is taken only if this is its own first sense, since a reader will take it in that one.
    fn add_for_one_sense(&mut self, sense: &Synset, lemma: &str) {
        let thesaurus = &self.adviser.thesaurus;
        let own =
            thesaurus.sense_numbers(lemma).find(|&number| thesaurus.class_of(number) == Some(sense.class));
        let are_ordered = self.are_senses_ordered();
        let means_this = |word: &&str| {
            let mut numbers = thesaurus
                .sense_numbers(word)
                .filter(|&number| thesaurus.class_of(number) == Some(sense.class));
            numbers.next() == own && (are_ordered || numbers.next().is_none())
        };
        // Its synonyms for terms of medicine and science are too often loose or out of date.
        let is_loose = sense.is_technical || self.adviser.is_medical(self.sentence);
        let synonyms: Vec<&str> = sense
            .words()
            .filter(|word| !is_loose && means_this(word) && self.is_simpler(word))
            .take(3)
            .collect();
        synonyms.into_iter().for_each(|word| self.replace(word, Some(sense.class), None, "wordnet"));
        let broader = thesaurus
            .hypernym(sense)
            .filter(|_| {
                are_ordered && sense.class == WordClass::Noun && sense.is_medical == sense.is_technical
            })
            .and_then(|broader| broader.words().next());
        if let Some(broader) =
            broader.filter(|word| self.is_simpler(word) && TELLING.contains(&self.adviser.familiarity(word)))
        {
            self.add_category(broader, "wordnet");
        }
    }

    /// Each synset's most familiar synonym, and then the same of its hypernyms, nearest first.
    fn add_by_familiarity(&mut self, senses: &[Synset<'static>], class: WordClass) {
        let (adviser, mut synsets) = (self.adviser, senses.to_vec());
        for level in 0..=3 {
            if level > 1 && self.found.len() >= ENOUGH_OPTIONS {
                break;
            }
            let most_familiar = |synset: &Synset<'static>| {
                synset
                    .words()
                    .filter(|word| self.is_simpler(word))
                    .map(|word| (adviser.familiarity(word), word))
                    .max_by(|a, b| a.0.total_cmp(&b.0))
            };
            let mut words: Vec<(f32, &str)> = synsets.iter().filter_map(most_familiar).collect();
            words.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (_, word) in words {
                if level == 0 {
                    self.replace(word, Some(class), None, "wordnet")
                } else {
                    self.add_category(word, "wordnet")
                }
            }
            synsets = synsets.iter().filter_map(|synset| adviser.thesaurus.hypernym(synset)).collect();
        }
    }
}
