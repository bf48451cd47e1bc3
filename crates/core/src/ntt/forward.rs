//! From coefficients down the tree to leaves. Values are below 4p on the way.

use bytemuck::cast_slice_mut;

use super::butterfly::{Butterfly, Forward};
use super::layout::{BLOCK, ROW, halves, quarters};
use super::pass::Passes;
use super::top;
use crate::simd::Simd;

impl<S: Simd> Passes<'_, S> {
    /// Turns the `len` coefficients at the start of `values` into `points` points.
    pub fn forward_from_root(&self, values: &mut [u32], len: usize, points: usize) {
        // Down to the size of the polynomial, every node holds the polynomial itself.
        let mut size = len.next_power_of_two().max(ROW * S::LANES);
        let values = &mut values[..points.next_multiple_of(size)];
        self.workers.zero(&mut values[len..size]);
        let mut kept = size;
        if values.len() == 2 * size && size > ROW * S::LANES {
            size /= 2;
            kept = top::kept(size, (points - 1) % size + 1);
            self.top_two_levels(values, points.div_ceil(size), kept);
        } else {
            let (first, rest) = values.split_at_mut(size);
            rest.chunks_exact_mut(size)
                .for_each(|node| self.workers.copy(node, first));
        }
        let nodes = values
            .chunks_exact_mut(size)
            .take(points.div_ceil(size))
            .enumerate();
        self.workers
            .for_each(nodes, |(node, values)| match points - node * size {
                wanted if wanted < size => {
                    self.forward(&mut values[..kept], node * (size / kept), wanted)
                }
                _ => self.forward_whole(values, node),
            });
    }

    /// Leaves the first `wanted` values of a node's leaves in `values`. The rest are unspecified.
    fn forward(&self, values: &mut [u32], node: usize, wanted: usize) {
        if wanted == values.len() {
            return self.forward_whole(values, node);
        }
        let [low, high] = halves(values);
        let (half, w) = (low.len(), self.forward.get(node));
        if wanted <= half {
            self.map_columns(
                [low, high],
                [w],
                #[inline(always)]
                |f, [a, b], [w]| [Forward::radix_2(f, [a, b], w)[0], b],
            );
            self.forward(low, 2 * node, wanted);
        } else {
            self.radix_2::<Forward>([low, high], w);
            self.workers_for(wanted).join(
                || self.forward_whole(low, 2 * node),
                || self.forward(high, 2 * node + 1, wanted - half),
            );
        }
    }

    /// Goes depth first, so that a node that fits in a cache is finished before it is evicted.
    fn forward_whole(&self, values: &mut [u32], node: usize) {
        if values.len() <= BLOCK {
            return self.forward_block(values, node);
        }
        self.radix_4::<Forward>(quarters(values), self.forward.with_children(node));
        self.workers_for(values.len()).for_each(
            quarters(values).into_iter().zip(4 * node..),
            |(values, node)| self.forward_whole(values, node),
        );
    }

    /// Goes level by level, for a node that fits in the L1 cache.
    fn forward_block(&self, values: &mut [u32], node: usize) {
        let size = values.len();
        if size.ilog2() % 2 == 1 {
            self.radix_2::<Forward>(halves(values), self.forward.get(node));
        }
        self.block_level::<Forward, 4096>(values, node, self.forward);
        self.block_level::<Forward, 1024>(values, node, self.forward);
        self.block_level::<Forward, 256>(values, node, self.forward);
        self.block_level::<Forward, 64>(values, node, self.forward);
        self.rows_to_leaves(cast_slice_mut(values), node * (size / ROW));
    }
}
