//! The lenient reader, for files as people save and paste them.
//!
//! The `scanner` splits a text into words, holding only a `window` of it in memory. Three readers
//! use it: `declared` for an input with a shape, `list` for numbers without a count, and `words`
//! for lines of words. `build` walks a shape's layout for both `declared` and the strict validator.

mod brackets;
pub mod build;
pub mod clean;
mod commas;
mod declared;
#[cfg(target_arch = "x86_64")]
mod eights;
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
