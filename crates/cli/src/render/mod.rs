//! Results as bytes, in each output format.

mod records;
mod score;
mod text;

pub use records::{Records, Value, listed, write_cells};
pub use score::{Layout, Renderer};
pub use text::{Theme, counted, grouped, padded, printable, significant};
