//! Lazy arithmetic on vectors, modulo a number p below 2^30.
//!
//! 4p fits in a lane, so values may run up to 2p or 4p between reductions. Each operation states
//! the bounds that it needs and gives.

use crate::simd::Simd;

/// A number w below p to multiply by, with ⌊w · 2^32 / p⌋.
#[derive(Clone, Copy)]
pub(super) struct Factor<V> {
    pub value: V,
    pub quotient: V,
}

impl Factor<u32> {
    pub fn new(value: u32, p: u32) -> Self {
        Self {
            value,
            quotient: ((u64::from(value) << 32) / u64::from(p)) as u32,
        }
    }
}

/// What a butterfly multiplies by: a [`Factor`], or [`One`] at less cost.
pub(super) trait Twiddle<S: Simd>: Copy {
    /// Below 4p → below 2p.
    fn times(self, field: Field<S>, a: S::Vector) -> S::Vector;
}

#[derive(Clone, Copy)]
pub(super) struct One;

impl<S: Simd> Twiddle<S> for One {
    #[inline(always)]
    fn times(self, field: Field<S>, a: S::Vector) -> S::Vector {
        field.below_2p(a)
    }
}

impl<S: Simd> Twiddle<S> for Factor<S::Vector> {
    #[inline(always)]
    fn times(self, field: Field<S>, a: S::Vector) -> S::Vector {
        field.mul(a, self)
    }
}

/// The modulus in every lane. Make it inside a kernel, where it can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Field<S: Simd> {
    pub simd: S,
    p: S::Vector,
    twice_p: S::Vector,
    /// −1/p modulo 2^32, for an odd p.
    negated_inverse: S::Vector,
}

impl<S: Simd> Field<S> {
    #[inline(always)]
    pub fn new(simd: S, p: u32) -> Self {
        // Each of Newton's steps doubles the right bits, and p is its own inverse to 3 bits.
        let mut inverse = p;
        for _ in 0..4 {
            inverse = inverse.wrapping_mul(2u32.wrapping_sub(p.wrapping_mul(inverse)));
        }
        let negated_inverse = simd.splat(inverse.wrapping_neg());
        Self {
            simd,
            p: simd.splat(p),
            twice_p: simd.splat(2 * p),
            negated_inverse,
        }
    }

    #[inline(always)]
    pub fn splat(self, factor: Factor<u32>) -> Factor<S::Vector> {
        Factor {
            value: self.simd.splat(factor.value),
            quotient: self.simd.splat(factor.quotient),
        }
    }

    #[inline(always)]
    pub fn splat_each<const N: usize>(self, factors: [Factor<u32>; N]) -> [Factor<S::Vector>; N] {
        // Unlike `map`, a loop is sure to be inlined.
        let mut vectors = [Factor {
            value: self.p,
            quotient: self.p,
        }; N];
        for (vector, factor) in vectors.iter_mut().zip(factors) {
            *vector = self.splat(factor);
        }
        vectors
    }

    /// The factors for values below an odd p, given 2^32 mod p as a factor.
    #[inline(always)]
    pub fn factor(self, value: S::Vector, radix: Factor<S::Vector>) -> Factor<S::Vector> {
        // w·2^32 = quotient·p + rest, so quotient ≡ −rest / p modulo 2^32.
        let rest = self.below_p(self.mul(value, radix));
        Factor {
            value,
            quotient: self.simd.mul_low(rest, self.negated_inverse),
        }
    }

    /// The factor for p − w, where w is not 0.
    #[inline(always)]
    pub fn negated(self, w: Factor<S::Vector>) -> Factor<S::Vector> {
        let s = self.simd;
        Factor {
            value: s.sub(self.p, w.value),
            quotient: s.sub(s.splat(u32::MAX), w.quotient),
        }
    }

    /// Below 4p → below 2p.
    #[inline(always)]
    pub fn below_2p(self, a: S::Vector) -> S::Vector {
        self.simd.min(a, self.simd.sub(a, self.twice_p))
    }

    /// Below 2p → below p.
    #[inline(always)]
    pub fn below_p(self, a: S::Vector) -> S::Vector {
        self.simd.min(a, self.simd.sub(a, self.p))
    }

    /// Both below 2p → below 2p.
    #[inline(always)]
    pub fn add(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.below_2p(self.simd.add(a, b))
    }

    /// Both below 2p → below 2p.
    #[inline(always)]
    pub fn sub(self, a: S::Vector, b: S::Vector) -> S::Vector {
        let difference = self.simd.sub(a, b);
        self.simd
            .min(difference, self.simd.add(difference, self.twice_p))
    }

    /// Both below 2p → below 4p.
    #[inline(always)]
    pub fn lazy_sub(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.simd.sub(self.simd.add(a, self.twice_p), b)
    }

    /// Both below p → their sum and their difference, below p.
    #[inline(always)]
    pub fn exact_add_sub(self, a: S::Vector, b: S::Vector) -> [S::Vector; 2] {
        let (s, difference) = (self.simd, self.simd.sub(a, b));
        [
            self.below_p(s.add(a, b)),
            s.min(difference, s.add(difference, self.p)),
        ]
    }

    /// Shoup's product: any lane value → below 2p, since the guessed quotient falls short of
    /// a·w / p by less than 1 + a / 2^32. For the same reason, below p → below 5p/4.
    #[inline(always)]
    pub fn mul(self, a: S::Vector, w: Factor<S::Vector>) -> S::Vector {
        let s = self.simd;
        let quotient = s.high_halves(s.mul_wide(a, w.quotient));
        s.sub(s.mul_low(a, w.value), s.mul_low(quotient, self.p))
    }

    /// Montgomery's t / 2^32 for an odd p: below k·p² → below (k/4 + 1)·p, for k up to 12, where
    /// t + 2^32·p still fits in 64 bits.
    #[inline(always)]
    pub fn divide_by_radix(self, t: S::Wide) -> S::Vector {
        let s = self.simd;
        let multiple = s.mul_low_halves(s.mul_low_halves(t, self.negated_inverse), self.p);
        s.high_halves(s.add_wide(t, multiple))
    }

    /// a·b / 2^32 for an odd p: both below 2p → below 2p.
    #[inline(always)]
    pub fn montgomery(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.divide_by_radix(self.simd.mul_wide(a, b))
    }
}
