//! Files and tables in and out. A reader turns a file into a [`Document`]: blocks of prose, with a
//! map from each position back to its place in the file.

mod archive;
mod builder;
mod comments;
pub mod conllu;
mod decode;
mod document;
mod docx;
mod edit;
mod error;
mod format;
mod html;
mod input;
pub mod limits;
mod markdown;
mod marker;
mod pdf;
mod plain;
pub mod settings;
mod source_map;
mod table;
mod walk;

pub use archive::zipped;
pub use builder::{Hyphen, HyphenJudge};
pub use decode::as_utf8;
pub use document::{Block, BlockKind, Document};
pub use edit::{Edit, EditError, Original};
pub use error::{InputError, ReadError};
pub use format::{DocumentFormat, Format};
pub use input::{Input, Pending, ReadOptions, Text, open_bytes};
pub use marker::{is_bullet, list_marker_len};
pub use plain::one_line;
pub use source_map::Place;
pub use table::{
    Column, Columns, Decimals, ParquetRows, ParquetWriter, Record, Table, Value, is_missing, narrowed,
    parse_column, push_csv_cell, read_records,
};
pub use walk::Listing;
