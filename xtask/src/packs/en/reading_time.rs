use anyhow::{Context, Result};
use plainly_lang::pack::PartBuf;
use plainly_measure::profile::Profile;
use plainly_measure::{Passage, ReadingTime};

use crate::data::Data;
use crate::packs::{pack, with_doc};

/// A paragraph that readers were timed on.
pub struct Reading {
    pub profile: Profile,
    pub seconds: f64,
    pub article: String,
}

pub fn readings(data: &Data) -> Result<Vec<Reading>> {
    let english = pack("en")?;
    let profiler = english.profiler().context("build en/bigrams first")?;
    let records = data.for_fitting("en/onestop-reading-times/paragraph-means.jsonl")?;
    let readings = records.iter().map(|record| Reading {
        profile: with_doc(english.language, record.text("text"), |doc| profiler.profile(Passage::whole(doc))),
        seconds: record.number("mean_milliseconds") / 1000.0,
        article: record.text("article").into(),
    });
    Ok(readings.collect())
}

pub fn fit<'a>(readings: impl Iterator<Item = &'a Reading>) -> Result<ReadingTime> {
    Ok(ReadingTime::fit(&readings.map(|reading| (&reading.profile, reading.seconds)).collect::<Vec<_>>())?)
}

pub fn build(data: &Data) -> Result<PartBuf> {
    Ok(fit(readings(data)?.iter())?.write())
}
