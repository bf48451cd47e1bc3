use bytemuck::{cast_slice, cast_slice_mut};

use super::butterfly::{Butterfly, Forward, Inverse};
use super::field::{Factor, Field, One};
use super::layout::LEAF;
use super::*;
use crate::simd::{Isa, Simd, with_simd};
use crate::workers::Workers;

#[test]
fn the_primes_are_prime_and_their_generators_generate() {
    for prime in PRIMES {
        let p = u64::from(prime.value);
        assert!(p > 1 << 29 && p < 1 << 30 && p % (1 << 23) == 1);
        assert!((2..1 << 15).all(|d| p % d != 0));
        let generator = prime.root(p - 1);
        for divisor in (2..128).filter(|d| (p - 1) % d == 0) {
            assert_ne!(prime.modulus().pow(generator, (p - 1) / divisor), 1);
        }
    }
}

fn first_lane<V: bytemuck::Pod>(vector: V) -> u64 {
    cast_slice::<V, u32>(&[vector])[0].into()
}

/// Every choice of four values among the extremes below `bound`·p.
fn extremes(p: u32, bound: u32) -> impl Iterator<Item = [u32; 4]> {
    let values = [
        0,
        1,
        p - 1,
        p,
        bound / 2 * p,
        (bound - 1) * p + 1,
        bound * p - 1,
    ];
    (0..7usize.pow(4)).map(move |code| [1, 7, 49, 343].map(|unit| values[code / unit % 7]))
}

fn check_lazy_bounds<S: Simd>(simd: S, p: u32) {
    let (f, wide) = (Field::new(simd, p), i128::from(p));
    let check = |got: [S::Vector; 4], want: [i128; 4], bound: u32| {
        for (got, want) in got.map(first_lane).into_iter().zip(want) {
            assert!(got < u64::from(bound * p));
            assert_eq!(i128::from(got) % wide, want.rem_euclid(wide));
        }
    };
    for [w, left, right] in [[1, 1, p - 1], [p - 1, p - 2, p / 2], [p / 3, 2, p - 1]] {
        let factors = [w, left, right].map(|value| f.splat(Factor::new(value, p)));
        let [w, left, right] = [w, left, right].map(i128::from);
        for values in extremes(p, 4) {
            let ([a, b, c, d], vectors) = (values.map(i128::from), values.map(|v| simd.splat(v)));
            let (sum, difference) = ((b + w * d) * left, (b - w * d) * right);
            let want = [
                a + w * c + sum,
                a + w * c - sum,
                a - w * c + difference,
                a - w * c - difference,
            ];
            check(Forward::radix_4(f, vectors, factors.into()), want, 4);
            if w == 1 {
                check(
                    Forward::radix_4(f, vectors, (One, One, factors[2])),
                    want,
                    4,
                );
            }
        }
        for values in extremes(p, 2) {
            let ([a, b, c, d], vectors) = (values.map(i128::from), values.map(|v| simd.splat(v)));
            let (low, high) = ((a - b) * left, (c - d) * right);
            let want = [
                a + b + c + d,
                low + high,
                (a + b - c - d) * w,
                (low - high) * w,
            ];
            check(Inverse::radix_4(f, vectors, factors.into()), want, 2);
            if w == 1 {
                check(
                    Inverse::radix_4(f, vectors, (One, One, factors[2])),
                    want,
                    2,
                );
            }
        }
        for (a, quarters) in [(p - 1, 5), (4 * p - 1, 8), (u32::MAX - 1, 8), (u32::MAX, 8)] {
            let got = first_lane(f.mul(simd.splat(a), factors[0]));
            assert!(4 * got < quarters * u64::from(p));
            assert_eq!(i128::from(got) % wide, i128::from(a) * w % wide);
        }
    }
    let (largest, p) = (
        simd.mul_wide(simd.splat(p - 1), simd.splat(p - 1)),
        u64::from(p),
    );
    let mut sum = largest;
    for terms in 1..=12 {
        let got = first_lane(f.divide_by_radix(sum));
        assert!(4 * got < (terms + 4) * p);
        assert_eq!((got << 32) % p, terms);
        sum = simd.add_wide(sum, largest);
    }
}

#[test]
fn every_backend_keeps_the_lazy_bounds_at_their_extremes() {
    for isa in Isa::all() {
        for p in [PRIMES[0].value, PRIMES[5].value, (1 << 30) - 1] {
            with_simd!(isa, |simd| check_lazy_bounds(simd, p));
        }
    }
}

/// Leaves that are all p − 1 give the largest sums that a direct product can meet.
#[test]
fn every_backend_multiplies_the_largest_leaves() {
    for (isa, prime) in Isa::all()
        .into_iter()
        .flat_map(|isa| PRIMES.map(|prime| (isa, prime)))
    {
        let (points, lanes, p) = (tile_len(isa), isa.lanes(), u64::from(prime.value));
        let mut transform = Transform::new(isa, prime);
        transform.reserve(points).unwrap();
        let mut largest = Buffer::new(points).unwrap();
        largest.fill(prime.value - 1);
        for other in [None, Some(&largest)] {
            let mut leaves = Buffer::new(points).unwrap();
            leaves.copy_from_slice(&largest);
            with_simd!(isa, |simd| {
                let other = other.map(|other| cast_slice(other));
                transform.passes(simd, Workers::ONE).multiply_leaves(
                    cast_slice_mut(&mut leaves),
                    other,
                    0,
                );
            });
            for (index, &got) in leaves.iter().enumerate() {
                let w = u64::from(transform.tables[index % lanes]);
                let w = if index < points / 2 { w } else { p - w };
                let k = (index / lanes % LEAF) as u64;
                assert!(u64::from(got) < 2 * p);
                assert_eq!((u64::from(got) << 32) % p, (k + 1 + (7 - k) * w) % p);
            }
        }
    }
}
