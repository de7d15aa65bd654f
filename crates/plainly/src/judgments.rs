//! Tables of readers' judgments, and what can be worked out from them.

use std::path::Path;

use plainly_formats::{InputError, ReadError, Record, Table, read_records};
pub use plainly_measure::judgments::{
    Agreement, Batches, Boundaries, Judgments, LABELS, Repeats, Scale, ScaleOptions, outcome_name,
};
use plainly_measure::judgments::{Batch, Ids, Judgment, parse_outcome};
use plainly_measure::{Pack, Passage, Text};
use plainly_report::{DescribedText, Source};
pub use plainly_stats::FitError;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::detect::analyse;
use crate::{Document, Texts, UnknownLanguage, packs};

/// A batch makes a pair of every two of its texts.
const LARGEST_BATCH: usize = 2000;
/// From all batches together. Each takes about 100 bytes while they are converted.
const MOST_PAIRS: usize = 20_000_000;

/// What a table holds, which its columns tell.
pub enum Answers {
    /// `judge`, `left`, `right` and `outcome`.
    Pairs(Judgments),
    /// `judge`, `batch`, `id` and `score`.
    Batches(Batches),
    /// `reader`, `text_id` and `milliseconds`, as one batch for each reader.
    Times(Batches),
}

/// Numbers the ids of texts. Where the texts are at hand, their numbers are used and no other id is accepted.
struct TextIds<'a> {
    ids: Ids,
    texts: Option<&'a Texts>,
}

impl TextIds<'_> {
    fn number(&mut self, id: &str) -> Result<u32, String> {
        match self.texts {
            Some(texts) => {
                texts.find(id).ok_or_else(|| format!("{} has no text with the id \"{id:.60}\"", texts.name))
            }
            None => Ok(self.ids.add(id)),
        }
    }
}

impl Answers {
    /// A table of pairs is read as a stream, and takes 16 bytes a row.
    pub fn read(path: &Path, texts: Option<&Texts>) -> Result<Answers, InputError> {
        let mut ids = TextIds { ids: texts.map(|texts| texts.ids.clone()).unwrap_or_default(), texts };
        let (mut judgments, mut table) = (Judgments::default(), Table::default());
        let read = read_records(path, &["outcome", "score", "milliseconds"], &mut |record| {
            match record.get("outcome") {
                Some(_) => judgments.list.push(judgment(record, &mut ids, &mut judgments.judges)?),
                None => table.push(record),
            }
            Ok(())
        });
        let answers = read.and_then(|decimals| match judgments.list.is_empty() {
            false => Ok(Answers::Pairs(Judgments { texts: ids.ids, ..judgments })),
            true => scores(&table.finish(decimals)?, ids),
        });
        answers.map_err(|cause| InputError { name: path.display().to_string(), cause })
    }
}

fn judgment(record: &Record, ids: &mut TextIds, judges: &mut Ids) -> Result<Judgment, ReadError> {
    let (left, right, outcome) =
        (record.required("left")?, record.required("right")?, record.required("outcome")?);
    let texts =
        [ids.number(&left), ids.number(&right)].map(|number| number.map_err(|fault| record.fault(fault)));
    let texts = match texts {
        [Ok(a), Ok(b)] if a == b => {
            return Err(record.fault(format!("the text \"{left:.60}\" is paired with itself")));
        }
        [a, b] => [a?, b?],
    };
    let known = "LME, LSE, ED, RSE, RME, left_easier, right_easier, left_harder, right_harder and equal";
    let verdict = parse_outcome(&outcome)
        .ok_or_else(|| record.fault(format!("\"{outcome:.30}\" is not an outcome; they are {known}")))?;
    let judge = if record.optional("judge")?.is_some() { record.required("judge")? } else { "".into() };
    let is_adaptive =
        record.get("sampling").is_some_and(|sampling| sampling.eq_ignore_ascii_case("adaptive"));
    Ok(Judgment { judge: judges.add(&judge), texts, verdict, is_adaptive })
}

