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
use pass::Passes;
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
    forward: Twiddles,
    inverse: Twiddles,
}

impl Transform {
    pub fn new(isa: Isa, prime: Prime) -> Self {
        let (forward, inverse) = Default::default();
        Self {
            isa,
            prime,
            modulus: prime.modulus(),
            forward,
            inverse,
        }
    }

    /// Grows the tables to serve this many points, which is at most [`MAX_POINTS`].
    pub fn reserve(&mut self, points: usize) -> Result<()> {
        let nodes = points / ROW;
        if self.inverse.nodes() < nodes {
            let root = self.prime.root(1 << 23);
            let inverse_root = self.modulus.pow(root, (1 << 23) - 1);
            with_simd!(self.isa, |simd| {
                self.forward = Twiddles::new(simd, self.prime, root, nodes)?;
                self.inverse = Twiddles::new(simd, self.prime, inverse_root, nodes)?;
            });
        }
        Ok(())
    }

    /// Turns the first `len` values, coefficients below 4p, into `points` ≥ `len` points. Fewer
    /// points of a polynomial are the start of more. The buffer holds the next power of two.
    pub fn forward(&self, buffer: &mut Buffer, len: usize, points: usize, workers: Workers) {
        // Down to the size of the polynomial, every node holds the polynomial itself.
        let size = len.next_power_of_two().max(granule(self.isa));
        let values = &mut buffer[..points.next_multiple_of(size)];
        workers.zero(&mut values[len..size]);
        let (first, rest) = values.split_at_mut(size);
        rest.chunks_exact_mut(size)
            .for_each(|node| workers.copy(node, first));

        workers.for_each(
            values.chunks_exact_mut(size).enumerate(),
            |(node, values)| {
                let wanted = size.min(points - node * size);
                with_simd!(self.isa, |simd| self
                    .passes(simd, workers)
                    .forward(values, node, wanted));
            },
        );
    }

    /// Multiplies the first `points` points by `other`'s, or by themselves, and turns them into as
    /// many coefficients below 2p. The product must have no more, unless `points` is a power of
    /// two, where it wraps round. Returns the factor that makes the coefficients true.
    #[must_use]
    pub fn multiply(
        &self,
        buffer: &mut Buffer,
        other: Option<&Buffer>,
        points: usize,
        workers: Workers,
    ) -> u64 {
        let values = &mut buffer[..points.next_power_of_two()];
        workers.zero(&mut values[points..]);
        let (leaves, other) = (values.len() / LEAF, other.map(|other| &other[..]));
        with_simd!(self.isa, |simd| self
            .passes(simd, workers)
            .inverse(values, other, 0, points));
        self.modulus
            .mul(self.prime.radix(), self.prime.reciprocal(leaves as u64))
    }

    fn passes<S: Simd>(&self, simd: S, workers: Workers) -> Passes<'_, S> {
        Passes {
            simd,
            p: self.prime.value,
            forward: &self.forward,
            inverse: &self.inverse,
            workers,
        }
    }
}
