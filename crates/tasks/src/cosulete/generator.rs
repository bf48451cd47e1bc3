//! Inputs of `cosulete`. A random divisor divides no ball and splits nothing, so the divisors here
//! are small or come from the balls.

use std::iter;

use castout_shape::internal::Random;

use super::collisions::{self, Pattern};
use super::shape::{A, N, Q, SHAPE, X};
use crate::generator::{Generator, Recipe, Size, Values, distinct};

const LONGEST: u64 = 1000;
const GREATEST: u64 = 1_000_000_000;
/// Their product is below the greatest ball.
const PRIMES: [u64; 9] = [2, 3, 5, 7, 11, 13, 17, 19, 23];

pub(super) static GENERATOR: Generator = Generator {
    recipes: &[TESTS],
    random,
};

const TESTS: &[Recipe] = &[
    ("smallest", |_| vec![vec![1], vec![1]]),
    ("basket-of-one", |r| {
        vec![r.shuffled([2, 3, 5, 7]), vec![2, 3, 5, 7, 1, 11]]
    }),
    ("swapped-division", |r| {
        vec![r.shuffled([4, 6, 12, 24]), vec![12, 2, 48, 3]]
    }),
    ("running-total", |r| {
        vec![r.uniform(10, 1..=100), vec![1; 10]]
    }),
    ("equal-balls", |r| {
        vec![vec![720_720; 50], r.uniform(50, 1..=30)]
    }),
    ("repeated-divisor", |r| {
        vec![r.shuffled(1..=60), [2, 3, 2, 3, 6].repeat(4)]
    }),
    ("small-numbers", |r| {
        vec![r.uniform(30, 1..=30), r.uniform(30, 1..=30)]
    }),
    ("one-ball", |r| of_factors(r, 1, LONGEST)),
    ("one-round", |r| {
        vec![r.uniform(LONGEST, 1..=GREATEST), vec![2]]
    }),
    ("powers-of-two", |r| {
        vec![powers_of_two(r), powers_of_two(r)]
    }),
    ("mask-overflow", early_splits),
    ("nothing-divides", |r| {
        vec![
            r.uniform(LONGEST, 1..=1000),
            r.uniform(LONGEST, 1001..=GREATEST),
        ]
    }),
    ("everything-divides", |r| {
        vec![
            r.list(LONGEST, |r| r.congruent(0, 2520, 1..=GREATEST)),
            r.uniform(LONGEST, 1..=10),
        ]
    }),
    ("every-basket-splits", |r| {
        vec![
            r.shuffled((0..1 << PRIMES.len()).map(product_of_primes)),
            r.shuffled(PRIMES),
        ]
    }),
    ("one-split-a-round", |r| {
        vec![r.shuffled(1..=LONGEST), (1..=LONGEST).rev().collect()]
    }),
    ("consecutive", |r| {
        vec![r.shuffled(1..=LONGEST), (1..=LONGEST).collect()]
    }),
    ("common-factors", |r| of_factors(r, LONGEST, LONGEST)),
    ("small-divisors", |r| {
        vec![
            r.uniform(LONGEST, 1..=GREATEST),
            r.uniform(LONGEST, 1..=100),
        ]
    }),
    ("large-divisors", |r| {
        vec![
            r.uniform(LONGEST, 1..=GREATEST),
            r.uniform(LONGEST, 1..=5000),
        ]
    }),
    ("large-factors", large_factors),
    ("squares", squares),
    ("many-divisors", |r| {
        vec![divisors_of_one_number(r), divisors_of_one_number(r)]
    }),
    ("hash-overflow", |r| {
        colliding(r, &[collisions::in_64_bits()], GREATEST)
    }),
    ("hash-modulo", |r| {
        let patterns = collisions::modulo_primes(r);
        colliding(r, &patterns, GREATEST)
    }),
    ("largest", |r| {
        vec![greatest_numbers(r), greatest_numbers(r)]
    }),
];

fn powers_of_two(random: &mut Random) -> Vec<u64> {
    random.shuffled((0..30).map(|exponent| 1 << exponent))
}

fn greatest_numbers(random: &mut Random) -> Vec<u64> {
    random.shuffled(GREATEST - LONGEST + 1..=GREATEST)
}

