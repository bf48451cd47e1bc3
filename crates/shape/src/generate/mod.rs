//! Random valid inputs for any shape, biased towards what breaks programs.
//!
//! A `plan` turns the constraints into rules. The `builder` proposes values in some `style`, and
//! the `solver` accepts those that the rules allow, or finds the nearest that they do. `attempts`
//! starts again when that fails. `schedule` chooses the styles of a task's tests from the
//! `catalogue`.

mod attempts;
mod builder;
mod candidate;
mod catalogue;
mod chain;
mod filter;
mod graph;
mod negation;
mod pattern;
mod plan;
mod purpose;
mod recipe;
mod rule;
mod schedule;
mod solver;
mod style;

#[cfg(test)]
mod tests;

pub use recipe::Recipe;
pub use schedule::recipes;
