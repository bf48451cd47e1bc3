//! A verdict with its reason.

use std::fmt;

use castout_shape::internal::{Verdict, printable};

use crate::messages::{Message, verdict};
use crate::process::{Ending, Excess, Limits, Shortage};
use crate::wording::size;

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The reason for a failure, in one line that is safe to print.
    pub detail: Option<Message>,
    /// How much of the test's points it earns, from 0 to 1.
    pub share: f64,
}

impl Judgement {
    pub const ACCEPTED: Self = Self {
        verdict: Verdict::Accepted,
        detail: None,
        share: 1.0,
    };

    pub fn failed(verdict: Verdict, detail: impl Into<Message>) -> Self {
        Self {
            verdict,
            detail: Some(detail.into()),
            share: 0.0,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The verdict, and then its reason.
    pub fn words(&self) -> Message {
        let parts = [Some(verdict::name(self.verdict)), self.detail.clone()];
        Message::join(parts.into_iter().flatten(), ": ")
    }

    /// The judgement on a run that exceeded a limit, if it did.
    pub(crate) fn of_limits(ending: &Ending, limits: Limits) -> Option<Self> {
        let excess = ending.excess.as_ref()?;
        let verdict = match excess {
            Excess::Time | Excess::WallTime => Verdict::TimeLimit,
            Excess::Memory => Verdict::MemoryLimit,
            Excess::Output(_) => Verdict::OutputLimit,
        };
        let detail = match excess {
            Excess::Time => verdict::over_time(format!("{:?}", limits.time)),
            Excess::WallTime => verdict::asleep(format!("{:?}", limits.wall_time())),
            Excess::Memory => verdict::over_memory(size(limits.memory)),
            Excess::Output(at) => verdict::over_output(size(limits.output), at.map(printable)),
        };
        Some(Self::failed(verdict, detail))
    }

    /// The judgement on a crash for lack of memory, and the bytes that were wanted.
    pub(crate) fn of_shortage(shortage: Shortage, limits: Limits) -> (Self, u64) {
        let allowed = size(limits.memory);
        let (verdict, detail, wanted) = match shortage {
            Shortage::Stack { depth, limit } if limit < limits.memory & !0xffff => (
                Verdict::RuntimeError,
                verdict::hard_stack_limit(size(limit), allowed),
                depth,
            ),
            Shortage::Stack { depth, .. } => (
                Verdict::MemoryLimit,
                verdict::stack_overflow(allowed),
                depth.max(limits.memory + 1),
            ),
            Shortage::Refused { bytes } if bytes > limits.memory => (
                Verdict::MemoryLimit,
                verdict::refused(verdict::over_memory(allowed), size(bytes)),
                bytes,
            ),
            Shortage::Refused { bytes } => (
                Verdict::RuntimeError,
                verdict::refused(verdict::short_of_memory(), size(bytes)),
                0,
            ),
        };
        (Self::failed(verdict, detail), wanted)
    }
}

/// In English, for an error.
impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.words().en)
    }
}
