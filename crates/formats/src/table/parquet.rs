//! Parquet in and out, a batch of rows at a time.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, Float64Array, Int64Array, RecordBatch, StringViewArray};
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::arrow::{ArrowWriter, ProjectionMask};
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;

use super::{Cells, Column, Columns, EachCells, HasCells, Header};
use crate::ReadError;

/// A batch is about so large, and a row group that is written about so large when packed.
const BATCH_BYTES: i64 = 256 << 10;
const GROUP_BYTES: usize = 32 << 20;

fn damaged(error: impl ToString) -> ReadError {
    ReadError::damaged("Parquet", error)
}

/// Some rows of a file, with all their columns.
pub struct ParquetRows {
    batch: RecordBatch,
    key: usize,
}

/// The file's column names, and its rows. A file with none gives one empty batch. With `only_texts`, the other
/// columns than the key and the id are not read.
fn open(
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

fn as_text(column: &ArrayRef) -> Result<StringViewArray, arrow_schema::ArrowError> {
    Ok(arrow_cast::cast(column, &DataType::Utf8View)?.as_string_view().clone())
}

fn not_text(batch: &RecordBatch, column: usize) -> ReadError {
    let field = batch.schema_ref().field(column);
    ReadError::Text(format!("the column \"{}\" holds {}, not text", field.name(), field.data_type()))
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
        let columns: Vec<_> = batch
            .columns()
            .iter()
            .map(|column| as_text(column).ok().filter(|_| !column.data_type().is_nested()))
            .collect();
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

impl ParquetRows {
    pub fn read(
        path: &Path,
        text_column: &str,
    ) -> Result<impl Iterator<Item = Result<ParquetRows, ReadError>> + use<>, ReadError> {
        let (header, batches) = open(path, &[text_column], false)?;
        Ok(batches.map(move |batch| Ok(ParquetRows { batch: batch?, key: header.text })))
    }

    pub fn of(columns: Columns) -> ParquetRows {
        ParquetRows { batch: RecordBatch::new_empty(Schema::empty().into()), key: 0 }.with(columns)
    }

    pub fn count(&self) -> usize {
        self.batch.num_rows()
    }

    pub fn bytes(&self) -> usize {
        self.batch.get_array_memory_size()
    }

    /// Hands over each row's text, if it has one.
    pub fn each_text(&self, each: impl FnMut(Option<&str>)) -> Result<(), ReadError> {
        let column = self.batch.column(self.key);
        as_text(column)
            .ok()
            .filter(|_| !column.data_type().is_nested())
            .ok_or_else(|| not_text(&self.batch, self.key))?
            .iter()
            .for_each(each);
        Ok(())
    }

    /// Adds columns of as many rows. One whose name is taken gets `plainly_` before it.
    pub fn with(self, columns: Columns) -> ParquetRows {
        let (schema, mut arrays, _) = self.batch.into_parts();
        let mut fields = schema.fields().to_vec();
        for (mut name, column) in columns {
            while fields.iter().any(|field| field.name().eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "plainly_");
            }
            let array: ArrayRef = match column {
                Column::Text(cells) => Arc::new(arrow_array::StringArray::from(cells)),
                Column::Count(cells) => {
                    Arc::new(cells.into_iter().map(|count| count.map(i64::from)).collect::<Int64Array>())
                }
                Column::Number(cells) => Arc::new(Float64Array::from(cells)),
            };
            fields.push(Field::new(name, array.data_type().clone(), true).into());
            arrays.push(array);
        }
        let schema = Schema::new_with_metadata(fields, schema.metadata().clone());
        ParquetRows {
            batch: RecordBatch::try_new(schema.into(), arrays)
                .expect("the columns are as long as each other"),
            key: self.key,
        }
    }
}

/// Turns rows into the bytes of a file, which come a row group at a time.
#[derive(Default)]
pub struct ParquetWriter(Option<(ArrowWriter<Vec<u8>>, arrow_schema::Fields)>);

impl ParquetWriter {
    /// The first rows set the columns.
    pub fn write(&mut self, ParquetRows { batch, .. }: &ParquetRows) -> std::io::Result<Vec<u8>> {
        let (writer, fields) = match &mut self.0 {
            Some(open) => open,
            None => {
                let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
                self.0.insert((
                    ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties))?,
                    batch.schema_ref().fields().clone(),
                ))
            }
        };
        if batch.schema_ref().fields() != fields {
            return Err(std::io::Error::other(
                "the inputs have different columns, so they cannot go in one file",
            ));
        }
        writer.write(batch)?;
        if writer.in_progress_size() > GROUP_BYTES {
            writer.flush()?;
        }
        Ok(std::mem::take(writer.inner_mut()))
    }

    pub fn finish(self) -> std::io::Result<Vec<u8>> {
        Ok(self.0.map(|(writer, _)| writer.into_inner()).transpose()?.unwrap_or_default())
    }
}
