//! Inputs of `cealalta`. Long random lists hold every residue and make every answer 0 or 1, so the
//! values here come from a few chosen residues.

use std::iter;

use castout_shape::internal::Random;

use super::shape::{MODULUS, N, Q, SHAPE, V, X};
use crate::generator::{Generator, Recipe, Size, Values, distinct};

const LONGEST: u64 = 200_000;
const GREATEST: u64 = 1_000_000_000;
/// An eighth residue after these seven can still change an answer. A ninth never does.
const ONE_TO_SEVEN: &[u64] = &[1, 2, 3, 4, 5, 6, 7];

pub(super) static GENERATOR: Generator = Generator {
    recipes: &[MULTIPLE_OF_9, MULTIPLE_OF_3, SMALL, FEW_QUERIES, ANY],
    random,
};

const MULTIPLE_OF_9: &[Recipe] = &[
    ("already-divisible", |_| vec![vec![9], vec![9]]),
    ("only-additions", |r| case(r, 3, &[0], 9)),
    ("overflow", |r| near_the_bound(r, 0)),
    ("last-value-matters", |r| ending_in(r, 1000, &[1], 0, 1000)),
    ("nine-residues", |r| {
        case(r, 90, &[0, 1, 2, 3, 4, 5, 6, 7, 8], 30)
    }),
    ("eight-residues", |r| ending_in(r, 80, ONE_TO_SEVEN, 0, 30)),
    ("char-counter", |r| case(r, 2 << 8, &[0, 2], 30)),
    ("short-counter", |r| case(r, 2 << 16, &[0, 7], 30)),
    ("largest", |r| ending_in(r, LONGEST, &[4], 0, LONGEST)),
];

const MULTIPLE_OF_3: &[Recipe] = &[
    ("one-multiplication", |r| case(r, 1, &[3], 9)),
    ("only-additions", |r| case(r, 20, &[3, 6], 50)),
    ("overflow", |r| near_the_bound(r, 6)),
    ("last-value-matters", |r| ending_in(r, 1000, &[1], 6, 1000)),
    ("eight-residues", |r| ending_in(r, 80, ONE_TO_SEVEN, 8, 30)),
    ("char-counter", |r| case(r, 2 << 8, &[3, 4], 30)),
    ("short-counter", |r| case(r, 2 << 16, &[6, 1], 30)),
    ("largest", |r| ending_in(r, LONGEST, &[7], 3, LONGEST)),
];

const SMALL: &[Recipe] = &[
    ("smallest", |_| vec![vec![1], vec![1]]),
    ("too-few-rounds", |r| case(r, 5, &[1], 9)),
    ("one-multiplication", |r| case(r, 2, &[3], 18)),
    ("only-additions", |r| case(r, 4, &[2], 18)),
    ("overflow", |r| near_the_bound(r, 5)),
    ("mixed-steps", |r| case(r, 10, &[4, 7], 50)),
    ("three-residues", |r| case(r, 12, &[2, 5, 8], 30)),
    ("five-residues", |r| case(r, 20, &[1, 2, 5, 6, 7], 30)),
    ("eight-residues", |r| {
        vec![(1..=8).rev().collect(), r.shuffled(1..=100)]
    }),
    ("largest", |r| case(r, 100, &[1, 8], 100)),
];

const FEW_QUERIES: &[Recipe] = &[
    ("too-few-rounds", |r| case(r, 1000, &[1], 30)),
    ("one-multiplication", |r| case(r, 1000, &[6], 30)),
    ("only-additions", |r| case(r, 1000, &[8], 30)),
    ("overflow", |r| near_the_bound(r, 7)),
    ("four-residues", |r| case(r, 1000, &[1, 4, 5, 7], 30)),
    ("eight-residues", |r| {
        ending_in(r, 1000, ONE_TO_SEVEN, 8, 30)
    }),
    ("char-counter", |r| case(r, 2 << 8, &[2, 7], 30)),
    ("short-counter", |r| {
        ending_in(r, (1 << 16) + 1, &[5], 1, 30)
    }),
    ("largest", |r| ending_in(r, 100_000, &[1], 5, 30)),
];

const ANY: &[Recipe] = &[
    ("too-few-rounds", |r| case(r, 500, &[1], 2000)),
    ("one-multiplication", |r| case(r, 500, &[3], 2000)),
    ("only-additions", |r| case(r, 500, &[4], 2000)),
    ("overflow", |r| near_the_bound(r, 2)),
    ("all-units", |r| case(r, 500, &[1, 2, 4, 5, 7, 8], 2000)),
    ("greatest-value", |r| near_the_bound(r, 1)),
    ("seven-residues", |r| {
        case(r, 500, &[1, 2, 4, 5, 6, 7, 8], 2000)
    }),
    ("eight-residues", |r| {
        ending_in(r, 500, ONE_TO_SEVEN, 8, 2000)
    }),
    ("char-counter", |r| case(r, 3 << 8, &[1, 4, 7], 2000)),
    ("short-counter", |r| case(r, 3 << 16, &[2, 4, 8], 2000)),
    ("largest", |r| ending_in(r, LONGEST, &[1], 2, LONGEST)),
];

/// `n` values that take `residues` in turn, and `q` queries that begin with every residue.
fn case(random: &mut Random, n: u64, residues: &[u64], q: u64) -> Values {
    let mut number = |residue| random.congruent(residue, MODULUS, 1..=GREATEST);
    let values = residues.iter().cycle().take(n as usize);
    let values: Vec<u64> = values.map(|&residue| number(residue)).collect();
    let each: Vec<u64> = (0..MODULUS).map(number).collect();
    let rest = iter::repeat_with(|| random.within(1..=GREATEST));
    let queries = distinct(q, each.into_iter().chain(rest));
    vec![random.shuffled(values), random.shuffled(queries)]
}

/// Values with the residues `common`, except that the last value has the residue `last`.
fn ending_in(random: &mut Random, n: u64, common: &[u64], last: u64, q: u64) -> Values {
    let mut fields = case(random, n - 1, common, q);
    fields[0].push(random.congruent(last, MODULUS, 1..=GREATEST));
    fields
}

/// The greatest value that leaves `residue`, and the greatest queries.
fn near_the_bound(random: &mut Random, residue: u64) -> Values {
    let value = GREATEST - (GREATEST - residue) % MODULUS;
    vec![vec![value], random.shuffled(GREATEST - 29..=GREATEST)]
}

fn random(random: &mut Random, size: Size) -> Values {
    let fields = SHAPE.fields;
    // Residue 0 makes every answer 0 or 1, which would hide what the others do.
    let least = u64::from(random.one_in(2));
    let mut residues = random.shuffled(least..MODULUS);
    let kinds = match random.one_in(2) {
        true => random.within(1..=2),
        false => random.within(3..=MODULUS),
    };
    residues.truncate(kinds as usize);
    let longest = size.longest(&fields[N]);
    let mut values = match longest / residues.len() as u64 {
        // Each residue occurs a power of two times, so a counter that overflows reads 0.
        share @ 1.. if random.one_in(3) => residues.repeat(1 << share.ilog2()),
        _ => {
            let n = random.edgy(1..=longest);
            random.list(n, |random| random.pick(&residues))
        }
    };
    for value in &mut values {
        *value = random.congruent(*value, MODULUS, 1..=size.greatest(&fields[V]));
    }
    let q = random.edgy(1..=size.longest(&fields[Q]));
    let queries = iter::repeat_with(|| random.edgy(1..=size.greatest(&fields[X])));
    let queries = distinct(q, queries);
    vec![random.shuffled(values), queries]
}
