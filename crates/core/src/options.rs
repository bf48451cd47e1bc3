//! What a caller can set for a job: threads, budgets, the back end and progress.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::Backend;

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// How an engine may use the machine. No option changes an answer.
///
/// Every engine takes these through its `with_options`. Cloning is cheap.
///
/// ```
/// use castout_core::{Convolver, Options};
///
/// let options = Options::new().with_threads(1).with_max_memory(64 << 20);
/// assert_eq!((options.threads(), options.max_time().as_secs()), (1, 3600));
/// let mut convolver = Convolver::new(10)?.with_options(options);
/// assert_eq!(convolver.linear(&[1, 2], &[3, 4])?, [3, 0, 8]);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Options {
    pub(crate) threads: usize,
    pub(crate) max_memory: u64,
    pub(crate) max_time: Duration,
    pub(crate) backend: Backend,
    pub(crate) progress: Option<Arc<Callback>>,
}

impl Options {
    /// The defaults: every core, 2 GiB, one hour, the fastest back end and no callback.
    pub fn new() -> Self {
        Self {
            threads: 0,
            max_memory: 2 << 30,
            max_time: Duration::from_secs(3600),
            backend: Backend::best(),
            progress: None,
        }
    }

    /// Uses at most this many threads; 0 means one for each core. Small work starts none, and with
    /// 0 on Linux neither does short work that finds all the cores busy.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Refuses work that is estimated to need more than this many bytes, with
    /// [`Error::TooMuchMemory`](crate::Error::TooMuchMemory). Slices that the caller lends are not
    /// counted.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self {
            max_memory: bytes,
            ..self
        }
    }

    /// Refuses work that is estimated to take longer than this, with
    /// [`Error::TooSlow`](crate::Error::TooSlow). The estimate is for one core of a current
    /// processor and reads no clock, so the same question is always refused or always answered.
    /// It covers printing a long answer.
    #[must_use]
    pub fn with_max_time(self, max_time: Duration) -> Self {
        Self { max_time, ..self }
    }

    /// Forces a back end. Work that needs one fails with
    /// [`Error::UnavailableBackend`](crate::Error::UnavailableBackend) if it cannot run here.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Calls `callback` on the caller's thread as long work advances. When it breaks, the work
    /// stops with [`Error::Cancelled`](crate::Error::Cancelled).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use castout_core::{Convolver, Error, Options};
    ///
    /// let options = Options::new().with_progress(|_| ControlFlow::Break(()));
    /// let mut convolver = Convolver::new(998_244_353)?.with_options(options);
    /// assert_eq!(convolver.cyclic_power(&[1; 9999], 1 << 20, 9999), Err(Error::Cancelled));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn with_progress(
        self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            progress: Some(Arc::new(callback)),
            ..self
        }
    }

    /// The most threads to use; 0 means one for each core.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The time budget.
    pub fn max_time(&self) -> Duration {
        self.max_time
    }

    /// The memory budget in bytes.
    pub fn max_memory(&self) -> u64 {
        self.max_memory
    }

    /// The back end that work will run on.
    pub fn backend(&self) -> Backend {
        self.backend
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("threads", &self.threads)
            .field("max_memory", &self.max_memory)
            .field("max_time", &self.max_time)
            .field("backend", &self.backend)
            .finish_non_exhaustive()
    }
}

/// How far a job has come; see [`Options::with_progress`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done, from 0 to 1.
    pub fraction: f64,
}
