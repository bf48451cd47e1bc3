//! How levels, variables and rows are referred to.

pub type LevelId = usize;
pub type VariableId = usize;

/// The level of the whole file, which has one row.
pub const FILE: LevelId = 0;

/// The most levels within each other: the file, four of cases, rows, a list and a word.
const MAX_DEPTH: usize = 8;

/// Identifies a row: for each depth of nesting, the index from 0 of the row at that depth.
pub type Path = [usize; MAX_DEPTH];
