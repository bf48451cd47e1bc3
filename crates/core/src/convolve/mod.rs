//! Products and powers of polynomials.

use dashu_int::IBig;

use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::{Integer, Options, Result};

/// Multiplies polynomials modulo any 64-bit number.
#[derive(Debug)]
pub struct Convolver {
    modulus: Modulus,
    options: Options,
}

impl Convolver {
    /// A convolver for coefficients modulo `modulus`.
    pub fn new(modulus: u64) -> Result<Self> {
        Ok(Self {
            modulus: Modulus::new(modulus)?,
            options: Options::new(),
        })
    }

    /// The same convolver with these options.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// a·b.
    pub fn linear(&mut self, a: &[u64], b: &[u64]) -> Result<Vec<u64>> {
        if a.is_empty() || b.is_empty() {
            return Ok(Vec::new());
        }
        self.cyclic(a, b, a.len() + b.len() - 1)
    }

    /// a·b modulo x^len − 1.
    pub fn cyclic(&mut self, a: &[u64], b: &[u64], len: usize) -> Result<Vec<u64>> {
        Modulus::new(len as u64)?;
        let mut job = Job::start(
            &self.options,
            self.product_estimate(a.len(), b.len(), len),
            None,
        )?;
        self.cyclic_within(&mut job, a, b, len)
    }

    /// base^exponent modulo x^len − 1.
    pub fn cyclic_power(&mut self, base: &[u64], exponent: u64, len: usize) -> Result<Vec<u64>> {
        Modulus::new(len as u64)?;
        let mut job = Job::start(
            &self.options,
            self.power_estimate(base.len(), exponent, len),
            None,
        )?;
        self.cyclic_power_within(&mut job, base, exponent, len)
    }

    /// What [`Self::cyclic_within`] costs, its result included. Any sizes may be asked about.
    pub(crate) fn product_estimate(&self, a_len: usize, b_len: usize, len: usize) -> Estimate {
        Estimate {
            nanos: 3.0 * a_len as f64 * b_len as f64,
            bytes: 8.0 * len as f64,
        }
    }

    /// What [`Self::cyclic_power_within`] costs at most, its result included.
    pub(crate) fn power_estimate(&self, _base_len: usize, exponent: u64, len: usize) -> Estimate {
        self.product_estimate(len, len, len)
            .repeated(2.0 * (exponent as f64 + 1.0).log2())
    }

    /// [`Self::cyclic`] as a part of a job, which it advances by its estimate. `len` is not 0.
    pub(crate) fn cyclic_within(
        &mut self,
        job: &mut Job,
        a: &[u64],
        b: &[u64],
        len: usize,
    ) -> Result<Vec<u64>> {
        let q = self.modulus;
        let mut product = vec![0; len];
        for (i, &a) in a.iter().enumerate().filter(|(_, a)| **a != 0) {
            for (j, &b) in b.iter().enumerate() {
                let sum = &mut product[(i + j) % len];
                *sum = q.add(*sum, q.mul(q.reduce(a), b));
            }
        }
        job.advance(self.product_estimate(a.len(), b.len(), len).nanos)?;
        Ok(product)
    }

    /// [`Self::cyclic_power`] as a part of a job, which it advances. `len` is not 0.
    pub(crate) fn cyclic_power_within(
        &mut self,
        job: &mut Job,
        base: &[u64],
        exponent: u64,
        len: usize,
    ) -> Result<Vec<u64>> {
        let mut power = self.cyclic_within(job, &[1], &[1], len)?;
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = self.cyclic_within(job, &power, &power, len)?;
            if exponent >> bit & 1 == 1 {
                power = self.cyclic_within(job, &power, base, len)?;
            }
        }
        Ok(power)
    }
}

/// Multiplies polynomials whose coefficients are natural numbers of any size, exactly.
#[derive(Debug)]
pub(crate) struct BigConvolver;

impl BigConvolver {
    pub fn new(_options: &Options) -> Self {
        Self
    }

    /// What [`Self::cyclic_within`] costs when the result's coefficients have up to `bits` bits.
    pub fn product_estimate(a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate {
        let words = 1.0 + bits / 64.0;
        Estimate {
            nanos: (30.0 + words.powf(1.5)) * a_len as f64 * b_len as f64,
            bytes: (24.0 + 8.0 * words) * len as f64,
        }
    }

    /// a·b modulo x^len − 1, as a part of a job, which it advances. `len` is not 0.
    pub fn cyclic_within(
        &mut self,
        job: &mut Job,
        a: &[Integer],
        b: &[Integer],
        len: usize,
    ) -> Result<Vec<Integer>> {
        let mut product = vec![IBig::ZERO; len];
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                product[(i + j) % len] += &a.0 * &b.0;
            }
            job.advance(30.0 * b.len() as f64)?;
        }
        Ok(product.into_iter().map(Integer).collect())
    }
}
