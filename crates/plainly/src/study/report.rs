//! A study's results, with what the scorer says of its texts, as HTML.

use plainly_measure::features::Selection;
use plainly_measure::{Passage, Text};
use plainly_report::{DescribedText, Source, StudyReport};
use plainly_study::Results;
use plainly_study::analysis::Stimulus;
use rayon::prelude::*;

use crate::detect::analyse;
use crate::judgments::{Answers, Conversion, Judged, ScaleOptions, described};
use crate::{Scorer, packs, read_text};

/// One self-contained page.
pub fn report(results: &Results) -> String {
    render(results, true, |report| report.page())
}

/// The same without the formulas, for a page that has the reports' style sheet.
pub fn results_section(results: &Results) -> String {
    render(results, false, |report| report.body().into_string())
}

fn stimulus(text: &str, lang: &str) -> Option<Stimulus> {
    let document = read_text(text);
    let analysis = analyse(&document, packs::find(lang).ok())
        .ok()
        .filter(|analysis| !analysis.doc.sentences.is_empty())?;
    let (passage, familiarity) =
        (Passage::whole(&analysis.doc), Selection::new(&["familiarity.zipf.mean"]).ok()?);
    let distinct: rustc_hash::FxHashSet<String> =
        passage.words().map(|token| analysis.doc.word(token).to_lowercase()).collect();
    let score = Scorer::default().score_passage(analysis.pack, passage, &document, &[]);
    Some(Stimulus {
        words: score.counts.words.into(),
        distinct_words: distinct.len() as f64,
        grade: score.grade,
        difficulty: score.difficulty,
        familiarity: familiarity.measure(&Text::new(passage, analysis.pack, None))[0],
    })
}

fn render(results: &Results, has_formulas: bool, render: impl Fn(StudyReport) -> String) -> String {
    let (study, options) = (results.definition(), ScaleOptions::default());
    let stimuli: Vec<_> = results
        .texts
        .par_iter()
        .map(|own| {
            Some(own).filter(|own| !own.version.is_empty()).and_then(|own| stimulus(&own.text, &study.lang))
        })
        .collect();
    let pairs = results.judgments().into_iter().map(|(name, own)| (name, Answers::Pairs(own)));
    let batches = results.batches(false).into_iter().map(|(name, own)| (name, Answers::Batches(own)));
    // A study has refused smaller batches than its own least already.
    let conversion = Conversion { smallest_batch: 2, ..Conversion::default() };
    let judged: Vec<Judged> = pairs
        .chain(batches)
        .filter_map(|(name, own)| Judged::of(own, format!("Judgments: {name}"), conversion).ok())
        .collect();
    // With the usual prior, a fit fails only where there are no judgments.
    let sources: Vec<Source> = judged.iter().filter_map(|own| own.source(options, 1).ok()).collect();
    let is_judged = |id: &str| {
        sources
            .iter()
            .any(|own| own.judgments.texts.find(id).is_some_and(|at| own.scale.texts[at as usize].is_some()))
    };
    let texts: Vec<DescribedText> = results
        .texts
        .par_iter()
        .filter(|own| has_formulas && is_judged(&own.id))
        .filter_map(|own| {
            described(&own.id, &own.genre, &read_text(&own.text), packs::find(&study.lang).ok())
        })
        .collect();
    render(StudyReport {
        title: &study.title,
        analysis: &results.analyse(&stimuli),
        sources: &sources,
        texts: &texts,
    })
}
