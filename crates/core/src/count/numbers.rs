//! The kinds of number that the methods count in.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::convolve::BigConvolver;
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::{Convolver, Integer, Options, Result};

/// What one operation on numbers of some size costs in nanoseconds, and one number in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    /// A sum, perhaps with a product by a word.
    pub add: f64,
    /// A term of a dot product that has this size.
    pub mul: f64,
    pub bytes: f64,
}

/// Arithmetic on counts. Those that are shares of a whole have a scale, which `whole` gives, `share`
/// and `dot` and `convolve` keep, and `integer` and `mul` ignore.
pub(super) trait Numbers {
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
    fn convolve_estimate(&self, a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate;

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
pub(super) struct Modular {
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

    fn price(&self, _bits: f64) -> Price {
        Price {
            add: 2.0,
            mul: 0.7,
            bytes: 8.0,
        }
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

/// Exact counts, or fixed-point shares that are always rounded down.
pub(super) struct Big {
    /// The bits after the point, for shares.
    point: Option<usize>,
    convolver: BigConvolver,
}

impl Big {
    pub fn exact(options: &Options) -> Self {
        Self {
            point: None,
            convolver: BigConvolver::new(options),
        }
    }

    pub fn fixed_point(bits: usize, options: &Options) -> Self {
        Self {
            point: Some(bits),
            ..Self::exact(options)
        }
    }

    /// The bits of a product, where exact counts would have this many.
    fn product_bits(&self, bits: f64) -> f64 {
        self.point.map_or(bits, |point| 2.0 * point as f64)
    }

    /// The nanoseconds for a product that has this many bits.
    pub fn mul_nanos(bits: f64) -> f64 {
        let words = 1.0 + bits / 128.0;
        30.0 + words * words.min(6.0 * words.sqrt()).min(400.0)
    }

    /// What it costs to write a number of this many bits in decimal.
    pub fn printing(bits: f64) -> Estimate {
        Estimate {
            nanos: Self::mul_nanos(bits) * (2.0 + bits / 64.0).log2(),
            bytes: 2.0 * bits,
        }
    }
}

impl Numbers for Big {
    type Value = Integer;

    fn integer(&self, number: &UBig) -> Integer {
        Integer(number.clone().into())
    }

    fn add(&self, sum: &mut Integer, term: &Integer) {
        sum.0 += &term.0;
    }

    fn sub(&self, sum: &mut Integer, term: &Integer) {
        sum.0 -= &term.0;
    }

    fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        Integer(&a.0 * &b.0)
    }

    fn dot(&self, a: &[Integer], b: &[Integer]) -> Integer {
        let sum: IBig = a.iter().zip(b).map(|(a, b)| &a.0 * &b.0).sum();
        Integer(sum >> self.point.unwrap_or(0))
    }

    fn convolve(
        &mut self,
        job: &mut Job,
        a: &[Integer],
        b: &[Integer],
        len: usize,
    ) -> Result<Vec<Integer>> {
        let mut product = self.convolver.cyclic_within(job, a, b, len)?;
        if let Some(point) = self.point {
            product.iter_mut().for_each(|share| share.0 >>= point);
        }
        Ok(product)
    }

    fn price(&self, bits: f64) -> Price {
        let words = self.point.map_or(bits, |point| point as f64) / 64.0;
        Price {
            add: 20.0 + words * if self.point.is_some() { 3.0 } else { 0.7 },
            mul: Self::mul_nanos(self.product_bits(bits)),
            bytes: if words <= 2.0 {
                24.0
            } else {
                56.0 + 9.0 * words
            },
        }
    }

    fn convolve_estimate(&self, a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate {
        BigConvolver::product_estimate(a_len, b_len, len, self.product_bits(bits))
    }

    fn whole(&self) -> Integer {
        Integer(IBig::ONE << self.point.unwrap_or(0))
    }

    fn share(&self, count: &mut Integer, total: &UBig) {
        if self.point.is_some() && total.bit_len() > 1 {
            count.0 /= total.as_ibig();
        }
    }
}
