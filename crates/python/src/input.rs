//! Python's values as texts.

use std::path::{Path, PathBuf};

use plainly::rows::{Cell, MISSING};
use plainly::{Document, Format, ReadError};
use pyo3::exceptions::{PyFileNotFoundError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyString};

use crate::failed;

/// One text, with the name of its format if it is not told by itself.
#[derive(FromPyObject)]
pub struct Input(Source, Option<String>);

enum Source {
    Text(PyBackedStr),
    File(PathBuf),
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Source> {
        if value.is_instance_of::<PyString>() {
            value.extract().map(Source::Text)
        } else {
            value.extract().map(Source::File)
        }
    }
}

impl Input {
    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = &self.0 { Some(path) } else { None }
    }

    pub fn read(&self) -> PyResult<Document> {
        let named = |name: &String| {
            Format::from_name(name).ok_or_else(|| failed(format!("there is no format \"{name}\"")))
        };
        match (&self.0, self.1.as_ref().map(named).transpose()?) {
            (Source::Text(text), None) => Ok(plainly::read_text(text)),
            (Source::Text(text), format) => {
                plainly::read_named(text.as_bytes().into(), Path::new(""), format).map_err(failed)
            }
            (Source::File(path), format) => {
                plainly::read_file(path, format).map_err(|error| match error.cause {
                    ReadError::NotFound => PyFileNotFoundError::new_err(error.to_string()),
                    _ => failed(error),
                })
            }
        }
    }
}

/// A value of a column. The text stays in Python's own string.
pub struct Row(Result<PyBackedStr, Cell<'static>>);

impl Row {
    pub fn of(value: &Bound<PyAny>, number: usize) -> PyResult<Row> {
        if value.is_instance_of::<PyString>() {
            return Ok(Row(value
                .extract()
                .map_err(|_: PyErr| Err("the text holds a lone surrogate, and so is not Unicode"))));
        }
        let kind = value.get_type().name()?;
        let is_missing = value.is_none()
            || value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
            || kind == "NAType";
        is_missing
            .then_some(Row(Err(MISSING)))
            .ok_or_else(|| PyTypeError::new_err(format!("text {number} is {kind}, not str")))
    }

    pub fn cell(&self) -> Cell<'_> {
        self.0.as_deref().or_else(|reason| *reason)
    }
}
