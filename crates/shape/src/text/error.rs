//! Errors and notes about a text.

use std::fmt;

use super::place::Place;

/// Why a text could not be read. All that it quotes from the text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong.
    pub problem: String,
    /// Where, unless no one place is at fault, as when the text could not be read at all.
    pub place: Option<Box<Place>>,
    /// How to mend it, where that is known.
    pub help: Option<String>,
    /// Whether the text has more items than the caller's limit, so that a higher one may do.
    pub is_past_limit: bool,
}

impl Error {
    /// A problem at a place.
    pub fn new(place: Place, problem: impl Into<String>) -> Self {
        Self {
            place: Some(Box::new(place)),
            ..Self::without_place(problem)
        }
    }

    pub(crate) fn without_place(problem: impl Into<String>) -> Self {
        Self {
            problem: problem.into(),
            place: None,
            help: None,
            is_past_limit: false,
        }
    }

    /// The same error, for the first item past the caller's limit.
    pub(crate) fn past_limit(self) -> Self {
        Self {
            is_past_limit: true,
            ..self
        }
    }

    /// The same error, with advice.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::without_place(format!("cannot be read: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(&self.problem)
    }
}

impl std::error::Error for Error {}

/// Something that was accepted, but that the text's author should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line that it is about, from 1.
    pub line: u64,
    /// What to say, as text that is safe to print.
    pub message: String,
}

impl Note {
    #[doc(hidden)]
    pub fn new(line: u64, message: String) -> Self {
        Self { line, message }
    }
}

/// A result, with the notes that came up while its text was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Noted<T> {
    /// The result.
    pub value: T,
    /// The notes, in the order of the text.
    pub notes: Vec<Note>,
}

impl<T> Noted<T> {
    /// A result with these notes.
    pub fn new(value: T, notes: Vec<Note>) -> Self {
        Self { value, notes }
    }
}
