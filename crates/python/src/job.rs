//! Scores and features, of one text or of many.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use plainly::batch::in_order;
use plainly::rows::RowJob;
use plainly::{Corpus, DeepError, Extractor, ReaderSpeed, ScoreOptions, Selection};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use serde::Serialize;

use crate::input::{Input, Row};
use crate::{Model, detached, failed, record, scorer};

const CHUNK_ROWS: usize = 512;

#[pyclass(frozen, module = "plainly._native")]
pub struct Job(RowJob);

/// Takes texts from Python a chunk at a time, and hands each chunk's result to `take` in order. Between chunks
/// the interpreter runs, and hears of an interrupt.
fn run<T: Serialize + Send>(
    texts: &Bound<PyIterator>,
    threads: Option<NonZeroUsize>,
    work: impl Fn(&[Row]) -> Result<T, DeepError> + Send + Sync,
) -> PyResult<Py<PyList>> {
    let (py, texts, results) = (texts.py(), texts.clone().unbind(), PyList::empty(texts.py()).unbind());
    let (mut count, mut taken) = (0, 0);
    let mut next_chunk = |py: Python| {
        py.check_signals()?;
        let (mut texts, mut rows, mut bytes) = (texts.bind(py).clone(), Vec::new(), 0);
        while let Some(value) = (bytes < plainly::batch::chunk_bytes(taken) && rows.len() < CHUNK_ROWS)
            .then(|| texts.next())
            .flatten()
        {
            let row = Row::of(&value?, count)?;
            (count, bytes) = (count + 1, bytes + row.cell().map_or(0, str::len));
            rows.push(row);
        }
        taken += bytes;
        Ok((!rows.is_empty()).then_some((bytes, rows)))
    };
    // The rows come back with the result, so that their strings are let go while the lock is held.
    let take = |(_rows, result): (Vec<Row>, Result<T, DeepError>)| {
        let result = result.map_err(failed)?;
        Python::attach(|py| (results.bind(py).append(pythonize::pythonize(py, &result)?), drop(_rows)).0)
    };
    let chunks = std::iter::from_fn(|| Python::attach(&mut next_chunk).transpose());
    detached(py, || {
        in_order(
            threads,
            chunks,
            |rows: Vec<Row>| {
                let result = work(&rows);
                (rows, result)
            },
            take,
        )
    })?;
    Ok(results)
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn score(
        lang: Option<String>,
        model: Option<&Model>,
        only_formulas: bool,
        explain: bool,
        words_per_minute: Option<f64>,
    ) -> PyResult<Job> {
        if words_per_minute.is_some_and(|speed| !(1.0..1e6).contains(&speed)) {
            return Err(failed("words_per_minute should be a number above 1"));
        }
        let reader_speed = words_per_minute.map_or(ReaderSpeed::Usual, ReaderSpeed::WordsPerMinute);
        scorer(model, ScoreOptions { lang, only_formulas, explain, reader_speed, ..ScoreOptions::default() })
            .map(RowJob::Score)
            .map(Job)
    }

    #[staticmethod]
    fn features(
        py: Python,
        names: Vec<String>,
        lang: Option<&str>,
        corpus: Option<PathBuf>,
    ) -> PyResult<Job> {
        detached(py, || {
            let corpus = corpus.map(|path| Corpus::open(&path).map(Arc::new)).transpose().map_err(failed)?;
            Extractor::new(Selection::new(&names).map_err(failed)?, lang, corpus)
                .map(RowJob::Features)
                .map(Job)
                .map_err(failed)
        })
    }

    /// A text in a language that Plainly lacks is an error, as it is for the command.
    fn one(&self, py: Python, text: Input) -> PyResult<Py<PyAny>> {
        let checked = |warnings: &[plainly::Warning]| {
            plainly::Warning::failure(warnings).map_err(failed)?;
            warnings.iter().find(|own| own.is_wrong_language()).map(failed).map_or(Ok(()), Err)
        };
        match &self.0 {
            RowJob::Score(scorer) => record(py, || {
                let score = scorer.score(&text.read()?);
                checked(&score.warnings).map(|()| score)
            }),
            RowJob::Features(extractor) => record(py, || {
                let measured = extractor.measure(&text.read()?);
                checked(&measured.warnings).map(|()| extractor.named(measured))
            }),
        }
    }

    /// Gives lists of records.
    fn records(&self, texts: &Bound<PyIterator>, threads: Option<NonZeroUsize>) -> PyResult<Py<PyList>> {
        match &self.0 {
            RowJob::Score(scorer) => run(texts, threads, |rows| {
                rows.iter().map(|row| scorer.score_cell(row.cell())).collect::<Result<Vec<_>, _>>()
            }),
            RowJob::Features(extractor) => run(texts, threads, |rows| {
                rows.iter()
                    .map(|row| Ok(extractor.named(extractor.measure_cell(row.cell())?)))
                    .collect::<Result<Vec<_>, _>>()
            }),
        }
    }

    /// Gives lists of columns.
    fn columns(&self, texts: &Bound<PyIterator>, threads: Option<NonZeroUsize>) -> PyResult<Py<PyList>> {
        let empty = self.0.columns();
        run(texts, threads, |rows| {
            let mut columns = empty.clone();
            rows.iter().try_for_each(|row| self.0.push(row.cell(), &mut columns))?;
            Ok(columns.into_iter().map(|(_, column)| column).collect::<Vec<_>>())
        })
    }

    /// Each column's name and Python type.
    fn schema(&self) -> Vec<(String, &'static str)> {
        use plainly::rows::Column::*;
        let kind = |column| match column {
            Text(_) => "str",
            Count(_) => "int",
            Number(_) => "float",
        };
        self.0.columns().into_iter().map(|(name, column)| (name, kind(column))).collect()
    }
}
