//! Factoring, by trial division in vectors and then Pollard's rho.
//!
//! A caller that only wants the divisors up to some limit can have larger factors left unsplit.

use crate::divisibility::{BLOCK, Masker, Word, odd_inverse, set_bits};
use crate::modular::{Modulus, gcd};

/// No composite below 2^32 has all its prime factors above this.
const TRIAL_LIMIT: u64 = 1 << 16;
/// How many primes are tried on a wide value that rho will finish.
const PRIMES_BEFORE_RHO: usize = 128;
const RHO_STEP_NANOS: f64 = 6.0;
/// How many of rho's steps share one gcd.
const RHO_BATCH: u64 = 64;

/// The tables for factoring many values.
#[derive(Debug)]
pub(crate) struct Factorer {
    greatest_divisor: u64,
    primes: Vec<OddPrime>,
    /// The same primes for 32-bit values.
    blocks: Vec<Block>,
}

/// A value is a multiple of `prime` exactly when its wrapping product with `inverse` is at most
/// `greatest`. That product is then the quotient.
#[derive(Clone, Copy, Debug)]
struct OddPrime {
    prime: u64,
    inverse: u64,
    greatest: u64,
}

#[derive(Debug)]
struct Block {
    inverse: [u32; BLOCK],
    greatest: [u32; BLOCK],
    /// The square of the first prime.
    least_composite: u32,
}

impl Factorer {
    pub const BYTES: f64 = 3e5;

    pub fn new(greatest_value: u64, greatest_divisor: u64) -> Self {
        let primes = odd_primes(trial_limit(greatest_value, greatest_divisor));
        let block = |primes: &[OddPrime]| {
            // The padding divides no positive value.
            let mut block = Block {
                inverse: [1; BLOCK],
                greatest: [0; BLOCK],
                least_composite: primes[0].prime.pow(2) as u32,
            };
            for (lane, prime) in primes.iter().enumerate() {
                block.inverse[lane] = prime.inverse as u32;
                block.greatest[lane] = (prime.greatest >> 32) as u32;
            }
            block
        };
        Self {
            greatest_divisor,
            blocks: primes.chunks(BLOCK).map(block).collect(),
            primes,
        }
    }

    /// The cost of [`Self::new`].
    pub fn setup_nanos(greatest_value: u64, greatest_divisor: u64) -> f64 {
        500.0 + 3.0 * trial_limit(greatest_value, greatest_divisor) as f64
    }

    /// The mean cost of factoring a random value up to `greatest_value`.
    pub fn typical_nanos(greatest_value: u64, greatest_divisor: u64) -> f64 {
        let primes = trial_limit(greatest_value, greatest_divisor) as f64 / 10.0;
        if u32::try_from(greatest_value).is_ok() {
            40.0 + primes * u32::TEST_NANOS / 4.0
        } else if greatest_divisor <= TRIAL_LIMIT {
            60.0 + primes * u64::TEST_NANOS
        } else {
            1500.0 + (greatest_value as f64).sqrt().sqrt() / 4.0
        }
    }

    /// Sets `factors` to numbers whose product is the positive `value`, ascending. Each is a prime
    /// or has no prime factor up to the greatest divisor. Gives up, with `false`, once rho has
    /// cost `max_nanos` nanoseconds.
    #[inline(always)]
    pub fn factor(&self, value: u64, max_nanos: f64, factors: &mut Vec<u64>) -> bool {
        let twos = value.trailing_zeros();
        factors.clear();
        factors.resize(twos as usize, 2);
        let mut rest = value >> twos;
        if rest > u64::from(u32::MAX) {
            match self.factor_wide(rest, max_nanos, factors) {
                Some(narrow) => rest = narrow,
                None => return false,
            }
        }
        self.factor_narrow(rest as u32, factors);
        if value > u64::from(u32::MAX) {
            factors.sort_unstable();
        }
        true
    }

