//! Arithmetic modulo any 64-bit number, with no division after the set-up.

use std::ops::Rem;

use crate::{Error, Result};

/// A modulus from 1 to 2^64 − 1, with its reciprocals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modulus {
    value: u64,
    /// ⌊(2^64 − 1) / value⌋.
    reciprocal: u64,
    /// How far `value` moves left for its top bit to be set.
    shift: u32,
    /// ⌊(2^128 − 1) / (value << shift)⌋ − 2^64.
    wide_reciprocal: u64,
}

impl Modulus {
    pub fn new(value: u64) -> Result<Self> {
        if value == 0 {
            Err(Error::ZeroModulus)
        } else {
            Ok(Self::nonzero(value))
        }
    }

    /// For a value that is known not to be 0.
    pub fn nonzero(value: u64) -> Self {
        let shift = value.leading_zeros();
        let wide_reciprocal = (u128::MAX / u128::from(value << shift)) as u64;
        Self {
            value,
            reciprocal: u64::MAX / value,
            shift,
            wide_reciprocal,
        }
    }

    #[inline]
    pub fn get(self) -> u64 {
        self.value
    }

    #[inline]
    pub fn reduce(self, x: u64) -> u64 {
        // x·reciprocal / 2^64 is within 1 of x / value, from below, so the rest is under 2·value.
        let quotient = ((u128::from(x) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = x - quotient * self.value;
        rest.min(rest.wrapping_sub(self.value))
    }

    /// Reduces any `x` below value · 2^64, by Möller and Granlund's division of two words by one.
    #[inline]
    pub fn reduce_wide(self, x: u128) -> u64 {
        debug_assert!(x >> 64 < u128::from(self.value));
        let (x, divisor) = (x << self.shift, self.value << self.shift);
        let guess = ((x >> 64) * u128::from(self.wide_reciprocal)).wrapping_add(x);
        let quotient = ((guess >> 64) as u64).wrapping_add(1);
        let rest = (x as u64).wrapping_sub(quotient.wrapping_mul(divisor));
        let rest =
            std::hint::select_unpredictable(rest > guess as u64, rest.wrapping_add(divisor), rest);
        rest.min(rest.wrapping_sub(divisor)) >> self.shift
    }

    /// The least non-negative residue of any `x`.
    #[inline]
    pub fn reduce_signed(self, x: i128) -> u64 {
        match u64::try_from(x) {
            Ok(small) => self.reduce(small),
            Err(_) => x.rem_euclid(i128::from(self.value)) as u64,
        }
    }

    /// Both must be reduced.
    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        self.sub(a, self.value - b)
    }

    /// `a` must be reduced, and `b` at most the modulus.
    #[inline]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        std::hint::select_unpredictable(a < b, difference.wrapping_add(self.value), difference)
    }

    /// One of the two must be reduced.
    #[inline]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.reduce_wide(u128::from(a) * u128::from(b))
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        power(self.reduce(1), &base, exponent, |&a, &b| self.mul(a, b))
    }

    /// The inverse of `a`, if it shares no divisor with the modulus.
    pub fn inverse(self, a: u64) -> Option<u64> {
        // Each pair (r, s) has r ≡ s·a, and |s| never passes the modulus.
        let (mut last, mut next) = ((self.value, 0i128), (self.reduce(a), 1i128));
        while next.0 != 0 {
            let quotient = i128::from(last.0 / next.0);
            (last, next) = (next, (last.0 % next.0, last.1 - quotient * next.1));
        }
        (last.0 == 1).then(|| self.reduce_signed(last.1))
    }
}

/// x → a·x + b, with both reduced.
#[derive(Clone, Copy)]
pub(crate) struct AffineMap {
    pub modulus: Modulus,
    pub a: u64,
    pub b: u64,
}

impl AffineMap {
    #[inline]
    pub fn apply(self, x: u64) -> u64 {
        self.modulus.add(self.modulus.mul(self.a, x), self.b)
    }

    pub fn repeated(self, times: u64) -> Self {
        let (a, b) = (self.modulus.reduce(1), 0);
        power(Self { a, b, ..self }, &self, times, |first, next| {
            let (a, b) = (self.modulus.mul(first.a, next.a), next.apply(first.b));
            Self { a, b, ..self }
        })
    }

    /// The multiplier must be coprime to the modulus.
    pub fn inverse(self) -> Self {
        let a = self.modulus.inverse(self.a).unwrap_or(0);
        let b = self.modulus.sub(0, self.modulus.mul(a, self.b));
        Self { a, b, ..self }
    }
}

/// A power by repeated squaring. `base` is only ever the second factor of a product.
#[inline]
pub(crate) fn power<T>(one: T, base: &T, exponent: u64, mul: impl Fn(&T, &T) -> T) -> T {
    let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
    bits.fold(one, |power, bit| match exponent >> bit & 1 {
        0 => mul(&power, &power),
        _ => mul(&mul(&power, &power), base),
    })
}

pub(crate) fn gcd<T: Copy + Default + PartialEq + Rem<Output = T>>(mut a: T, mut b: T) -> T {
    while b != T::default() {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_hardware_division() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut number = move || {
            let top = u64::MAX >> rng.u32(..64);
            if rng.bool() {
                rng.u64(..=top)
            } else {
                top.wrapping_add(rng.u64(..4)).wrapping_sub(1)
            }
        };
        for _ in 0..200_000 {
            let (m, x, y) = (number().max(1), number(), number());
            let modulus = Modulus::new(m).unwrap();
            let (a, b, wide) = (u128::from(x % m), u128::from(y % m), u128::from(m));
            assert_eq!(modulus.reduce(x), x % m);
            assert_eq!(
                u128::from(modulus.reduce_wide(a << 64 | u128::from(y))),
                (a << 64 | u128::from(y)) % wide
            );
            assert_eq!(u128::from(modulus.add(x % m, y % m)), (a + b) % wide);
            assert_eq!(u128::from(modulus.sub(x % m, y % m)), (a + wide - b) % wide);
            assert_eq!(u128::from(modulus.pow(x, 3)), a * a % wide * a % wide);
            match modulus.inverse(x) {
                Some(inverse) => assert_eq!(a * u128::from(inverse) % wide, 1 % wide),
                None => assert_ne!(gcd(x, m), 1),
            }
        }
    }

    #[test]
    fn small_numbers_agree_with_a_search() {
        for m in 1..40 {
            let modulus = Modulus::new(m).unwrap();
            assert_eq!(modulus.get(), m);
            for x in 0..80 {
                let common = (1..=m).rfind(|d| m % d == 0 && x % d == 0);
                assert_eq!(Some(gcd(x, m)), common);
                assert_eq!(modulus.inverse(x), (0..m).find(|y| x * y % m == 1 % m));
            }
        }
    }
}
