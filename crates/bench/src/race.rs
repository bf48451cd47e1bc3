//! Timing two rivals in turn, so that both meet the same noise.

use std::time::{Duration, Instant};

use castout_core::Options;

/// The least time of each rival over `rounds` rounds, after one to warm up.
pub fn race<const N: usize>(
    rounds: usize,
    mut rivals: [&mut dyn FnMut() -> Duration; N],
) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for round in 0..=rounds {
        for (best, rival) in best.iter_mut().zip(&mut rivals) {
            let time = rival();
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

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// How many times as fast as the peer we are.
pub fn ratio([ours, peer]: [Duration; 2]) -> f64 {
    peer.div_duration_f64(ours)
}

/// Starts a Markdown table whose rows come from [`row`].
pub fn table(title: &str, peer: &str) {
    println!("\n| {title} | castout ms | {peer} ms | ratio |\n| --- | ---: | ---: | ---: |");
}

pub fn row(work: &str, times: [Duration; 2]) {
    let [ours, peer] = times.map(millis);
    let places = if ours < 1.0 {
        3
    } else if ours < 100.0 {
        2
    } else {
        0
    };
    println!(
        "| {work} | {ours:.places$} | {peer:.places$} | {:.2} |",
        ratio(times)
    );
}
