//! Eight lanes, with AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::twice::Twice;
use super::vector::{Simd, align_stack};

/// Exists only on a processor with AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }
}

#[target_feature(enable = "avx2")]
fn compiled_for_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    align_stack();
    kernel()
}

#[inline]
#[target_feature(enable = "avx2")]
fn odd_lanes(a: __m256i) -> __m256i {
    _mm256_shuffle_epi32::<0b11_11_01_01>(a)
}

impl Simd for Avx2 {
    const LANES: usize = 8;
    type Vector = __m256i;
    /// The even lanes, then the odd ones.
    type Wide = [__m256i; 2];
    type Streaming = Twice<Self>;

    #[inline(always)]
    fn streaming(self) -> Twice<Self> {
        Twice(self)
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves AVX2.
        unsafe { compiled_for_avx2(kernel) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_min_epu32(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_mullo_epi32(a, b) }
    }

    #[inline(always)]
    fn mul_wide(self, a: __m256i, b: __m256i) -> Self::Wide {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_mul_epu32(a, b),
                _mm256_mul_epu32(odd_lanes(a), odd_lanes(b)),
            ]
        }
    }

    #[inline(always)]
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_add_epi64(a[0], b[0]), _mm256_add_epi64(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul_low_halves(self, [even, odd]: Self::Wide, splat: __m256i) -> Self::Wide {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_mul_epu32(even, splat), _mm256_mul_epu32(odd, splat)] }
    }

    #[inline(always)]
    fn high_halves(self, [even, odd]: Self::Wide) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blend_epi32::<0xAA>(_mm256_srli_epi64::<32>(even), odd) }
    }

    #[inline(always)]
    fn exchange(self, a: __m256i, b: __m256i, width: usize) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            match width {
                1 | 2 => [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)],
                _ => [
                    _mm256_permute2x128_si256::<0x20>(a, b),
                    _mm256_permute2x128_si256::<0x31>(a, b),
                ],
            }
        }
    }
}
