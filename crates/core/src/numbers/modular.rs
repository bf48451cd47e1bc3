//! Counts modulo a number.

use dashu_int::UBig;

use super::{Numbers, Price};
use crate::job::{Estimate, Job};
use crate::memory::try_filled;
use crate::modular::Modulus;
use crate::{Convolver, Options, Result};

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
        // No series of over 2^26 terms can be multiplied, so trial division can stop there.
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

    fn tally_as_counts<'a>(&self, tally: &'a [u64]) -> Option<&'a [u64]> {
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
