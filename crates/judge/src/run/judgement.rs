//! A verdict with its reason.

use std::fmt;

use castout_shape::internal::printable;

use crate::Verdict;
use crate::process::{Ending, Excess, Limits, Shortage};
use crate::wording::size;

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The reason for a failure, in one line that is safe to print.
    pub detail: Option<String>,
    /// How much of the test's points it earns, from 0 to 1.
    pub share: f64,
}

impl Judgement {
    pub const ACCEPTED: Self = Self {
        verdict: Verdict::Accepted,
        detail: None,
        share: 1.0,
    };

    pub fn failed(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            detail: Some(detail.into()),
            share: 0.0,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The limit that a run passed, if any.
    pub(crate) fn of_limits(ending: &Ending, limits: Limits) -> Option<Self> {
        let (verdict, detail) = match ending.excess.as_ref()? {
            Excess::Time => (
                Verdict::TimeLimit,
                format!("more than {:?} of CPU time", limits.time),
            ),
            Excess::WallTime => (
                Verdict::TimeLimit,
                format!("still asleep or waiting after {:?}", limits.wall_time()),
            ),
            Excess::Memory => (
                Verdict::MemoryLimit,
                format!("more than {} of memory", size(limits.memory)),
            ),
            Excess::Output(place) => (
                Verdict::OutputLimit,
                format!(
                    "more than {} written to {}",
                    size(limits.output),
                    printable(place)
                ),
            ),
        };
        Some(Self::failed(verdict, detail))
    }

    /// The judgement on a crash for lack of memory, and the bytes that were wanted.
    pub(super) fn of_shortage(shortage: Shortage, limits: Limits) -> (Self, u64) {
        let allowed = size(limits.memory);
        let (verdict, detail, wanted) = match shortage {
            Shortage::Stack { depth, limit } if limit < limits.memory & !0xffff => (
                Verdict::RuntimeError,
                format!(
                    "the stack overflowed at {}, the hard stack limit here (`ulimit -Hs`); a judge allows {allowed}",
                    size(limit)
                ),
                depth,
            ),
            Shortage::Stack { depth, .. } => (
                Verdict::MemoryLimit,
                format!("the stack overflowed: it needs more than {allowed}"),
                depth.max(limits.memory + 1),
            ),
            Shortage::Refused { bytes } if bytes > limits.memory => (
                Verdict::MemoryLimit,
                format!(
                    "more than {allowed} of memory: a request for {} was refused",
                    size(bytes)
                ),
                bytes,
            ),
            Shortage::Refused { bytes } => (
                Verdict::RuntimeError,
                format!(
                    "this machine is short of memory: a request for {} was refused",
                    size(bytes)
                ),
                0,
            ),
        };
        (Self::failed(verdict, detail), wanted)
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.detail {
            Some(detail) => write!(out, "{}: {detail}", self.verdict),
            None => write!(out, "{}", self.verdict),
        }
    }
}
