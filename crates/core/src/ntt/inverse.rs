//! From the product of two sets of leaves up the tree to coefficients. Values are below 2p on the
//! way, and a node of s values comes out s / 8 times too large.

use bytemuck::{cast_slice, cast_slice_mut};

use super::butterfly::Inverse;
use super::field::Factor;
use super::layout::{BLOCK, ROW, halves, quarters, whole_nodes};
use super::pass::Passes;
use super::top;
use crate::simd::Simd;

impl<S: Simd> Passes<'_, S> {
    /// Multiplies the first `points` of `values`, more than half of them, by the leaves `other` (or
    /// by themselves), and turns them into the coefficients of a product that has no more.
    pub fn inverse_to_root(&self, values: &mut [u32], other: Option<&[u32]>, points: usize) {
        if points == values.len() {
            return self.inverse_whole(values, other, 0);
        }
        let quarter = values.len() / 4;
        self.workers_for(points)
            .for_each(whole_nodes(values, points, quarter), |(values, node)| {
                self.inverse_whole(values, other, node)
            });
        // One more quarter is known in the first columns, once the others have completed it.
        let (whole, columns) = (points / quarter, points % quarter);
        let kept = top::kept(quarter, columns);
        self.top_two_levels_back(quarters(values), whole, columns, kept);
        if columns == 0 {
            return;
        }
        let (last, shortened_by) = (&mut values[whole * quarter..][..kept], quarter / kept);
        if shortened_by > 1 {
            // What is known takes the scale of the levels that are skipped.
            self.map_columns(
                [&mut last[..columns]],
                [Factor::new(shortened_by as u32, self.p)],
                #[inline(always)]
                |f, [known], [scale]| [f.mul(known, scale)],
            );
        }
        self.truncated_inverse(last, whole * shortened_by, columns);
        let first_columns = quarters(values).map(|values| &mut values[..columns]);
        self.top_two_levels_back(first_columns, whole + 1, 0, columns);
    }

    /// Van der Hoeven's truncated inverse. The first `known` of `values` are the coefficients of
    /// [`whole_nodes`], and become the node's own. The rest are the node's last coefficients.
    fn truncated_inverse(&self, values: &mut [u32], node: usize, known: usize) {
        let [low, high] = halves(values);
        let (half, w) = (low.len(), self.forward.get(node));
        if known >= half {
            // Where `high` is known, the left child gives both `low` and the right child.
            let known = known - half;
            self.map_columns(
                [&mut low[known..], &mut high[known..]],
                [w],
                #[inline(always)]
                |f, [left, high], [w]| {
                    let right = f.sub(left, f.mul(high, w));
                    [f.add(left, right), right]
                },
            );
            if known > 0 {
                self.truncated_inverse(high, 2 * node + 1, known);
                self.radix_2::<Inverse>(
                    [&mut low[..known], &mut high[..known]],
                    self.inverse.get(node),
                );
            }
        } else {
            // The left child is low + w·high. Doubled, what is known of it has this node's scale.
            self.map_columns(
                [&mut low[..known]],
                [],
                #[inline(always)]
                |f, [left], []| [f.add(left, left)],
            );
            self.map_columns(
                [&mut low[known..], &mut high[known..]],
                [w],
                #[inline(always)]
                |f, [low, high], [w]| [f.add(low, f.mul(high, w)), high],
            );
            self.truncated_inverse(low, 2 * node, known);
            self.map_columns(
                [&mut low[..known], &mut high[..known]],
                [w],
                #[inline(always)]
                |f, [left, high], [w]| [f.sub(left, f.mul(high, w)), high],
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
        self.radix_4::<Inverse>(quarters(values), self.inverse.with_children(node));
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
