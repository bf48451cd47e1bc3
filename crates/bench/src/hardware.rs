//! What a second thread and each back end are worth.

use castout_core::{Backend, Convolver, Options};

use crate::Outcome;
use crate::baseline::{Baseline, P};
use crate::inputs::{self, K, N, Q};
use crate::race::{millis, one_core, race, timed};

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

/// Each power has a fresh convolver, as a command has, so starting the threads is counted.
pub fn threads() -> Outcome {
    println!("\n| cyclic power, fresh convolver | 1 thread ms | 2 threads ms | ratio |");
    println!("| --- | ---: | ---: | ---: |");
    for modulus in [P.into(), Q] {
        for m in [99, 999, 9999, 29_999, 69_999, 99_999, 299_999, 1_000_000] {
            let base = inputs::random(1, m, modulus);
            let on = |threads| {
                power(
                    &mut convolver(modulus, one_core().with_threads(threads)),
                    &base,
                )
            };
            assert!(on(1) == on(2), "the powers differ at m = {m}");
            let rounds = (500_000 / m).clamp(3, 100);
            let [one, two] =
                race(rounds, [&mut || timed(|| on(1)), &mut || timed(|| on(2))]).map(millis);
            println!(
                "| m = {m}, modulo {modulus} | {one:.3} | {two:.3} | {:.2} |",
                one / two
            );
        }
    }
    Ok(())
}

pub fn backends() -> Outcome {
    let base = inputs::histogram(&inputs::values(1, N), 99_999);
    let mut peer = Baseline::new(2 * base.len() - 1);
    let wanted = peer.power(&inputs::narrow(&base), K);
    println!("\n| cyclic power, warm, m = 99,999 | ms |\n| --- | ---: |");
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_available()) {
        let mut ours = convolver(P.into(), one_core().with_backend(backend));
        assert!(
            inputs::narrow(&power(&mut ours, &base)) == wanted,
            "the powers differ on {backend}"
        );
        let [time] = race(10, [&mut || timed(|| power(&mut ours, &base))]);
        println!("| {backend} | {:.2} |", millis(time));
    }
    Ok(())
}
