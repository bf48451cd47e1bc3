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
    steps: usize,
    /// One thread's seconds for a step, over its size.
    pace: f64,
    /// The seconds that the threads have saved since that was first known.
    lead: f64,
}

impl Race {
    /// The step that one thread makes to set the pace. Those before it touch fresh memory.
    const PACE_STEP: usize = 2;
    /// This share of the time on one thread is credited to the threads, so they are tried again.
    const RETRY: f64 = 0.02;

    /// Runs the next step, on `workers` or on this thread. Its time should grow as `size` does.
    pub fn step<'a>(&mut self, workers: Workers<'a>, size: f64, work: impl FnOnce(Workers<'a>)) {
        if !workers.is_parallel() {
            return work(workers);
        }
        let (start, is_shared) = (Instant::now(), self.favours_threads());
        work(if is_shared { workers } else { Workers::ONE });
        self.record(is_shared, size, start.elapsed().as_secs_f64());
    }

    fn favours_threads(&self) -> bool {
        self.steps != Self::PACE_STEP && self.lead >= 0.0
    }

    fn record(&mut self, is_shared: bool, size: f64, seconds: f64) {
        if !is_shared {
            self.pace = seconds / size;
            // The threads sleep through the pace step, and may take as long again to wake.
            let is_first = self.steps == Self::PACE_STEP;
            self.lead += seconds * if is_first { 1.0 } else { Self::RETRY };
        } else if self.steps > Self::PACE_STEP {
            self.lead += self.pace * size - seconds;
        }
        self.steps += 1;
    }
}

#[test]
fn a_race_takes_little_longer_than_its_faster_side() {
    // The seconds of 1000 steps, each of which takes one thread 1.
    let total = |shared: fn(usize) -> f64| {
        let mut race = Race::default();
        let step = |index| {
            let is_shared = race.favours_threads();
            let seconds = if is_shared { shared(index) } else { 1.0 };
            race.record(is_shared, 3.0, seconds);
            seconds
        };
        (0..1000).map(step).sum::<f64>()
    };
    assert!(total(|_| 0.5) < 501.0);
    assert!(total(|_| 3.0) < 1030.0);
    assert!(total(|index| if index == 3 { 4.0 } else { 0.5 }) < 560.0);
}
