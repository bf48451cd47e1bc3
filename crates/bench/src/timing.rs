//! Timing implementations in turn, so that all meet the same noise.

use std::time::{Duration, Instant};

use castout_core::Options;

/// The least time of each of `runs` over `rounds` rounds, after one round to warm up.
pub fn best_times<const N: usize>(
    rounds: usize,
    mut runs: [&mut dyn FnMut() -> Duration; N],
) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for round in 0..=rounds {
        for (best, run) in best.iter_mut().zip(&mut runs) {
            let time = run();
            *best = if round == 0 { *best } else { time.min(*best) };
        }
    }
    best
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// One thread, on the back end that `CASTOUT_BACKEND` names or else the best.
pub fn one_core() -> Options {
    let options = Options::new().with_threads(1);
    match std::env::var("CASTOUT_BACKEND") {
        Ok(name) => options.with_backend(name.parse().expect("CASTOUT_BACKEND")),
        Err(_) => options,
    }
}
