//! Warm products and powers, beside the baseline.

use std::time::Duration;

use castout_core::{Convolver, Options};

use crate::baseline::{Baseline, P};
use crate::inputs::{self, K, N};
use crate::outcome::Outcome;
use crate::plot;
use crate::report::{row, table, worst_row};
use crate::timing::{best_times, one_core, timed};

pub fn convolver(modulus: u64, options: Options) -> Convolver {
    Convolver::new(modulus)
        .expect("not 0")
        .with_options(options)
}

/// Our time and the baseline's for a cyclic power, once the results are seen to agree.
pub fn compare_powers(options: Options, base: &[u64], exponent: u64) -> [Duration; 2] {
    let (m, narrow) = (base.len(), inputs::narrow(base));
    let (mut ours, mut peer) = (convolver(P.into(), options), Baseline::new(2 * m - 1));
    let mut ours = || {
        ours.cyclic_power(base, exponent, m)
            .expect("within the budgets")
    };
    assert!(
        inputs::narrow(&ours()) == peer.power(&narrow, exponent),
        "the powers differ at m = {m}"
    );
    let rounds = (1_000_000 / m).clamp(20, 200);
    best_times(
        rounds,
        [&mut || timed(&mut ours), &mut || {
            timed(|| peer.power(&narrow, exponent)[0])
        }],
    )
}

pub fn headline() -> Outcome {
    table("warm", "baseline");
    let base = inputs::histogram(&inputs::values(1, N), 99_999);
    let times = compare_powers(one_core(), &base, K);
    row("cyclic power, m = 99,999", times);

    let [a, b] = [2, 3].map(|seed| inputs::random(seed, 1 << 19, P.into()));
    let (narrow_a, narrow_b) = (inputs::narrow(&a), inputs::narrow(&b));
    let (mut ours, mut peer) = (convolver(P.into(), one_core()), Baseline::new(1 << 20));
    assert!(
        inputs::narrow(&ours.linear(&a, &b)?) == peer.product(&narrow_a, &narrow_b),
        "the products differ"
    );
    let times = best_times(
        20,
        [&mut || timed(|| ours.linear(&a, &b)), &mut || {
            timed(|| peer.product(&narrow_a, &narrow_b)[0])
        }],
    );
    row("one product, 2^19 × 2^19", times);
    Ok(())
}

pub fn easy() -> Outcome {
    table("easy input, warm", "baseline");
    let (values, m) = (inputs::values(1, N), 99_999);
    let mapped = |map: fn(u64) -> u64| {
        inputs::histogram(&Vec::from_iter(values.iter().copied().map(map)), m)
    };
    for (work, base, exponent) in [
        (
            "m = 65,536, which divides p − 1",
            inputs::histogram(&values, 65_536),
            K,
        ),
        (
            "m = 60,928, which divides p − 1",
            inputs::histogram(&values, 60_928),
            K,
        ),
        ("K = 1", mapped(|v| v), 1),
        ("K = 2", mapped(|v| v), 2),
        ("K = 10^9, just above p", mapped(|v| v), 1_000_000_000),
        ("two values", inputs::histogram(&values[..2], m), K),
        ("three values", inputs::histogram(&values[..3], m), K),
        (
            "three values, K = 30",
            inputs::histogram(&values[..3], m),
            30,
        ),
        ("values from 1 to 6", mapped(|v| v % 6 + 1), K),
        ("values from 1 to 6, K = 1,000", mapped(|v| v % 6 + 1), 1000),
        ("multiples of 41, which divides m", mapped(|v| v * 41), K),
    ] {
        row(work, compare_powers(one_core(), &base, exponent));
    }
    Ok(())
}

/// Also draws the times, into the file that `CASTOUT_PLOT` names.
pub fn sweep() -> Outcome {
    let values = inputs::values(1, N);
    let compare_at = |m| {
        let base = inputs::histogram(&values, m);
        (m, compare_powers(one_core(), &base, K))
    };
    let results: Vec<_> = inputs::sweep(1000, 6).into_iter().map(compare_at).collect();
    table("cyclic power, warm", "baseline");
    worst_row(&results);
    if let Some(path) = std::env::var_os("CASTOUT_PLOT") {
        std::fs::write(path, plot::svg(&results))?;
    }
    Ok(())
}
