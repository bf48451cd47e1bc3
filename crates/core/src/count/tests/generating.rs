//! Generating functions, against textbook tables and formulas.

use dashu_int::IBig;
use fastrand::Rng;

use super::common::{E18, P};
use super::listing::{Case, Tally};
use crate::testing::steps;
use crate::{Count, Step};

#[test]
fn additions_that_return_or_stay_are_summed_over_many_lengths() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..300 {
        let mut case = Case::random(&mut rng, true);
        case.modulus = None;
        case.steps.extend(rng.bool().then(|| steps("x")[0]));
        let most = rng.u64(8..40);
        let times = rng.u64(..most)..=most;
        let count = case.count().sequences(times.clone(), &case.steps);
        case.check(&count, &case.stepped(times), true, &mut rng);
    }
    // Up to K steps of 0 or 1 total n in C(K + 1, n + 1) ways.
    for (text, most, sum) in [("x+0..1", E18, 5000), ("x-1..0", 100_000, -50_000i64)] {
        let binomial = Count::sums().additions(most + 1, [0, 1]);
        assert_eq!(
            Count::sums()
                .sequences(..=most, &steps(text))
                .to(sum)
                .modulo(P),
            binomial.to(sum.abs() + 1).modulo(P)
        );
    }
}

/// The multisets of any size, by the textbook's table.
fn change(coins: &[Step], len: usize) -> Vec<IBig> {
    let mut counts = vec![IBig::ZERO; len];
    counts[0] = IBig::ONE;
    for step in coins {
        for coin in (0..step.ways()).flat_map(|_| step.constants()) {
            for sum in coin as usize..len {
                counts[sum] = &counts[sum] + &counts[sum - coin as usize];
            }
        }
    }
    counts
}

#[test]
fn coins_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(5);
    for (text, len) in [
        ("x+1..700", 700),
        ("x+30..250@2 x+7", 600),
        ("x+2 x+3@50 x+3", 6000),
        ("x+4 x+6 x+10", 12_000),
        ("x+1..20@9", 3000),
    ] {
        let tally = Tally::from_iter((0..).zip(change(&steps(text), len)));
        let last = len as i128 - 1;
        for wanted in [0..=last, last..=last, 77..=last, last - 9..=last] {
            let case = Case::of(text, 0, wanted);
            let count = case.count().multisets(.., &case.steps);
            case.check(&count, &tally, false, &mut rng);
        }
    }
}

#[test]
fn far_sums_agree_with_formulas() {
    let any = |text| Count::sums().sequences(.., &steps(text));
    // Compositions of n number 2^(n − 1), and those of 0 to n number 2^n.
    let power = Count::sums().additions(E18, [0, 0]).to(0).modulo(P);
    assert_eq!(any("x+1@2").to(E18).modulo(P), power);
    assert_eq!(
        any("x+1..1e5").to_range(0..=100_000).modulo(P),
        any("x-1@2").to(-100_000).modulo(P)
    );
    // A Fibonacci number, and the partitions into at most three parts: (n + 3)² / 12, rounded.
    assert_eq!(any("x+1..2").to(E18 - 1).modulo(P), Ok(209_783_453));
    let three = Count::sums()
        .multisets(.., &steps("x+1..3"))
        .to(E18)
        .exact();
    assert_eq!(three, Ok(((u128::from(E18 + 3).pow(2) + 6) / 12).into()));
    // All sequences of up to K steps with two ways number 2^(K + 1) − 1.
    for text in ["x+1 x+5", "2x 3x+1"] {
        let all = Count::new(50).unwrap().sequences(..E18, &steps(text));
        assert_eq!(
            all.to_range(0..=49).modulo(P),
            power.clone().map(|power| power - 1)
        );
    }
    let bounded = Count::within(0..=E18).sequences(.., &steps("x+1@2"));
    assert_eq!(bounded.to_range(E18..=2 * E18).modulo(P), power);
    let strip = Count::within(0..=2).stage(2 * E18 + 2, &steps("x-1 x+1"));
    assert_eq!(strip.to(0).modulo(P), power);
    assert_eq!(strip.to(0).probability(3).unwrap().to_string(), "0.000");
}

#[test]
fn subsets_agree_with_the_textbook() {
    let (mut rng, len) = (Rng::with_seed(6), 3000);
    let (mut count, mut expected) = (Count::sums(), vec![0; len]);
    expected[0] = 1;
    for _ in 0..4000 {
        let item = rng.usize(1..4000);
        count = count.additions(1, [0, item as u64]);
        (item..len)
            .rev()
            .for_each(|sum| expected[sum] = (expected[sum] + expected[sum - item]) % P);
    }
    assert_eq!(
        count.with_rows(1..=len - 1).modulo(P).unwrap().as_slice(),
        &expected[1..]
    );
}
