//! What the readers refuse. `docs/inputs.md` states the same figures.

pub const MEGABYTE: u64 = 1 << 20;
/// One document, after any gzip is undone.
pub const DOCUMENT_BYTES: u64 = 256 * MEGABYTE;
/// One row of a table. The number of rows has no limit.
pub const ROW_BYTES: u64 = 64 * MEGABYTE;
/// The XML inside a DOCX or XLSX, or the text and font streams inside a PDF, once unpacked.
pub const UNPACKED_BYTES: u64 = 1024 * MEGABYTE;
/// Glyphs and lines drawn, past the first million, for each byte of a PDF.
pub const PDF_DRAWINGS_PER_BYTE: usize = 200;
/// Elements, quotations or lists inside one another.
pub const NESTING: usize = 1000;
/// Of a table. It is also the most that Excel allows.
pub const COLUMNS: usize = 16_384;
/// Rows above a table's header.
pub const TITLE_ROWS: usize = 50;
