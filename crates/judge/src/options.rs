//! What the command chooses for a whole run, whatever the problem.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::language::Standard;

/// How programs are run, whatever the problem.
#[derive(Clone)]
pub struct Options {
    /// The time for a test in every language, in place of a multiple of the problem's.
    pub time_limit: Option<Duration>,
    pub output_limit: Option<u64>,
    pub compile_limit: Option<Duration>,
    pub standard: Option<Standard>,
    pub threads: NonZeroUsize,
}

impl Options {
    /// The options under which every limit and standard is the usual one.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self {
            time_limit: None,
            output_limit: None,
            compile_limit: None,
            standard: None,
            threads,
        }
    }

    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.get());
        pool.build()
            .map_err(|error| Error::new(format!("cannot start threads: {error}")))
    }
}

/// Hears what share of the work is done, from any thread.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);
