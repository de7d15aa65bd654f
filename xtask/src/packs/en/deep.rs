//! The deep English model, and the default one that learns from it.

use std::process::Command;

use anyhow::{Context, Result};
use plainly_encoder::ROBERTA;
use plainly_lang::pack::{Part, PartBuf};
use plainly_measure::difficulty::{Fitter, Link, Model, TrainingSet, Vectors, is_held_out};
use plainly_measure::{Pack, windows};
use rayon::prelude::*;
use serde_json::json;

use super::difficulty::{MeasuredTexts, card, fitted, judged_sets, reference_set};
use crate::data::Data;
use crate::packs::deep::sample::draw;
use crate::packs::deep::{Encodings, folder};
use crate::packs::trained::each_text;
use crate::packs::{pack, vectors, with_doc, wordnet};

const SAMPLE_WORDS: usize = 2_000_000;
const JUDGES_SHARE: f64 = 0.25;

/// They take most of an hour, and need a `python3` with PyTorch and Transformers, so they are kept.
fn adapters(data: &Data, english: &Pack) -> Result<Vec<u8>> {
    let path = crate::cache().join("adapters.safetensors");
    if !path.exists() {
        let labelled = reference_set(data)?;
        let texts: Vec<&str> = labelled.iter().map(|(text, ..)| text.as_str()).collect();
        let texts = each_text(english, &texts, None, |text| windows(text.passage).join(" "));
        let line = |(text, (_, label, group)): (String, &(String, f64, usize))| {
            format!("{}\n", json!({ "text": text, "label": label, "held_out": is_held_out(*group) }))
        };
        let texts = crate::product::temporary(
            "jsonl",
            &texts.into_iter().zip(&labelled).map(line).collect::<String>(),
        )?;
        let mut python = Command::new("python3");
        python.arg(crate::repository().join("xtask/deep/adapters.py")).arg(folder(&ROBERTA)?);
        crate::run(python.arg(ROBERTA.layers_used.to_string()).arg(texts.path()).arg(&path))?;
    }
    Ok(std::fs::read(path)?)
}

/// Its encoder, its file, and the file of the same model without the held-out texts.
fn teacher(data: &Data, english: &Pack) -> Result<(Encodings, [PartBuf; 2])> {
    let adapters = adapters(data, english)?;
    let encodings = Encodings::open(&ROBERTA, Some(&adapters))?;
    let fitter =
        Fitter::new(english, Vectors::Encoder(&encodings, &adapters)).context("build en/bigrams first")?;
    let method = format!(
        "ridge regression and boosted trees on word ratings, sentence length and the mean state of layer {} of {}, with low-rank adapters",
        ROBERTA.layers_used, ROBERTA.name
    );
    let files = fitted(&fitter, judged_sets(data, english, &fitter)?, card("deep", &method))?;
    Ok((encodings, files))
}

pub fn deep(data: &Data) -> Result<PartBuf> {
    let (_, [whole, _]) = teacher(data, pack("en")?)?;
    Ok(whole)
}

/// The reference corpora have no stories, which half of the judged passages are.
fn stories(data: &Data) -> Result<Vec<String>> {
    let books = [
        "gutenberg/austen-sense.txt",
        "gutenberg/bryant-stories.txt",
        "gutenberg/burgess-busterbrown.txt",
        "gutenberg/carroll-alice.txt",
        "gutenberg/chesterton-brown.txt",
        "gutenberg/chesterton-thursday.txt",
        "gutenberg/edgeworth-parents.txt",
        "gutenberg/melville-moby_dick.txt",
    ];
    Ok(wordnet::files(data, books)?.map(|book| book.replace('_', "")).into())
}

pub fn distilled(data: &Data) -> Result<PartBuf> {
    let (english, vectors) = (pack("en")?, vectors::english(data)?);
    let (encodings, files) = teacher(data, english)?;
    let [whole, blind] =
        files.each_ref().map(|file| Model::open(&Part::open(file.bytes())?, english.language.lexicon()));
    let (teachers, measured) = ([whole?, blind?], MeasuredTexts::read(data)?);
    let corpora = [
        (data.texts_for_fitting(&["en/reference-wikipedia/articles.jsonl.gz"])?, 0.45),
        (data.texts_for_fitting(&["en/reference-oanc/documents.jsonl.gz"])?, 0.25),
        (stories(data)?, 0.3),
    ];
    let fitter = Fitter::new(english, Vectors::Words(&vectors)).context("build en/bigrams first")?;
    let mut sets = judged_sets(data, english, &fitter)?;
    // The teacher's label of a judged passage is less noisy than the judges' own, so it takes most of the weight.
    sets[0].weights[1] = JUDGES_SHARE;
    let judged = reference_set(data)?.into_iter().map(|(text, _, group)| (text, group)).collect();
    let [passages, sentences] = draw(english, &corpora, SAMPLE_WORDS)
        .map(|texts| texts.into_iter().filter(|text| !measured.overlaps(text)).zip(0..).collect::<Vec<_>>());
    for (name, labelled, weights) in [
        ("CLEAR's training texts", judged, [0.0, 1.0 - JUDGES_SHARE]),
        ("Passages of Wikipedia, OANC and old stories", passages, [0.0, 0.1]),
        ("Sentences of the same", sentences, [0.005, 0.0]),
    ] {
        let texts: Vec<&str> = labelled.iter().map(|(text, _)| text.as_str()).collect();
        // A text keeps the first profile that is made of it, so each teacher gets its own.
        let [labels, blind] = teachers.each_ref().map(|model| {
            each_text(english, &texts, Some(&encodings), |text| {
                f64::from(model.estimate(model.profile(text)).latent)
            })
        });
        let example = |(at, text): (usize, &&str)| {
            with_doc(english.language, text, |doc| {
                Some(fitter.example(doc, labels[at], labelled[at].1)?.labelled_blind(blind[at]))
            })
        };
        sets.push(TrainingSet {
            name: format!("{name}, model-labelled by the model deep"),
            terms: "the labels descend from CLEAR".into(),
            link: Link::Taught,
            weights,
            examples: texts.par_iter().enumerate().filter_map(example).collect(),
        });
    }
    let method = "ridge regression and boosted trees on word ratings, sentence length and word vectors";
    let [whole, _] = fitted(&fitter, sets, card("default", method))?;
    Ok(whole)
}
