//! What one language's glossaries, thesaurus and imported lexicons know of the words in a sentence.

use std::ops::Range;
use std::sync::Arc;

use plainly_lang::pack::PackError;
use plainly_lang::{Facts, Word};
use plainly_measure::{Pack, Passage};

use crate::check::{Demands, Limit};
use crate::glossary::Field;
use crate::grammar::{self, Grammar};
use crate::lexicon::{Lexicon, Says, Source};
use crate::request::Request;
use crate::sentence::key_of;
use crate::thesaurus::{Synset, Thesaurus};
use crate::{Complexity, Entry, Glossary, Masked, Ranking, Sentence, Spot, Suggestion, WordClass};

/// A word is taken for part of a term that opens up to so many words before it.
const LONGEST_TERM: usize = 30;

/// One language's sources of simpler words.
pub struct Adviser {
    pub pack: &'static Pack,
    pub glossary: Glossary,
    pub(crate) thesaurus: Thesaurus<'static>,
    pub(crate) grammar: &'static dyn Grammar,
    complexity: Option<Complexity<'static>>,
    lexicons: Arc<[Lexicon]>,
}

/// The Zipf frequency of the rarest word in any wording.
fn rarest(wording: &str, zipf: impl FnMut(&str) -> f32) -> f32 {
    wording
        .split(|c: char| !c.is_alphanumeric() && c != '\'')
        .filter(|word| !word.is_empty())
        .map(zipf)
        .reduce(f32::min)
        .unwrap_or(0.0)
}

pub(crate) fn built_in_familiarity(pack: &Pack, wording: &str) -> f32 {
    let mut key = String::new();
    rarest(wording, |word| {
        Facts::rating(
            pack.language
                .facts(&Word { form: word.into(), lemma: word.into(), ..Word::default() }, &mut key)
                .zipf,
        )
    })
}

impl Adviser {
    pub fn open(pack: &'static Pack, lexicons: Arc<[Lexicon]>) -> Result<Adviser, PackError> {
        let (part, code) = (pack.part("thesaurus")?, pack.language.code());
        let grammar = grammar::of(code).ok_or_else(|| PackError::Missing("grammar".into()))?;
        Ok(Adviser {
            pack,
            glossary: Glossary::of(code, &lexicons),
            lexicons,
            thesaurus: Thesaurus::open(&part)?,
            grammar,
            complexity: Complexity::open(&part).ok(),
        })
    }

