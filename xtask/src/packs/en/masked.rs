//! The reranker of a masked model's suggestions.

use std::cell::RefCell;
use std::collections::BTreeSet;

use anyhow::Result;
use plainly_advise::{Adviser, Candidate, Masked, Opposites, RAREST_PROPOSED, Ranking, Reranker};
use plainly_encoder::{MaskedModel, ROBERTA};
use plainly_lang::pack::{PartBuf, PartWriter};

use plainly_measure::{Pack, Passage};
use plainly_stats::{Boosting, Matrix};
use rayon::prelude::*;

use super::lexmturk::{Item, items};
use crate::data::Data;
use crate::packs::deep::folder;
use crate::packs::thesaurus::zipf;
use crate::packs::wordnet::WordNet;
use crate::packs::{pack, with_doc};

const FOLDS: usize = 5;
/// The thesaurus was fitted on these same words, and is less sure of others. Its scores are blurred by up to so much.
const BLUR: f32 = 0.25;

fn opposites(data: &Data, english: &Pack) -> Result<Vec<u32>> {
    let (wordnet, mut hashes) = (WordNet::read(data)?, BTreeSet::new());
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    for (lemma, senses) in wordnet
        .english(data)?
        .iter()
        .filter(|(lemma, _)| is_plain(lemma) && zipf(english.language, lemma) > 1.5)
    {
        let is_synonym = |word: &str| {
            senses.iter().any(|(own, _)| wordnet.synsets[*own].words.iter().any(|own| own == word))
        };
        let opposed = senses.iter().flat_map(|(number, _)| wordnet.opposites(*number));
        let offered = |word: &&str| {
            is_plain(word) && zipf(english.language, word) >= RAREST_PROPOSED - 0.5 && !is_synonym(word)
        };
        hashes.extend(opposed.filter(offered).map(|word| Opposites::hash(lemma, word)));
    }
    Ok(hashes.into_iter().collect())
}

pub fn build(data: &Data) -> Result<PartBuf> {
    let (english, items) = (pack("en")?, items(data)?);
    let (adviser, hashes) = (Adviser::open(english, [].into())?, opposites(data, english)?);
    let (model, opposites) = (MaskedModel::open(&ROBERTA, &folder(&ROBERTA)?)?, Opposites(&hashes));
    let candidates = |item: &Item| {
        let seen = RefCell::new(Vec::new());
        let score = |candidates: &[Candidate]| {
            seen.replace(candidates.to_vec());
            vec![0.0; candidates.len()]
        };
        let masked = Masked {
            guess: &|text, given| model.guess(text, given),
            likeness: &|text, others| model.likeness(text, others),
            opposites,
            score: &score,
        };
        with_doc(english.language, &super::difficulty::untokenised(&item.sentence), |doc| {
            let mut sentences = Passage::whole(doc).each_sentence().map(|passage| adviser.parse(passage));
            let (words, sentence) =
                sentences.find_map(|sentence| Some((sentence.find(&item.word)?, sentence)))?;
            Some(adviser.suggest_with(&sentence, words, Ranking::Context, Some(masked)))
        });
        seen.into_inner()
    };
    let examples: Vec<(&Item, Vec<Candidate>)> =
        items.par_iter().map(|item| (item, candidates(item))).collect();
    let fit = |held_out: usize| {
        let (mut random, mut rows, mut targets) = (fastrand::Rng::with_seed(1), Vec::new(), Vec::new());
        for (item, candidates) in examples.iter().filter(|(item, _)| item.fold(FOLDS) != held_out) {
            for (form, inputs) in candidates {
                let mut inputs = inputs.clone();
                let blur = BLUR * (random.f32() - random.f32());
                inputs[..2].iter_mut().filter(|score| **score > 0.0).for_each(|score| *score += blur);
                rows.push(inputs);
                targets.push(item.target(form));
            }
        }
        let boosting = Boosting {
            trees: 400,
            learning_rate: 0.03,
            leaf_penalty: 30.0,
            candidates: 12,
            signs: Vec::new(),
            seed: 1,
        };
        boosting.fit(&Matrix::from_rows(rows), &targets)
    };
    let models = (0..=FOLDS).into_par_iter().map(fit).collect::<Result<Vec<_>, _>>()?;
    let is_right = |(item, candidates): &&(&Item, Vec<Candidate>)| {
        let scores = Reranker { opposites, trees: &models[item.fold(FOLDS)] }.score(candidates);
        scores
            .iter()
            .zip(candidates)
            .max_by(|a, b| a.0.total_cmp(b.0))
            .is_some_and(|(_, (form, _))| item.target(form) > 0.0)
    };
    let voted = || examples.iter().filter(|(item, candidates)| item.has_votes && !candidates.is_empty());
    println!(
        "  LexMTurk, words held out: the first is right for {} of {}",
        voted().filter(is_right).count(),
        voted().count()
    );
    let mut part = PartWriter::default();
    Reranker { opposites, trees: &models[FOLDS] }.write(&mut part);
    Ok(part.finish())
}