    /// Appends the factors of an odd value, ascending.
    #[inline(always)]
    fn factor_narrow(&self, mut rest: u32, factors: &mut Vec<u64>) {
        let masker = Masker::new();
        for (index, block) in self.blocks.iter().enumerate() {
            if rest < block.least_composite {
                break;
            }
            let divides = |lane: usize, value: u32| {
                value.wrapping_mul(block.inverse[lane]) <= block.greatest[lane]
            };
            for lane in set_bits(masker.mask(|lane| divides(lane, rest))) {
                while divides(lane, rest) {
                    rest = rest.wrapping_mul(block.inverse[lane]);
                    factors.push(self.primes[index * BLOCK + lane].prime);
                }
            }
        }
        factors.extend((rest > 1).then_some(u64::from(rest)));
    }

    /// Appends factors of an odd value until what is left, which it returns, fits 32 bits.
    fn factor_wide(&self, mut rest: u64, max_nanos: f64, factors: &mut Vec<u64>) -> Option<u64> {
        let trial_is_enough = self.greatest_divisor <= TRIAL_LIMIT;
        let tried = if trial_is_enough {
            usize::MAX
        } else {
            PRIMES_BEFORE_RHO
        };
        for prime in self.primes.iter().take(tried) {
            while rest.wrapping_mul(prime.inverse) <= prime.greatest {
                rest = rest.wrapping_mul(prime.inverse);
                factors.push(prime.prime);
            }
        }
        let mut steps_left = (max_nanos / RHO_STEP_NANOS) as u64;
        while rest > u64::from(u32::MAX) {
            let modulus = Modulus::nonzero(rest);
            if trial_is_enough || is_prime(modulus) {
                factors.push(rest);
                return Some(1);
            }
            let part = pollard_rho(modulus, &mut steps_left)?;
            // The lesser part is at most the square root, so it is narrow.
            self.factor_narrow(part.min(rest / part) as u32, factors);
            rest = part.max(rest / part);
        }
        Some(rest)
    }
}

fn trial_limit(greatest_value: u64, greatest_divisor: u64) -> usize {
    greatest_value
        .isqrt()
        .min(greatest_divisor)
        .min(TRIAL_LIMIT) as usize
}

fn odd_primes(limit: usize) -> Vec<OddPrime> {
    let mut composite = vec![false; limit + 1];
    let mut primes = Vec::new();
    for number in (3..=limit).step_by(2) {
        if !composite[number] {
            for multiple in (number * number..=limit).step_by(2 * number) {
                composite[multiple] = true;
            }
            let prime = number as u64;
            primes.push(OddPrime {
                prime,
                inverse: odd_inverse(prime),
                greatest: u64::MAX / prime,
            });
        }
    }
    primes
}

/// The Miller–Rabin test, for an odd number above 2^32.
fn is_prime(modulus: Modulus) -> bool {
    // Sinclair's bases: no composite below 2^64 passes all seven.
    const BASES: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];
    let minus_one = modulus.get() - 1;
    let twos = minus_one.trailing_zeros();
    BASES.into_iter().all(|base| {
        let first = modulus.pow(base, minus_one >> twos);
        let squares = std::iter::successors(Some(first), |&x| Some(modulus.mul(x, x)));
        first == 1 || squares.take(twos as usize).any(|x| x == minus_one)
    })
}

/// A proper divisor of a composite, by Brent's form of Pollard's rho, unless the steps run out.
fn pollard_rho(modulus: Modulus, steps_left: &mut u64) -> Option<u64> {
    let number = modulus.get();
    // The square of a prime would take as long as the hardest semiprime.
    if number.isqrt().pow(2) == number {
        return Some(number.isqrt());
    }
    for increment in 1..number {
        let next = |x: u64| modulus.add(modulus.mul(x, x), increment);
        let (mut tortoise, mut hare, mut steps) = (0, 0, 0u64);
        let batch_start = loop {
            *steps_left = steps_left.checked_sub(RHO_BATCH)?;
            let (batch_start, mut product) = (hare, 1);
            for _ in 0..RHO_BATCH {
                hare = next(hare);
                product = modulus.mul(product, hare.abs_diff(tortoise));
            }
            if gcd(product, number) != 1 {
                break batch_start;
            }
            steps += RHO_BATCH;
            if steps.is_power_of_two() {
                tortoise = hare;
            }
        };
        // The batch may have found every prime factor at once, so look for the step that found the
        // first.
        let part = std::iter::successors(Some(next(batch_start)), |&x| Some(next(x)))
            .map(|x| gcd(x.abs_diff(tortoise), number))
            .find(|&part| part != 1)?;
        if part != number {
            return Some(part);
        }
    }
    None
}

