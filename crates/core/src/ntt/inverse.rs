//! From the product of two sets of leaves up the tree to coefficients. Values are below 2p on the
//! way, and a node of s values comes out s / 8 times too large.

use bytemuck::{cast_slice, cast_slice_mut};

use super::butterfly::Inverse;
use super::field::Factor;
use super::layout::{BLOCK, ROW, halves, quarters, whole_nodes};
use super::pass::Passes;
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
        self.top_two_levels_back(quarters(values).map(|values| &mut values[columns..]), whole);
        if columns > 0 {
            self.truncated_inverse(quarters(values)[whole], whole, columns);
            self.top_two_levels_back(
                quarters(values).map(|values| &mut values[..columns]),
                whole + 1,
            );
        }
    }

    /// The two levels below the root, for columns in which the first `known` quarters have their
    /// node's values and the product's other quarters are 0. The next quarter gets its node's values.
    ///
    /// For a product with quarters A, B, C and 0, the nodes hold A + C ± B and A − C ± w·B, here
    /// all at a quarter of the root's scale. So a + b = 2(A + C) and a − b = 2B. With two known, C is
    /// 0 and c = A + w·B. With three, d = c − 2w·B and c + d = 2(A − C). The results are 4A, 4B, 4C.
    fn top_two_levels_back(&self, quarters: [&mut [u32]; 4], known: usize) {
        let w = self.forward.get(1);
        match known {
            2 => {
                let one_half = Factor::new(self.p.div_ceil(2), self.p);
                self.map_columns(
                    quarters,
                    [w, one_half],
                    #[inline(always)]
                    |f, [a, b, _, d], [w, one_half]| {
                        let (a, b) = (f.add(a, b), f.sub(a, b));
                        let c = f.mul(f.simd.add(a, f.mul(b, w)), one_half);
                        [f.add(a, a), f.add(b, b), c, d]
                    },
                );
            }
            3 => self.map_columns(
                quarters,
                [w],
                #[inline(always)]
                |f, [a, b, c, _], [w]| {
                    let (a, b) = (f.add(a, b), f.sub(a, b));
                    let d = f.sub(c, f.mul(b, w));
                    let c = f.add(c, d);
                    [f.add(a, c), f.add(b, b), f.sub(a, c), d]
                },
            ),
            _ => self.radix_4::<Inverse>(quarters, self.inverse.with_children(0)),
        }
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
