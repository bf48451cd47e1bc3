//! The number-theoretic transform, written once for every back end.
//!
//! Node k of a binary tree holds a polynomial modulo x^s − w(k)², and its children 2k and 2k + 1
//! hold that polynomial modulo x^(s/2) − w(k) and x^(s/2) + w(k). The root is modulo x^s − 1, and
//! the leaves have 8 coefficients. A product of n coefficients is fixed by the first n values of
//! the leaves, its *points*, so only those are computed: the cost has no step at powers of two.

mod buffer;
mod butterfly;
mod field;
mod forward;
mod inverse;
mod pass;
pub(crate) mod pointwise;
mod prime;
#[cfg(test)]
mod tests;
mod tile;
mod twiddles;

pub(crate) use buffer::Buffer;
pub(crate) use prime::{PRIMES, Prime};

use crate::Result;
use crate::modular::Modulus;
use crate::simd::{Isa, Simd, with_simd};
use crate::workers::Workers;
use pass::{Passes, halves};
use twiddles::Twiddles;

/// The coefficients of a leaf.
const LEAF: usize = 8;
/// The values in a cache line, and in the smallest node that whole vectors work on.
pub(crate) const ROW: usize = 16;
/// The values in the largest node that is worked level by level.
const BLOCK: usize = 4096;
/// The primes have roots of unity for 2^23 leaves.
pub(crate) const MAX_POINTS: usize = LEAF << 23;

/// A number of points must be a multiple of this.
pub(crate) fn granule(isa: Isa) -> usize {
    ROW * isa.lanes()
}

/// The transform modulo one prime, with its tables.
pub(crate) struct Transform {
    isa: Isa,
    pub prime: Prime,
    pub modulus: Modulus,
    /// The twiddles of the way down, then those of the way up.
    tables: Buffer,
}

impl Transform {
    pub fn new(isa: Isa, prime: Prime) -> Self {
        Self {
            isa,
            prime,
            modulus: prime.modulus(),
            tables: Buffer::default(),
        }
    }

    /// Grows the tables to serve this many points, which is at most [`MAX_POINTS`].
    pub fn reserve(&mut self, points: usize) -> Result<()> {
        let len = 4 * (points / ROW).next_multiple_of(ROW);
        if self.tables.len() < len {
            self.tables = Buffer::new(len)?;
            let root = self.prime.root(1 << 23);
            let roots = [root, self.modulus.pow(root, (1 << 23) - 1)];
            for (table, root) in halves(&mut self.tables).into_iter().zip(roots) {
                with_simd!(self.isa, |simd| twiddles::fill(
                    simd, self.prime, root, table
                ));
            }
        }
        Ok(())
    }

    /// Turns the first `len` values, coefficients below 4p, into `points` ≥ `len` points. Fewer
    /// points of a polynomial are the start of more. `values` is of a [`Buffer`], and holds the
    /// next power of two.
    pub fn forward(&self, values: &mut [u32], len: usize, points: usize, workers: Workers) {
        with_simd!(self.isa, |simd| self
            .passes(simd, workers)
            .forward_from_root(values, len, points));
    }

    /// Multiplies the first `points` points by `other`'s, or by themselves, and turns them into as
    /// many coefficients below 2p. The product must have no more, unless `points` is a power of
    /// two, where it wraps round. Returns the factor that makes the coefficients true.
    #[must_use]
    pub fn multiply(
        &self,
        values: &mut [u32],
        other: Option<&[u32]>,
        points: usize,
        workers: Workers,
    ) -> u64 {
        let values = &mut values[..points.next_power_of_two()];
        with_simd!(self.isa, |simd| self
            .passes(simd, workers)
            .inverse_to_root(values, other, points));
        self.modulus.mul(
            self.prime.radix(),
            self.prime.reciprocal((values.len() / LEAF) as u64),
        )
    }

    fn passes<'a, S: Simd>(&'a self, simd: S, workers: Workers<'a>) -> Passes<'a, S> {
        let (forward, inverse) = self.tables.split_at(self.tables.len() / 2);
        let [forward, inverse] = [forward, inverse].map(Twiddles::new);
        Passes {
            simd,
            p: self.prime.value,
            forward,
            inverse,
            workers,
        }
    }
}
