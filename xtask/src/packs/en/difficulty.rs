use anyhow::Result;
use plainly_lang::pack::PartBuf;
use plainly_measure::difficulty::{Fitter, Link, Scale, TrainingSet};
use plainly_measure::{Card, Pack};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::data::{Data, Record};
use crate::packs::with_doc;

const CLEAR: &str = "en/clear/train.jsonl.gz";

/// A text, its label (higher is harder) and its group.
type Labelled = (String, f64, usize);

pub fn scale(data: &Data) -> Result<PartBuf> {
    Ok(Scale::write(
        &data.for_fitting(CLEAR)?.iter().map(|record| -record.number("easiness")).collect::<Vec<_>>(),
    ))
}

/// The passages whose labels are the latent score.
pub fn reference_set(data: &Data) -> Result<Vec<Labelled>> {
    let (records, measured) = (data.for_fitting(CLEAR)?, MeasuredTexts::read(data)?);
    let labelled = records
        .iter()
        .zip(0..)
        .map(|(record, group)| (record.text("text").into(), -record.number("easiness"), group));
    Ok(labelled.filter(|(text, ..): &Labelled| !measured.overlaps(text)).collect())
}

/// The sets that people labelled.
pub(super) fn judged_sets(data: &Data, english: &Pack, fitter: &Fitter) -> Result<Vec<TrainingSet>> {
    let measured = MeasuredTexts::read(data)?;
    let set = |name: &str, terms: &str, link, weights, texts: Vec<Labelled>| {
        let dropped: FxHashSet<usize> =
            texts.iter().filter(|(text, ..)| measured.overlaps(text)).map(|text| text.2).collect();
        let kept = texts.par_iter().filter(|(.., group)| !dropped.contains(group));
        let examples = kept.filter_map(|(text, label, group)| {
            with_doc(english.language, text, |doc| fitter.example(doc, *label, *group))
        });
        TrainingSet { name: name.into(), terms: terms.into(), link, weights, examples: examples.collect() }
    };
    let rated = |files: &[&str], label: fn(&Record) -> f64| -> Result<Vec<Labelled>> {
        let records = files.iter().map(|file| data.for_fitting(file)).collect::<Result<Vec<_>>>()?;
        let numbered = records.iter().flatten().enumerate();
        Ok(numbered.map(|(group, record)| (untokenised(record.text("text")), label(record), group)).collect())
    };
    let cefr_mean =
        |record: &Record| (record.number("cefr_annotator_a") + record.number("cefr_annotator_b")) / 2.0;
    let cefr = Link::Rated { logits_per_unit: 1.1 };

    // Links and weights were chosen on the held-out folds of these sets.
    Ok(vec![
        set("CLEAR, training split", "CC BY-NC-SA 4.0", Link::Reference, [0.5, 1.0], reference_set(data)?),
        set(
            "OneStopEnglish",
            "CC BY-SA 4.0",
            Link::Ranked { logits_per_unit: 0.45 },
            [1.0, 0.5],
            article_versions(&data.for_fitting("en/onestop-english/texts.jsonl.gz")?),
        ),
        set(
            "ReadMe++, English",
            "non-commercial",
            cefr,
            [0.5, 0.03],
            rated(&["en/readme-plus-plus/train.jsonl", "en/readme-plus-plus/dev.jsonl"], |r| {
                r.number("cefr_level")
            })?,
        ),
        set(
            "CEFR-SP, Wikipedia part",
            "CC BY-SA 3.0",
            cefr,
            [0.1, 0.0],
            rated(&["en/cefr-sp/wiki-train.jsonl.gz", "en/cefr-sp/wiki-dev.jsonl"], cefr_mean)?,
        ),
        set(
            "CEFR-SP, SCoRE part",
            "CC BY-NC-SA 4.0",
            cefr,
            [0.1, 0.0],
            rated(&["en/cefr-sp/score-train.jsonl", "en/cefr-sp/score-dev.jsonl"], cefr_mean)?,
        ),
        set(
            "ASSET, development split",
            "CC BY-NC 4.0",
            Link::Ranked { logits_per_unit: 0.7 },
            [0.1, 0.0],
            rewrites(&data.for_fitting("en/asset/dev.jsonl.gz")?),
        ),
    ])
}

pub(super) fn card(name: &str, method: &str) -> Card {
    let limits = [
        "Its training data makes it non-commercial. The model open is not.",
        "Fitted on teachers' judgments of excerpts of about 170 words for grades 3 to 12, and on rated sentences.",
        "It reads words and sentences. It does not see layout, pictures, order of ideas or whether the text is true.",
        "No judgments of whole long documents were available, so the interval stops narrowing at about 170 words.",
    ];
    Card {
        name: name.into(),
        version: "1".into(),
        language: Some("en".into()),
        predicts: "difficulty, as 100 times the chance of being judged harder than a school text".into(),
        method: format!("{method}; tested on a fifth of each set"),
        limits: limits.map(String::from).into(),
        ..Card::default()
    }
}

pub(super) fn fitted(fitter: &Fitter, sets: Vec<TrainingSet>, mut card: Card) -> Result<[PartBuf; 2]> {
    let model = fitter.fit(sets, &mut card)?;
    card.accuracy
        .iter()
        .for_each(|figure| println!("  {}: {}", figure.name, figure.value.unwrap_or(f64::NAN)));
    Ok(model)
}

/// Undoes the spaces that a tokeniser put before punctuation and clitics.
pub(super) fn untokenised(text: &str) -> String {
    let joined = [".", ",", "?", "!", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"];
    joined.iter().fold(format!("{text} "), |text, end| text.replace(&format!(" {end} "), &format!("{end} ")))
}

fn article_versions(records: &[Record]) -> Vec<Labelled> {
    let articles = records.chunk_by(|a, b| a.text("article") == b.text("article")).enumerate();
    let versions =
        articles.flat_map(|(group, versions)| versions.iter().map(move |version| (version, group)));
    versions
        .map(|(version, group)| (version.text("text").into(), version.number("level_rank"), group))
        .collect()
}

/// Each sentence against the first of its rewrites.
fn rewrites(records: &[Record]) -> Vec<Labelled> {
    let pair = |(group, record): (usize, &Record)| {
        let easier = record.texts("simplifications").next().unwrap_or_default();
        [(record.text("text").into(), 1.0, group), (easier.into(), 0.0, group)]
    };
    records.iter().enumerate().flat_map(pair).collect()
}

/// Runs of words from the texts that accuracy is measured on. Their labels are never read here.
pub(super) struct MeasuredTexts(FxHashSet<String>);

impl MeasuredTexts {
    const RUN: usize = 8;

    pub fn read(data: &Data) -> Result<Self> {
        let files = [
            "en/clear/test.jsonl.gz",
            "en/arts94/texts.jsonl",
            "en/medreadme/train.jsonl",
            "en/medreadme/dev.jsonl",
            "en/brunato-sentence-complexity/sentences.jsonl",
        ];
        let mut runs = FxHashSet::default();
        for file in files {
            data.for_measuring(file)?.iter().for_each(|record| runs.extend(Self::runs(record.text("text"))));
        }
        Ok(MeasuredTexts(runs))
    }

    fn runs(text: &str) -> Vec<String> {
        let text = text.to_lowercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        words.windows(Self::RUN.min(words.len().max(1))).map(|run| run.join(" ")).collect()
    }

    /// A shared stock phrase is no overlap, but a fifth of the text is.
    pub fn overlaps(&self, text: &str) -> bool {
        let runs = Self::runs(text);
        runs.iter().filter(|run| self.0.contains(*run)).count() * 5 > runs.len()
    }
}
