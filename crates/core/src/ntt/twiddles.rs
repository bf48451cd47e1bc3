//! The roots of unity, in the order in which the transform visits them.

use bytemuck::{cast_slice, cast_slice_mut};

use super::field::{Factor, Field};
use super::layout::{ROW, halves};
use super::prime::Prime;
use crate::simd::Simd;

/// A factor w(k) for each node k, where w(0) = 1, w(2k)² = w(k) and w(2k + 1)² = −w(k); or the
/// inverses of those. The table for a size is the start of the table for any larger one.
#[derive(Clone, Copy)]
pub(super) struct Twiddles<'a> {
    values: &'a [u32],
    quotients: &'a [u32],
}

/// Fills the two halves of `table`, whole rows each, from a `root` of order 2^23.
pub(super) fn fill<S: Simd>(simd: S, prime: Prime, root: u64, table: &mut [u32]) {
    let (p, modulus, [values, quotients]) = (prime.value, prime.modulus(), halves(table));
    // w(2^j + k) = w(2^j)·w(k) for k below 2^j, and w(2^j) has order 2^(j + 2).
    let mut steps = [root; 22];
    for j in (1..steps.len()).rev() {
        steps[j - 1] = modulus.mul(steps[j], steps[j]);
    }
    values[0] = 1;
    for k in 1..ROW {
        let j = k.ilog2() as usize;
        values[k] = modulus.mul(steps[j], values[k - (1 << j)].into()) as u32;
    }
    simd.run(
        #[inline(always)]
        || {
            let field = Field::new(simd, p);
            for j in ROW.ilog2()..values.len().next_power_of_two().ilog2() {
                let step = field.splat(Factor::new(steps[j as usize] as u32, p));
                let (known, next) = values.split_at_mut(1 << j);
                for (next, &known) in cast_slice_mut(next).iter_mut().zip(cast_slice(known)) {
                    *next = field.below_p(field.mul(known, step));
                }
            }
            let radix = field.splat(Factor::new(prime.radix() as u32, p));
            for (quotient, &value) in cast_slice_mut(quotients).iter_mut().zip(cast_slice(values)) {
                *quotient = field.factor(value, radix).quotient;
            }
        },
    );
}

impl<'a> Twiddles<'a> {
    /// A view of a table from [`fill`].
    pub fn new(table: &'a [u32]) -> Self {
        let (values, quotients) = table.split_at(table.len() / 2);
        Self { values, quotients }
    }

    #[inline(always)]
    pub fn get(self, node: usize) -> Factor<u32> {
        Factor {
            value: self.values[node],
            quotient: self.quotients[node],
        }
    }

    /// The factors of a node and of its two children.
    #[inline(always)]
    pub fn with_children(self, node: usize) -> [Factor<u32>; 3] {
        [self.get(node), self.get(2 * node), self.get(2 * node + 1)]
    }

    /// The part of the table for `count` nodes from `first` on.
    #[inline(always)]
    pub fn part(self, first: usize, count: usize) -> Self {
        Self {
            values: &self.values[first..][..count],
            quotients: &self.quotients[first..][..count],
        }
    }

    /// The factors of the nodes from `first` on, one in each lane.
    #[inline(always)]
    pub fn lanes<S: Simd>(self, simd: S, first: usize) -> Factor<S::Vector> {
        Factor {
            value: simd.load(&self.values[first..]),
            quotient: simd.load(&self.quotients[first..]),
        }
    }
}
