//! Texts that are all held in memory, with their ids.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::path::Path;

use plainly_formats::{Document, InputError, Listing, ReadError, ReadOptions, Table};
use plainly_measure::judgments::Ids;

use crate::batch::BatchOptions;
use crate::{packs, read_text};

pub struct Texts {
    /// The file or folder.
    pub name: String,
    pub ids: Ids,
    /// Empty for a table with no text column.
    pub documents: Vec<Document>,
    /// The table that they are rows of, with so many texts a row.
    pub(crate) table: Option<(Table, usize)>,
}

impl Texts {
    /// A folder of documents, each known by its path inside it without the extension, or a table. Each row of that
    /// gives a text for each of `text_columns`. With none of those, the table is found by `other_column`.
    pub fn read(path: &Path, text_columns: &[&str], other_column: &str) -> Result<Texts, InputError> {
        if path.is_dir() {
            return Texts::read_documents(
                path,
                &BatchOptions {
                    text_column: text_columns.first().map(|&name| name.into()),
                    ..BatchOptions::default()
                },
            );
        }
        let name = path.display().to_string();
        let read = || {
            let table = Table::read(path, &[text_columns.first().unwrap_or(&other_column)])?;
            let (given, columns) = (
                table.cells("id").ok(),
                text_columns.iter().map(|column| table.filled(column)).collect::<Result<Vec<_>, _>>()?,
            );
            let (mut ids, mut documents) = (Ids::default(), Vec::new());
            for row in 0..table.rows() {
                let id = given
                    .as_ref()
                    .map(|ids| ids[row])
                    .filter(|id| !id.is_empty())
                    .map_or_else(|| (row + 1).to_string(), String::from);
                let own = if columns.len() > 1 {
                    text_columns.iter().map(|column| format!("{id} {column}")).collect()
                } else {
                    vec![id.clone()]
                };
                if let Some(first) = ids.find(&own[0]) {
                    let first = table.line(first as usize / own.len());
                    return Err(table.fault(row, format!("the id \"{id:.60}\" is also on line {first}")));
                }
                own.iter().for_each(|id| _ = ids.add(id));
                documents.extend(columns.iter().map(|texts| read_text(texts[row])));
            }
            Ok(Texts { name: name.clone(), ids, documents, table: Some((table, text_columns.len().max(1))) })
        };
        read().map_err(|cause| InputError { name: name.clone(), cause })
    }

    /// Whatever `score` reads: a document, a folder or a table.
    pub fn read_documents(path: &Path, options: &BatchOptions) -> Result<Texts, InputError> {
        Texts::read_some(path, options, &mut Err)
    }

    /// `unread` takes the fault of each file in a folder that cannot be read, and may let it pass.
    pub(crate) fn read_some(
        path: &Path,
        options: &BatchOptions,
        unread: &mut dyn FnMut(InputError) -> Result<(), InputError>,
    ) -> Result<Texts, InputError> {
        let read = ReadOptions {
            format: options.format,
            text_column: options.text_column.clone(),
            judge_hyphen: packs::judge_hyphen,
        };
        let Listing { name, inputs, failed, is_folder, .. } = Listing::of(path);
        failed.into_iter().next().map_or(Ok(()), Err)?;
        let mut texts = Texts { name, ids: Ids::default(), documents: Vec::new(), table: None };
        for input in &inputs {
            let mut pending = Vec::new();
            let split = input.split(&read, &Cell::new(0), &mut |text| {
                pending.push(text);
                ControlFlow::Continue(())
            });
            // The table of their judgments or labels often lies beside the documents.
            if is_folder && matches!(split, Err(ReadError::NoTextColumn { .. })) {
                continue;
            }
            let inside = Path::new(input.name()).strip_prefix(path).ok().filter(|_| is_folder);
            let own_id = inside.map_or(input.name().into(), |inside| {
                inside.with_extension("").to_string_lossy().replace('\\', "/")
            });
            let add = |pending: plainly_formats::Pending| {
                let text = pending.parse(&read)?;
                let id = text.row_id.unwrap_or_else(|| own_id.clone());
                texts.documents.push(text.document);
                if texts.ids.add(&id) as usize + 1 == texts.documents.len() {
                    Ok(())
                } else {
                    Err(ReadError::RepeatedId(id))
                }
            };
            split
                .and_then(|()| pending.into_iter().try_for_each(add))
                .map_err(|cause| InputError { name: input.name().into(), cause })
                .or_else(|error| {
                    if is_folder && !matches!(error.cause, ReadError::RepeatedId(_)) {
                        unread(error)
                    } else {
                        Err(error)
                    }
                })?;
        }
        if texts.documents.is_empty() {
            Err(texts.fault(if is_folder { ReadError::NothingReadable } else { ReadError::NoRows }))
        } else {
            Ok(texts)
        }
    }

    /// A document may also be named with its extension.
    pub(crate) fn find(&self, id: &str) -> Option<u32> {
        self.ids.find(id).or_else(|| self.ids.find(id.rsplit_once('.').filter(|_| self.table.is_none())?.0))
    }

    pub(crate) fn fault(&self, cause: ReadError) -> InputError {
        InputError { name: self.name.clone(), cause }
    }

    /// A fault of one text, with its line if it has one.
    pub(crate) fn fault_of(&self, text: usize, detail: String) -> InputError {
        match &self.table {
            Some((table, per_row)) => self.fault(table.fault(text / per_row, detail)),
            None => InputError {
                name: format!("{}/{}", self.name.trim_end_matches('/'), self.ids.name(text as u32)),
                cause: ReadError::Other(detail),
            },
        }
    }

    /// One value for each text.
    fn column<'t, T: Clone>(
        &'t self,
        read: impl FnOnce(&'t Table) -> Result<Vec<T>, ReadError>,
    ) -> Result<Vec<T>, InputError> {
        let (table, per_row) = self.table.as_ref().ok_or_else(|| self.fault(ReadError::NotATable))?;
        Ok(read(table)
            .map_err(|cause| self.fault(cause))?
            .into_iter()
            .flat_map(|value| std::iter::repeat_n(value, *per_row))
            .collect())
    }

    pub(crate) fn cells(&self, column: &str) -> Result<Vec<&str>, InputError> {
        self.column(|table| table.cells(column))
    }

    pub fn numbers(&self, column: &str) -> Result<Vec<Option<f64>>, InputError> {
        self.column(|table| table.numbers(column))
    }

    /// The `named` column, which must exist, or else the `usual` one if it does.
    pub(crate) fn optional_column(
        &self,
        named: Option<&str>,
        usual: &str,
    ) -> Result<Option<Vec<&str>>, InputError> {
        named.map_or_else(|| Ok(self.cells(usual).ok()), |column| self.cells(column).map(Some))
    }
}
