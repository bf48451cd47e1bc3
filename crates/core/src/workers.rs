//! A job's own threads, started only when some work is large enough to want them.

use std::num::NonZero;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The fewest values that are worth handing to another thread.
pub(crate) const SHARE: usize = 1 << 14;

/// Threads that are started at first use and end with their owner.
#[derive(Debug)]
pub(crate) struct Pool {
    /// 0 for one a core.
    limit: usize,
    /// `Some(None)` once it is known that there is to be one thread only.
    started: Option<Option<ThreadPool>>,
}

impl Pool {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            started: None,
        }
    }

    /// Runs `work`, on the threads if it is `large`.
    pub fn run<R: Send>(&mut self, large: bool, work: impl FnOnce(Workers) -> R + Send) -> R {
        let limit = self.limit;
        match large.then(|| self.started.get_or_insert_with(|| start(limit))) {
            Some(Some(threads)) => threads.install(|| work(Workers { parallel: true })),
            _ => work(Workers::ONE),
        }
    }
}

/// A system that refuses threads gets the same answer from one.
fn start(limit: usize) -> Option<ThreadPool> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = match limit {
        0 => cores(),
        1 => 1,
        _ => limit.min(cores()),
    };
    (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

/// Shares out work inside [`Pool::run`], and so never touches rayon's global threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    parallel: bool,
}

impl Workers {
    pub const ONE: Self = Self { parallel: false };

    pub fn is_parallel(self) -> bool {
        self.parallel
    }

    /// How many of `len` values to take at a time in a pass over them. Pieces of a buffer that are
    /// this long start on a cache line.
    pub fn share(self, len: usize) -> usize {
        if self.parallel { SHARE } else { len.max(1) }
    }

    pub fn copy(self, target: &mut [u32], source: &[u32]) {
        let share = self.share(target.len());
        self.for_each(
            target.chunks_mut(share).zip(source.chunks(share)),
            |(target, source)| target.copy_from_slice(source),
        );
    }

    pub fn zero(self, target: &mut [u32]) {
        self.for_each(target.chunks_mut(self.share(target.len())), |target| {
            target.fill(0)
        });
    }

    pub fn join(self, a: impl FnOnce() + Send, b: impl FnOnce() + Send) {
        if self.parallel {
            rayon::join(a, b);
        } else {
            a();
            b();
        }
    }

    pub fn for_each<T: Send>(self, items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
        if self.parallel {
            Vec::from_iter(items).into_par_iter().for_each(&work);
        } else {
            items.into_iter().for_each(work);
        }
    }
}
