//! Simpler wording for a word in its sentence.

use std::ops::Range;
use std::sync::Arc;

use plainly_lang::pack::PackError;
use plainly_lang::{Facts, Word};
use plainly_measure::{Pack, Passage};
use serde::Serialize;

use crate::glossary::{Field, with_article};
use crate::grammar::{self, Grammar, Wording, capitalised};
use crate::lexicon::{Lexicon, Says, Source};
use crate::sentence::key_of;
use crate::thesaurus::{Synset, Thesaurus};
use crate::{Complexity, Entry, Glossary, Masked, Sentence, Target, WordClass};

/// Nouns that mark a sentence as one about health or research, though they are no hard terms.
#[rustfmt::skip]
const CLINICAL: &[&str] = &[
    "patient", "clinical", "clinic", "treatment", "therapy", "symptom", "dose", "dosage", "disease", "diagnosis", "surgery", "medicine",
    "medication", "tablet", "cohort", "participant", "placebo", "randomized", "randomised", "study", "analysis", "baseline", "p",
    "outcome", "efficacy", "intervention", "assess", "pain", "acuity", "postoperative",
    "patiënt", "behandeling", "ziekte", "medicijn", "患者", "治療", "症状", "薬",
];
const LONGEST_TERM: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranking {
    #[default]
    Context,
    /// Leroy's algorithm.
    Familiarity,
}

impl Ranking {
    pub const ALL: [Ranking; 2] = [Ranking::Context, Ranking::Familiarity];

