//! The values of one input: how they are stored, checked, named in messages and written.

mod check;
mod distinct;
mod evaluate;
mod flat;
mod graph;
mod sums;
mod table;
mod wording;
mod write;

pub use check::Breach;
pub use flat::FlatField;
pub use table::{Input, Table};
pub use wording::Slot;
pub use write::Piece;
