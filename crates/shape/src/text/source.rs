//! The text of a task file, and errors that point into it.

use std::ops::Range;

use super::error::Error;
use super::place::Place;

/// The whole text of a task file. The parser passes slices of it around, and the address of a slice
/// gives its place in the file.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl Source<'_> {
    pub fn span(self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.0.as_ptr().addr();
        start..start + part.len()
    }

    pub fn place(self, part: &str) -> Place {
        Place::in_text(self.0.as_bytes(), self.span(part))
    }

    pub fn error(self, part: &str, problem: impl Into<String>) -> Error {
        Error::new(self.place(part), problem)
    }
}

/// The longest start of `text` whose characters all pass `is_part`.
pub fn prefix(text: &str, is_part: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())]
}