    /// The passage is one sentence.
    pub fn parse<'a>(&self, passage: Passage<'a>) -> Sentence<'a> {
        self.with_mended_lemmas(Sentence::parse(passage, self.pack))
    }

    pub(crate) fn with_mended_lemmas<'a>(&self, mut sentence: Sentence<'a>) -> Sentence<'a> {
        // The lemmatiser takes "analgesics" for a word like "politics", and "regimen" for one like "women".
        let is_noun = |key: &str| self.glossary.find(key).any(|entry| entry.class == Some(WordClass::Noun));
        for at in 0..sentence.words.len() {
            if sentence.words[at].xpos != "NNS" {
                continue;
            }
            let keys = [at, at.saturating_sub(1)].map(|start| key_of(sentence.written(&(start..at + 1))));
            let (word, is_listed) = (&mut sentence.words[at], keys.iter().any(|key| is_noun(key)));
            match key_of(&word.lemma).strip_suffix('s') {
                _ if is_listed => word.lemma = word.form.clone(),
                Some(singular) if is_noun(singular) => word.lemma = singular.to_owned().into(),
                _ => {}
            }
        }
        sentence
    }

    /// Rare names of foods, plants and animals are no harder than the things, and have no simpler word.
    pub(crate) fn is_plain_name(&self, lemma: &str) -> bool {
        let is_food = |sense: Synset<'static>| {
            let mut above =
                std::iter::successors(Some(sense), |sense| self.thesaurus.hypernym(sense)).take(5);
            above.any(|sense| matches!(sense.words().next(), Some("produce" | "foodstuff" | "dish")))
        };
        self.thesaurus.form(lemma, "species").is_some()
            || self.thesaurus.senses(lemma).into_iter().any(is_food)
    }

    /// `None` in a language with no ratings to learn from.
    pub fn complexity(&self, sentence: &Sentence, words: &Range<usize>) -> Option<f32> {
        self.complexity.map(|model| model.predict(&Complexity::inputs(sentence, words, self.pack)))
    }

    /// The Zipf frequency of the last of the words that the audience knows.
    pub fn least_familiar(&self, demands: &Demands) -> f32 {
        let last = self.pack.language.lexicon().facts(demands.limit(Limit::FamiliarWords) as u32);
        last.map_or(0.0, |facts| Facts::rating(facts.zipf))
    }

    pub(crate) fn imported(&self) -> impl Iterator<Item = &Lexicon> {
        self.lexicons.iter().filter(|lexicon| lexicon.serves(self.pack.language.code()))
    }

    pub(crate) fn has_frequencies(&self) -> bool {
        self.imported().any(|lexicon| lexicon.summary.source == Source::Frequencies)
    }

    /// The Zipf frequency of the rarest word in any wording. Imported lists come before the pack's.
    pub fn familiarity(&self, wording: &str) -> f32 {
        rarest(wording, |word| {
            let lists = self.imported().filter(|lexicon| lexicon.summary.source == Source::Frequencies);
            let listed = lists
                .flat_map(|list| list.of_term(self.pack.language.code(), &key_of(word)))
                .filter(|fact| fact.says(Says::Familiarity));
            listed
                .filter_map(|fact| fact.text.parse().ok())
                .reduce(f32::max)
                .unwrap_or_else(|| built_in_familiarity(self.pack, word))
        })
    }

    /// The entries for exactly these words, a team's first. Of those, the ones for their part of speech, if there are any.
    pub(crate) fn entries(&self, sentence: &Sentence, words: &Range<usize>) -> Vec<&Entry> {
        let keys = sentence.keys(words);
        let mut all: Vec<&Entry> = keys
            .iter()
            .map(|key| self.glossary.find(key).collect::<Vec<_>>())
            .find(|entries| !entries.is_empty())
            .unwrap_or_default();
        let class = WordClass::named(sentence.words[words.end - 1].upos);
        if all.iter().any(|entry| entry.class == class) {
            all.retain(|entry| entry.class == class || entry.class.is_none());
        }
        if all.len() > 1 && !self.is_medical(sentence) {
            all.sort_by_key(|entry| entry.field == Field::Medical);
        }
        all
    }

    /// An explanation fits the dictionary form, in the spelling that the writer used.
    pub(crate) fn definition(
        &self,
        sentence: &Sentence,
        words: &Range<usize>,
        entry: &Entry,
        explanation: &str,
    ) -> String {
        let (keys, shown) = (sentence.keys(words), sentence.shown(words));
        let listed =
            keys.iter().find(|key| entry.terms().any(|term| term == *key)).filter(|key| **key != keys[0]);
        let term = listed.unwrap_or(&shown);
        // Only the writer can tell whether this is the sense that was meant.
        if entry.has_one_sense {
            self.grammar.definition(term, explanation)
        } else {
            self.grammar.possible_definition(term, explanation)
        }
    }

    /// The longest term of a glossary that opens at a word.
    pub(crate) fn term_at(&self, sentence: &Sentence, start: usize) -> Option<Range<usize>> {
        let mut longest = None;
        for words in (start + 1..=sentence.words.len()).map(|end| start..end) {
            if !sentence.keys(&words).iter().any(|key| self.glossary.has_opening(key)) {
                break;
            }
            longest = Some(words)
                .filter(|words| !self.entries(sentence, words).is_empty() && !sentence.is_part_of_word(words))
                .or(longest);
        }
        longest
    }

    /// The longest term around a word that an imported lexicon knows, or else the word.
    pub(crate) fn imported_term_around(&self, sentence: &Sentence, word: Range<usize>) -> Range<usize> {
        let spans = [(2, 0), (1, 1), (0, 2), (1, 0), (0, 1)]
            .into_iter()
            .filter_map(|(before, after)| Some(word.start.checked_sub(before)?..word.end + after));
        let is_content = |words: &Range<usize>| {
            sentence
                .words
                .get(words.clone())
                .is_some_and(|words| words.iter().all(|word| matches!(word.upos, "NOUN" | "ADJ")))
        };
        let is_known = |words: &Range<usize>| {
            self.imported().any(|lexicon| {
                sentence
                    .keys(words)
                    .iter()
                    .any(|key| !lexicon.of_term(self.pack.language.code(), key).is_empty())
            })
        };
        spans.filter(is_content).find(is_known).unwrap_or(word)
    }

    pub(crate) fn request<'r>(&'r self, sentence: &'r Sentence, words: Range<usize>) -> Request<'r> {
        let class = WordClass::named(sentence.words[words.end - 1].upos);
        Request {
            adviser: self,
            keys: sentence.keys(&words),
            sentence,
            words,
            class,
            masked: None,
            found: Vec::new(),
        }
    }

    /// The term or word at a byte of the document, with the suggestions that a writer may be shown.
    pub fn look_up(&self, passage: Passage, offset: usize) -> Option<(Spot, Vec<Suggestion>)> {
        let sentence = self.parse(passage);
        let is_there = |at: &usize| {
            sentence.bytes(&(*at..at + 1)).contains(&offset) && sentence.words[*at].upos != "PUNCT"
        };
        let at = (0..sentence.words.len()).find(is_there)?;
        let mut terms =
            (at.saturating_sub(LONGEST_TERM)..=at).filter_map(|start| self.term_at(&sentence, start));
        let words = terms.find(|term| term.contains(&at)).unwrap_or(at..at + 1);
        let mut suggestions = self.suggest(&sentence, words.clone(), Ranking::Context);
        suggestions.retain(|suggestion| !suggestion.is_doubtful);
        Some((Spot::new(&sentence, &words, self.grammar), suggestions))
    }

    /// Best first.
    pub fn suggest(&self, sentence: &Sentence, words: Range<usize>, ranking: Ranking) -> Vec<Suggestion> {
        self.suggest_with(sentence, words, ranking, None)
    }

    /// A masked model has a say only in the substitutes of general words.
    pub fn suggest_with(
        &self,
        sentence: &Sentence,
        words: Range<usize>,
        ranking: Ranking,
        masked: Option<Masked>,
    ) -> Vec<Suggestion> {
        let mut request = Request { masked, ..self.request(sentence, words) };
        if !request.is_untouchable() {
            request.add_built_in(ranking);
            request.add_imported();
        }
        request.finish()
    }
}
