//! One or two levels of the transform, in either direction.

use super::field::{Factor, Field, Twiddle};
use crate::simd::Simd;

/// A direction of the transform. `w` is a node's factor and `left` and `right` are its children's,
/// all inverted for the way back.
pub(super) trait Butterfly {
    fn radix_2<S: Simd>(f: Field<S>, halves: [S::Vector; 2], w: impl Twiddle<S>) -> [S::Vector; 2];

    fn radix_4<S: Simd, W: Twiddle<S>>(
        f: Field<S>,
        quarters: [S::Vector; 4],
        factors: (W, W, Factor<S::Vector>),
    ) -> [S::Vector; 4];
}

/// (a, b) → (a + w·b, a − w·b). Values are below 4p before and after.
pub(super) struct Forward;

impl Butterfly for Forward {
    #[inline(always)]
    fn radix_2<S: Simd>(f: Field<S>, [a, b]: [S::Vector; 2], w: impl Twiddle<S>) -> [S::Vector; 2] {
        let (a, b) = (f.below_2p(a), w.times(f, b));
        [f.simd.add(a, b), f.lazy_sub(a, b)]
    }

    #[inline(always)]
    fn radix_4<S: Simd, W: Twiddle<S>>(
        f: Field<S>,
        [a, b, c, d]: [S::Vector; 4],
        (w, left, right): (W, W, Factor<S::Vector>),
    ) -> [S::Vector; 4] {
        let [b, d] = Self::radix_2(f, [b, d], w);
        let (a, c) = (f.below_2p(a), w.times(f, c));
        let (b, d) = (left.times(f, b), f.mul(d, right));
        let (a, c) = (f.add(a, c), f.sub(a, c));
        [
            f.simd.add(a, b),
            f.lazy_sub(a, b),
            f.simd.add(c, d),
            f.lazy_sub(c, d),
        ]
    }
}

/// (a, b) → (a + b, (a − b)·w), which undoes [`Forward`] but for a factor of 2 a level. Values are
/// below 2p before and after.
pub(super) struct Inverse;

impl Butterfly for Inverse {
    #[inline(always)]
    fn radix_2<S: Simd>(f: Field<S>, [a, b]: [S::Vector; 2], w: impl Twiddle<S>) -> [S::Vector; 2] {
        [f.add(a, b), w.times(f, f.lazy_sub(a, b))]
    }

    #[inline(always)]
    fn radix_4<S: Simd, W: Twiddle<S>>(
        f: Field<S>,
        [a, b, c, d]: [S::Vector; 4],
        (w, left, right): (W, W, Factor<S::Vector>),
    ) -> [S::Vector; 4] {
        let [a, b] = Self::radix_2(f, [a, b], left);
        let [c, d] = Self::radix_2(f, [c, d], right);
        let [a, c] = Self::radix_2(f, [a, c], w);
        let [b, d] = Self::radix_2(f, [b, d], w);
        [a, b, c, d]
    }
}
