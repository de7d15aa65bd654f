//! Results as bytes, in each output format.

mod records;
mod score;
mod table;
mod text;

pub use records::{Records, Value, listed, write_cells};
pub use score::{Layout, Renderer};
pub use table::{RowWriter, aligned};
pub use text::{Theme, counted, estimate, grouped, padded, printable, significant};
