//! Exact counts and fixed-point probabilities, as big integers.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use super::{Numbers, Price};
use crate::convolve::ExactConvolver;
use crate::job::{Estimate, Job};
use crate::{Integer, Options, Result};

/// Fixed-point results are always rounded down.
pub(crate) struct Big {
    /// The bits after the binary point, or `None` for exact counts.
    point: Option<usize>,
    convolver: ExactConvolver,
}

impl Big {
    pub fn exact(options: &Options) -> Self {
        Self {
            point: None,
            convolver: ExactConvolver::new().with_options(options.clone()),
        }
    }

    pub fn fixed_point(bits: usize, options: &Options) -> Self {
        Self {
            point: Some(bits),
            ..Self::exact(options)
        }
    }

    /// The 64-bit words in a number, where exact counts would have this many bits.
    fn words(&self, bits: f64) -> f64 {
        self.point.map_or(bits, |point| point as f64) / 64.0
    }

    /// The bits of a product, where exact counts would have this many.
    fn product_bits(&self, bits: f64) -> f64 {
        self.point.map_or(bits, |point| 2.0 * point as f64)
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
            product
                .iter_mut()
                .for_each(|probability| probability.0 >>= point);
        }
        Ok(product)
    }

    fn price(&self, bits: f64) -> Price {
        let words = self.words(bits);
        Price {
            add: 20.0 + words * if self.point.is_some() { 3.0 } else { 0.7 },
            mul: Integer::mul_nanos(self.product_bits(bits)),
        }
    }

    fn bytes(&self, bits: f64) -> f64 {
        Integer::bytes(64.0 * self.words(bits))
    }

    fn convolve_estimate(&self, a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate {
        ExactConvolver::product_estimate(a_len, b_len, len, self.product_bits(bits))
    }

    fn is_fixed_point(&self) -> bool {
        self.point.is_some()
    }

    fn is_exact(&self) -> bool {
        self.point.is_none()
    }

    fn bits<'a>(&self, counts: impl IntoIterator<Item = &'a Integer>) -> f64 {
        let bits = counts.into_iter().map(|count| count.0.bit_len());
        bits.max().unwrap_or(0) as f64
    }

    fn one(&self) -> Integer {
        Integer(IBig::ONE << self.point.unwrap_or(0))
    }

    fn normalize(&self, count: &mut Integer, total: &UBig) {
        if self.point.is_some() && total.bit_len() > 1 {
            count.0 /= total.as_ibig();
        }
    }
}
