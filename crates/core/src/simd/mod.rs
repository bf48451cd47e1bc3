//! A small abstraction over vectors of 32-bit lanes, and the choice of one at run time.
//!
//! A value of a [`Simd`] type is the proof that the processor has its instructions, so all code
//! outside this module is safe. That code must be inlined into [`Simd::run`] to be compiled for
//! those instructions, hence `#[inline(always)]` on every kernel and on the closures between them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod isa;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod prefetch;
#[cfg(test)]
mod tests;
mod twice;
mod vector;

pub(crate) use isa::{Isa, with_simd};
pub(crate) use prefetch::prefetch;
pub(crate) use vector::Simd;
