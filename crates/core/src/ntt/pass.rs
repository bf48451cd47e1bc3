//! Loops that take a butterfly along the values of a node.

use bytemuck::{Pod, cast_slice_mut};

use super::butterfly::Butterfly;
use super::field::{Factor, Field, One};
use super::layout::{quarters, split_off_each};
use super::twiddles::Twiddles;
use crate::simd::Simd;
use crate::workers::{SHARE, Workers};

/// An inlined function from a column of `N` values, and `F` factors, to its new values.
pub(super) trait Map<S: Simd, const N: usize, const F: usize>:
    Fn(Field<S>, [S::Vector; N], [Factor<S::Vector>; F]) -> [S::Vector; N] + Copy + Send + Sync
{
}

impl<S: Simd, const N: usize, const F: usize, T> Map<S, N, F> for T where
    T: Fn(Field<S>, [S::Vector; N], [Factor<S::Vector>; F]) -> [S::Vector; N] + Copy + Send + Sync
{
}

/// What every pass of one transform needs. Its slices are whole `Streaming` vectors of a buffer,
/// since the points are whole tiles.
#[derive(Clone, Copy)]
pub(super) struct Passes<'a, S> {
    pub simd: S,
    pub p: u32,
    pub forward: Twiddles<'a>,
    pub inverse: Twiddles<'a>,
    pub workers: Workers<'a>,
}

impl<S: Simd> Passes<'_, S> {
    /// The workers for a piece of this many values.
    pub fn workers_for(&self, len: usize) -> Workers<'_> {
        if len > SHARE {
            self.workers
        } else {
            Workers::ONE
        }
    }

    /// Maps each column of some slices of equal length.
    pub fn map_columns<const N: usize, const F: usize>(
        &self,
        mut slices: [&mut [u32]; N],
        factors: [Factor<u32>; F],
        map: impl Map<S::Streaming, N, F>,
    ) {
        let (simd, p, len) = (self.simd.streaming(), self.p, slices[0].len());
        if self.workers_for(N * len).is_parallel() {
            let middle = (len / 2).next_multiple_of(S::Streaming::LANES);
            let first = split_off_each(&mut slices, middle);
            return self.workers.join(
                || self.map_columns(first, factors, map),
                || self.map_columns(slices, factors, map),
            );
        }
        let slices = slices.map(cast_slice_mut);
        simd.run(
            #[inline(always)]
            move || {
                let field = Field::new(simd, p);
                let factors = field.splat_each(factors);
                each_column(
                    slices,
                    #[inline(always)]
                    |column| map(field, column, factors),
                );
            },
        );
    }

    pub fn radix_2<B: Butterfly>(&self, halves: [&mut [u32]; 2], w: Factor<u32>) {
        self.map_columns(
            halves,
            [w],
            #[inline(always)]
            |f, pair, [w]| B::radix_2(f, pair, w),
        );
    }

    /// Two levels of one large node.
    pub fn radix_4<B: Butterfly>(&self, quarters: [&mut [u32]; 4], factors: [Factor<u32>; 3]) {
        if factors[0].value == 1 {
            self.map_columns(
                quarters,
                [factors[2]],
                #[inline(always)]
                |f, column, [right]| B::radix_4(f, column, (One, One, right)),
            );
        } else {
            self.map_columns(
                quarters,
                factors,
                #[inline(always)]
                |f, column, factors| B::radix_4(f, column, factors.into()),
            );
        }
    }

    /// Two levels of each descendant of `node` that has `SIZE` values, if there are any.
    pub fn block_level<B: Butterfly, const SIZE: usize>(
        &self,
        values: &mut [u32],
        node: usize,
        twiddles: Twiddles<'_>,
    ) {
        let first = node * (values.len() / SIZE);
        if SIZE / 4 < S::Streaming::LANES {
            level::<_, B, SIZE>(self.simd, self.p, twiddles, first, values);
        } else {
            level::<_, B, SIZE>(self.simd.streaming(), self.p, twiddles, first, values);
        }
    }
}

fn level<S: Simd, B: Butterfly, const SIZE: usize>(
    simd: S,
    p: u32,
    twiddles: Twiddles<'_>,
    first: usize,
    values: &mut [u32],
) {
    let values: &mut [S::Vector] = cast_slice_mut(values);
    simd.run(
        #[inline(always)]
        move || {
            let (f, count) = (Field::new(simd, p), values.len() / (SIZE / S::LANES));
            let (parents, children) = (
                twiddles.part(first, count),
                twiddles.part(2 * first, 2 * count),
            );
            for (node, values) in (0..count).zip(values.chunks_exact_mut(SIZE / S::LANES)) {
                let factors = (
                    f.splat(parents.get(node)),
                    f.splat(children.get(2 * node)),
                    f.splat(children.get(2 * node + 1)),
                );
                each_column(
                    quarters(values),
                    #[inline(always)]
                    |column| B::radix_4(f, column, factors),
                );
            }
        },
    );
}

#[inline(always)]
fn each_column<V: Pod, const N: usize>(mut slices: [&mut [V]; N], map: impl Fn([V; N]) -> [V; N]) {
    let len = slices[0].len();
    for slice in &mut slices {
        *slice = &mut std::mem::take(slice)[..len];
    }
    #[expect(clippy::needless_range_loop, reason = "it indexes each of the slices")]
    for index in 0..len {
        let mut column = [V::zeroed(); N];
        for row in 0..N {
            column[row] = slices[row][index];
        }
        column = map(column);
        for row in 0..N {
            slices[row][index] = column[row];
        }
    }
}
