//! The one reader, for files as people save and paste them.
//!
//! A `scanner` splits the text into words, through a small `window`. On it stand the readers of a
//! `declared` input, of a `list` without a count, and of `words`.

mod brackets;
pub mod build;
pub mod clean;
mod commas;
mod declared;
mod gaps;
mod groups;
mod lanes;
mod layout;
mod list;
pub mod number;
mod scanner;
pub mod source;
#[cfg(test)]
mod tests;
mod title;
mod values;
mod window;
mod words;

pub use list::{decimals, signed, unsigned};

pub use words::Words;