    pub fn name(self) -> &'static str {
        ["context", "familiarity"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Stands in the word's place.
    Replacement,
    /// Goes after the word, between commas.
    Category,
    /// Is a sentence of its own.
    Definition,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["replacement", "category", "definition"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Suggestion {
    pub text: String,
    pub kind: Kind,
    pub source: String,
    /// What the word before must become, as "a" must become "an".
    pub article: Option<String>,
    /// Whether it is a guess among near words that a writer should not be shown unasked.
    #[serde(skip)]
    pub(crate) is_doubtful: bool,
}

/// One language's sources of simpler words.
pub struct Adviser {
    pub pack: &'static Pack,
    pub glossary: Glossary,
    pub(crate) thesaurus: Thesaurus<'static>,
    pub(crate) grammar: &'static dyn Grammar,
    complexity: Option<Complexity<'static>>,
    lexicons: Arc<[Lexicon]>,
}

/// Some words of a sentence, and the suggestions for them so far.
pub(crate) struct Request<'r> {
    pub adviser: &'r Adviser,
    pub sentence: &'r Sentence<'r>,
    pub words: Range<usize>,
    pub keys: Vec<String>,
    pub class: Option<WordClass>,
    pub masked: Option<Masked<'r>>,
    pub found: Vec<Suggestion>,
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
        let mut sentence = Sentence::parse(passage, self.pack);
        // The lemmatiser takes "analgesics" for a word like "politics".
        for word in sentence.words.iter_mut().filter(|word| word.xpos == "NNS") {
            let (lemma, is_noun) =
                (key_of(&word.lemma), |entry: &Entry| entry.class == Some(WordClass::Noun));
            if let Some(singular) = lemma.strip_suffix('s')
                && self.glossary.find(&lemma).next().is_none()
                && self.glossary.find(singular).any(is_noun)
            {
                word.lemma = singular.to_owned().into();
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
        for words in (start + 1..=sentence.words.len()).take(LONGEST_TERM).map(|end| start..end) {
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

    /// Whether the sentence has a medical term, beside which even a general word may have a special sense.
    pub(crate) fn is_medical(&self, sentence: &Sentence) -> bool {
        *sentence.is_medical.get_or_init(|| {
            sentence.words.iter().any(|word| {
                let lemma = key_of(&word.lemma);
                let is_term = CLINICAL.contains(&&*lemma)
                    || self
                        .glossary
                        .find(&lemma)
                        .any(|entry| entry.field == Field::Medical && entry.has_one_sense);
                let is_only_medical = || {
                    let mut senses = self
                        .thesaurus
                        .sense_numbers(&lemma)
                        .filter_map(|number| self.thesaurus.synset(number))
                        .peekable();
                    senses.peek().is_some() && senses.all(|sense| sense.is_medical)
                };
                is_term || word.upos == "NOUN" && is_only_medical()
            })
        })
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
    pub fn look_up(&self, passage: Passage, offset: usize) -> Option<(Target, Vec<Suggestion>)> {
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
        Some((Target::new(&sentence, &words, self.grammar), suggestions))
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

impl Request<'_> {
    fn own(&self) -> &[Word<'_>] {
        &self.sentence.words[self.words.clone()]
    }

    pub fn written(&self) -> &str {
        self.sentence.written(&self.words)
    }

    /// Negation, numbers and units, alone.
    pub fn is_untouchable(&self) -> bool {
        self.own().iter().all(|word| {
            matches!(word.upos, "NUM" | "SYM" | "PUNCT")
                || self.adviser.grammar.is_untouchable(&key_of(&word.form))
        })
    }

    pub fn is_name(&self) -> bool {
        let is_first = self.sentence.words[..self.words.start].iter().all(|word| word.upos == "PUNCT");
        let is_capitalised =
            |(at, word): (usize, &Word)| word.form.starts_with(char::is_uppercase) && !(is_first && at == 0);
        self.own().iter().enumerate().any(is_capitalised)
            || self
                .own()
                .iter()
                .any(|word| word.upos == "PROPN" && !word.form.starts_with(char::is_lowercase))
    }

    pub fn push(&mut self, text: String, kind: Kind, source: &str) {
        self.found.push(Suggestion { text, kind, source: source.into(), article: None, is_doubtful: false });
    }

    pub(crate) fn define(&mut self, entry: &Entry, explanation: &str) {
        self.push(
            self.adviser.definition(self.sentence, &self.words, entry, explanation),
            Kind::Definition,
            entry.source(),
        );
    }

    /// Adds wording that is already in the right form, with the words' capitals.
    pub(crate) fn replace_with(&mut self, form: &str, wording: Wording, source: &str) {
        let written = self.written();
        // An abbreviation in capitals is not shouted.
        let is_shouted = !self.sentence.passage.text().contains(char::is_lowercase)
            && written.contains(char::is_uppercase);
        let is_capitalised = written.starts_with(char::is_uppercase)
            && (self.words.start == 0 || written.contains(char::is_lowercase));
        let cased = |text: &str, is_capitalised| {
            if is_shouted {
                text.to_uppercase()
            } else if is_capitalised {
                capitalised(text)
            } else {
                text.into()
            }
        };
        let (grammar, before) = (
            self.adviser.grammar,
            self.words.start.checked_sub(1).map(|before| &self.sentence.words[before]),
        );
        let article =
            before.and_then(|before| match grammar.mended_article(wording, self.sentence, &self.words) {
                Some(article) => Some(cased(article, before.form.starts_with(char::is_uppercase))),
                // The A of "vitamin A" is no article.
                None => grammar.article_by_sound(&before.form, form).filter(|_| before.upos == "DET"),
            });
        self.found.push(Suggestion {
            text: cased(form, is_capitalised),
            kind: Kind::Replacement,
            source: source.into(),
            article,
            is_doubtful: false,
        });
    }

    /// Adds wording in dictionary form, if it can be made to fit.
    pub fn replace(&mut self, text: &str, class: Option<WordClass>, own_article: Option<&str>, source: &str) {
        let ((article, text), thesaurus) = (with_article(text, class), &self.adviser.thesaurus);
        let own_lemma = key_of(&self.sentence.words[self.words.end - 1].lemma);
        let wording = Wording {
            text,
            class,
            articles: [
                article.or(thesaurus.form(text, "article")),
                own_article.or(thesaurus.form(&own_lemma, "article")),
            ],
        };
        if let Some(form) = self.adviser.grammar.inflected(wording, self.sentence, &self.words, thesaurus) {
            self.replace_with(&form, wording, source);
        }
    }

    pub fn add_category(&mut self, broader: &str, source: &str) {
        self.push(
            self.adviser.grammar.category(
                broader,
                self.class,
                self.sentence,
                &self.words,
                &self.adviser.thesaurus,
            ),
            Kind::Category,
            source,
        );
    }

    /// Whether each word that the wording adds is more familiar than the hard one.
    pub fn is_simpler(&self, wording: &str) -> bool {
        let own = self.keys.iter().map(|key| self.adviser.familiarity(key)).fold(0.0, f32::max);
        let added = || wording.split(' ').filter(|word| !self.keys[0].split(' ').any(|own| own == *word));
        added().next().is_some() && added().all(|word| self.adviser.familiarity(word) > own)
    }

    /// Replacements, categories and then definitions, each wording once.
    pub fn finish(mut self) -> Vec<Suggestion> {
        self.found.sort_by_key(|suggestion| suggestion.kind);
        let mut seen = rustc_hash::FxHashSet::from_iter([self.keys[0].trim_end_matches('ー').to_owned()]);
        // A long vowel mark at the end makes only another spelling.
        self.found.retain(|suggestion| seen.insert(key_of(suggestion.text.trim_end_matches('ー'))));
        self.found
    }
}
