//! Rounds after which two balls of different baskets have the same polynomial hash.
//!
//! Such a hash takes a bit a round: h ← h · base + [X divides the ball]. The hashes of two balls
//! differ by a polynomial in the base, whose coefficients are the differences of their bits.

use std::collections::HashMap;

use castout_shape::internal::Random;

/// For each round, the first ball's bit minus the second's.
pub(super) type Pattern = Vec<i8>;

/// The length of [`in_64_bits`].
pub(super) const ROUNDS_FOR_64_BITS: u64 = 512;

/// The product of 1 − t^e over these has no coefficient but −1, 0 and 1. For an odd t, the factor
/// 1 − t^e is divisible by 2 if e is odd, and by 2^(j + 2) if e is a multiple of 2^j with j ≥ 1. So
/// 2^64 divides the product.
const EXPONENTS: [usize; 13] = [1, 2, 4, 8, 16, 24, 32, 40, 56, 64, 72, 88, 104];

const PRIMES: [u64; 3] = [998_244_353, 1_000_000_007, 1_000_000_009];
const BASES: [u64; 10] = [2, 3, 5, 7, 13, 29, 31, 37, 131, 257];
/// Enough for more strings of bits than a prime has residues, and few enough for every pair of a
/// prime and a base to fit in one test.
const ROUNDS_FOR_A_PRIME: u32 = 33;

/// A collision modulo 2^64 for every odd base. The Thue–Morse pattern would need 1024 rounds.
pub(super) fn in_64_bits() -> Pattern {
    let mut product = vec![0; ROUNDS_FOR_64_BITS as usize];
    product[0] = 1;
    for exponent in EXPONENTS {
        for degree in (exponent..product.len()).rev() {
            product[degree] -= product[degree - exponent];
        }
    }
    product
}

/// A collision for each usual prime and base.
pub(super) fn modulo_primes(random: &mut Random) -> Vec<Pattern> {
    let pairs = PRIMES.iter().flat_map(|&p| BASES.map(|base| (p, base)));
    pairs.map(|(p, base)| birthday(random, p, base)).collect()
}

/// Draws strings of bits until two have the same hash, which takes about √`prime` draws.
fn birthday(random: &mut Random, prime: u64, base: u64) -> Pattern {
    let rounds = || (0..ROUNDS_FOR_A_PRIME).rev();
    let mut seen = HashMap::new();
    loop {
        let bits = random.within(0..=(1 << ROUNDS_FOR_A_PRIME) - 1);
        let hash = rounds().fold(0, |hash, at| (hash * base + (bits >> at & 1)) % prime);
        if let Some(other) = seen.insert(hash, bits).filter(|&other| other != bits) {
            let difference = |at| (bits >> at & 1) as i8 - (other >> at & 1) as i8;
            return rounds().map(difference).collect();
        }
    }
}
