//! Vectors as plain arrays, for any processor.

use std::array::from_fn;

use super::vector::Simd;

/// Only tests set `STREAMING`, the lanes of the long loops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const LANES: usize, const STREAMING: usize = LANES>;

impl<const LANES: usize, const STREAMING: usize> Simd for Portable<LANES, STREAMING> {
    const LANES: usize = LANES;
    type Vector = [u32; LANES];
    type Wide = [u64; LANES];
    type Streaming = Portable<STREAMING>;

    #[inline(always)]
    fn streaming(self) -> Self::Streaming {
        Portable
    }

    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline]
    fn splat(self, value: u32) -> [u32; LANES] {
        [value; LANES]
    }

    #[inline]
    fn add(self, a: [u32; LANES], b: [u32; LANES]) -> [u32; LANES] {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline]
    fn sub(self, a: [u32; LANES], b: [u32; LANES]) -> [u32; LANES] {
        from_fn(|i| a[i].wrapping_sub(b[i]))
    }

    #[inline]
    fn min(self, a: [u32; LANES], b: [u32; LANES]) -> [u32; LANES] {
        from_fn(|i| a[i].min(b[i]))
    }

    #[inline]
    fn mul_low(self, a: [u32; LANES], b: [u32; LANES]) -> [u32; LANES] {
        from_fn(|i| a[i].wrapping_mul(b[i]))
    }

    #[inline]
    fn mul_wide(self, a: [u32; LANES], b: [u32; LANES]) -> [u64; LANES] {
        from_fn(|i| u64::from(a[i]) * u64::from(b[i]))
    }

    /// No sum may reach 2^64. The plain `+` makes a debug build check that.
    #[inline]
    fn add_wide(self, a: [u64; LANES], b: [u64; LANES]) -> [u64; LANES] {
        from_fn(|i| a[i] + b[i])
    }

    #[inline]
    fn mul_low_halves(self, a: [u64; LANES], splat: [u32; LANES]) -> [u64; LANES] {
        self.mul_wide(from_fn(|i| a[i] as u32), splat)
    }

    #[inline]
    fn high_halves(self, a: [u64; LANES]) -> [u32; LANES] {
        from_fn(|i| (a[i] >> 32) as u32)
    }

    #[inline]
    fn exchange(self, a: [u32; LANES], b: [u32; LANES], width: usize) -> [[u32; LANES]; 2] {
        if width < 4 {
            return [0, 2].map(|first| from_fn(|i| [a, b][i % 2][i / 4 * 4 + first + i % 4 / 2]));
        }
        [
            from_fn(|i| if i & width == 0 { a[i] } else { b[i ^ width] }),
            from_fn(|i| if i & width == 0 { a[i ^ width] } else { b[i] }),
        ]
    }
}
