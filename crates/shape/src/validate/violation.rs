//! The rules of a test, and how one is broken.

use std::fmt;

use crate::text::{Error, Place};

/// A kind of rule that a test can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The file is ASCII, without a byte-order mark.
    Encoding,
    /// Every line, the last included, ends with LF alone.
    LineEnding,
    /// One space stands between values, and no other blank stands anywhere.
    Spacing,
    /// A number is plain digits without a leading zero, after `-` if it is negative.
    Number,
    /// Each line holds the values that the statement puts on it, and nothing follows the last.
    Count,
    /// Each value is within the statement's bounds.
    Bounds,
    /// The input meets the conditions of the subtask that was asked for.
    Subtask,
    /// The values meet each constraint that is no plain bound.
    Constraint,
}

impl Rule {
    /// Its name in reports, such as `line-ending`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Encoding => "encoding",
            Self::LineEnding => "line-ending",
            Self::Spacing => "spacing",
            Self::Number => "number",
            Self::Count => "count",
            Self::Bounds => "bounds",
            Self::Subtask => "subtask",
            Self::Constraint => "constraint",
        }
    }
}

/// The first rule that a file breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The kind of rule.
    pub rule: Rule,
    /// Where it is broken.
    pub place: Box<Place>,
    /// How it is broken, as text that is safe to print.
    pub problem: String,
}

impl Violation {
    pub(super) fn new(rule: Rule, place: Place, problem: impl Into<String>) -> Self {
        Self {
            rule,
            place: Box::new(place),
            problem: problem.into(),
        }
    }
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        let problem = format!("{} [{}]", violation.problem, violation.rule.name());
        Self::new(*violation.place, problem)
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for Violation {}
