//! Results as bytes, in each output format.

mod records;
mod score;
mod table;
mod text;

pub use plainly::rows::{Value, listed};
pub use records::{Records, figure_cells, shown};
pub use score::{Layout, Renderer};
pub use table::{RowWriter, aligned};
pub use text::{Theme, counted, estimate, grouped, padded, printable, significant};