/// The product of the primes whose bits are in `set`.
fn product_of_primes(set: u64) -> u64 {
    let chosen = (0..).zip(PRIMES).filter(|(bit, _)| set >> bit & 1 == 1);
    chosen.map(|(_, prime)| prime).product()
}

/// A few splits, and then more than 64 rounds that split nothing.
fn early_splits(random: &mut Random) -> Values {
    let mut divisors = vec![2, 3, 5];
    divisors.extend(random.uniform(150, 31..=GREATEST));
    divisors.extend([7, 2, 1]);
    vec![random.shuffled(1..=30), divisors]
}

/// Balls that are small multiples of divisors above their square roots.
fn large_factors(random: &mut Random) -> Values {
    let divisors = random.list(LONGEST / 4, |random| {
        let quotient = 2 << random.within(0..=13);
        random.within(GREATEST / quotient / 2..=GREATEST / quotient)
    });
    let balls = random.list(LONGEST, |random| {
        let divisor = random.pick(&divisors);
        random.congruent(0, divisor, 1..=GREATEST)
    });
    vec![balls, divisors]
}

/// A search for divisors in pairs may miss a square root, or meet it twice.
fn squares(random: &mut Random) -> Values {
    let roots = random.uniform(LONGEST, 1..=GREATEST.isqrt());
    let balls = roots.iter().map(|root| root * root).collect();
    vec![balls, random.shuffled(roots)]
}

/// Most of the 1344 divisors of 735134400. No ball has more.
fn divisors_of_one_number(random: &mut Random) -> Vec<u64> {
    const NUMBER: u64 = 735_134_400;
    let small = (1..=NUMBER.isqrt()).filter(|&divisor| NUMBER.is_multiple_of(divisor));
    let mut divisors = random.shuffled(small.flat_map(|divisor| [divisor, NUMBER / divisor]));
    divisors.truncate(LONGEST as usize);
    divisors
}

/// Two balls for each pattern, which only that pattern's rounds tell apart.
fn colliding(random: &mut Random, patterns: &[Pattern], greatest: u64) -> Values {
    // In the upper half of the range, no ball divides another.
    let candidates = iter::repeat_with(|| random.within(greatest / 2 + 1..=greatest));
    let balls = distinct(2 * patterns.len() as u64, candidates);
    let rounds = patterns.iter().zip(balls.chunks(2));
    let divisors = rounds.flat_map(|(pattern, pair)| {
        pattern.iter().map(|difference| match difference {
            1 => pair[0],
            -1 => pair[1],
            _ => 1,
        })
    });
    let divisors = divisors.collect();
    vec![random.shuffled(balls), divisors]
}

fn of_factors(random: &mut Random, n: u64, q: u64) -> Values {
    let balls = random.list(n, |random| smooth(random, GREATEST));
    vec![balls, random.list(q, |random| smooth(random, 10_000))]
}

/// A product of small primes that is at most `greatest`.
fn smooth(random: &mut Random, greatest: u64) -> u64 {
    let factors = random.within(1..=12);
    (0..factors).fold(1, |product, _| {
        let choices = random.within(1..=PRIMES.len() as u64) as usize;
        let next = product * random.pick(&PRIMES[..choices]);
        if next <= greatest { next } else { product }
    })
}

fn random(random: &mut Random, size: Size) -> Values {
    let fields = SHAPE.fields;
    let greatest = size.greatest(&fields[A]);
    if size.longest(&fields[Q]) >= collisions::ROUNDS_FOR_64_BITS && random.one_in(8) {
        return colliding(random, &[collisions::in_64_bits()], greatest);
    }
    let n = random.edgy(1..=size.longest(&fields[N]));
    let balls = random.list(n, |random| match random.one_in(2) {
        true => smooth(random, greatest),
        false => random.edgy(1..=greatest),
    });
    let q = random.edgy(1..=size.longest(&fields[Q]));
    let greatest = size.greatest(&fields[X]);
    let divisors = random.list(q, |random| match random.within(0..=2) {
        0 => random.pick(&balls),
        1 => smooth(random, greatest.min(100)),
        _ => random.edgy(1..=greatest),
    });
    vec![balls, divisors]
}
