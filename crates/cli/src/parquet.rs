//! Parquet as an output format.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use plainly::batch::{Batch, in_order};
use plainly::rows::{Column, Columns, ParquetRows, ParquetWriter, RowJob, Value};
use plainly::{Format, InputError};

use crate::Stop;
use crate::arguments::InputOptions;
use crate::destination::Destination;
use crate::messages::Progress;

const END_OF_ROW: u8 = b'\n';

/// Threads hand their results over as bytes, so a cell travels as its type's letter and its value.
pub fn push_cell(value: Value, out: &mut Vec<u8>) {
    let (letter, number, text) = match value {
        Value::Text(text) => (b't', text.len() as f64, text),
        Value::Count(count) => (b'c', count.map_or(f64::NAN, f64::from), ""),
        Value::Number(number) => (b'n', number.unwrap_or(f64::NAN), ""),
    };
    out.push(letter);
    out.extend(number.to_le_bytes());
    out.extend(text.bytes());
}

pub fn end_row(out: &mut Vec<u8>) {
    out.push(END_OF_ROW);
}

fn next_cell<'a>(bytes: &mut &'a [u8]) -> Option<Value<'a>> {
    let letter = *bytes.split_off_first().filter(|&&letter| letter != END_OF_ROW)?;
    let number =
        Some(f64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)).filter(|number| !number.is_nan());
    Some(match letter {
        b't' => Value::Text(str::from_utf8(bytes.split_off(..number? as usize)?).ok()?),
        b'c' => Value::Count(number.map(|count| count as u32)),
        _ => Value::Number(number),
    })
}

/// Takes whole rows, of which the first names the columns, and gives the bytes of the file.
#[derive(Default)]
pub struct Encoder {
    names: Vec<String>,
    writer: ParquetWriter,
    has_rows: bool,
}

impl Encoder {
    pub fn encode(&mut self, mut bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut columns = Columns::new();
        while !bytes.is_empty() {
            let row: Vec<Value> = std::iter::from_fn(|| next_cell(&mut bytes)).collect();
            if self.names.is_empty() {
                self.names = row
                    .iter()
                    .filter_map(
                        |name| if let Value::Text(name) = name { Some(name.to_string()) } else { None },
                    )
                    .collect();
                continue;
            }
            if columns.is_empty() {
                columns = self.names.iter().cloned().zip(row.iter().copied().map(Column::like)).collect();
            }
            columns.iter_mut().zip(row).for_each(|((_, column), value)| column.push(value));
        }
        self.has_rows |= !columns.is_empty();
        if columns.is_empty() { Ok(Vec::new()) } else { self.writer.write(&ParquetRows::of(columns)) }
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        // With no row to tell their types, the columns are text.
        let empty =
            self.names.into_iter().filter(|_| !self.has_rows).map(|name| (name, Column::Text(Vec::new())));
        let opening =
            if self.has_rows { Vec::new() } else { self.writer.write(&ParquetRows::of(empty.collect()))? };
        Ok([opening, self.writer.finish()?].concat())
    }
}

/// Whether the batch is all Parquet files, whose columns can be passed through.
pub fn is_all_parquet(batch: &Batch, options: &InputOptions) -> bool {
    let format = |name: &str| options.batch_options().format.or(Format::of(Path::new(name), &[]).ok());
    batch.failures().next().is_none()
        && batch.inputs().next().is_some()
        && batch.inputs().all(|input| input.name() != "-" && format(input.name()) == Some(Format::Parquet))
}

/// Writes the inputs' rows with all their columns, and the job's results after them.
pub fn pass_through(
    batch: &Batch,
    options: &InputOptions,
    job: &RowJob,
    path: Option<&Path>,
) -> Result<ExitCode, Stop> {
    let (mut destination, mut writer, mut progress) =
        (Destination::open_binary(path)?, ParquetWriter::default(), Progress::start(None));
    let options = options.batch_options();
    for input in batch.inputs() {
        let failed = |cause| Stop::from(InputError { name: input.name().into(), cause });
        let rows = ParquetRows::read(
            Path::new(input.name()),
            options.text_column.as_deref().unwrap_or("text").trim(),
        )
        .map_err(failed)?;
        let jobs = rows.map(|rows| rows.map(|rows| (rows.bytes(), rows)).map_err(failed));
        in_order(
            options.threads,
            jobs,
            |rows| job.extend(rows),
            |rows| {
                let rows = rows.map_err(failed)?;
                progress.advance(rows.count(), 0);
                destination.write(&writer.write(&rows)?)
            },
        )?;
    }
    destination.write(&writer.finish()?)?;
    destination.commit().map(|()| ExitCode::SUCCESS)
}
