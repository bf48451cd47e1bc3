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
    max_nanos: f64,
    /// The bytes that are [held](Self::hold) until the job ends.
    held: f64,
    /// What a refusal on the way suggests.
    remedy: Option<Remedy>,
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

    /// Work that may turn out larger than its estimate. It holds the estimate's memory, and should
    /// [spend](Self::spend) its time.
    pub fn metered(options: &Options, estimate: Estimate, remedy: Remedy) -> Result<Self> {
        Ok(Self {
            held: estimate.bytes,
            remedy: Some(remedy),
            ..Self::start(options, estimate, Some(remedy))?
        })
    }

    /// [`Self::metered`] for a search whose time cannot be known beforehand. The estimate's time
    /// only scales the progress, so it is cut to half the budget and never causes a refusal.
    pub fn search(options: &Options, estimate: Estimate, remedy: Remedy) -> Result<Self> {
        let nanos = estimate.nanos.min(options.max_time.as_secs_f64() * 5e8);
        Self::metered(options, Estimate { nanos, ..estimate }, remedy)
    }

    /// Work that is counted as it goes. Until it [expects](Self::expect) an end, its progress is
    /// the share of the time budget that is spent.
    pub fn open_ended(options: &Options) -> Self {
        let max_nanos = options.max_time.as_nanos() as f64;
        Self {
            options: options.clone(),
            total: max_nanos,
            done: 0.0,
            next_report: Self::REPORT_EVERY,
            max_nanos,
            held: 0.0,
            remedy: None,
        }
    }

    pub fn spent(&self) -> f64 {
        self.done
    }

    /// Whether `further` work stays within the budgets, with what is spent and held already.
    #[inline]
    pub fn has_room(&self, further: Estimate) -> bool {
        self.done + further.nanos <= self.max_nanos
            && self.held + further.bytes <= self.options.max_memory as f64
    }

    /// Refuses further work for which there is no [room](Self::has_room).
    pub fn check(&self, further: Estimate) -> Result<()> {
        let (nanos, bytes) = (self.done + further.nanos, self.held + further.bytes);
        Estimate { nanos, bytes }.check(&self.options, self.remedy)
    }

    /// [`Self::advance`], which also fails once the time is past its budget.
    #[inline]
    pub fn spend(&mut self, nanos: f64) -> Result<()> {
        if self.done + nanos > self.max_nanos {
            self.check(Estimate::time(nanos))?;
        }
        self.advance(nanos)
    }

    /// Records memory that the estimate left out, and fails once it is past its budget.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held += bytes as f64;
        if self.held > self.options.max_memory as f64 {
            self.check(Estimate::default())?;
        }
        Ok(())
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
