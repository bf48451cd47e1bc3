//! What a back end must provide.

use bytemuck::Pod;

/// The vector operations that the transform needs. Arithmetic wraps.
pub(crate) trait Simd: Copy + Send + Sync {
    /// 4, 8 or 16 for a back end, and up to 64 for its `Streaming` type.
    const LANES: usize;
    type Vector: Pod + Send + Sync;
    /// A 64-bit number for each lane, in whatever order suits the multiplier.
    type Wide: Pod;

    /// The type for long loops with few live vectors: this one, or [several side by
    /// side](super::twice::Twice).
    type Streaming: Simd;

    fn streaming(self) -> Self::Streaming;

    /// Calls `kernel`, compiled for these instructions.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;

    fn splat(self, value: u32) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn mul_wide(self, a: Self::Vector, b: Self::Vector) -> Self::Wide;
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// The low half of each lane of `a` times `splat`, whose lanes are all equal.
    fn mul_low_halves(self, a: Self::Wide, splat: Self::Vector) -> Self::Wide;
    fn high_halves(self, a: Self::Wide) -> Self::Vector;

    /// One round of a transposition, where `width` is a constant power of two below `LANES`.
    ///
    /// From 4 up, with both cut into groups of `width` lanes, it swaps the odd groups of `a` and the
    /// even groups of `b`. Widths 2 and 1 both interleave `a` and `b` within each four lanes, which
    /// is cheaper and, done in that order, comes to the same.
    fn exchange(self, a: Self::Vector, b: Self::Vector, width: usize) -> [Self::Vector; 2];

    /// The first `LANES` values, at any alignment.
    #[inline(always)]
    fn load(self, values: &[u32]) -> Self::Vector {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..Self::LANES]))
    }

    /// The whole vectors in `values`, at any alignment.
    #[inline(always)]
    fn vectors(self, values: &[u32]) -> impl Iterator<Item = Self::Vector> {
        values
            .chunks_exact(Self::LANES)
            .map(move |lanes| self.load(lanes))
    }
}

/// Makes the calling function align its frame. Otherwise the compiler spills vectors at any
/// multiple of 16 bytes, and many of them straddle two cache lines.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] u8);
    std::hint::black_box(&mut Line(0));
}
