//! A job's own threads, started only when some work is large enough to want them.

use std::fs;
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

    /// Whether to start no threads now. While all the cores are busy this thread would only wait for
    /// them, but a number that was asked for stands.
    pub fn is_crowded_out(&self) -> bool {
        self.limit == 0 && self.started.is_none() && cores_are_busy()
    }

    pub fn workers(&mut self) -> Workers<'_> {
        let threads = self.started.get_or_insert_with(|| start(self.limit));
        Workers(threads.as_ref())
    }
}

/// Only Linux tells how many threads are running.
fn cores_are_busy() -> bool {
    cfg!(target_os = "linux")
        && fs::read_to_string("/proc/stat").is_ok_and(|stat| no_core_is_idle(&stat))
}

/// The text has a line for each of the machine's cores, and one for their total.
fn no_core_is_idle(stat: &str) -> bool {
    let cores = stat
        .lines()
        .filter(|line| line.starts_with("cpu"))
        .skip(1)
        .count();
    let running = stat
        .lines()
        .find_map(|line| line.strip_prefix("procs_running ")?.parse().ok());
    running.is_some_and(|running: usize| running >= cores)
}

/// `None` if one thread is to do the work, which includes a system that refuses to start more.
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

    /// Runs `work` on one of the threads. They then stay awake for all its parallel parts, whereas
    /// each part that starts outside the pool has to wake them.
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

/// Times a series of steps, and uses the threads only while they have saved time over one thread.
/// They lose time when another program takes a core in the middle of a step, because the other
/// threads must wait for that one.
#[derive(Default)]
pub(crate) struct SpeedupMonitor {
    steps: usize,
    /// One thread's seconds for each unit of a step's size.
    serial_rate: f64,
    /// The seconds that the threads have saved since the calibration step.
    saved: f64,
}

impl SpeedupMonitor {
    /// This step runs on one thread, to measure its rate. Earlier steps touch fresh memory, which
    /// would distort that.
    const CALIBRATION_STEP: usize = 2;
    /// This share of the time on one thread is credited to the threads, so they are tried again.
    const RETRY: f64 = 0.02;

    /// Runs the next step, on `workers` or on this thread. Its time should grow as `size` does.
    pub fn step<'a>(&mut self, workers: Workers<'a>, size: f64, work: impl FnOnce(Workers<'a>)) {
        if !workers.is_parallel() {
            return work(workers);
        }
        let (start, is_parallel) = (Instant::now(), self.favours_threads());
        work(if is_parallel { workers } else { Workers::ONE });
        self.record(is_parallel, size, start.elapsed().as_secs_f64());
    }

    fn favours_threads(&self) -> bool {
        self.steps != Self::CALIBRATION_STEP && self.saved >= 0.0
    }

    fn record(&mut self, is_parallel: bool, size: f64, seconds: f64) {
        if !is_parallel {
            self.serial_rate = seconds / size;
            // The threads sleep through the calibration step, and may take as long again to wake.
            let is_first = self.steps == Self::CALIBRATION_STEP;
            self.saved += seconds * if is_first { 1.0 } else { Self::RETRY };
        } else if self.steps > Self::CALIBRATION_STEP {
            self.saved += self.serial_rate * size - seconds;
        }
        self.steps += 1;
    }
}

#[test]
fn a_core_is_idle_while_fewer_threads_run_than_there_are_cores() {
    let cores = "cpu  9 0 4\ncpu0 5 0 2\ncpu1 4 0 2\nctxt 71\n";
    let with = |running| {
        no_core_is_idle(&format!(
            "{cores}procs_running {running}\nprocs_blocked 0\n"
        ))
    };
    assert_eq!([1, 2, 3].map(with), [false, true, true]);
    assert!(!no_core_is_idle(cores));
}

#[test]
fn monitored_steps_take_little_longer_than_the_faster_choice() {
    // The seconds of 1000 steps, each of which takes one thread 1.
    let total = |parallel: fn(usize) -> f64| {
        let mut monitor = SpeedupMonitor::default();
        let step = |index| {
            let is_parallel = monitor.favours_threads();
            let seconds = if is_parallel { parallel(index) } else { 1.0 };
            monitor.record(is_parallel, 3.0, seconds);
            seconds
        };
        (0..1000).map(step).sum::<f64>()
    };
    assert!(total(|_| 0.5) < 501.0);
    assert!(total(|_| 3.0) < 1030.0);
    assert!(total(|index| if index == 3 { 4.0 } else { 0.5 }) < 560.0);
}
