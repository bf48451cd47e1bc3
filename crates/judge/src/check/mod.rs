//! Deciding whether an output is right.

mod checker;
mod compare;
mod words;

pub use checker::{Checker, TRIAL_CASES, read_reply};
pub use compare::compare;
