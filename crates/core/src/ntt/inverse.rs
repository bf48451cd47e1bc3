//! From the product of two sets of leaves up the tree to coefficients. Values are below 2p on the
//! way, and a node of s values comes out s / 8 times too large.

use bytemuck::{cast_slice, cast_slice_mut};

use super::butterfly::Inverse;
use super::field::Factor;
use super::pass::{Passes, halves, quarters};
use super::{BLOCK, ROW};
use crate::simd::Simd;

impl<S: Simd> Passes<'_, S> {
    /// Van der Hoeven's truncated inverse. The first `known` of `values` are leaves, and
    /// the rest are the node's last coefficients, scaled; at the root, which must be more than half
    /// known, those count as 0. The leaves are multiplied by `other` (all its leaves, or `None` to
    /// square) and become the first coefficients.
    pub fn inverse(&self, values: &mut [u32], other: Option<&[u32]>, node: usize, known: usize) {
        if known == values.len() {
            return self.inverse_whole(values, other, node);
        }
        let [low, high] = halves(values);
        let (half, w) = (low.len(), self.forward.get(node));
        if known >= half {
            // Where `high` is known, the left child gives both `low` and the right child.
            let known = known - half;
            self.inverse_whole(low, other, 2 * node);
            let tails = [&mut low[known..], &mut high[known..]];
            if node == 0 {
                self.pairs(
                    tails,
                    w,
                    #[inline(always)]
                    |f, [left, _], _| [f.add(left, left), left],
                );
            } else {
                self.pairs(
                    tails,
                    w,
                    #[inline(always)]
                    |f, [left, high], w| {
                        let right = f.sub(left, f.mul(high, w));
                        [f.add(left, right), right]
                    },
                );
            }
            if known > 0 {
                self.inverse(high, other, 2 * node + 1, known);
                self.radix_2::<Inverse>(
                    [&mut low[..known], &mut high[..known]],
                    self.inverse.get(node),
                );
            }
        } else {
            // The left child is low + w·high, at half the scale.
            let one_half = Factor::new(self.p.div_ceil(2), self.p);
            self.pairs(
                [&mut low[known..], &mut high[known..]],
                w,
                #[inline(always)]
                move |f, [low, high], w| {
                    [
                        f.mul(f.simd.add(low, f.mul(high, w)), f.splat(one_half)),
                        high,
                    ]
                },
            );
            self.inverse(low, other, 2 * node, known);
            self.pairs(
                [&mut low[..known], &mut high[..known]],
                w,
                #[inline(always)]
                |f, [left, high], w| [f.sub(f.add(left, left), f.mul(high, w)), high],
            );
        }
    }

    fn inverse_whole(&self, values: &mut [u32], other: Option<&[u32]>, node: usize) {
        if values.len() <= BLOCK {
            return self.inverse_block(values, other, node);
        }
        self.workers_for(values.len()).for_each(
            quarters(values).into_iter().zip(4 * node..),
            |(values, node)| self.inverse_whole(values, other, node),
        );
        self.radix_4::<Inverse>(values, self.inverse.family(node));
    }

    fn inverse_block(&self, values: &mut [u32], other: Option<&[u32]>, node: usize) {
        let size = values.len();
        let other = other.map(|leaves| cast_slice(&leaves[node * size..][..size]));
        self.multiply_leaves(cast_slice_mut(values), other, node * (size / ROW));
        self.leaves_to_rows(cast_slice_mut(values), node * (size / ROW));
        self.block_level::<Inverse, 64>(values, node, self.inverse);
        self.block_level::<Inverse, 256>(values, node, self.inverse);
        self.block_level::<Inverse, 1024>(values, node, self.inverse);
        self.block_level::<Inverse, 4096>(values, node, self.inverse);
        if size.ilog2() % 2 == 1 {
            self.radix_2::<Inverse>(halves(values), self.inverse.get(node));
        }
    }
}
