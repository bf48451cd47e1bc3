//! Times the methods that can answer one question, for each engine's `cutoffs`. They assert only
//! that the methods agree. Run them on an idle machine:
//!
//! ```text
//! cargo test --release -p castout-core --lib cutoffs -- --ignored --nocapture --test-threads 1
//! ```

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::job::Estimate;

pub(crate) struct Run<T> {
    method: String,
    estimate: Option<Estimate>,
    result: T,
    time: Duration,
}

/// The least time of two runs, or of more where the work is too short to drown the noise.
pub(crate) fn timed<T>(
    method: impl Debug,
    estimate: Option<Estimate>,
    mut work: impl FnMut() -> T,
) -> Run<T> {
    let begun = Instant::now();
    let (result, mut time) = (work(), begun.elapsed());
    let limit = (5 * time).clamp(Duration::from_millis(3), Duration::from_millis(100));
    loop {
        let start = Instant::now();
        black_box(work());
        time = time.min(start.elapsed());
        if begun.elapsed() >= limit {
            break;
        }
    }
    Run {
        method: format!("{method:?}").replace('"', ""),
        estimate,
        result,
        time,
    }
}

/// Prints the runs, from the quickest on.
pub(crate) fn compare<T: PartialEq>(question: &str, runs: impl IntoIterator<Item = Run<T>>) {
    let mut runs = Vec::from_iter(runs);
    runs.sort_by_key(|run| run.time);
    println!("{question}");
    for run in &runs {
        assert!(run.result == runs[0].result, "{} disagrees", run.method);
        let ratio = run.time.div_duration_f64(runs[0].time);
        print!("  {:20}{:>10.2?}{ratio:9.2}×", run.method, run.time);
        if let Some(estimate) = run.estimate.map(|it| Duration::from_nanos(it.nanos as u64)) {
            print!("   estimated {estimate:.2?}");
        }
        println!();
    }
}
