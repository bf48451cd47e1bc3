//! The one reader, for files as people save and paste them.
//!
//! A `scanner` splits the text into words, through a small `window`. On it stand the readers of a
//! `declared` input, of a `list` without a count, and of `words`.

mod brackets;
pub mod clean;
mod commas;
mod declared;
mod error;
mod gaps;
mod groups;
mod lanes;
mod layout;
mod list;
mod number;
pub mod place;
mod scanner;
#[cfg(test)]
mod tests;
mod title;
mod values;
mod window;
mod words;

pub use error::{Error, Note, Noted};
pub use list::{decimals, signed, unsigned};
pub use place::Place;
pub use words::Words;

/// How many numbers the fast path hands over at once.
pub const BATCH: usize = 512;
