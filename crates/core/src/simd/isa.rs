//! Choosing the instruction set at run time.

use std::str::FromStr;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon;
use super::portable;
use super::vector::Simd;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::{Backend, Error, Result};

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
    /// Lets tests run AVX-512's layout on a processor that has no such vectors.
    #[cfg(test)]
    Portable16(portable::Portable<16, 64>),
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

impl Backend {
    /// The fastest back end that this processor can run.
    pub fn best() -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|backend| backend.is_available())
            .unwrap_or(Self::Portable)
    }

    /// Whether this processor can run the back end.
    pub fn is_available(self) -> bool {
        Isa::new(self).is_ok()
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut all = Self::ALL.iter().copied();
        all.find(|backend| backend.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| {
                let names: Vec<_> = Self::ALL.iter().map(|backend| backend.name()).collect();
                Error::syntax(
                    0..text.len(),
                    format!("the back ends are {}", names.join(", ")),
                )
            })
    }
}
