//! A question about given starts, and its answers.

use super::witness::Witness;
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;

/// Starts and a target, all reduced.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question<'a> {
    pub starts: &'a [u64],
    pub target: u64,
    /// Without this, each answer is a cost with no runs.
    pub with_runs: bool,
}

impl Question<'_> {
    /// The cost of holding an answer for each start, without its runs.
    pub fn answers_estimate(self) -> Estimate {
        let starts = self.starts.len() as f64;
        Estimate {
            nanos: 20.0 * starts,
            bytes: (8 + size_of::<Option<Witness>>()) as f64 * starts,
        }
    }
}

/// The answers so far. Each is counted against the budgets as it is found.
pub(super) struct Answers {
    pub found: Vec<Option<Witness>>,
    starts: usize,
    /// The time and memory of the answers so far.
    charged: Estimate,
}

impl Answers {
    pub fn new(starts: usize) -> Result<Self> {
        Ok(Self {
            found: try_with_capacity(starts)?,
            starts,
            charged: Estimate::default(),
        })
    }

    /// Counts the next answer, which has `runs` runs, against the budgets. A refusal estimates all
    /// the answers that are left too, from the mean of those so far.
    pub fn charge(&mut self, job: &mut Job, runs: usize) -> Result<()> {
        let next = Witness::estimate(runs as f64);
        self.charged = self.charged + next;
        if !job.has_room(next) {
            let done = self.found.len() + 1;
            let share = (self.starts - done) as f64 / done as f64;
            let rest = Estimate {
                nanos: self.charged.nanos * share,
                bytes: self.charged.bytes * share,
            };
            job.check(next + rest)?;
        }
        job.hold(next.bytes as usize)?;
        job.spend(next.nanos)
    }
}
