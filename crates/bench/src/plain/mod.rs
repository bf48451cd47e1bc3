//! Each engine, through the library, beside a plain implementation.

mod dice;
pub mod reach;
pub mod split;
mod three_primes;

use std::time::Duration;

use castout_core::{Convolver, Count, Reach, Splitter, Step};

use crate::inputs::{self, COSTLY_STEPS, Q, UNIT_STEPS};
use crate::outcome::Outcome;
use crate::report::{row, table};
use crate::timing::{best_times, one_core, timed};
use three_primes::ThreePrimes;

pub fn engines() -> Outcome {
    table("the library, one core", "plain");
    searches()?;
    splits();
    exact_dice()?;
    general_modulus()
}

/// The least times of two implementations, whose results must `agree`.
fn compare<A, B>(
    rounds: usize,
    mut ours: impl FnMut() -> A,
    mut peer: impl FnMut() -> B,
    agree: impl FnOnce(A, B) -> bool,
) -> [Duration; 2] {
    let (mut a, mut b) = (None, None);
    let times = best_times(
        rounds,
        [&mut || timed(|| a.replace(ours())), &mut || {
            timed(|| b.replace(peer()))
        }],
    );
    assert!(
        a.zip(b).is_some_and(|(a, b)| agree(a, b)),
        "the results differ"
    );
    times
}

fn searches() -> Outcome {
    const M: u64 = 10_000_000;
    let search = |steps: &[(u64, u64, u64)]| {
        let step = |&(a, b, cost)| Step::affine(a, b).with_cost(cost);
        Reach::new(M, &Vec::from_iter(steps.iter().map(step)))
            .map(|reach| reach.with_options(one_core()))
    };
    let (unit, costly) = (search(&UNIT_STEPS)?, search(&COSTLY_STEPS)?);
    let times = compare(
        2,
        || unit.from(1).expect("within the budgets"),
        || reach::breadth_first(M, &UNIT_STEPS, 1),
        |ours, peer| {
            (0..M)
                .map(|x| ours.cost(x))
                .eq(peer.iter().map(|&cost| Some(cost.into())))
        },
    );
    row("reach, M = 10^7, unit costs; breadth-first search", times);
    let times = compare(
        1,
        || costly.from(1).expect("within the budgets"),
        || reach::dijkstra(M, &COSTLY_STEPS, 1),
        |ours, peer| (0..M).map(|x| ours.cost(x)).eq(peer.into_iter().map(Some)),
    );
    row("reach, M = 10^7, three costs; Dijkstra", times);
    Ok(())
}

fn splits() {
    type Peer = fn(&[u64], &[u64]) -> Vec<usize>;
    for (len, name, peer) in [
        (3000, "real baskets", split::baskets as Peer),
        (1_000_000, "trial division", split::factoring),
    ] {
        let (values, divisors) = inputs::values_and_divisors(len);
        let ours = || {
            Splitter::new(&values)
                .with_options(one_core())
                .split_all(&divisors)
        };
        let times = compare(
            1,
            || ours().expect("within the budgets"),
            || peer(&values, &divisors),
            |ours, peer| ours.iter().map(|round| round.groups).eq(peer),
        );
        row(&format!("split, {len} values and divisors; {name}"), times);
    }
}

fn exact_dice() -> Outcome {
    for dice in [100, 1000, 3000] {
        let count = Count::sums()
            .with_options(one_core())
            .stage(dice, &["x+1..6".parse()?]);
        let times = compare(
            if dice > 1000 { 1 } else { 5 },
            || count.exact().expect("within the budgets"),
            || dice::ways(dice, 6),
            |ours, peer| {
                let ours = ours.as_slice().iter().map(ToString::to_string);
                ours.eq(peer.iter().map(ToString::to_string))
            },
        );
        row(
            &format!("count, every sum of {dice} dice, exact; a die at a time"),
            times,
        );
    }
    Ok(())
}

fn general_modulus() -> Outcome {
    let [a, b] = [2, 3].map(|seed| inputs::random(seed, 1 << 19, Q));
    let (narrow_a, narrow_b) = (inputs::narrow(&a), inputs::narrow(&b));
    let mut ours = Convolver::new(Q)?.with_options(one_core());
    let mut peer = ThreePrimes::new(1 << 20);
    assert!(
        inputs::narrow(&ours.linear(&a, &b)?) == peer.product(&narrow_a, &narrow_b),
        "the products differ"
    );
    let times = best_times(
        15,
        [&mut || timed(|| ours.linear(&a, &b)), &mut || {
            timed(|| peer.product(&narrow_a, &narrow_b)[0])
        }],
    );
    row(
        "2^19 × 2^19 modulo 10^9+7, warm; `tfhe-ntt` on three primes",
        times,
    );
    Ok(())
}
