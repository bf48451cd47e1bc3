//! The bottom of the tree, where each lane takes a node of its own.
//!
//! A tile is `LANES` rows of 16 values, each a polynomial modulo x^16 − w². Transposed, it is 16
//! vectors with one row in each lane. One more butterfly leaves polynomials modulo x^8 − w and
//! x^8 + w, and those are multiplied directly: cheaper than three more levels each way.

use super::butterfly::{Butterfly, Inverse};
use super::field::{Factor, Field};
use super::layout::{BLOCK, LEAF, ROW};
use super::pass::Passes;
use crate::simd::{Simd, prefetch};

type Tile<S> = [<S as Simd>::Vector; ROW];
type Leaf<S> = [<S as Simd>::Vector; LEAF];

/// Repeats a block for each value of a constant. These loops are too long for the compiler to
/// unroll by itself, and only unrolled do they keep their vectors in registers.
macro_rules! unroll {
    ($index:ident in 0..8 $body:block) => { unroll!($index, $body, 0 1 2 3 4 5 6 7) };
    ($index:ident in 0..16 $body:block) => { unroll!($index, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($index:ident, $body:block, $($value:literal)*) => {$({
        let $index: usize = $value;
        $body
    })*};
}

impl<S: Simd> Passes<'_, S> {
    /// Takes rows below 4p, the first of which is node `first`, to leaves below p.
    pub fn rows_to_leaves(&self, values: &mut [S::Vector], first: usize) {
        let (simd, p, twiddles) = (self.simd, self.p, self.forward);
        simd.run(
            #[inline(always)]
            move || {
                let f = Field::new(simd, p);
                for (index, tile) in values.as_chunks_mut().0.iter_mut().enumerate() {
                    let w = twiddles.lanes(simd, first + index * S::LANES);
                    let columns = transposed(simd, *tile);
                    unroll!(i in 0..8 {
                        let low = f.below_p(f.below_2p(columns[column::<S>(i)]));
                        let high = f.below_p(f.mul(columns[column::<S>(i + LEAF)], w));
                        [tile[i], tile[i + LEAF]] = f.exact_add_sub(low, high);
                    });
                }
            },
        );
    }

    /// Multiplies leaves by `other`'s, or by themselves, over 2^32. The products are below 2p.
    pub fn multiply_leaves(
        &self,
        values: &mut [S::Vector],
        other: Option<&[S::Vector]>,
        first: usize,
    ) {
        // The way back first reads a block here, so the next is fetched while this one is worked.
        const NEXT_BLOCK: usize = BLOCK * size_of::<u32>();
        let (simd, p, twiddles) = (self.simd, self.p, self.forward);
        simd.run(
            #[inline(always)]
            move || {
                let f = Field::new(simd, p);
                for (index, leaf) in values.as_chunks_mut().0.iter_mut().enumerate() {
                    let w = twiddles.lanes(simd, first + index / 2 * S::LANES);
                    let w = if index % 2 == 0 { w } else { f.negated(w) };
                    prefetch(leaf, NEXT_BLOCK);
                    match other.map(|other| &other.as_chunks().0[index]) {
                        Some(other) => {
                            prefetch(other, NEXT_BLOCK);
                            multiply(f, leaf, other, w);
                        }
                        None => square(f, leaf, w),
                    }
                }
            },
        );
    }

    /// Takes leaves back to rows, below 2p before and after.
    pub fn leaves_to_rows(&self, values: &mut [S::Vector], first: usize) {
        let (simd, p, twiddles) = (self.simd, self.p, self.inverse);
        simd.run(
            #[inline(always)]
            move || {
                let f = Field::new(simd, p);
                for (index, tile) in values.as_chunks_mut().0.iter_mut().enumerate() {
                    let w = twiddles.lanes(simd, first + index * S::LANES);
                    let mut columns: Tile<S> = *tile;
                    unroll!(i in 0..8 {
                        [columns[column::<S>(i)], columns[column::<S>(i + LEAF)]] =
                            Inverse::radix_2(f, [tile[i], tile[i + LEAF]], w);
                    });
                    *tile = transposed(simd, columns);
                }
            },
        );
    }
}

/// Where [`transposed`] leaves coefficient `i` of every row.
#[inline(always)]
fn column<S: Simd>(i: usize) -> usize {
    i % S::LANES * (ROW / S::LANES) + i / S::LANES
}

/// Transposes each square of `LANES` × `LANES` values where it stands. It is its own inverse.
#[inline(always)]
fn transposed<S: Simd>(simd: S, mut tile: Tile<S>) -> Tile<S> {
    #[inline(always)]
    fn round<S: Simd>(simd: S, tile: &mut Tile<S>, width: usize) {
        let distance = width * (ROW / S::LANES);
        unroll!(i in 0..16 {
            if width < S::LANES && i & distance == 0 {
                [tile[i], tile[i + distance]] = simd.exchange(tile[i], tile[i + distance], width);
            }
        });
    }
    round(simd, &mut tile, 8);
    round(simd, &mut tile, 4);
    round(simd, &mut tile, 2);
    round(simd, &mut tile, 1);
    tile
}

/// a ← a·b / 2^32 modulo x^8 − w. A value below p times w is below 5p/4, so each sum of 8 products
/// is below 10p², and reduces to below 4p.
#[inline(always)]
fn multiply<S: Simd>(f: Field<S>, a: &mut Leaf<S>, b: &Leaf<S>, w: Factor<S::Vector>) {
    let (s, plain) = (f.simd, *a);
    let mut wrapped = plain;
    unroll!(i in 0..8 {
        wrapped[i] = f.mul(plain[i], w);
    });
    unroll!(k in 0..8 {
        let mut sum = s.mul_wide(plain[0], b[k]);
        unroll!(i in 0..8 {
            if i > 0 {
                let term = if i <= k { plain[i] } else { wrapped[i] };
                sum = s.add_wide(sum, s.mul_wide(term, b[(k + LEAF - i) % LEAF]));
            }
        });
        a[k] = f.below_2p(f.divide_by_radix(sum));
    });
}

/// [`multiply`] by `a` itself, with the same bounds: each pair is multiplied once and doubled.
#[inline(always)]
fn square<S: Simd>(f: Field<S>, a: &mut Leaf<S>, w: Factor<S::Vector>) {
    let (s, plain) = (f.simd, *a);
    let mut wrapped = plain;
    unroll!(i in 0..8 {
        wrapped[i] = f.mul(plain[i], w);
    });
    unroll!(k in 0..8 {
        let mut sum = bytemuck::Zeroable::zeroed();
        unroll!(i in 0..8 {
            let j = (k + LEAF - i) % LEAF;
            if i > j {
                sum = s.add_wide(sum, s.mul_wide(if i <= k { plain[i] } else { wrapped[i] }, plain[j]));
            }
        });
        sum = s.add_wide(sum, sum);
        if k.is_multiple_of(2) {
            let (i, j) = (k / 2, (k + LEAF) / 2);
            sum = s.add_wide(sum, s.add_wide(s.mul_wide(plain[i], plain[i]), s.mul_wide(wrapped[j], plain[j])));
        }
        a[k] = f.below_2p(f.divide_by_radix(sum));
    });
}
