//! From the user's texts to rows of numbers.

use std::collections::BTreeMap;
use std::path::Path;

use plainly_formats::{InputError, ReadError};
use plainly_measure::features::Selection;
use plainly_measure::learn::Measured;
use plainly_measure::{Pack, Passage, Text};
use plainly_stats::components;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{LabelSource, Plan, Progress, TrainingError};
use crate::detect::analyse;
use crate::{Corpus, Texts, deep, packs};

/// With only the user's own columns, the texts serve just the baselines, and a table may lack them.
pub(super) fn read(path: &Path, plan: &Plan, needs_texts: bool) -> Result<Texts, InputError> {
    if let LabelSource::Versions { easier, harder } = &plan.labels {
        if easier.trim().to_lowercase() == harder.trim().to_lowercase() {
            let cause = ReadError::Other("--easier and --harder name the same column".into());
            return Err(InputError { name: path.display().to_string(), cause });
        }
        let texts = Texts::read(path, &[easier, harder], "")?;
        return if texts.table.is_some() { Ok(texts) } else { Err(texts.fault(ReadError::NotATable)) };
    }
    match (plan.text_column.as_deref(), needs_texts) {
        (Some(column), _) => Texts::read(path, &[column], ""),
        (None, true) => Texts::read(path, &["text"], ""),
        (None, false) => Texts::read(path, &[], &plan.own_columns[0]),
    }
}

/// Texts share a group if the group column says so, if they are the same text, or if they are in one row.
pub(super) fn groups(texts: &Texts, plan: &Plan) -> Result<Vec<usize>, InputError> {
    fn with_first<'t>(keys: impl Iterator<Item = &'t str>) -> Vec<[usize; 2]> {
        let mut firsts = FxHashMap::default();
        keys.enumerate()
            .filter(|(_, key)| !key.is_empty())
            .map(|(text, key)| [text, *firsts.entry(key).or_insert(text)])
            .collect()
    }
    let names = texts.optional_column(plan.group_column.as_deref(), "group")?.unwrap_or_default();
    let names: Vec<String> = names.into_iter().map(str::to_lowercase).collect();
    let named = with_first(names.iter().map(String::as_str));
    let same = with_first(texts.documents.iter().map(|document| document.text()));
    let per_row = texts.table.as_ref().map_or(1, |(_, per_row)| *per_row);
    let rows = (0..texts.ids.count()).map(|text| [text, text - text % per_row]);
    Ok(components(texts.ids.count(), named.into_iter().chain(same).chain(rows)))
}

/// The language that was named, or that most of the texts are in. A few short texts always seem to be in another.
pub(super) fn language(
    texts: &Texts,
    plan: &Plan,
    notes: &mut Vec<String>,
) -> Result<Option<&'static Pack>, TrainingError> {
    const SAMPLE: usize = 500;
    if texts.documents.is_empty() {
        return Ok(None);
    }
    let pack = match &plan.lang {
        Some(lang) => packs::find(lang)?,
        None => {
            let sample = texts.documents.par_iter().step_by(texts.documents.len().div_ceil(SAMPLE));
            let found: Vec<&str> = sample
                .map(|document| {
                    analyse(document, None).map_or("other", |analysis| analysis.pack.language.code())
                })
                .collect();
            let mut counts = BTreeMap::new();
            found.iter().for_each(|&code| *counts.entry(code).or_insert(0) += 1);
            let shares: Vec<String> = counts
                .iter()
                .map(|(code, count)| format!("{code} {:.0}%", 100.0 * f64::from(*count) / found.len() as f64))
                .collect();
            let main = counts
                .iter()
                .find(|&(&code, &count)| code != "other" && count as usize * 10 >= found.len() * 9);
            let mixed = || {
                format!(
                    "the texts are not in one language that Plainly has ({}); separate them, or pass --lang",
                    shares.join(", ")
                )
            };
            let pack = packs::find(main.ok_or_else(|| TrainingError::Mismatch(mixed()))?.0)?;
            notes.extend((counts.len() > 1).then(|| {
                format!(
                    "all texts are taken as {}, though not all seem to be ({})",
                    pack.language.name(),
                    shares.join(", ")
                )
            }));
            pack
        }
    };
    match plan.corpus.as_deref().and_then(Corpus::language).filter(|&own| own != pack.language.code()) {
        Some(own) => Err(TrainingError::Mismatch(format!(
            "the corpus is in the language \"{own}\", and the texts are in {}",
            pack.language.name()
        ))),
        None => Ok(Some(pack)),
    }
}

pub(super) fn measure(
    texts: &Texts,
    pack: &'static Pack,
    selection: &Selection,
    plan: &Plan,
    progress: &dyn Progress,
) -> Result<Vec<Measured>, TrainingError> {
    let encoder = deep::encoder_for(selection, pack)?;
    let corpus = plan.corpus.as_deref().map(Corpus::statistics);
    progress.start("measuring texts", texts.documents.len());
    let measure = |document| {
        let doc = pack.language.segment(document);
        progress.step();
        (!doc.sentences.is_empty()).then(|| {
            Measured::of(
                &Text::new(Passage::whole(&doc), pack, corpus.as_ref()).encoded_by(encoder),
                selection,
            )
        })
    };
    let measured: Vec<Option<Measured>> = texts.documents.par_iter().map(measure).collect();
    measured
        .into_iter()
        .enumerate()
        .map(|(text, measured)| {
            measured.ok_or_else(|| texts.fault_of(text, "the text has no words".into()).into())
        })
        .collect()
}
