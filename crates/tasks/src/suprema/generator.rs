//! Inputs of `suprema`. Few values in a large base make nearly every answer 0, so the queries of
//! such tests are aimed at sums that occur.

use castout_shape::internal::Random;

use super::shape::{B, K, N, Q, SHAPE, V, X};
use crate::generator::{Generator, Recipe, Size, Values};

const LONGEST: u64 = 200_000;
const GREATEST: u64 = 1_000_000_000;
const GREATEST_BASE: u64 = 100_000;
/// The K with the most set bits, which costs repeated squaring the most products.
const MOST_BITS: u64 = (1 << 29) + (1 << 28) - 1;

pub(super) static GENERATOR: Generator = Generator {
    recipes: &[ONE_ADDITION, TWO_ADDITIONS, SMALL, SMALL_BASE, ANY],
    random,
};

const ONE_ADDITION: &[Recipe] = &[
    ("smallest", |_| vec![vec![2], vec![1], vec![0], vec![0]]),
    ("wrong-sign", |r| sparse(r, 3, 10, 1)),
    ("merged-duplicates", |r| repeated(r, 50, 17, 1)),
    ("modulo-b", |r| dense(r, 1000, 100, 1, 1000)),
    ("small-numbers", |r| small_numbers(r, 8, 1)),
    ("short-counter", |r| repeated(r, LONGEST, 1000, 1)),
    ("largest", |r| dense(r, LONGEST, GREATEST_BASE, 1, LONGEST)),
];

const TWO_ADDITIONS: &[Recipe] = &[
    ("base-two", |r| dense(r, 40_000, 2, 2, 5)),
    ("wrong-sign", |r| sparse(r, 5, 1000, 2)),
    ("merged-duplicates", |r| repeated(r, 50, 17, 2)),
    ("modulo-b", |r| dense(r, 1000, 100, 2, 1000)),
    ("overflow", |r| repeated(r, LONGEST, 4, 2)),
    ("short-transform", |r| dense(r, 100, 34, 2, 100)),
    ("small-numbers", |r| small_numbers(r, 12, 2)),
    ("answer-is-the-modulus", answer_is_the_modulus),
    ("largest", |r| dense(r, LONGEST, GREATEST_BASE, 2, LONGEST)),
];

const SMALL: &[Recipe] = &[
    ("only-zeros", |_| {
        vec![vec![10], vec![100], vec![0; 7], (0..=18).collect()]
    }),
    ("base-two", |r| dense(r, 100, 2, 100, 5)),
    ("wrong-sign", |r| sparse(r, 2, 98, 7)),
    ("merged-duplicates", |r| repeated(r, 60, 13, 31)),
    ("modulo-b", |r| dense(r, 20, 10, 64, 100)),
    ("short-transform", |r| dense(r, 100, 66, 3, 100)),
    ("base-three", |r| dense(r, 15, 3, 99, 10)),
    ("small-numbers", |r| small_numbers(r, 30, 10)),
    ("largest", |r| dense(r, 100, 100, 100, LONGEST)),
];

const SMALL_BASE: &[Recipe] = &[
    ("base-two", |r| dense(r, 1000, 2, GREATEST, 5)),
    ("wrong-sign", |r| sparse(r, 2, 998, 101)),
    ("merged-duplicates", |r| repeated(r, 1000, 257, 1 << 29)),
    ("modulo-b", |r| dense(r, 300, 500, 123_456_789, 2000)),
    ("short-transform", |r| dense(r, 300, 514, 1000, 2000)),
    ("greatest-numbers", |_| all_greatest(998)),
    ("small-numbers", |r| small_numbers(r, 200, 1000)),
    ("answer-is-the-modulus", answer_is_the_modulus),
    ("short-counter", |r| repeated(r, LONGEST, 300, 1000)),
    ("largest", |r| dense(r, LONGEST, 1000, GREATEST, LONGEST)),
];

const ANY: &[Recipe] = &[
    ("wrong-sign", |r| sparse(r, 10, 1001, 3)),
    ("merged-duplicates", |r| repeated(r, 1000, 1025, 1000)),
    ("modulo-b", |r| dense(r, 3000, 1200, 999, 3000)),
    ("greatest-numbers", |_| all_greatest(1004)),
    ("small-numbers", |r| small_numbers(r, 1100, 5)),
    ("answer-is-the-modulus", answer_is_the_modulus),
    ("short-counter", |r| repeated(r, LONGEST, 1100, 77)),
    // A square has one coefficient more than a transform of 2^17 points holds.
    ("short-transform", |r| dense(r, LONGEST, 65_538, 5, 1000)),
    ("largest", |r| {
        dense(r, LONGEST, GREATEST_BASE, MOST_BITS, LONGEST)
    }),
];

