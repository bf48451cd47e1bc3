//! One run of an engine: its estimate, its budgets and its progress.

use std::ops::Add;
use std::time::Duration;

use crate::{Error, Options, Progress, Remedy, Result};

/// What some work should cost on one core. Floats, because impossible work must not overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    pub nanos: f64,
    /// The most memory that is held at one time.
    pub bytes: f64,
}

impl Estimate {
    /// Memory that is held while other work goes on.
    pub fn memory(bytes: f64) -> Self {
        Self { nanos: 0.0, bytes }
    }

    /// Work that needs no memory of its own.
    pub fn time(nanos: f64) -> Self {
        Self { nanos, bytes: 0.0 }
    }

    /// The same work in memory that the system has yet to map and clear.
    pub fn cold(self) -> Self {
        Self {
            nanos: self.nanos + 0.5 * self.bytes,
            ..self
        }
    }

    /// The same work done `times` times over, in the same memory.
    pub fn repeated(self, times: f64) -> Self {
        Self {
            nanos: self.nanos * times,
            ..self
        }
    }

    /// This work and then `next`, which reuses the memory.
    pub fn then(self, next: Self) -> Self {
        Self {
            nanos: self.nanos + next.nanos,
            bytes: self.bytes.max(next.bytes),
        }
    }

    /// Refuses work that is past a budget.
    pub fn check(self, options: &Options, remedy: Option<Remedy>) -> Result<()> {
        if self.bytes > options.max_memory as f64 {
            let (needed, limit) = (self.bytes as u64, options.max_memory);
            return Err(Error::TooMuchMemory {
                needed,
                limit,
                remedy,
            });
        }
        let needed = Duration::try_from_secs_f64(self.nanos / 1e9).unwrap_or(Duration::MAX);
        if needed > options.max_time {
            return Err(Error::TooSlow {
                needed,
                limit: options.max_time,
                remedy,
            });
        }
        Ok(())
    }
}

/// Both pieces of work, with their memory held at once.
impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nanos: self.nanos + other.nanos,
            bytes: self.bytes + other.bytes,
        }
    }
}

/// Work whose estimate is within the budgets. Progress is counted in estimated nanoseconds, so a
/// part of the work reports its own estimate and needs to know nothing of the whole.
#[derive(Debug)]
pub(crate) struct Job {
    options: Options,
    total: f64,
    done: f64,
    next_report: f64,
}

impl Job {
    /// Estimated nanoseconds between two calls of the progress callback.
    const REPORT_EVERY: f64 = 1e5;

    pub fn start(options: &Options, estimate: Estimate, remedy: Option<Remedy>) -> Result<Self> {
        estimate.check(options, remedy)?;
        Ok(Self {
            total: estimate.nanos,
            ..Self::open_ended(options)
        })
    }

    /// Work that is counted as it goes. Until it [expects](Self::expect) an end, its progress is
    /// the share of the time budget that is spent.
    pub fn open_ended(options: &Options) -> Self {
        Self {
            options: options.clone(),
            total: options.max_time.as_nanos() as f64,
            done: 0.0,
            next_report: Self::REPORT_EVERY,
        }
    }

    /// Refuses further work that would pass a budget, with the time that is spent already.
    pub fn check(&self, further: Estimate) -> Result<()> {
        let nanos = self.done + further.nanos;
        Estimate { nanos, ..further }.check(&self.options, None)
    }

    /// [`Self::check`] for all the work that is left.
    pub fn expect(&mut self, rest: Estimate) -> Result<()> {
        self.total = self.total.min(self.done + rest.nanos);
        self.check(rest.cold())
    }

    /// Records finished work, and fails if the caller has cancelled.
    #[inline]
    pub fn advance(&mut self, nanos: f64) -> Result<()> {
        self.done += nanos;
        if self.done < self.next_report {
            Ok(())
        } else {
            self.report()
        }
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        self.next_report = self.done + Self::REPORT_EVERY;
        let progress = Progress {
            fraction: (self.done / self.total).min(1.0),
        };
        match &self.options.progress {
            Some(callback) if callback(progress).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
