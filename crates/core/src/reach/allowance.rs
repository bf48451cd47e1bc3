//! Limits on one attempt of a search that has no table, which may give up within the budgets.

use crate::job::Job;
use crate::{Error, Result};

/// Nanoseconds for a unit of work in a search with no table: one look-up in a tree or a hash table.
pub(super) const UNIT_NANOS: f64 = 150.0;

/// The memory for one unit of work on each of the two sides of a search.
pub(super) const UNIT_BYTES: u64 = 128;

/// How far the search goes before it gives up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limits {
    /// The units of work that each side gets at first. They double while the search needs more.
    pub first: u64,
    /// The most units that a side gets, which bounds the memory.
    pub last: u64,
    /// The time for all the starts together.
    pub nanos: f64,
}

impl Limits {
    /// The limits under a memory budget, for a search that may take `nanos`.
    pub fn new(max_memory: u64, nanos: f64) -> Self {
        // A search for a distant target slowly fills any memory that it is given. With only a small
        // share of a large budget, it gives up soon by default, and goes further for a caller who
        // allows more. The rest of the budget is for the answers.
        let bytes = (max_memory / 32).max(max_memory.min(16 << 20) / 2);
        let last = (bytes / UNIT_BYTES).min((nanos / UNIT_NANOS / 2.0) as u64);
        Self {
            first: 16,
            last: last.clamp(1, 1 << 30),
            nanos,
        }
    }
}

/// Why one attempt of a search stopped.
#[derive(Debug)]
pub(super) enum Stop {
    /// Its allowance ran out, or it met a value that it cannot hold. Another attempt may succeed.
    GaveUp,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The units of work that one attempt may still take.
#[derive(Debug)]
pub(super) struct Allowance<'a> {
    /// Work that holds no memory takes time from this, and no units.
    pub job: &'a mut Job,
    left: u64,
}

impl<'a> Allowance<'a> {
    pub fn new(job: &'a mut Job, units: u64) -> Self {
        Self { job, left: units }
    }

    /// Gives up now unless `units` are left, without spending them.
    pub fn require(&self, units: u64) -> Result<(), Stop> {
        if units <= self.left {
            Ok(())
        } else {
            Err(Stop::GaveUp)
        }
    }

    pub fn spend(&mut self, units: u64) -> Result<(), Stop> {
        self.job.spend(UNIT_NANOS * units as f64)?;
        self.left = self.left.checked_sub(units).ok_or(Stop::GaveUp)?;
        Ok(())
    }

    /// From now on only the job's budgets apply.
    pub fn remove_limit(&mut self) {
        self.left = u64::MAX;
    }
}
