//! One attempt at an input, table by table and row by row.
//!
//! Patterns and constructions only make wishes. The solver grants each wish or the nearest value
//! that the constraints allow, and a row that meets a dead end is drawn again, more loosely.

mod bulk;
mod columns;
mod distinct;
mod edges;
mod rows;
mod sizes;
mod state;
mod table;
mod values;

pub use state::{Builder, Mode, Stuck};
