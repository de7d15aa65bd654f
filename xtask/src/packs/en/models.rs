use anyhow::Result;
use plainly_lang::pack::PartBuf;
use plainly_measure::learn::{Labels, Task};

use super::difficulty::{MeasuredTexts, untokenised};
use crate::data::{Data, Record};
use crate::packs::pack;
use crate::packs::trained::{Lesson, passages};

/// The features of reading time need no parser, which would make `score` ten times as slow.
pub const TIME_FEATURES: &[&str] = &["surface", "profile"];

pub fn reading_time(data: &Data) -> Result<PartBuf> {
    let records = data.for_fitting("en/onestop-reading-times/paragraph-means.jsonl")?;
    let articles = records.chunk_by(|a, b| a.text("article") == b.text("article")).enumerate();
    let lesson = Lesson {
        pack: pack("en")?,
        features: TIME_FEATURES,
        texts: articles
            .flat_map(|(group, same)| same.iter().map(move |record| (record.text("text").into(), group)))
            .collect(),
        sources: vec![(
            "OneStop Eye Movements, paragraph means",
            "none stated; texts CC BY-SA 4.0",
            records.len(),
        )],
        limits: &[
            "Fitted on native adults reading news for the first time. Children and learners take longer.",
        ],
    };
    lesson.reading_time(&records.iter().map(|record| record.number("mean_milliseconds")).collect::<Vec<_>>())
}

pub fn open(data: &Data) -> Result<PartBuf> {
    let (english, measured) = (pack("en")?, MeasuredTexts::read(data)?);
    let mut sentences = data.for_fitting("en/cefr-sp/wiki-train.jsonl.gz")?;
    sentences.extend(data.for_fitting("en/cefr-sp/wiki-dev.jsonl")?);
    sentences.retain(|record| !measured.overlaps(&untokenised(record.text("text"))));
    // Labels compare only within a list: a few sentences, or the quarters of one article's three versions.
    const LIST_LENGTH: usize = 8;
    fastrand::Rng::with_seed(1).shuffle(&mut sentences);
    let rated = |record: &Record| {
        (
            untokenised(record.text("text")),
            (record.number("cefr_annotator_a") + record.number("cefr_annotator_b")) / 2.0,
        )
    };
    let mut lists: Vec<Vec<(String, f64)>> =
        sentences.chunks(LIST_LENGTH).map(|list| list.iter().map(rated).collect()).collect();
    let versions = data.for_fitting("en/onestop-english/texts.jsonl.gz")?;
    let quarters = |version: &Record| {
        let paragraphs: Vec<&str> =
            version.text("text").lines().filter(|line| !line.trim().is_empty()).collect();
        let quarters = (0..4)
            .map(|at| paragraphs[at * paragraphs.len() / 4..(at + 1) * paragraphs.len() / 4].join("\n\n"));
        quarters
            .filter(|text| text.len() > 200 && !measured.overlaps(text))
            .map(|text| (text, version.number("level_rank")))
            .collect::<Vec<_>>()
    };
    lists.extend(
        versions
            .chunk_by(|a, b| a.text("article") == b.text("article"))
            .map(|same| same.iter().flat_map(quarters).collect()),
    );
    let texts: Vec<(String, usize)> = lists
        .iter()
        .enumerate()
        .flat_map(|(group, list)| list.iter().map(move |(text, _)| (text.clone(), group)))
        .collect();
    let mut numbers = 0..;
    let labels = lists
        .iter()
        .map(|list| list.iter().map(|(_, label)| (numbers.next().unwrap_or(0), *label)).collect())
        .collect();
    let lesson = Lesson {
        pack: english,
        features: &["surface", "profile", "vectors"],
        sources: vec![
            ("CEFR-SP, Wikipedia part", "CC BY-SA 3.0", sentences.len()),
            ("OneStopEnglish, in quarters", "CC BY-SA 4.0", texts.len() - sentences.len()),
        ],
        texts,
        limits: &[
            "Fitted on Wikipedia sentences and news, rated or rewritten for learners of English. It knows little of stories.",
            "No open judgments of passages were available, so its scale is a rank and it has no interval.",
        ],
    };
    let news = data.texts_for_fitting(&["en/onestop-english/texts.jsonl.gz"])?;
    let reference =
        [passages(english, &news, 1200), passages(english, &super::reference_texts(data)?, 600)].concat();
    lesson.open(Task::Rank, Labels::Graded(labels), &reference)
}
