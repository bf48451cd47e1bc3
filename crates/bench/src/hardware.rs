//! What a second thread and each back end are worth.

use std::sync::atomic::{AtomicBool, Ordering};

use castout_core::{Backend, Convolver, Options};

use crate::Outcome;
use crate::baseline::{Baseline, P};
use crate::inputs::{self, K, N, Q};
use crate::race::{one_core, race, ratio, row, table, timed};

fn power(convolver: &mut Convolver, base: &[u64]) -> Vec<u64> {
    convolver
        .cyclic_power(base, K, base.len())
        .expect("within the budgets")
}

fn convolver(modulus: u64, options: Options) -> Convolver {
    Convolver::new(modulus)
        .expect("not 0")
        .with_options(options)
}

/// Each power has a fresh convolver, as a command has, so starting the threads is counted. A round
/// is several powers, so that its least time does not hide the stalls.
pub fn threads() -> Outcome {
    println!("\n| cyclic power: one thread's time over two's | idle | one core busy |");
    println!("| --- | ---: | ---: |");
    for (m, modulus) in [
        (70_000, P.into()),
        (300_000, P.into()),
        (1_000_000, P.into()),
        (30_000, Q),
    ] {
        let base = inputs::random(1, m, modulus);
        let on = |threads| {
            power(
                &mut convolver(modulus, one_core().with_threads(threads)),
                &base,
            )
        };
        assert!(on(1) == on(2), "the powers differ at m = {m}");
        let round = |threads| (0..3).map(|_| timed(|| on(threads))).sum();
        let gain = || ratio(race(5, [&mut || round(2), &mut || round(1)]));
        let (idle, busy) = (gain(), with_a_core_busy(gain));
        println!("| m = {m}, modulo {modulus} | {idle:.2} | {busy:.2} |");
    }
    Ok(())
}

fn with_a_core_busy<T>(work: impl FnOnce() -> T) -> T {
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                std::hint::black_box(());
            }
        });
        let result = work();
        done.store(true, Ordering::Relaxed);
        result
    })
}

pub fn backends() -> Outcome {
    let base = inputs::histogram(&inputs::values(1, N), 99_999);
    let (mut peer, narrow) = (Baseline::new(2 * base.len() - 1), inputs::narrow(&base));
    table("cyclic power, warm, m = 99,999", "baseline");
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_available()) {
        let mut ours = convolver(P.into(), one_core().with_backend(backend));
        assert!(
            inputs::narrow(&power(&mut ours, &base)) == peer.power(&narrow, K),
            "the powers differ on {backend}"
        );
        let times = race(
            10,
            [&mut || timed(|| power(&mut ours, &base)), &mut || {
                timed(|| peer.power(&narrow, K)[0])
            }],
        );
        row(backend.name(), times);
    }
    Ok(())
}