fn scores(table: &Table, mut ids: TextIds) -> Result<Answers, ReadError> {
    let are_times = table.has("milliseconds") && !(table.has("score") && table.has("batch"));
    let [judge, text, value] =
        if are_times { ["reader", "text_id", "milliseconds"] } else { ["judge", "id", "score"] };
    let (judges, texts, values) = (table.filled(judge)?, table.filled(text)?, table.numbers(value)?);
    let names = if are_times { vec![""; table.rows()] } else { table.filled("batch")? };
    let (mut batches, mut places, mut seen) =
        (Batches::default(), FxHashMap::default(), FxHashSet::default());
    for row in 0..table.rows() {
        let fault = |detail: String| table.fault(row, detail);
        let (judge, text) = (batches.judges.add(judges[row]), ids.number(texts[row]).map_err(fault)?);
        let score = match values[row] {
            None => return Err(fault(format!("\"{value}\" is empty"))),
            Some(time) if are_times && time <= 0.0 => {
                return Err(fault(format!("a time must be above zero, and this is {time}")));
            }
            Some(score) if !are_times && !(0.0..=100.0).contains(&score) => {
                return Err(fault(format!("scores run from 0 to 100, and this is {score}")));
            }
            Some(score) => score,
        };
        let place = *places.entry((judge, names[row])).or_insert_with(|| {
            batches.list.push(Batch { judge, scores: Vec::new() });
            batches.list.len() - 1
        });
        batches.list[place].scores.push((text, score));
        if !are_times && !seen.insert((place, text)) {
            return Err(fault(format!("the id \"{:.60}\" stands twice in this judge's batch", texts[row])));
        }
        if !are_times && batches.list[place].scores.len() > LARGEST_BATCH {
            return Err(fault(format!("a batch may hold at most {LARGEST_BATCH} texts")));
        }
    }
    let pairs: usize =
        batches.list.iter().map(|batch| batch.scores.len() * (batch.scores.len() - 1) / 2).sum();
    if !are_times && pairs > MOST_PAIRS {
        return Err(ReadError::Other(format!(
            "the batches make {pairs} pairs, and the limit is {MOST_PAIRS}; for so many scores, use train --label"
        )));
    }
    batches.texts = ids.ids;
    Ok(if are_times { Answers::Times(batches) } else { Answers::Batches(batches) })
}

/// How experts' batches become pairs.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    pub smallest_batch: usize,
    pub boundaries: Boundaries,
}

