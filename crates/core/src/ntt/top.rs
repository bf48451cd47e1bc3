//! The two levels below the root, where more than half of its leaves are wanted.
//!
//! The last quarter in use may have few points. They all lie below one small node on its left,
//! so the quarter is *shortened* as it is made, and most of its memory is never touched.

use super::butterfly::{Butterfly, Forward, Inverse};
use super::field::{Factor, Field, One};
use super::layout::{BLOCK, quarters};
use super::pass::{Passes, Stream};
use crate::simd::Simd;

impl<S: Simd> Passes<'_, S> {
    /// How many values to keep of a quarter with this many points: twice a node that has them all.
    /// Threads need long passes, so they keep the whole quarter.
    pub fn kept(&self, quarter: usize, points: usize) -> usize {
        if self.workers_for(4 * quarter).is_parallel() {
            return quarter;
        }
        quarter.min(BLOCK.max(2 * points.next_power_of_two()))
    }

    /// Takes a root whose second half counts as 0 to its first `count` quarters, which is 3 or 4.
    /// The last is shortened to `kept` values.
    pub fn top_two_levels(&self, values: &mut [u32], count: usize, kept: usize) {
        #[inline(always)]
        fn four_nodes<S: Simd>(
            f: Field<S>,
            low: [S::Vector; 2],
            w: Factor<S::Vector>,
        ) -> [S::Vector; 4] {
            let ([a, b], [c, d]) = (Forward::radix_2(f, low, One), Forward::radix_2(f, low, w));
            [a, b, c, d]
        }
        let [a, b, c, d] = quarters(values);
        if count == 4 {
            self.map_quarters(
                [a, b, c, d],
                0,
                kept,
                #[inline(always)]
                |f, [a, b, ..], [w, _]| four_nodes(f, [a, b], w),
            );
        } else {
            self.map_quarters(
                [a, b, c],
                0,
                kept,
                #[inline(always)]
                |f, [a, b, _], [w, _]| {
                    let [a, b, c, _] = four_nodes(f, [a, b], w);
                    [a, b, c]
                },
            );
        }
    }

    /// The way back, for the columns from `first` on. There the first `known` quarters have their
    /// node's values, and the product's other quarters are 0. The next quarter gets its node's
    /// values, shortened to `kept`.
    ///
    /// For a product with quarters A, B, C and 0, the nodes hold A + C ± B and A − C ± w·B, here
    /// all at a quarter of the root's scale. So a + b = 2(A + C) and a − b = 2B. With two known, C is
    /// 0 and c = A + w·B. With three, d = c − 2w·B and c + d = 2(A − C). The results are 4A, 4B, 4C.
    pub fn top_two_levels_back(
        &self,
        [a, b, c, d]: [&mut [u32]; 4],
        known: usize,
        first: usize,
        kept: usize,
    ) {
        match known {
            2 => self.map_quarters(
                [a, b, c],
                first,
                kept,
                #[inline(always)]
                |f, [a, b, _], [w, one_half]| {
                    let (a, b) = (f.add(a, b), f.sub(a, b));
                    let c = f.mul(f.simd.add(a, f.mul(b, w)), one_half);
                    [f.add(a, a), f.add(b, b), c]
                },
            ),
            3 => self.map_quarters(
                [a, b, c, d],
                first,
                kept,
                #[inline(always)]
                |f, [a, b, c, _], [w, _]| {
                    let (a, b) = (f.add(a, b), f.sub(a, b));
                    let d = f.sub(c, f.mul(b, w));
                    let c = f.add(c, d);
                    [f.add(a, c), f.add(b, b), f.sub(a, c), d]
                },
            ),
            _ => self.radix_4::<Inverse>([a, b, c, d], self.inverse.with_children(0)),
        }
    }

    /// [`map_columns`](Self::map_columns) from column `first` on, with the factors w(1) and 1/2.
    /// `map` must not read the last quarter, which is shortened unless all of it is `kept`.
    ///
    /// Cut that quarter into pieces d(j) of h = `kept` / 2 values, and let its leftmost node of that
    /// size be modulo x^h − r. It keeps d(0), and then d(1) + r·d(2) + r²·d(3) + …, below 2p. These
    /// stand for the node's parent: they give the same left child, and the points need no more.
    fn map_quarters<const N: usize>(
        &self,
        mut quarters: [&mut [u32]; N],
        first: usize,
        kept: usize,
        map: impl Fn(Field<S::Streaming>, [Stream<S>; N], [Factor<Stream<S>>; 2]) -> [Stream<S>; N]
        + Copy
        + Send
        + Sync,
    ) {
        let (p, len, half) = (self.p, quarters[0].len(), kept / 2);
        let (w, one_half) = (self.forward.get(1), Factor::new(p.div_ceil(2), p));
        if kept == len {
            return self.map_columns(quarters.map(|q| &mut q[first..]), [w, one_half], map);
        }
        let pieces = quarters.each_mut().map(|q| &mut q[first..half]);
        self.map_columns(pieces, [w, one_half], map);
        quarters[N - 1][half..kept].fill(0);
        let (r, mut power) = (self.forward.get((N - 1) * len / kept).value, 1);
        for start in (half..len).step_by(half) {
            let mut index = 0;
            let pieces = quarters.each_mut().map(|q| {
                index += 1;
                &mut q[if index < N { start } else { half }..][..half]
            });
            self.map_columns(
                pieces,
                [w, one_half, Factor::new(power, p)],
                #[inline(always)]
                move |f, old, [w, one_half, power]| {
                    let mut new = map(f, old, [w, one_half]);
                    new[N - 1] = f.add(old[N - 1], f.mul(new[N - 1], power));
                    new
                },
            );
            power = (u64::from(power) * u64::from(r) % u64::from(p)) as u32;
        }
    }
}
