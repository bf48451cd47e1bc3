//! The kinds of number that `count` and `digits` count in, so that each method is written once.

pub(crate) mod big;
pub(crate) mod modular;

use dashu_int::UBig;

use crate::Result;
use crate::job::{Estimate, Job};
use crate::modular::power;

/// The nanoseconds that one operation takes on numbers of some size.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    /// A sum, perhaps with a product by a word.
    pub add: f64,
    /// One term of a dot product whose result has this size.
    pub mul: f64,
}

/// Arithmetic on counts: residues, exact integers, or probabilities in fixed point.
///
/// In fixed point, `one`, `dot` and `convolve` allow for the scale. `integer` does not, so that
/// `mul` can multiply a probability by a plain integer.
pub(crate) trait Numbers {
    /// Its default value is 0.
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

    /// The cost of arithmetic where exact counts would have this many bits.
    fn price(&self, bits: f64) -> Price;
    /// The memory for one number where exact counts would have this many bits.
    fn bytes(&self, bits: f64) -> f64;
    fn convolve_estimate(&self, a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate;

    fn is_fixed_point(&self) -> bool {
        false
    }

    /// Whether the numbers grow with the counts.
    fn is_exact(&self) -> bool {
        false
    }

    /// The bits of the largest of these counts, or 0 for numbers of a fixed size.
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

    /// The inverse of each number from 1 to `len` − 1, at that index. They must all exist.
    fn inverses(&self, _len: usize) -> Result<Vec<Self::Value>> {
        Ok(Vec::new())
    }

    /// The count, or the probability, that the start has before any step.
    fn one(&self) -> Self::Value {
        self.integer(&UBig::ONE)
    }

    /// Divides a probability by the `total` ways of the step just taken. A count stays as it is.
    fn normalize(&self, _count: &mut Self::Value, _total: &UBig) {}

    /// The same slice as counts, if counts are `u64`, which saves a copy.
    fn tally_as_counts<'a>(&self, _tally: &'a [u64]) -> Option<&'a [Self::Value]> {
        None
    }

    /// base^exponent modulo x^len − 1, or `None` if these numbers have no quicker way than
    /// doubling.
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

    /// The product of each base to its exponent.
    fn product_of_powers(&self, powers: &[(&UBig, u64)]) -> Self::Value {
        let one = self.integer(&UBig::ONE);
        match *powers {
            [] => one,
            [(base, exponent)] => power(one, &self.integer(base), exponent, |a, b| self.mul(a, b)),
            _ => {
                let (left, right) = powers.split_at(powers.len() / 2);
                let [left, right] = [left, right].map(|half| self.product_of_powers(half));
                self.mul(&left, &right)
            }
        }
    }
}
