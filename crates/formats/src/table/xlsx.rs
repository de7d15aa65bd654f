use std::io::Cursor;
use std::ops::ControlFlow;

use calamine::{Data, Reader, SheetVisible, Xlsx, XlsxError};

use super::{Cells, EachCells, Header};
use crate::ReadError;
use crate::archive::Archive;
use crate::limits::{COLUMNS, TITLE_ROWS};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

fn damaged(error: XlsxError) -> ReadError {
    ReadError::damaged("XLSX", error)
}

/// Reads every visible sheet that has one of the `keys`.
pub(crate) fn read_xlsx(bytes: &[u8], keys: &[&str], each: EachCells) -> Result<(), ReadError> {
    Archive::open(bytes, "XLSX")?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let sheets: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let (mut first_miss, mut rows_read) = (None, None);
    for sheet in sheets {
        let mut first_rows = Vec::new();
        let _ = each_filled_row(&mut workbook, &sheet, |cells, _| {
            first_rows.push(cells.to_vec());
            if first_rows.len() > TITLE_ROWS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        let mut header = match Header::find(&first_rows, keys) {
            Err(miss @ ReadError::NoTextColumn { .. }) => {
                first_miss.get_or_insert(miss);
                continue;
            }
            header => Header { rows_read: rows_read.unwrap_or(0), ..header? },
        };
        let mut rows_seen = 0;
        let flow = each_filled_row(&mut workbook, &sheet, |cells, row| {
            rows_seen += 1;
            if rows_seen <= header.row + 1 {
                return ControlFlow::Continue(());
            }
            each(&mut header, Ok(Cells { cells, line: &|| u64::from(row) + 1 }))
        })?;
        rows_read = Some(header.rows_read);
        if flow.is_break() {
            break;
        }
    }
    match rows_read {
        Some(_) => Ok(()),
        None => {
            Err(first_miss.unwrap_or(ReadError::NoTextColumn { wanted: keys[0].into(), found: Vec::new() }))
        }
    }
}

fn text_of(value: Data) -> String {
    match value {
        // "#N/A" is not a text.
        Data::Error(_) => String::new(),
        Data::DateTime(moment) if moment.is_datetime() => match moment.to_ymd_hms_milli() {
            (.., hour, minute, 0, _) if moment.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        Data::String(text) => text,
        other => other.to_string(),
    }
}

fn each_filled_row(
    workbook: &mut Workbook,
    sheet: &str,
    mut each: impl FnMut(&Vec<String>, u32) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, ReadError> {
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(ControlFlow::Continue(())),
        reader => reader.map_err(damaged)?,
    };
    let (mut cells, mut current_row) = (Vec::new(), 0);
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let (row, column) = (cell.get_position().0, cell.get_position().1 as usize);
        if row != current_row && !cells.is_empty() {
            if each(&cells, current_row).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            cells.clear();
        }
        current_row = row;
        let text = text_of(cell.get_value().clone().into());
        if !text.trim().is_empty() && column < COLUMNS {
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
    }
    Ok(if cells.is_empty() { ControlFlow::Continue(()) } else { each(&cells, current_row) })
}
