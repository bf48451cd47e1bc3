//! Seeded inputs.

use fastrand::Rng;

/// 3·2^28 − 1: within the statement's bounds, the worst exponent for square-and-multiply.
pub const K: u64 = 805_306_367;
pub const N: usize = 200_000;
/// The usual modulus that has no transform of its own.
pub const Q: u64 = 1_000_000_007;

/// (a, b, cost) for x → a·x + b.
pub const UNIT_STEPS: [(u64, u64, u64); 3] = [(1, 1, 1), (2, 0, 1), (3, 7, 1)];
pub const COSTLY_STEPS: [(u64, u64, u64); 3] = [(1, 1, 3), (2, 0, 10), (3, 7, 17)];

pub fn random(seed: u64, len: usize, below: u64) -> Vec<u64> {
    let mut rng = Rng::with_seed(seed);
    (0..len).map(|_| rng.u64(..below)).collect()
}

/// Values from 1 to 10^9.
pub fn values(seed: u64, len: usize) -> Vec<u64> {
    random(seed, len, 1_000_000_000)
        .into_iter()
        .map(|value| value + 1)
        .collect()
}

/// `len` values up to 10^9, and as many divisors up to `len`, so that most divide some value.
pub fn values_and_divisors(len: usize) -> (Vec<u64>, Vec<u64>) {
    let divisors = random(2, len, len as u64).into_iter();
    (values(1, len), divisors.map(|below| below + 1).collect())
}

/// base^exponent, for a base and a modulus below 2^32.
pub const fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result * base % modulus;
        }
        (base, exponent) = (base * base % modulus, exponent / 2);
    }
    result
}

pub fn histogram(values: &[u64], m: usize) -> Vec<u64> {
    let mut counts = vec![0; m];
    values
        .iter()
        .for_each(|&value| counts[value as usize % m] += 1);
    counts
}

pub fn narrow(values: &[u64]) -> Vec<u32> {
    values.iter().map(|&value| value as u32).collect()
}

pub fn joined(values: &[u64], separator: &str) -> String {
    values
        .iter()
        .map(u64::to_string)
        .collect::<Vec<_>>()
        .join(separator)
}

/// Lengths from `low` to 100,000: `per_octave` of them between two powers of two, and both sides of
/// each power, where a transform's cost is apt to jump.
pub fn sweep(low: usize, per_octave: u32) -> Vec<usize> {
    let steps = (0..17 * per_octave)
        .map(|step| (f64::from(step) / f64::from(per_octave)).exp2() as usize | 1);
    let edges = (0..17).flat_map(|log| [(1 << log) - 1, (1 << log) + 1]);
    let mut lengths: Vec<_> = steps
        .chain(edges)
        .chain([low, 99_999])
        .filter(|m| (low..100_000).contains(m))
        .collect();
    lengths.sort_unstable();
    lengths.dedup();
    lengths
}
