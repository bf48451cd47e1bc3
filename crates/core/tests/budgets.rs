//! More memory never turns an answer into a refusal, or into another answer.

use std::fmt::Debug;
use std::time::Duration;

use castout_core::{
    Convolver, Count, Error, ExactConvolver, Integer, Options, Reach, Result, Splitter, Step,
};
use fastrand::Rng;

/// Asks under ever larger budgets, until well past the first that is enough. Tells whether there
/// was such a budget.
#[track_caller]
fn with_rising_budgets<T: PartialEq>(case: impl Debug, ask: impl Fn(Options) -> Result<T>) -> bool {
    let (mut bytes, mut first) = (64, None);
    while bytes < first.as_ref().map_or(1 << 24, |(least, _)| 24 * least) {
        let options = Options::new().with_max_memory(bytes);
        match (
            ask(options.with_max_time(Duration::from_millis(20))),
            &first,
        ) {
            (Ok(answer), None) => first = Some((bytes, answer)),
            (Ok(answer), Some((_, first))) => assert!(answer == *first, "{case:?} in {bytes}"),
            (Err(Error::TooMuchMemory { .. } | Error::TooSlow { .. }), None) => {}
            (Err(error), _) => panic!("{case:?} in {bytes}: {error}"),
        }
        bytes += bytes / 8;
    }
    first.is_some()
}

fn steps(rng: &mut Rng, kinds: &[&str]) -> Vec<Step> {
    let words = kinds[rng.usize(..kinds.len())].split(' ');
    words.map(|word| word.parse().unwrap()).collect()
}

fn list(rng: &mut Rng, most: usize) -> Vec<u64> {
    let shift = rng.u32(..60);
    (0..rng.usize(1..most))
        .map(|_| rng.u64(..) >> shift | 1)
        .collect()
}

#[test]
fn reach() {
    let (mut rng, mut answered) = (Rng::with_seed(1), 0);
    for _ in 0..30 {
        let steps = steps(
            &mut rng,
            &["10x+0..1", "x+1 2x", "x+1:3 3x x-7:2", "x+1..40", "x+3"],
        );
        let (modulus, starts) = (rng.u64(1..8000), list(&mut rng, 100));
        let reach = |options| Reach::new(modulus, &steps).unwrap().with_options(options);
        let case = (modulus, &steps, starts.len());
        answered += u32::from(with_rising_budgets(case, |options| {
            reach(options).witnesses(&starts, 0)
        }));
        assert!(with_rising_budgets(case, |options| reach(options).costs(&starts, 0)));
        assert!(with_rising_budgets(case, |options| reach(options)
            .to(0)?
            .witness(1)));
    }
    assert!(answered >= 25, "{answered}");
}

#[test]
fn a_run_of_a_witness_takes_72_bytes() {
    // The steps must alternate, so the witnesses have about a million runs in all.
    let steps = ["-x+1", "-x"].map(|step| step.parse::<Step>().unwrap());
    let options = Options::new().with_max_memory(75_000_000);
    let reach = Reach::new(2000, &steps).unwrap().with_options(options);
    let witnesses = reach.witnesses(&[500; 1000], 0).unwrap();
    let runs = witnesses
        .iter()
        .flatten()
        .map(|witness| witness.runs().len());
    assert_eq!(runs.sum::<usize>(), 999_000);
}

#[test]
fn count() {
    let (mut rng, mut answered) = (Rng::with_seed(2), 0);
    for _ in 0..30 {
        let modulus = rng.u64(2..3000) >> rng.u32(..6) | 1;
        let mut count = Count::new(modulus).unwrap();
        for _ in 0..[1, 2, 20][rng.usize(..3)] {
            let steps = steps(
                &mut rng,
                &["x+1..6", "x x+5 x+11", "10x+1 10x+3", "3x+0..2"],
            );
            count = count.stage(rng.u64(1..200) >> rng.u32(..7), &steps);
        }
        let with = |options| count.clone().with_options(options);
        answered += u32::from(with_rising_budgets(&count, |options| with(options).exact()));
        answered += u32::from(with_rising_budgets(&count, |options| {
            with(options).modulo(1_000_000_007)
        }));
        answered += u32::from(with_rising_budgets(&count, |options| {
            with(options).to(1).probability(30)
        }));
    }
    assert!(answered >= 60, "{answered}");
}

#[test]
fn split() {
    let mut rng = Rng::with_seed(3);
    for round in 0..10 {
        let [values, divisors] = [(); 2].map(|()| list(&mut rng, 4000));
        assert!(with_rising_budgets(round, |options| {
            let mut splitter = Splitter::new(&values).with_options(options);
            Ok((splitter.split_all(&divisors)?, splitter.groups()?))
        }));
    }
}

#[test]
fn convolve() {
    let mut rng = Rng::with_seed(4);
    for round in 0..10 {
        let ([a, b], len) = ([(); 2].map(|()| list(&mut rng, 500)), rng.usize(1..1000));
        let modular = |options| Convolver::new(1_000_000_007).unwrap().with_options(options);
        assert!(with_rising_budgets(round, |options| modular(options).cyclic(&a, &b, len)));
        assert!(with_rising_budgets(round, |options| modular(options).cyclic_power(&a, 9, len)));
        let [a, b] = [a, b].map(|list| Vec::from_iter(list.into_iter().map(Integer::from)));
        assert!(with_rising_budgets(round, |options| {
            ExactConvolver::new()
                .with_options(options)
                .cyclic(&a, &b, len)
        }));
    }
}
