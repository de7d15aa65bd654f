//! A masked language model proposes substitutes for a general word, and reranks those of the thesaurus.

use plainly_lang::Word;
use plainly_lang::pack::{PackError, Part, PartWriter};
use plainly_stats::{BoostedTrees, Matrix, Tree};

use crate::WordClass;
use crate::grammar::Wording;
use crate::request::Request;
use crate::sentence::key_of;
use crate::thesaurus::{Reach, Substitute};

const KEPT: usize = 5;
/// So many candidates are read in place, which is slow.
const SHORTLIST: usize = 14;
/// A substitute that scores less is seldom right.
const LEAST_SCORE: f32 = 0.08;
/// The Zipf frequency of the rarest word that is proposed.
pub const RAREST_PROPOSED: f32 = 2.7;
const NEGATIVE_PREFIXES: [&str; 9] = ["un", "in", "im", "il", "ir", "non", "dis", "anti", "mis"];

/// Takes the text before a word, the word and the text after it, and some candidates. Gives those and the model's
/// own, each with figures for how well it fits, of which the first sums up the rest.
pub type Guess<'a> = &'a dyn Fn([&str; 3], &[&str]) -> Vec<(String, Vec<f32>)>;

/// Takes the same, and gives for each candidate how little it changes the states of the word and of its neighbours.
pub type Likeness<'a> = &'a dyn Fn([&str; 3], &[&str]) -> Vec<[f32; 2]>;

/// A word in the form that the sentence needs, and the reranker's inputs. The first is its score in the thesaurus.
pub type Candidate = (String, Vec<f32>);

#[derive(Clone, Copy)]
pub struct Masked<'a> {
    pub guess: Guess<'a>,
    pub likeness: Likeness<'a>,
    pub opposites: Opposites<'a>,
    /// From 0 to 1 for each.
    pub score: &'a dyn Fn(&[Candidate]) -> Vec<f32>,
}

/// Pairs of lemmas, as sorted hashes. A masked model finds a word's opposite as likely as the word.
#[derive(Clone, Copy)]
pub struct Opposites<'a>(pub &'a [u32]);

impl Opposites<'_> {
    pub fn hash(a: &str, b: &str) -> u32 {
        let bytes = a.min(b).bytes().chain([b' ']).chain(a.max(b).bytes());
        bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }

    pub fn by_prefix(a: &str, b: &str) -> bool {
        NEGATIVE_PREFIXES
            .iter()
            .any(|prefix| a.strip_prefix(prefix) == Some(b) || b.strip_prefix(prefix) == Some(a))
    }

    fn hold(self, a: &str, b: &str) -> bool {
        Self::by_prefix(a, b) || self.0.binary_search(&Self::hash(a, b)).is_ok()
    }
}

/// What a pack holds for a masked model.
#[derive(Clone, Copy)]
pub struct Reranker<'a> {
    pub opposites: Opposites<'a>,
    pub trees: &'a [Tree],
}

impl<'a> Reranker<'a> {
    pub fn open(part: &Part<'a>) -> Result<Self, PackError> {
        Ok(Reranker { opposites: Opposites(part.section("opposites")?), trees: part.section("trees")? })
    }

    pub fn write(&self, part: &mut PartWriter) {
        part.add("opposites", self.opposites.0).add("trees", self.trees);
    }

    pub fn score(&self, candidates: &[Candidate]) -> Vec<f32> {
        BoostedTrees(self.trees).predict(&Matrix::from_rows(candidates.iter().map(|(_, inputs)| inputs)))
    }
}

/// The word that is to be replaced.
#[derive(Clone, Copy)]
pub(crate) struct General<'a> {
    pub lemma: &'a str,
    pub class: WordClass,
}

