//! The native half of the Python package. `python/plainly` gives it its public shape.

mod input;
mod job;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use input::Input;
use plainly::check::{Checker, Choices, SettingsFile};
use plainly::{Annotator, Ranking, ScoreOptions, Scorer, Suggester};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;

#[global_allocator]
static ALLOCATOR: plainly_cli::Allocator = plainly_cli::Allocator;

pyo3::create_exception!(
    plainly,
    PlainlyError,
    PyValueError,
    "An input, option or model that Plainly cannot use."
);

fn failed(error: impl ToString) -> PyErr {
    PlainlyError::new_err(error.to_string())
}

/// Runs without the interpreter's lock. A panic becomes an ordinary exception.
fn detached<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(failed("Plainly failed on this input; please report it")))
    })
}

fn record<T: Serialize + Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<Py<PyAny>> {
    Ok(pythonize::pythonize(py, &detached(py, work)?)?.unbind())
}

#[pyclass(frozen, module = "plainly._native")]
struct Model(plainly::Model);

#[pymethods]
impl Model {
    #[staticmethod]
    fn find(py: Python, name: &str) -> PyResult<Model> {
        detached(py, || plainly::Model::find(name).map(Model).map_err(failed))
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Model> {
        detached(py, || plainly::Model::from_bytes(bytes).map(Model).map_err(failed))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyBytes>> {
        self.0.to_bytes().map(|bytes| PyBytes::new(py, &bytes))
    }

    fn cards(&self, py: Python) -> PyResult<Py<PyAny>> {
        record(py, || Ok(self.0.cards().into_iter().map(|own| own.card.clone()).collect::<Vec<_>>()))
    }
}

fn scorer(model: Option<&Model>, options: ScoreOptions) -> PyResult<Scorer> {
    let model = model.map(|model| model.0.clone()).unwrap_or_default();
    if !model.own_columns().is_empty() {
        return Err(failed(
            "the model reads the columns of a table; score the table with the plainly command",
        ));
    }
    Scorer::new(&ScoreOptions { model, ..options }).map_err(failed)
}

/// The user's lexicons are opened once.
fn suggester() -> PyResult<&'static Suggester> {
    static OWN: OnceLock<Result<Suggester, String>> = OnceLock::new();
    OWN.get_or_init(|| Suggester::of_user().map_err(|error| error.to_string())).as_ref().map_err(failed)
}

#[pyfunction]
fn compare(
    py: Python,
    left: Input,
    right: Input,
    lang: Option<String>,
    model: Option<&Model>,
) -> PyResult<Py<PyAny>> {
    record(py, || {
        scorer(model, ScoreOptions { lang, ..ScoreOptions::default() })?
            .compare(&left.read()?, &right.read()?)
            .map_err(failed)
    })
}

#[pyfunction]
fn check(
    py: Python,
    text: Input,
    choices: &Bound<PyAny>,
    model: Option<&Model>,
    config: Option<PathBuf>,
) -> PyResult<Py<PyAny>> {
    let choices: Choices = pythonize::depythonize(choices)?;
    record(py, || {
        let file = SettingsFile::open(config.as_deref(), text.path().and_then(|path| path.parent()))
            .map_err(failed)?;
        let mut settings = text
            .path()
            .map_or_else(|| file.for_any_file(), |path| file.settings_for(path))
            .with(&choices)
            .map_err(failed)?;
        settings.model = model.map_or(settings.model, |model| model.0.clone());
        Ok(Checker::new(settings, suggester()?)
            .map_err(failed)?
            .check(&text.read()?)
            .map_err(failed)?
            .worst_first())
    })
}

#[pyfunction]
fn suggest(
    py: Python,
    word: &str,
    sentence: &str,
    lang: Option<&str>,
    ranking: &str,
    model: &str,
) -> PyResult<Py<PyAny>> {
    record(py, || {
        let ranking = plainly::chosen(ranking, "ranking", &Ranking::ALL, Ranking::name).map_err(failed)?;
        let is_deep =
            plainly::chosen(
                model,
                "model",
                &[false, true],
                |is_deep| if is_deep { "deep" } else { "default" },
            )
            .map_err(failed)?;
        let suggester = suggester()?.clone().with_options(lang, ranking).map_err(failed)?;
        let found =
            if is_deep { suggester.deep().map_err(failed)? } else { suggester }.suggest(word, sentence);
        found.error.as_ref().map(failed).map_or(Ok(found.clone()), Err)
    })
}

/// Gives CoNLL-U.
#[pyfunction]
fn annotate(py: Python, text: Input, lang: Option<&str>, id: &str) -> PyResult<String> {
    detached(py, || {
        let (annotator, mut out) = (Annotator::new(lang).map_err(failed)?, Vec::new());
        annotator
            .annotate(&text.read()?, id, |sentence| sentence.write(&mut out, |field| field.into()))
            .map_err(failed)?;
        String::from_utf8(out).map_err(failed)
    })
}

/// The `plainly` command. Gives its exit code.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> PyResult<u8> {
    let code = detached(py, || Ok(plainly_cli::run(arguments)))?;
    Ok((0..2).find(|&own| ExitCode::from(own) == code).unwrap_or(2))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    plainly::on_download(plainly_cli::show_download);
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PlainlyError", module.py().get_type::<PlainlyError>())?;
    module.add_class::<Model>()?;
    module.add_class::<job::Job>()?;
    let functions = [
        wrap_pyfunction!(compare, module),
        wrap_pyfunction!(check, module),
        wrap_pyfunction!(suggest, module),
        wrap_pyfunction!(annotate, module),
        wrap_pyfunction!(command, module),
    ];
    functions.into_iter().try_for_each(|function| module.add_function(function?))
}
