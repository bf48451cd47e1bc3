//! The kinds of number that the methods count in.

use dashu_int::UBig;

use crate::job::{Estimate, Job};
use crate::memory::try_filled;
use crate::modular::Modulus;
use crate::{Convolver, Options, Result};

/// What one operation on numbers of some size costs in nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    /// A sum, perhaps with a product by a word.
    pub add: f64,
    /// A term of a dot product that has this size.
    pub mul: f64,
}

/// Arithmetic on counts. Shares of a whole are scaled: `whole` gives the scale, `share`, `dot` and
/// `convolve` keep it, and `integer` and `mul` ignore it.
pub(crate) trait Numbers {
    /// The default is 0.
    type Value: Clone + Default + PartialEq;

    fn integer(&self, number: &UBig) -> Self::Value;
    fn add(&self, sum: &mut Self::Value, term: &Self::Value);
    fn sub(&self, sum: &mut Self::Value, term: &Self::Value);
    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn dot(&self, a: &[Self::Value], b: &[Self::Value]) -> Self::Value;

    /// a·b modulo x^len − 1.
    fn convolve(
        &mut self,
        job: &mut Job,
        a: &[Self::Value],
        b: &[Self::Value],
        len: usize,
    ) -> Result<Vec<Self::Value>>;

    /// The prices where exact counts would have this many bits.
    fn price(&self, bits: f64) -> Price;
    /// The memory for one such number.
    fn bytes(&self, bits: f64) -> f64;
    fn convolve_estimate(&self, a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate;

    fn is_scaled(&self) -> bool {
        false
    }

    /// Whether the numbers grow with the counts.
    fn is_exact(&self) -> bool {
        false
    }

    /// The bits of the largest of these counts, if they are exact.
    fn bits<'a>(&self, _counts: impl IntoIterator<Item = &'a Self::Value>) -> f64
    where
        Self::Value: 'a,
    {
        0.0
    }

    /// Whether every number from 1 to `len` − 1 has an inverse.
    fn has_inverses(&self, _len: u128) -> bool {
        false
    }

    /// Those inverses, each at its number's index.
    fn inverses(&self, _len: usize) -> Result<Vec<Self::Value>> {
        Ok(Vec::new())
    }

    /// What the start holds before any step.
    fn whole(&self) -> Self::Value {
        self.integer(&UBig::ONE)
    }

    /// Ends a step that had `total` ways.
    fn share(&self, _count: &mut Self::Value, _total: &UBig) {}

    /// A tally as counts, where that needs no copy.
    fn borrow<'a>(&self, _tally: &'a [u64]) -> Option<&'a [Self::Value]> {
        None
    }

    /// base^exponent modulo x^len − 1, where this kind has something better than doubling.
    fn power(
        &mut self,
        _job: &mut Job,
        _base: &[Self::Value],
        _exponent: u64,
        _len: usize,
    ) -> Option<Result<Vec<Self::Value>>> {
        None
    }

    fn power_estimate(&self, _base_len: usize, _exponent: u64, _len: usize) -> Option<Estimate> {
        None
    }

    /// The product of these bases to these powers, which are not 0.
    fn product_of_powers(&self, powers: &[(&UBig, u64)]) -> Self::Value {
        match *powers {
            [] => self.integer(&UBig::ONE),
            [(base, exponent)] => {
                let base = self.integer(base);
                (0..exponent.ilog2())
                    .rev()
                    .fold(base.clone(), |power, bit| {
                        let square = self.mul(&power, &power);
                        if exponent >> bit & 1 == 1 {
                            self.mul(&square, &base)
                        } else {
                            square
                        }
                    })
            }
            _ => {
                let (left, right) = powers.split_at(powers.len() / 2);
                self.mul(
                    &self.product_of_powers(left),
                    &self.product_of_powers(right),
                )
            }
        }
    }
}

/// Counts modulo a number.
pub(crate) struct Modular {
    modulus: Modulus,
    convolver: Convolver,
}

impl Modular {
    pub fn new(modulus: u64, options: &Options) -> Result<Self> {
        Ok(Self {
            modulus: Modulus::new(modulus)?,
            convolver: Convolver::new(modulus)?.with_options(options.clone()),
        })
    }
}

impl Numbers for Modular {
    type Value = u64;

    fn integer(&self, number: &UBig) -> u64 {
        match u64::try_from(number) {
            Ok(small) => self.modulus.reduce(small),
            Err(_) => number % self.modulus.get(),
        }
    }

    fn add(&self, sum: &mut u64, term: &u64) {
        *sum = self.modulus.add(*sum, *term);
    }

    fn sub(&self, sum: &mut u64, term: &u64) {
        *sum = self.modulus.sub(*sum, *term);
    }

    fn mul(&self, a: &u64, b: &u64) -> u64 {
        self.modulus.mul(*a, *b)
    }

    fn dot(&self, a: &[u64], b: &[u64]) -> u64 {
        let (mut sum, mut carries) = (0u128, 0u64);
        for (&a, &b) in a.iter().zip(b) {
            let (next, carry) = sum.overflowing_add(u128::from(a) * u128::from(b));
            (sum, carries) = (next, carries + u64::from(carry));
        }
        let append = |high, low| {
            self.modulus
                .reduce_wide(u128::from(high) << 64 | u128::from(low))
        };
        [(sum >> 64) as u64, sum as u64]
            .into_iter()
            .fold(self.modulus.reduce(carries), append)
    }

    fn convolve(&mut self, job: &mut Job, a: &[u64], b: &[u64], len: usize) -> Result<Vec<u64>> {
        self.convolver.cyclic_within(job, a, b, len)
    }

    fn has_inverses(&self, len: u128) -> bool {
        let q = self.modulus.get();
        // No longer series can be multiplied, so the search for a divisor stays short.
        len <= u128::from(q).min(1 << 26)
            && (2..(len as u64).min(q.isqrt() + 1)).all(|divisor| !q.is_multiple_of(divisor))
    }

    fn inverses(&self, len: usize) -> Result<Vec<u64>> {
        let (q, mut inverses) = (self.modulus.get(), try_filled(1, len)?);
        for i in 2..len as u64 {
            inverses[i as usize] = self.modulus.mul(q - q / i, inverses[(q % i) as usize]);
        }
        Ok(inverses)
    }

    fn price(&self, _bits: f64) -> Price {
        Price { add: 2.0, mul: 0.7 }
    }

    fn bytes(&self, _bits: f64) -> f64 {
        8.0
    }

    fn convolve_estimate(&self, a_len: usize, b_len: usize, len: usize, _bits: f64) -> Estimate {
        self.convolver.product_estimate(a_len, b_len, len)
    }

    fn borrow<'a>(&self, tally: &'a [u64]) -> Option<&'a [u64]> {
        Some(tally)
    }

    fn power(
        &mut self,
        job: &mut Job,
        base: &[u64],
        exponent: u64,
        len: usize,
    ) -> Option<Result<Vec<u64>>> {
        Some(self.convolver.cyclic_power_within(job, base, exponent, len))
    }

    fn power_estimate(&self, base_len: usize, exponent: u64, len: usize) -> Option<Estimate> {
        Some(self.convolver.power_estimate(base_len, exponent, len))
    }
}
