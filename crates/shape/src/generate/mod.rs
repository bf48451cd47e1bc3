//! Random valid inputs for any shape, biased towards what breaks programs.
//!
//! A [`Plan`] turns the constraints into rules. A [`Builder`] wishes for values in some [`Style`],
//! and its solver grants what the rules allow. [`recipes`] chooses the styles of a task's tests.

mod attempts;
mod build;
mod catalogue;
mod chain;
mod escape;
mod graph;
mod idea;
mod pattern;
mod plan;
mod purpose;
mod recipe;
mod rule;
mod schedule;
mod sieve;
mod solver;
mod style;

#[cfg(test)]
mod tests;

pub use recipe::Recipe;
pub use schedule::recipes;
