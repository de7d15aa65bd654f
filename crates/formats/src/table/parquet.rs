//! Parquet, read a batch of rows at a time.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, StringViewArray};
use arrow_schema::{DataType, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;

use super::{Cells, EachCells, HasCells, Header};
use crate::ReadError;

/// A batch is about so large.
const BATCH_BYTES: i64 = 256 << 10;

fn damaged(error: impl ToString) -> ReadError {
    ReadError::damaged("Parquet", error)
}

/// The file's column names, and its rows. A file with none gives one empty batch. With `only_texts`, the other
/// columns than the key and the id are not read.
pub(super) fn open(
    path: &Path,
    keys: &[&str],
    only_texts: bool,
) -> Result<(Header, impl Iterator<Item = Result<RecordBatch, ReadError>> + use<>), ReadError> {
    let mut builder = ParquetRecordBatchReaderBuilder::try_new(File::open(path)?).map_err(damaged)?;
    let (mut schema, names) = (builder.schema().clone(), |schema: &Schema| {
        vec![schema.fields().iter().map(|field| field.name().clone()).collect()]
    });
    let mut header = Header::find(&names(&schema), keys)?;
    if only_texts {
        let mut wanted: Vec<usize> = header.id.into_iter().chain([header.text]).collect();
        wanted.sort_unstable();
        wanted.dedup();
        schema = schema.project(&wanted).map_err(damaged)?.into();
        header = Header::find(&names(&schema), keys)?;
        let mask = ProjectionMask::roots(builder.parquet_schema(), wanted);
        builder = builder.with_projection(mask);
    }
    let widest = builder
        .metadata()
        .row_groups()
        .iter()
        .map(|group| group.total_byte_size() / group.num_rows().max(1))
        .max();
    let rows = (BATCH_BYTES / widest.unwrap_or(1).max(1)).clamp(1, 1024) as usize;
    let batches = builder.with_batch_size(rows).build().map_err(damaged)?.map(|batch| batch.map_err(damaged));
    Ok((header, std::iter::once(Ok(RecordBatch::new_empty(schema))).chain(batches)))
}

pub(super) fn as_text(column: &ArrayRef) -> Option<StringViewArray> {
    let flat = Some(column).filter(|column| !column.data_type().is_nested())?;
    Some(arrow_cast::cast(flat, &DataType::Utf8View).ok()?.as_string_view().clone())
}

pub(super) fn not_text(batch: &RecordBatch, column: usize) -> ReadError {
    let field = batch.schema_ref().field(column);
    ReadError::Other(format!("the column \"{}\" holds {}, not text", field.name(), field.data_type()))
}

struct Row<'a>(&'a [Option<StringViewArray>], usize);

impl HasCells for Row<'_> {
    fn cell(&self, column: usize) -> Option<Cow<'_, str>> {
        self.0
            .get(column)?
            .as_ref()
            .filter(|cells| cells.is_valid(self.1))
            .map(|cells| cells.value(self.1).into())
    }
}

/// `path` is `None` for a stream, which cannot be read from its end as Parquet must.
pub(crate) fn read_parquet(
    path: Option<&Path>,
    keys: &[&str],
    only_texts: bool,
    each: EachCells,
) -> Result<(), ReadError> {
    let path =
        path.ok_or(ReadError::Unsupported { what: "Parquet from a pipe".into(), remedy: "name the file" })?;
    let ((mut header, batches), mut number) = (open(path, keys, only_texts)?, 0);
    for batch in batches {
        let batch = batch?;
        let columns: Vec<_> = batch.columns().iter().map(as_text).collect();
        columns[header.text].as_ref().ok_or_else(|| not_text(&batch, header.text))?;
        for row in 0..batch.num_rows() {
            number += 1;
            if each(&mut header, Ok(Cells { cells: &Row(&columns, row), line: &|| number })).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
