//! The transform modulo one prime, on the back end chosen at run time.

use super::buffer::Buffer;
use super::layout::{LEAF, ROW, halves};
use super::pass::Passes;
use super::prime::Prime;
use super::twiddles::{self, Twiddles};
use crate::Result;
use crate::modular::Modulus;
use crate::simd::{Isa, Simd, with_simd};
use crate::workers::Workers;

/// The transform modulo one prime, with its tables.
pub(crate) struct Transform {
    isa: Isa,
    pub prime: Prime,
    pub modulus: Modulus,
    /// The twiddle factors of the forward transform, then those of the inverse.
    pub(super) tables: Buffer,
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

    /// Grows the tables to serve this many points, which is at most [`MAX_POINTS`](super::MAX_POINTS).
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

    /// Turns the first `len` values, coefficients below 2p, into `points` ≥ `len` points. The
    /// result for fewer points is a prefix of that for more. `values` must lie in a [`Buffer`], and
    /// be as long as `points` rounded up to a power of two.
    pub fn forward(&self, values: &mut [u32], len: usize, points: usize, workers: Workers) {
        debug_assert!(
            values[..len]
                .iter()
                .all(|&value| value < 2 * self.prime.value)
        );
        with_simd!(self.isa, |simd| self
            .passes(simd, workers)
            .forward_from_root(values, len, points));
    }

    /// Multiplies the first `points` points by `other`'s, or by themselves, and turns them into as
    /// many coefficients below 2p. The product must have no more, unless `points` is a power of
    /// two, where it wraps round. Returns the factor by which the coefficients must still be
    /// multiplied.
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

    pub(super) fn passes<'a, S: Simd>(&'a self, simd: S, workers: Workers<'a>) -> Passes<'a, S> {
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
