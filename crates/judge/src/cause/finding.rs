//! One thing that was found out about a failure.

use crate::messages::{Message, cause as say};

/// A fact or a suspicion, with its line if that is known. Its texts are safe to print.
pub struct Finding {
    pub basis: Basis,
    pub line: Option<Line>,
    pub(super) what: Message,
}

pub struct Line {
    pub number: usize,
    pub text: String,
}

/// How a finding is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// It is in the source, and accounts for the verdict.
    Certain,
    /// It happened on the failing input.
    Seen,
    /// It is in the source, and may have no part in this failure.
    Suspected,
    /// It does no harm on this system, but would on Linux.
    Elsewhere,
}

impl Finding {
    pub fn words(&self) -> Message {
        match &self.line {
            Some(line) => say::on_line(line.number, self.what.clone()),
            None => self.what.clone(),
        }
    }
}
