//! How levels, variables and rows are referred to.

pub type LevelId = usize;
pub type VariableId = usize;

/// The level of the whole file, which has one row.
pub const FILE: LevelId = 0;

/// The most levels within each other: the file, four of cases, rows, a list and a word.
const MAX_DEPTH: usize = 8;

/// A place in an input: for each depth, a row of the level there, counted from 0.
pub type Path = [usize; MAX_DEPTH];
