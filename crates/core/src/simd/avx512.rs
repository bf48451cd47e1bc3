//! Sixteen lanes, with AVX-512F.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use super::twice::Twice;
use super::vector::{Simd, align_stack};

/// Exists only on a processor with AVX-512F.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx512f").then_some(Self(()))
    }
}

#[target_feature(enable = "avx512f")]
fn compiled_for_avx512<R>(kernel: impl FnOnce() -> R) -> R {
    align_stack();
    kernel()
}

#[inline]
#[target_feature(enable = "avx512f")]
fn odd_lanes(a: __m512i) -> __m512i {
    _mm512_shuffle_epi32::<0b11_11_01_01>(a)
}

/// In assembly, since the compiler turns the intrinsic into a permutation of twice the latency.
#[inline]
#[target_feature(enable = "avx512f")]
fn high_halves(even: __m512i, mut odd: __m512i) -> __m512i {
    // SAFETY: this is an AVX-512F instruction, and it touches only the named registers.
    unsafe {
        asm!(
            "vpshufd {odd}{{{even_lanes}}}, {even}, 0xf5",
            odd = inout(zmm_reg) odd,
            even = in(zmm_reg) even,
            even_lanes = in(kreg) 0x5555u16,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    odd
}

impl Simd for Avx512 {
    const LANES: usize = 16;
    type Vector = __m512i;
    /// The even lanes, then the odd ones.
    type Wide = [__m512i; 2];
    /// Four butterflies fit in the 32 registers.
    type Streaming = Twice<Twice<Self>>;

    #[inline(always)]
    fn streaming(self) -> Self::Streaming {
        Twice(Twice(self))
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves AVX-512F.
        unsafe { compiled_for_avx512(kernel) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn min(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_min_epu32(a, b) }
    }

    #[inline(always)]
    fn mul_low(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_mullo_epi32(a, b) }
    }

    #[inline(always)]
    fn mul_wide(self, a: __m512i, b: __m512i) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            [
                _mm512_mul_epu32(a, b),
                _mm512_mul_epu32(odd_lanes(a), odd_lanes(b)),
            ]
        }
    }

    #[inline(always)]
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F.
        unsafe { [_mm512_add_epi64(a[0], b[0]), _mm512_add_epi64(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul_low_halves(self, [even, odd]: Self::Wide, splat: __m512i) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F.
        unsafe { [_mm512_mul_epu32(even, splat), _mm512_mul_epu32(odd, splat)] }
    }

    #[inline(always)]
    fn high_halves(self, [even, odd]: Self::Wide) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { high_halves(even, odd) }
    }

    #[inline(always)]
    fn exchange(self, a: __m512i, b: __m512i, width: usize) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            match width {
                1 | 2 => [_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)],
                4 => [
                    _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13), b),
                    _mm512_permutex2var_epi64(a, _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15), b),
                ],
                _ => [
                    _mm512_shuffle_i64x2::<0b01_00_01_00>(a, b),
                    _mm512_shuffle_i64x2::<0b11_10_11_10>(a, b),
                ],
            }
        }
    }
}
