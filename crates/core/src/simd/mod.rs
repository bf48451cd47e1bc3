//! A small abstraction over vectors of 32-bit lanes, and the choice of one at run time.
//!
//! A value of a [`Simd`] type is the proof that the processor has its instructions, so all code
//! outside this module is safe. That code must be inlined into [`Simd::run`] to be compiled for
//! those instructions, hence `#[inline(always)]` on every kernel and on the closures between them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(test)]
mod tests;
mod twice;

use bytemuck::Pod;

use crate::{Backend, Error, Result};

/// The operations that the transform needs. Arithmetic wraps.
pub(crate) trait Simd: Copy + Send + Sync {
    /// 4, 8 or 16.
    const LANES: usize;
    type Vector: Pod + Send + Sync;
    /// A 64-bit number for each lane, in whatever order suits the multiplier.
    type Wide: Pod;

    /// What suits long loops of few values: this, or [two of it](twice::Twice).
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
fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] u8);
    std::hint::black_box(&mut Line(0));
}

/// A back end that this processor is known to run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
    Portable(portable::Portable<4>),
    /// Takes the algorithms through the widest layout on a processor that has no such vectors.
    #[cfg(test)]
    Portable16(portable::Portable<16>),
}

/// Evaluates an expression with `$simd` bound to the [`Simd`] value inside an [`Isa`].
macro_rules! with_simd {
    ($isa:expr, |$simd:ident| $body:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx512($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx2($simd) => $body,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::simd::Isa::Neon($simd) => $body,
            $crate::simd::Isa::Portable($simd) => $body,
            #[cfg(test)]
            $crate::simd::Isa::Portable16($simd) => $body,
        }
    };
}
pub(crate) use with_simd;

impl Isa {
    pub fn new(backend: Backend) -> Result<Self> {
        let isa = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon => neon::Neon::detect().map(Self::Neon),
            _ => (backend == Backend::Portable).then_some(Self::Portable(portable::Portable)),
        };
        isa.ok_or(Error::UnavailableBackend(backend))
    }

    pub fn lanes(self) -> usize {
        fn lanes_of<S: Simd>(_: S) -> usize {
            S::LANES
        }
        with_simd!(self, |simd| lanes_of(simd))
    }

    /// Calls an `#[inline(always)]` closure of plain loops, which the compiler vectorises for this
    /// back end.
    #[inline]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        with_simd!(self, |simd| simd.run(kernel))
    }
}

/// [`Isa::run`] for a back end that may not be available.
#[inline]
pub(crate) fn dispatch<R>(backend: Backend, kernel: impl FnOnce() -> R) -> Result<R> {
    Ok(Isa::new(backend)?.run(kernel))
}
