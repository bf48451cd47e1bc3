//! Deciding whether an output is right.

mod checker;
mod compare;
mod words;

pub use checker::{Checker, TRIALS};
pub use compare::compare;