impl Request<'_> {
    /// `known` has passed the safety rule. Others are added only with `may_propose`.
    pub(crate) fn reranked(
        &self,
        masked: Masked,
        word: General,
        known: &[Substitute],
        may_propose: bool,
    ) -> Vec<Substitute<'static>> {
        let (bytes, passage) = (self.sentence.bytes(&self.words), self.sentence.passage);
        let (before, after) = passage.text().split_at(bytes.start - passage.start());
        let synonyms = if may_propose { self.synonyms(word) } else { Vec::new() };
        let given: Vec<&str> =
            known.iter().map(|own| &*own.form).chain(synonyms.iter().map(|own| &**own)).collect();
        let candidate = |(form, figures): (String, Vec<f32>)| {
            let listed = known.iter().find(|own| own.form == form);
            let inputs =
                (listed.is_some() || may_propose).then(|| self.inputs(masked, word, &form, listed))??;
            Some((form, [inputs, figures].concat()))
        };
        let text = [before, &self.keys[0], after.get(bytes.len()..).unwrap_or_default()];
        let mut guesses = (masked.guess)(text, &given);
        let is_listed = |form: &str| known.iter().any(|own| own.form == form);
        guesses.sort_by(|a, b| is_listed(&b.0).cmp(&is_listed(&a.0)).then(b.1[0].total_cmp(&a.1[0])));
        let mut candidates: Vec<Candidate> =
            guesses.into_iter().filter_map(candidate).take(SHORTLIST).collect();
        if candidates.is_empty() {
            return Vec::new();
        }
        let likeness =
            (masked.likeness)(text, &candidates.iter().map(|(form, _)| &**form).collect::<Vec<_>>());
        let best = [0, 1].map(|part| likeness.iter().map(|own| own[part]).fold(-1.0, f32::max));
        for ((_, inputs), [own, beside]) in candidates.iter_mut().zip(likeness) {
            inputs.extend([own, beside, own - best[0], beside - best[1]]);
        }
        let substitute = |(score, (form, _)): (f32, Candidate)| {
            let source = match known.iter().find(|own| own.form == form) {
                Some(listed) => listed.source,
                None if synonyms.contains(&form) => "wordnet",
                None => "masked model",
            };
            Substitute { form: form.into(), score, source }
        };
        let mut ranked: Vec<Substitute> =
            (masked.score)(&candidates).into_iter().zip(candidates).map(substitute).collect();
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        ranked.into_iter().take(KEPT).filter(|own| own.score >= LEAST_SCORE).collect()
    }

    /// Those of its commonest senses, in the form that the sentence needs.
    fn synonyms(&self, General { lemma, class }: General) -> Vec<String> {
        let thesaurus = &self.adviser.thesaurus;
        let senses = thesaurus.senses(lemma).into_iter().filter(|sense| sense.class == class).take(4);
        let inflected = |text| {
            let wording = Wording { text, class: Some(class), articles: [None; 2] };
            self.adviser.grammar.inflected(wording, self.sentence, &self.words, thesaurus)
        };
        senses.flat_map(|sense| sense.words()).filter_map(inflected).collect()
    }

    /// `None` for a proposal that is no plain general word of the same class, or is an opposite.
    fn inputs(
        &self,
        masked: Masked,
        word: General,
        form: &str,
        listed: Option<&Substitute>,
    ) -> Option<Vec<f32>> {
        const NEAR_WORDS: usize = 12;
        let (adviser, thesaurus, key) = (self.adviser, &self.adviser.thesaurus, &self.keys[0]);
        let (words, at) = (&self.sentence.words, self.words.start);
        let near = at.saturating_sub(NEAR_WORDS)..words.len().min(at + NEAR_WORDS);
        let bare = |number: usize| Word {
            form: if number == at { form.into() } else { (*words[number].form).into() },
            ..Word::default()
        };
        let mut changed: Vec<Word> = near.clone().map(bare).collect();
        adviser.pack.parser().annotate(&mut changed);
        let (old, new) = (&words[at], &changed[at - near.start]);
        let senses_of = |lemma: &str| -> Vec<u32> {
            thesaurus
                .sense_numbers(lemma)
                .filter(|&number| thesaurus.class_of(number) == Some(word.class))
                .collect()
        };
        let lemma = [key_of(&new.lemma), form.into()].into_iter().find(|lemma| !senses_of(lemma).is_empty());
        let lemma = lemma.or(listed.map(|_| form.into()))?;
        let (own, other) = (senses_of(word.lemma), senses_of(&lemma));
        let shared = |from: &[u32], to: &[u32]| -> f32 {
            from.iter()
                .zip(1u16..)
                .filter(|(sense, _)| to.contains(sense))
                .map(|(_, rank)| 1.0 / f32::from(rank))
                .sum()
        };
        let zipfs = [key, form].map(|word| adviser.familiarity(word));
        let is_unfit = || {
            form.len() < 2
                || !form.bytes().all(|byte| byte.is_ascii_lowercase())
                || zipfs[1] < RAREST_PROPOSED.max(zipfs[0] - 0.8)
                || key.contains(form)
                || lemma == word.lemma
                || adviser.grammar.is_untouchable(form)
                || crate::built_in::is_directed(form) && shared(&own, &other) == 0.0
                || thesaurus.reach(&lemma, word.class) == Reach::Technical
                || masked.opposites.hold(word.lemma, &lemma)
        };
        if listed.is_none() && is_unfit() {
            return None;
        }
        let broader = |senses: &[u32]| -> Vec<u32> {
            senses
                .iter()
                .map(|&number| thesaurus.synset(number).and_then(|own| own.hypernym).unwrap_or(number))
                .collect()
        };
        let (above_own, above_other) = (broader(&own), broader(&other));
        let listing = |from: &str, to: &str| {
            thesaurus.substitutes(from, word.class).find(|own| own.form == to).map_or(0.0, |own| own.score)
        };
        let by_way_of =
            |middle: Substitute| middle.score * listing(&middle.form, form).max(listing(form, &middle.form));
        let alike = key.bytes().zip(form.bytes()).take_while(|(a, b)| a == b).count();
        Some(vec![
            listed.map_or(0.0, |own| own.score),
            listing(word.lemma, &lemma),
            listing(form, key).max(listing(&lemma, word.lemma)),
            thesaurus.substitutes(key, word.class).map(by_way_of).sum(),
            shared(&own, &other),
            shared(&other, &own),
            shared(&above_own, &other),
            shared(&own, &above_other),
            shared(&above_own, &above_other),
            f32::from(old.xpos == new.xpos),
            zipfs[1],
            zipfs[1] - zipfs[0],
            alike as f32,
            f32::from(word.class as u8),
        ])
    }
}
