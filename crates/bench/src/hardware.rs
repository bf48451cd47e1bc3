//! What a second thread and each back end are worth.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use castout_core::{Backend, Convolver};

use crate::baseline::P;
use crate::inputs::{self, K, N, Q};
use crate::outcome::Outcome;
use crate::report::{ratio, row, table};
use crate::timing::{one_core, timed};
use crate::transform::{compare_powers, convolver};

fn power(convolver: &mut Convolver, base: &[u64]) -> Vec<u64> {
    convolver
        .cyclic_power(base, K, base.len())
        .expect("within the budgets")
}

fn square(convolver: &mut Convolver, base: &[u64]) -> Vec<u64> {
    convolver.linear(base, base).expect("within the budgets")
}

/// Each run has a fresh convolver, as a command has, so starting the threads is counted. The times
/// are totals, as the least would hide the stalls. The smallest sizes are the first to use threads.
pub fn threads() -> Outcome {
    println!("\n| one thread's time over the default's | idle | one core free |");
    println!("| --- | ---: | ---: |");
    let cases = [
        (
            "power",
            power as fn(&mut Convolver, &[u64]) -> _,
            70_000,
            P.into(),
        ),
        ("power", power, 1_000_000, P.into()),
        ("power", power, 22_000, Q),
        ("square", square, 1 << 21, P.into()),
        ("square", square, 700_000, Q),
    ];
    for (name, work, m, modulus) in cases {
        let base = inputs::random(1, m, modulus);
        let on = |threads| {
            let options = one_core().with_threads(threads);
            work(&mut convolver(modulus, options), &base)
        };
        assert!(on(1) == on(2), "the results differ at m = {m}");
        let gain = || {
            let mut totals = [Duration::ZERO; 2];
            while totals[1] < Duration::from_secs(3) {
                totals[0] += timed(|| on(0));
                totals[1] += timed(|| on(1));
            }
            ratio(totals)
        };
        let (idle, busy) = (gain(), with_one_core_free(gain));
        println!("| {name}, {m} terms, modulo {modulus} | {idle:.2} | {busy:.2} |");
    }
    Ok(())
}

fn with_one_core_free<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        for _ in 1..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| while !black_box(&done).load(Ordering::Relaxed) {});
        }
        let result = scope.spawn(work).join();
        done.store(true, Ordering::Relaxed);
        result.expect("the work ran to its end")
    })
}

/// The back ends that the other benchmarks do not time.
pub fn backends() -> Outcome {
    let base = inputs::histogram(&inputs::values(1, N), 99_999);
    table("cyclic power, warm, m = 99,999", "baseline");
    let is_other = |backend: &&Backend| backend.is_available() && **backend != one_core().backend();
    for &backend in Backend::ALL.iter().filter(is_other) {
        let options = one_core().with_backend(backend);
        row(backend.name(), compare_powers(options, &base, K));
    }
    Ok(())
}
