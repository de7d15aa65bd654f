use anyhow::Result;
use plainly_lang::pack::PartBuf;
use plainly_measure::learn::{Labels, Task};

use super::difficulty::{MeasuredTexts, untokenised};
use crate::data::Data;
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
    let levels = sentences
        .iter()
        .map(|record| (record.number("cefr_annotator_a") + record.number("cefr_annotator_b")) / 2.0);
    let lesson = Lesson {
        pack: english,
        features: &["surface", "profile", "vectors"],
        texts: sentences
            .iter()
            .zip(0..)
            .map(|(record, group)| (untokenised(record.text("text")), group))
            .collect(),
        sources: vec![("CEFR-SP, Wikipedia part", "CC BY-SA 3.0", sentences.len())],
        limits: &[
            "Fitted on single Wikipedia sentences, rated for learners of English. It knows little of stories and their style.",
            "No open judgments of passages were available, so its scale is a rank and it has no interval.",
        ],
    };
    let news = data.texts_for_fitting(&["en/onestop-english/texts.jsonl.gz"])?;
    let reference =
        [passages(english, &news, 1200), passages(english, &super::reference_texts(data)?, 600)].concat();
    lesson.open(Task::Score, Labels::Scores((0..).zip(levels).collect()), &reference)
}
