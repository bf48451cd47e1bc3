//! The answers for given starts, counted against the budgets as they come.

use super::meter::Meter;
use super::witness::Witness;
use crate::Result;
use crate::job::Estimate;
use crate::memory::try_with_capacity;

pub(super) struct Answers {
    pub found: Vec<Option<Witness>>,
    starts: usize,
    /// What those found have cost.
    paid: Estimate,
}

impl Answers {
    pub fn new(starts: usize) -> Result<Self> {
        Ok(Self {
            found: try_with_capacity(starts)?,
            starts,
            paid: Estimate::default(),
        })
    }

    /// Pays for the next answer, which has so many runs. A refusal has the cost of all that are
    /// left, if they are like those so far.
    pub fn pay(&mut self, meter: &mut Meter<'_>, runs: usize) -> Result<()> {
        let next = Witness::estimate(runs as f64);
        self.paid = self.paid + next;
        if !meter.has_room(next) {
            let done = self.found.len() + 1;
            let share = (self.starts - done) as f64 / done as f64;
            let rest = Estimate {
                nanos: self.paid.nanos * share,
                bytes: self.paid.bytes * share,
            };
            meter.foresee(next + rest)?;
        }
        meter.hold(next.bytes as usize)?;
        meter.spend(next.nanos)
    }
}