/// `n` uniform values, and `q` uniform queries of which the first is 0.
fn dense(random: &mut Random, n: u64, base: u64, k: u64, q: u64) -> Values {
    let mut values = random.uniform(n, 0..=GREATEST);
    // The greatest residue gives a product its full length.
    values[0] = random.congruent(base - 2, base - 1, 0..=GREATEST);
    let mut queries = random.uniform(q, 0..=GREATEST);
    queries[0] = 0;
    vec![vec![base], vec![k], values, queries]
}

/// `n` values, and queries whose answers are not 0.
fn sparse(random: &mut Random, n: u64, base: u64, k: u64) -> Values {
    let values = random.uniform(n, 0..=GREATEST);
    aimed_case(random, base, k, values)
}

/// `n` copies of three values. At the greatest `n`, a count passes 16 bits.
fn repeated(random: &mut Random, n: u64, base: u64, k: u64) -> Values {
    let pool = random.uniform(3, 0..=GREATEST);
    let values = random.list(n, |random| random.pick(&pool));
    aimed_case(random, base, k, values)
}

/// Values and queries up to twice the base, with every value at which a reduction first matters.
fn small_numbers(random: &mut Random, base: u64, k: u64) -> Values {
    let mut values = random.uniform(base, 0..=2 * base);
    values.extend([0, 1, base - 2, base - 1, base, 2 * (base - 1)]);
    let queries = random.shuffled(0..=2 * base);
    vec![vec![base], vec![k], random.shuffled(values), queries]
}

/// Modulo 10, the pairs that leave 2 are 1 + 1 and 5 + 7, and there are 31595² + 2 · 4 · 41 of them.
/// That is 998244353, which a program prints if it reduces only sums above the modulus.
fn answer_is_the_modulus(random: &mut Random) -> Values {
    let residues = [vec![1; 31_595], vec![5; 4], vec![7; 41]].concat();
    let number = |residue| random.congruent(residue, 10, 0..=GREATEST);
    let values: Vec<u64> = residues.into_iter().map(number).collect();
    vec![
        vec![11],
        vec![2],
        random.shuffled(values),
        (0..10).collect(),
    ]
}

/// K and the only value at their bounds: the sum passes 32 bits.
fn all_greatest(base: u64) -> Values {
    let queries = (GREATEST - base..=GREATEST).collect();
    vec![vec![base], vec![GREATEST], vec![GREATEST], queries]
}

fn aimed_case(random: &mut Random, base: u64, k: u64, values: Vec<u64>) -> Values {
    let queries = random.list(100, |random| aimed(random, base, k, &values, GREATEST));
    vec![vec![base], vec![k], values, queries]
}

/// A start, at most `greatest`, from which some sequence of two kinds of value is valid.
fn aimed(random: &mut Random, base: u64, k: u64, values: &[u64], greatest: u64) -> u64 {
    let modulus = base - 1;
    let firsts = random.within(0..=k);
    let sum = firsts * random.pick(values) + (k - firsts) * random.pick(values);
    random.congruent((modulus - sum % modulus) % modulus, modulus, 0..=greatest)
}

fn random(random: &mut Random, size: Size) -> Values {
    let fields = SHAPE.fields;
    // The base is limited like a length, since a program's time depends on it.
    let base = random.edgy(2..=size.longest(&fields[B]).max(9));
    let k = random.edgy(1..=size.greatest(&fields[K]));
    let n = random.edgy(1..=size.longest(&fields[N]));
    let mut values = random.list(n, |random| random.edgy(0..=size.greatest(&fields[V])));
    if random.one_in(3) {
        // There are often so few different values that their counts overflow 8 or 16 bits.
        let kinds = random.edgy(1..=n.div_ceil(2)) as usize;
        values = random.list(n, |random| random.pick(&values[..kinds]));
    }
    let q = random.edgy(1..=size.longest(&fields[Q]));
    let greatest = size.greatest(&fields[X]);
    let queries = random.list(q, |random| match random.one_in(2) {
        true => aimed(random, base, k, &values, greatest),
        false => random.edgy(0..=greatest),
    });
    vec![vec![base], vec![k], values, queries]
}
