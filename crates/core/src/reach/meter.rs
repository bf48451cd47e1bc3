//! Budgets for work whose size is only known as it goes.

use crate::job::{Estimate, Job};
use crate::{Error, Options, Remedy, Result};

/// Nanoseconds for a unit of sparse work: one look into a tree or a hash table.
pub(super) const UNIT_NANOS: f64 = 150.0;
/// The bytes that a unit on each side of a sparse search holds.
pub(super) const UNIT_BYTES: u64 = 128;

/// A job that is refused when its estimate passes a budget, or later when its work does.
#[derive(Debug)]
pub(super) struct Meter<'a> {
    options: &'a Options,
    remedy: Option<Remedy>,
    job: Job,
    max_nanos: f64,
    used: Estimate,
}

impl<'a> Meter<'a> {
    pub fn start(options: &'a Options, estimate: Estimate, remedy: Remedy) -> Result<Self> {
        let remedy = Some(remedy);
        Ok(Self {
            options,
            remedy,
            job: Job::start(options, estimate, remedy)?,
            max_nanos: options.max_time.as_secs_f64() * 1e9,
            used: Estimate {
                nanos: 0.0,
                ..estimate
            },
        })
    }

    pub fn spent(&self) -> f64 {
        self.used.nanos
    }

    #[inline]
    pub fn spend(&mut self, nanos: f64) -> Result<()> {
        self.used.nanos += nanos;
        if self.used.nanos > self.max_nanos {
            self.used.check(self.options, self.remedy)?;
        }
        self.job.advance(nanos)
    }

    /// Whether so much more work is within the budgets.
    #[inline]
    pub fn has_room(&self, more: Estimate) -> bool {
        let all = self.used + more;
        all.nanos <= self.max_nanos && all.bytes <= self.options.max_memory as f64
    }

    /// Refuses now if so much more work would pass a budget.
    pub fn foresee(&self, more: Estimate) -> Result<()> {
        (self.used + more).check(self.options, self.remedy)
    }

    /// Records memory that the estimate left out.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.used.bytes += bytes as f64;
        if self.used.bytes > self.options.max_memory as f64 {
            self.used.check(self.options, self.remedy)?;
        }
        Ok(())
    }
}

/// Why one try of a sparse search stopped.
#[derive(Debug)]
pub(super) enum Halt {
    /// Its allowance ran out, or it met a value that it cannot hold. A larger ball may do.
    Spent,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The units of work that one try may take.
#[derive(Debug)]
pub(super) struct Allowance<'m, 'o> {
    meter: &'m mut Meter<'o>,
    left: u64,
}

impl<'m, 'o> Allowance<'m, 'o> {
    pub fn new(meter: &'m mut Meter<'o>, units: u64) -> Self {
        Self { meter, left: units }
    }

    /// Stops before work that could not be finished.
    pub fn afford(&self, units: u64) -> Result<(), Halt> {
        if units <= self.left {
            Ok(())
        } else {
            Err(Halt::Spent)
        }
    }

    pub fn spend(&mut self, units: u64) -> Result<(), Halt> {
        self.meter.spend(UNIT_NANOS * units as f64)?;
        self.left = self.left.checked_sub(units).ok_or(Halt::Spent)?;
        Ok(())
    }

    /// Counts work that holds no memory against the meter alone.
    pub fn spend_time(&mut self, nanos: f64) -> Result<()> {
        self.meter.spend(nanos)
    }

    /// Leaves only the meter's budgets.
    pub fn lift(&mut self) {
        self.left = u64::MAX;
    }
}
