//! Budgets for work whose size is only known as it goes.

use crate::job::{Estimate, Job};
use crate::{Options, Remedy, Result};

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