/// How many divisors the product of `factors`, which are ascending, has.
pub(crate) fn divisor_count(factors: &[u64]) -> usize {
    factors.chunk_by(u64::eq).map(|run| run.len() + 1).product()
}

/// Sets `products` to each product of some of the ascending `factors` that is at most `limit`.
pub(crate) fn list_divisors(factors: &[u64], limit: u64, products: &mut Vec<u64>) {
    products.clear();
    products.push(1);
    let (mut previous, mut newest) = (0, 0);
    for &factor in factors.iter().take_while(|&&factor| factor <= limit) {
        // A repeated prime extends only the products that its last copy made.
        let from = if factor == previous { newest } else { 0 };
        (previous, newest) = (factor, products.len());
        products.resize(2 * newest - from, 0);
        let mut len = newest;
        for index in from..newest {
            let product = products[index] * factor;
            products[len] = product;
            len += usize::from(product <= limit);
        }
        products.truncate(len);
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use fastrand::Rng;

    use super::*;

    /// The 64-bit number with the most divisors.
    pub const MOST_COMPOSITE: u64 = 18_401_055_938_125_660_800;

    #[test]
    fn hard_numbers_are_factored() {
        let cases: [&[u64]; 12] = [
            &[],
            &[2; 63],
            &[65521, 65521],
            &[65537, 65537, 65537],
            &[3, 5, 17, 257, 641, 65537, 6_700_417],
            &[4_294_967_291, 4_294_967_291],
            &[4_294_967_279, 4_294_967_291],
            &[2_642_239, 2_642_239, 2_642_239],
            &[18_446_744_073_709_551_557],
            // Strong pseudoprimes to every prime base up to 11, 19 and 31.
            &[6763, 10627, 29947],
            &[10_670_053, 32_010_157],
            &[149_491, 747_451, 34_233_211],
        ];
        let (factorer, mut factors) = (Factorer::new(u64::MAX, u64::MAX), Vec::new());
        for primes in cases {
            assert!(factorer.factor(primes.iter().product(), f64::INFINITY, &mut factors));
            assert_eq!(factors, primes);
        }
        assert!(!factorer.factor(4_294_967_279 * 4_294_967_291, 1000.0, &mut factors));

        let mut divisors = Vec::new();
        assert!(factorer.factor(MOST_COMPOSITE, 0.0, &mut factors));
        list_divisors(&factors, u64::MAX, &mut divisors);
        assert_eq!(
            (divisors.len(), divisor_count(&factors)),
            (184_320, 184_320)
        );
    }

    #[test]
    fn products_of_known_primes_are_factored() {
        let mut rng = Rng::with_seed(5);
        let is_prime = |n: &u64| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
        let primes: Vec<u64> = (0..300)
            .filter_map(|_| (2 + (rng.u64(..) >> rng.u32(30..60))..).find(is_prime))
            .collect();
        let (factorer, mut factors) = (Factorer::new(u64::MAX, u64::MAX), Vec::new());
        for _ in 0..5000 {
            let (mut value, mut expected) = (1u64, Vec::new());
            for _ in 0..rng.usize(1..6) {
                let prime = primes[rng.usize(..primes.len())];
                for _ in 0..rng.usize(1..4) {
                    if let Some(product) = value.checked_mul(prime) {
                        value = product;
                        expected.push(prime);
                    }
                }
            }
            expected.sort_unstable();
            assert!(factorer.factor(value, f64::INFINITY, &mut factors));
            assert_eq!(factors, expected);
        }
    }
}
