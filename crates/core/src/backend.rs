//! The instruction sets that the engines can run on.

use std::fmt;

/// A set of vector instructions. All give the same results, and the fastest is chosen at run time
/// unless [one is forced](crate::Options::with_backend).
///
/// ```
/// use castout_core::Backend;
///
/// assert!(Backend::best().is_available());
/// assert_eq!("portable".parse(), Ok(Backend::Portable));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Sixteen lanes, on x86-64 with AVX-512F.
    Avx512,
    /// Eight lanes, on x86-64 with AVX2.
    Avx2,
    /// Four lanes, on 64-bit ARM.
    Neon,
    /// Plain Rust, on any processor.
    Portable,
}

impl Backend {
    /// Every back end, whether it can run here or not, the fastest first.
    pub const ALL: &'static [Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The lower-case name, which [`str::parse`] reads back.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