impl Default for Conversion {
    fn default() -> Self {
        Conversion { smallest_batch: 5, boundaries: Boundaries::PUBLISHED }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum JudgmentError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{0} holds reading times, and this needs judged pairs or batches of scores")]
    Times(String),
    #[error("{0} has no batch of {1} texts or more")]
    NoBatches(String, usize),
    #[error("{0} has no somewhat or much easier pairs, so there are no shares to match")]
    NoDegrees(String),
    #[error("{0}: {1}")]
    Fit(String, FitError),
    #[error(transparent)]
    Language(#[from] UnknownLanguage),
}

/// Judged pairs, as they were given or as they follow from batches.
pub struct Judged {
    pub name: String,
    pub judgments: Judgments,
    pub batches: Option<Batches>,
    pub boundaries: Boundaries,
    /// What was left out.
    pub notes: Vec<String>,
}

/// Ids that differ only in letter case may be meant to, so they are kept apart.
fn case_notes(name: &str, all: [&Ids; 2]) -> Vec<String> {
    let note = |ids: &Ids| {
        let mut seen = FxHashMap::default();
        let mut names = (0..ids.count() as u32).map(|number| ids.name(number));
        let (first, second) = names.find_map(|own| Some((seen.insert(own.to_lowercase(), own)?, own)))?;
        Some(format!(
            "{name}: \"{first:.60}\" and \"{second:.60}\" differ only in letter case, and count as two"
        ))
    };
    all.into_iter().filter_map(note).collect()
}

impl Judged {
    pub fn read(path: &Path, texts: Option<&Texts>, conversion: Conversion) -> Result<Judged, JudgmentError> {
        Judged::of(Answers::read(path, texts)?, path.display().to_string(), conversion)
    }

    pub fn of(
        answers: Answers,
        name: String,
        Conversion { smallest_batch, boundaries }: Conversion,
    ) -> Result<Judged, JudgmentError> {
        let mut batches = match answers {
            Answers::Pairs(judgments) => {
                let notes = case_notes(&name, [&judgments.texts, &judgments.judges]);
                return Ok(Judged { name, judgments, batches: None, boundaries, notes });
            }
            Answers::Times(_) => return Err(JudgmentError::Times(name)),
            Answers::Batches(batches) => batches,
        };
        let dropped = batches.drop_small(smallest_batch.max(2));
        if batches.list.is_empty() {
            return Err(JudgmentError::NoBatches(name, smallest_batch));
        }
        let mut notes = case_notes(&name, [&batches.texts, &batches.judges]);
        notes
            .extend((dropped > 0).then(|| {
                format!("{name}: batches of under {smallest_batch} texts are left out ({dropped})")
            }));
        Ok(Judged {
            name,
            judgments: batches.judgments(boundaries),
            batches: Some(batches),
            boundaries,
            notes,
        })
    }

    /// Moves the boundaries until the shares of the labels from batches are nearest to a crowd's.
    pub fn match_shares(&mut self, crowd: &Judged, pooled: bool) -> Result<(), JudgmentError> {
        if !crowd.judgments.list.iter().any(|judgment| judgment.verdict.has_degree()) {
            return Err(JudgmentError::NoDegrees(crowd.name.clone()));
        }
        if let Some(batches) = &self.batches {
            self.boundaries = Boundaries::matching(
                batches.pairs(pooled).iter().map(|pair| pair.wnd),
                crowd.judgments.degrees(),
            );
            self.judgments = batches.judgments(self.boundaries);
            let [somewhat, much] = self.boundaries.0;
            self.notes.push(format!("the boundaries that match {} are {somewhat} and {much}", crowd.name));
        }
        Ok(())
    }

    pub fn scale(&self, options: ScaleOptions) -> Result<Scale, JudgmentError> {
        self.judgments.scale(options).map_err(|error| JudgmentError::Fit(self.name.clone(), error))
    }

    pub(crate) fn source(&self, options: ScaleOptions, seed: u64) -> Result<Source<'_>, JudgmentError> {
        Ok(Source {
            // A page is passed on, and the folders in a path are nobody else's business.
            name: Path::new(&self.name).file_name().and_then(|name| name.to_str()).unwrap_or(&self.name),
            judgments: &self.judgments,
            batches: self.batches.as_ref(),
            scale: self.scale(options)?,
            agreement: self.agreement(options, seed)?,
        })
    }

    pub fn agreement(&self, options: ScaleOptions, seed: u64) -> Result<Agreement, JudgmentError> {
        self.judgments
            .agreement(options, self.batches.as_ref(), seed)
            .map_err(|error| JudgmentError::Fit(self.name.clone(), error))
    }
}

/// The texts behind the judgments, for a report.
pub struct Described<'a> {
    pub texts: &'a Texts,
    /// With none, it is `genre` if there is such a column.
    pub genre_column: Option<&'a str>,
    pub lang: Option<&'a str>,
}

/// One self-contained HTML page on one source, or on two and how they compare.
pub fn report(
    sources: &[Judged],
    described: Option<Described>,
    options: ScaleOptions,
    seed: u64,
) -> Result<String, JudgmentError> {
    let sources = sources.iter().map(|judged| judged.source(options, seed)).collect::<Result<Vec<_>, _>>()?;
    Ok(plainly_report::judgments_page(&sources, &described.map(describe).transpose()?.unwrap_or_default()))
}

fn describe(Described { texts, genre_column, lang }: Described) -> Result<Vec<DescribedText>, JudgmentError> {
    let (pack, genres) = (lang.map(packs::find).transpose()?, texts.optional_column(genre_column, "genre")?);
    let describe = |(at, document)| {
        described(
            texts.ids.name(at as u32),
            genres.as_ref().map_or("All texts", |genres| genres[at]),
            document,
            pack,
        )
    };
    Ok(texts.documents.par_iter().enumerate().filter_map(describe).collect())
}

pub(crate) fn described(
    id: &str,
    genre: &str,
    document: &Document,
    pack: Option<&'static Pack>,
) -> Option<DescribedText> {
    let analysis = analyse(document, pack).ok().filter(|analysis| !analysis.doc.sentences.is_empty())?;
    let text = Text::new(Passage::whole(&analysis.doc), analysis.pack, None);
    let genre = if genre.is_empty() { "No genre" } else { genre };
    Some(DescribedText {
        id: id.into(),
        genre: genre.into(),
        counts: text.tally.all,
        formulas: text.formulas(),
    })
}
