//! One attempt at an input, table by table and row by row.
//!
//! Patterns, and constructions such as trees, only propose values. The solver accepts each proposal
//! or gives the nearest value that the constraints allow. A row that reaches a dead end is drawn
//! again, with less regard for its pattern.

mod bulk;
mod columns;
mod distinct;
mod edges;
mod rows;
mod sizes;
mod state;
mod table;
mod values;

pub use state::{Builder, Failure, Mode};
