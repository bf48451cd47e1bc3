//! A job's own threads, started only when some work is large enough to want them.

use std::num::NonZero;
use std::time::Instant;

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

    pub fn workers(&mut self) -> Workers<'_> {
        let threads = self.started.get_or_insert_with(|| start(self.limit));
        Workers(threads.as_ref())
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

/// Shares out work among a pool's threads, or does it all on this one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers<'a>(Option<&'a ThreadPool>);

impl Workers<'_> {
    pub const ONE: Self = Self(None);

    pub fn is_parallel(self) -> bool {
        self.0.is_some()
    }

    /// Runs `work` on one of the threads. Each share of work that starts outside them has to wake
    /// them, while within one run they stay awake.
    pub fn run<R: Send>(self, work: impl FnOnce() -> R + Send) -> R {
        match self.0 {
            Some(threads) => threads.install(work),
            None => work(),
        }
    }

    /// How many of `len` values to take at a time in a pass over them. Pieces of a buffer that are
    /// this long start on a cache line.
    pub fn share(self, len: usize) -> usize {
        if self.is_parallel() {
            SHARE
        } else {
            len.max(1)
        }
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
        match self.0 {
            Some(threads) => threads.join(a, b),
            None => (a(), b()),
        };
    }

    pub fn for_each<T: Send>(self, items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
        match self.0 {
            Some(threads) => {
                let items = Vec::from_iter(items);
                threads.install(|| items.into_par_iter().for_each(&work));
            }
            None => items.into_iter().for_each(work),
        }
    }
}

/// Keeps the threads for a series of steps only while they are ahead of one thread alone. They fall
/// behind when another program takes a core in the middle of a step, and the rest wait for it.
#[derive(Default)]
pub(crate) struct Race {
    /// Only steps of one size are compared.
    size: usize,
    /// The seconds of each step that the threads made.
    shared: Vec<f64>,
    /// The seconds of a step on one thread.
    alone: Option<f64>,
}

impl Race {
    /// Runs the next step, on `workers` or on this thread.
    pub fn step<'a>(&mut self, workers: Workers<'a>, size: usize, work: impl FnOnce(Workers<'a>)) {
        if !workers.is_parallel() {
            return work(workers);
        }
        if size != self.size {
            *self = Self {
                size,
                ..Self::default()
            };
        }
        let start = Instant::now();
        if self.favours_threads() {
            work(workers);
            self.shared.push(start.elapsed().as_secs_f64());
        } else {
            work(Workers::ONE);
            self.alone.get_or_insert(start.elapsed().as_secs_f64());
        }
    }

    /// One thread is not even timed while the threads keep near their best pace. They may be one
    /// step behind, as their first is slow.
    fn favours_threads(&self) -> bool {
        let best = self.shared.iter().copied().fold(f64::INFINITY, f64::min);
        let pace = self.alone.unwrap_or(1.25 * best);
        self.shared.iter().sum::<f64>() <= pace * (self.shared.len() + 1) as f64
    }
}

#[test]
fn threads_are_kept_until_they_stall_and_then_only_if_they_beat_one_thread() {
    let favours_threads = |shared: &[f64], alone| {
        let shared = shared.to_vec();
        Race {
            size: 1,
            shared,
            alone,
        }
        .favours_threads()
    };
    assert!(favours_threads(&[], None) && favours_threads(&[2.0, 1.0, 1.1], None));
    let stalled = [1.0, 1.0, 6.0];
    assert!(!favours_threads(&stalled, None) && !favours_threads(&stalled, Some(1.5)));
    assert!(favours_threads(&stalled, Some(4.0)));
}
