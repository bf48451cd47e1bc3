//! Budgets for work whose size is only known as it goes.

use crate::job::{Estimate, Job};
use crate::{Options, Remedy, Result};

/// Nanoseconds for a unit of work in a search with no table: one look-up in a tree or a hash table.
pub(super) const UNIT_NANOS: f64 = 150.0;

/// A job that also counts the time and memory used, and fails as soon as they pass a budget.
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

    /// For a search whose time cannot be known beforehand. The estimate's time only scales the
    /// progress, so it is cut to half the budget and never causes a refusal.
    pub fn open_ended(options: &'a Options, estimate: Estimate, remedy: Remedy) -> Result<Self> {
        let nanos = estimate.nanos.min(options.max_time.as_secs_f64() * 5e8);
        Self::start(options, Estimate { nanos, ..estimate }, remedy)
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

    /// Whether `more` work would stay within the budgets.
    #[inline]
    pub fn has_room(&self, more: Estimate) -> bool {
        let all = self.used + more;
        all.nanos <= self.max_nanos && all.bytes <= self.options.max_memory as f64
    }

    /// Fails now if `more` work would pass a budget, without counting it.
    pub fn check_ahead(&self, more: Estimate) -> Result<()> {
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
