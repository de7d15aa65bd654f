//! Parquet rows with all their columns, to which results are added, and the writer for them.

use std::path::Path;
use std::sync::Arc;

use arrow_array::{Array, ArrayRef, Float64Array, Int64Array, RecordBatch};
use arrow_schema::{Field, Schema};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;

use super::parquet::{as_text, not_text, open};
use super::{Column, Columns};
use crate::ReadError;

/// A row group is about so large when packed.
const GROUP_BYTES: usize = 32 << 20;

/// Some rows of a file, with all their columns.
pub struct ParquetRows {
    batch: RecordBatch,
    key: usize,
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
        as_text(column).ok_or_else(|| not_text(&self.batch, self.key))?.iter().for_each(each);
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
