//! Loops that take a butterfly along the values of a node.

use bytemuck::cast_slice_mut;

use super::butterfly::{Butterfly, Forward};
use super::field::{Factor, Field, One, Twiddle};
use super::twiddles::Twiddles;
use crate::simd::Simd;
use crate::workers::{SHARE, Workers};

/// The vector of the loops that run along a node.
type Stream<S> = <<S as Simd>::Streaming as Simd>::Vector;

/// What every pass of one transform needs. Its slices are whole rows of a buffer.
#[derive(Clone, Copy)]
pub(super) struct Passes<'a, S> {
    pub simd: S,
    pub p: u32,
    pub forward: Twiddles<'a>,
    pub inverse: Twiddles<'a>,
    pub workers: Workers,
}

impl<S: Simd> Passes<'_, S> {
    /// The workers for a piece of this many values.
    pub fn workers_for(&self, len: usize) -> Workers {
        if len > SHARE {
            self.workers
        } else {
            Workers::ONE
        }
    }

    /// Runs an inlined `kernel` on slices of equal length, or on matching pieces of them.
    fn columns<const N: usize>(
        &self,
        slices: [&mut [Stream<S>]; N],
        kernel: impl Fn(Field<S::Streaming>, [&mut [Stream<S>]; N]) + Copy + Send + Sync,
    ) {
        let (simd, p, len) = (self.simd.streaming(), self.p, slices[0].len());
        if self
            .workers_for(N * len * S::Streaming::LANES)
            .is_parallel()
        {
            let (mut first, mut second) = (slices, std::array::from_fn(|_| &mut [][..]));
            for (first, second) in first.iter_mut().zip(&mut second) {
                (*first, *second) = std::mem::take(first).split_at_mut(len / 2);
            }
            self.workers.join(
                || self.columns(first, kernel),
                || self.columns(second, kernel),
            );
        } else {
            simd.run(
                #[inline(always)]
                move || kernel(Field::new(simd, p), slices),
            );
        }
    }

    /// Replaces each pair of the two slices by an inlined function of it and of the factor `w`.
    pub fn pairs(
        &self,
        slices: [&mut [u32]; 2],
        w: Factor<u32>,
        map: impl Fn(Field<S::Streaming>, [Stream<S>; 2], Factor<Stream<S>>) -> [Stream<S>; 2]
        + Copy
        + Send
        + Sync,
    ) {
        self.columns(
            slices.map(cast_slice_mut),
            #[inline(always)]
            move |field, [low, high]| {
                let w = field.splat(w);
                for (a, b) in low.iter_mut().zip(high) {
                    [*a, *b] = map(field, [*a, *b], w);
                }
            },
        );
    }

    pub fn radix_2<B: Butterfly>(&self, halves: [&mut [u32]; 2], w: Factor<u32>) {
        if w.value == 1 {
            self.pairs(
                halves,
                w,
                #[inline(always)]
                |field, pair, _| B::radix_2(field, pair, One),
            );
        } else {
            self.pairs(
                halves,
                w,
                #[inline(always)]
                |field, pair, w| B::radix_2(field, pair, w),
            );
        }
    }

    /// Two levels of one large node.
    pub fn radix_4<B: Butterfly>(&self, values: &mut [u32], [w, left, right]: [Factor<u32>; 3]) {
        self.columns(
            quarters(cast_slice_mut(values)),
            #[inline(always)]
            move |field, quarters| {
                if w.value == 1 {
                    along::<_, B, _>(field, quarters, (One, One, field.splat(right)));
                } else {
                    along::<_, B, _>(
                        field,
                        quarters,
                        (field.splat(w), field.splat(left), field.splat(right)),
                    );
                }
            },
        );
    }

    /// [`Self::radix_4`] going forward from node 0, for values whose second half counts as 0. The
    /// last quarter is left as it is unless it is `wanted`.
    pub fn spread(&self, values: &mut [u32], wanted: bool) {
        let w = self.forward.get(1);
        self.columns(
            quarters(cast_slice_mut(values)),
            #[inline(always)]
            move |field, [a, b, c, d]| {
                let w = field.splat(w);
                for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
                    let [third, fourth] = Forward::radix_2(field, [*a, *b], w);
                    [*a, *b] = Forward::radix_2(field, [*a, *b], One);
                    *c = third;
                    if wanted {
                        *d = fourth;
                    }
                }
            },
        );
    }

    /// Two levels of each descendant of `node` that has `SIZE` values, if there are any.
    pub fn block_level<B: Butterfly, const SIZE: usize>(
        &self,
        values: &mut [u32],
        node: usize,
        twiddles: Twiddles<'_>,
    ) {
        let count = values.len() / SIZE;
        if count == 0 {
            return;
        }
        let (simd, p, first) = (self.simd.streaming(), self.p, node * count);
        let values: &mut [Stream<S>] = cast_slice_mut(values);
        simd.run(
            #[inline(always)]
            move || {
                let field = Field::new(simd, p);
                let (parents, children) = (twiddles.from(first), twiddles.from(2 * first));
                let parents = parents.value.iter().zip(parents.quotient);
                let children = children
                    .value
                    .chunks_exact(2)
                    .zip(children.quotient.chunks_exact(2));
                let nodes = values
                    .chunks_exact_mut(SIZE / S::Streaming::LANES)
                    .zip(parents)
                    .zip(children);
                for ((node, (&value, &quotient)), (values, quotients)) in nodes {
                    let factors = (
                        field.splat(Factor { value, quotient }),
                        field.splat(Factor {
                            value: values[0],
                            quotient: quotients[0],
                        }),
                        field.splat(Factor {
                            value: values[1],
                            quotient: quotients[1],
                        }),
                    );
                    along::<_, B, _>(field, quarters(node), factors);
                }
            },
        );
    }
}

#[inline(always)]
pub(super) fn halves<T>(values: &mut [T]) -> [&mut [T]; 2] {
    values.split_at_mut(values.len() / 2).into()
}

#[inline(always)]
pub(super) fn quarters<T>(values: &mut [T]) -> [&mut [T]; 4] {
    let [low, high] = halves(values);
    let ([a, b], [c, d]) = (halves(low), halves(high));
    [a, b, c, d]
}

#[inline(always)]
fn along<S: Simd, B: Butterfly, W: Twiddle<S>>(
    field: Field<S>,
    [a, b, c, d]: [&mut [S::Vector]; 4],
    factors: (W, W, Factor<S::Vector>),
) {
    for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
        [*a, *b, *c, *d] = B::radix_4(field, [*a, *b, *c, *d], factors);
    }
}
