//! Four lanes, with NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::twice::Twice;
use super::vector::Simd;

/// Exists only on a processor with NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    /// Every usual 64-bit ARM target is compiled with it.
    pub fn detect() -> Option<Self> {
        cfg!(target_feature = "neon").then_some(Self(()))
    }
}

impl Simd for Neon {
    const LANES: usize = 4;
    type Vector = uint32x4_t;
    /// The first two lanes, then the last two.
    type Wide = [uint64x2_t; 2];
    type Streaming = Twice<Self>;

    #[inline(always)]
    fn streaming(self) -> Twice<Self> {
        Twice(self)
    }

    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, value: u32) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vdupq_n_u32(value) }
    }

    #[inline(always)]
    fn add(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vaddq_u32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vsubq_u32(a, b) }
    }

    #[inline(always)]
    fn min(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vminq_u32(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vmulq_u32(a, b) }
    }

    #[inline(always)]
    fn mul_wide(self, a: uint32x4_t, b: uint32x4_t) -> Self::Wide {
        // SAFETY: `self` proves NEON.
        unsafe {
            [
                vmull_u32(vget_low_u32(a), vget_low_u32(b)),
                vmull_high_u32(a, b),
            ]
        }
    }

    #[inline(always)]
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves NEON.
        unsafe { [vaddq_u64(a[0], b[0]), vaddq_u64(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul_low_halves(self, [a, b]: Self::Wide, splat: uint32x4_t) -> Self::Wide {
        // SAFETY: `self` proves NEON.
        unsafe {
            self.mul_wide(
                vuzp1q_u32(vreinterpretq_u32_u64(a), vreinterpretq_u32_u64(b)),
                splat,
            )
        }
    }

    #[inline(always)]
    fn high_halves(self, [a, b]: Self::Wide) -> uint32x4_t {
        // SAFETY: `self` proves NEON.
        unsafe { vuzp2q_u32(vreinterpretq_u32_u64(a), vreinterpretq_u32_u64(b)) }
    }

    #[inline(always)]
    fn exchange(self, a: uint32x4_t, b: uint32x4_t, _width: usize) -> [uint32x4_t; 2] {
        // SAFETY: `self` proves NEON.
        unsafe { [vzip1q_u32(a, b), vzip2q_u32(a, b)] }
    }
}
