//! The one reader, for files as people save and paste them.
//!
//! | to read | use |
//! | --- | --- |
//! | a task's input | [`Shape::read`](crate::Shape::read) |
//! | a list of integers | [`unsigned`], [`signed`] |
//! | integers of any length | [`decimals`] |
//! | words, line by line | [`Words`] |
//!
//! All take UTF-8 or marked UTF-16, any line ending, and any blanks, commas or semicolons between
//! items. Numbers may be in quotes, and lines of them in brackets. A title is skipped with a
//! [`Note`], and a doubtful separator in a list gets one. Anything that would need a guess is an
//! [`Error`] with its [`Place`]. The text is read once, through a small window, so endless input
//! is refused as soon as it passes a limit.

mod brackets;
mod clean;
mod commas;
mod fields;
mod gaps;
mod groups;
mod lanes;
mod layout;
mod list;
mod number;
mod scanner;
#[cfg(test)]
mod tests;
mod title;
mod window;
mod words;

use castout_shape::internal as place;
pub use castout_shape::{Error, Note, Noted, Place};
pub(crate) use fields::fields;
pub use list::{decimals, signed, unsigned};
pub use words::Words;

/// How many numbers the fast path hands over at once.
const BATCH: usize = 512;
