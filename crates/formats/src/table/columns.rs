//! Typed cells, and tables of them by column.

use serde::Serialize;

/// A cell. One with no value still has its type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value<'a> {
    Text(&'a str),
    Count(Option<u32>),
    Number(Option<f64>),
}

impl Value<'_> {
    /// To ten decimals, so that sums in another order give the same digits. NaN is no value.
    pub fn exact(number: f64) -> Self {
        Value::Number(number.is_finite().then(|| (number * 1e10).round() / 1e10 + 0.0))
    }
}

/// Empty text is no value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Column {
    Text(Vec<Option<String>>),
    Count(Vec<Option<u32>>),
    Number(Vec<Option<f64>>),
}

impl Column {
    /// With no rows, for values of this one's type.
    pub fn like(value: Value) -> Column {
        match value {
            Value::Text(_) => Column::Text(Vec::new()),
            Value::Count(_) => Column::Count(Vec::new()),
            Value::Number(_) => Column::Number(Vec::new()),
        }
    }

    /// # Panics
    /// If the value is of another type.
    pub fn push(&mut self, value: Value) {
        match (self, value) {
            (Column::Text(cells), Value::Text(text)) => cells.push((!text.is_empty()).then(|| text.into())),
            (Column::Count(cells), Value::Count(count)) => cells.push(count),
            (Column::Number(cells), Value::Number(number)) => cells.push(number),
            (_, value) => panic!("{value:?} is not of its column's type"),
        }
    }
}

/// By name, in order.
pub type Columns = Vec<(String, Column)>;
