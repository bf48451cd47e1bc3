//! The two levels below the root, where more than half of its leaves are wanted.
//!
//! The last quarter in use may have few points. They all lie below one small node on its left,
//! so the quarter is *shortened* as it is made, and most of its memory is never touched.

use super::butterfly::Inverse;
use super::field::{Factor, Field};
use super::layout::{BLOCK, quarters, split_off_each};
use super::pass::{Map, Passes};
use crate::modular::Modulus;
use crate::simd::Simd;

/// How many values to keep of a quarter with this many points: twice a node that has them all.
/// It is at least a block, as shorter pieces would each cost more to start than to work.
pub(super) fn kept(quarter: usize, points: usize) -> usize {
    quarter.min(BLOCK.max(2 * points.next_power_of_two()))
}

impl<S: Simd> Passes<'_, S> {
    /// Takes a root whose second half counts as 0 to its first `count` quarters, which is 3 or 4.
    /// The last is shortened to `kept` values. Below 2p → below 4p.
    pub fn top_two_levels(&self, values: &mut [u32], count: usize, kept: usize) {
        #[inline(always)]
        fn four_nodes<S: Simd>(
            f: Field<S>,
            [a, b]: [S::Vector; 2],
            w: Factor<S::Vector>,
        ) -> [S::Vector; 4] {
            let (s, c) = (f.simd, f.mul(b, w));
            [s.add(a, b), f.lazy_sub(a, b), s.add(a, c), f.lazy_sub(a, c)]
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
    /// values, shortened to `kept`. With all four known, `first` and `kept` play no part.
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

    /// [`map_columns`](Self::map_columns) from column `first` on, with the top factors.
    /// `map` must not read the last quarter, which is shortened unless all of it is `kept`.
    ///
    /// Cut that quarter into pieces d(j) of h = `kept` / 2 values, and let its leftmost node of that
    /// size be modulo x^h − r. It keeps d(0) as `map` gives it, and then d(1) + r·d(2) + r²·d(3) + …
    /// below 2p. These stand for the node's parent: they give the same left child, and the points
    /// need no more.
    fn map_quarters<const N: usize>(
        &self,
        mut quarters: [&mut [u32]; N],
        first: usize,
        kept: usize,
        map: impl Map<S::Streaming, N, 2>,
    ) {
        let (len, factors) = (quarters[0].len(), self.top_factors());
        let piece = if kept < len { kept / 2 } else { len };
        let pieces = quarters.each_mut().map(|values| &mut values[first..piece]);
        self.map_columns(pieces, factors, map);
        if kept < len {
            let r = self.forward.get((N - 1) * len / kept).value.into();
            self.sum_pieces(
                quarters.map(|values| &mut values[piece..]),
                piece,
                (r, 0),
                map,
            );
        }
    }

    /// Maps the columns a piece at a time. The last slice's pieces are not stored, but summed in
    /// its first: r^`skipped` times the first, and each later one times a further r.
    fn sum_pieces<const N: usize>(
        &self,
        mut slices: [&mut [u32]; N],
        piece: usize,
        (r, skipped): (u64, usize),
        map: impl Map<S::Streaming, N, 2>,
    ) {
        let (len, p) = (slices[0].len(), Modulus::nonzero(self.p.into()));
        if len > piece && self.workers_for(len / 2).is_parallel() {
            let count = len / piece / 2;
            let mut low = split_off_each(&mut slices, count * piece);
            self.workers.join(
                || {
                    self.sum_pieces(
                        low.each_mut().map(|low| &mut **low),
                        piece,
                        (r, skipped),
                        map,
                    )
                },
                || {
                    self.sum_pieces(
                        slices.each_mut().map(|high| &mut **high),
                        piece,
                        (r, skipped + count),
                        map,
                    )
                },
            );
            return self.map_columns(
                [&mut low[N - 1][..piece], &mut slices[N - 1][..piece]],
                [],
                #[inline(always)]
                |f, [low, high], []| [f.add(low, high), high],
            );
        }
        let sum = &mut std::mem::take(&mut slices[N - 1])[..piece];
        sum.fill(0);
        let ([w, one_half], mut power) = (self.top_factors(), p.pow(r, skipped as u64));
        for start in (0..len).step_by(piece) {
            let mut pieces = slices
                .each_mut()
                .map(|values| values.get_mut(start..start + piece).unwrap_or_default());
            pieces[N - 1] = sum;
            self.map_columns(
                pieces,
                [w, one_half, Factor::new(power as u32, self.p)],
                #[inline(always)]
                move |f, old, [w, one_half, power]| {
                    let mut new = map(f, old, [w, one_half]);
                    new[N - 1] = f.add(old[N - 1], f.mul(new[N - 1], power));
                    new
                },
            );
            power = p.mul(power, r);
        }
    }

    /// w(1) and 1/2.
    fn top_factors(&self) -> [Factor<u32>; 2] {
        [self.forward.get(1), Factor::new(self.p.div_ceil(2), self.p)]
    }
}
