//! What a judge says of one run.

use std::fmt;

use super::limits::{Limits, show_size};
use super::process::{Ending, Excess, Shortage};

/// Each failure holds its explanation, which is one line and safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer(String),
    /// The right numbers, with spaces or line breaks that Kilonova rejects.
    WrongLayout(String),
    /// Files in place of standard streams, or the reverse.
    WrongChannel(String),
    TimeLimit(String),
    MemoryLimit(String),
    OutputLimit(String),
    RuntimeError(String),
}

impl Verdict {
    pub fn is_accepted(&self) -> bool {
        *self == Self::Accepted
    }

    /// Whether the numbers are right, however they are laid out.
    pub(super) fn has_the_numbers(&self) -> bool {
        matches!(self, Self::Accepted | Self::WrongLayout(_))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer(_) => "wrong answer",
            Self::WrongLayout(_) => "wrong layout",
            Self::WrongChannel(_) => "wrong channel",
            Self::TimeLimit(_) => "time limit",
            Self::MemoryLimit(_) => "memory limit",
            Self::OutputLimit(_) => "output limit",
            Self::RuntimeError(_) => "runtime error",
        }
    }

    pub fn detail(&self) -> Option<&str> {
        match self {
            Self::Accepted => None,
            Self::WrongAnswer(detail)
            | Self::WrongLayout(detail)
            | Self::WrongChannel(detail)
            | Self::TimeLimit(detail)
            | Self::MemoryLimit(detail)
            | Self::OutputLimit(detail)
            | Self::RuntimeError(detail) => Some(detail),
        }
    }

    /// The verdict on a crash for lack of memory, and the bytes that were wanted.
    pub(super) fn of_shortage(shortage: Shortage, limits: Limits) -> (Self, u64) {
        let allowed = show_size(limits.memory);
        match shortage {
            Shortage::Stack { depth, limit } if limit < limits.memory & !0xffff => {
                let detail = format!(
                    "the stack overflowed at {}, the hard stack limit here (`ulimit -Hs`); a judge allows {allowed}",
                    show_size(limit)
                );
                (Self::RuntimeError(detail), depth)
            }
            Shortage::Stack { depth, .. } => {
                let detail = format!("the stack overflowed: it needs more than {allowed}");
                (Self::MemoryLimit(detail), depth.max(limits.memory + 1))
            }
            Shortage::Refused { bytes } => {
                let refused = format!("a request for {} was refused", show_size(bytes));
                match bytes > limits.memory {
                    true => (
                        Self::MemoryLimit(format!("more than {allowed} of memory: {refused}")),
                        bytes,
                    ),
                    false => (
                        Self::RuntimeError(format!("this machine is short of memory: {refused}")),
                        0,
                    ),
                }
            }
        }
    }

    /// The limit that a run passed, if any.
    pub(super) fn of_limits(ending: &Ending, limits: Limits) -> Option<Self> {
        Some(match ending.excess.as_ref()? {
            Excess::Time => Self::TimeLimit(format!("more than {:?} of CPU time", limits.time)),
            Excess::WallTime => Self::TimeLimit(format!(
                "still asleep or waiting after {:?}",
                limits.wall_time()
            )),
            Excess::Memory => {
                Self::MemoryLimit(format!("more than {} of memory", show_size(limits.memory)))
            }
            Excess::Output(place) => Self::OutputLimit(format!(
                "more than {} written to {}",
                show_size(limits.output),
                castout_tasks::printable(place)
            )),
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.detail() {
            Some(detail) => write!(out, "{}: {detail}", self.name()),
            None => out.write_str(self.name()),
        }
    }
}
