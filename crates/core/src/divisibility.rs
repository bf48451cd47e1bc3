//! Divisibility without division, in loops that the compiler turns into vector code.

/// How many tests make one mask.
pub(crate) const BLOCK: usize = 32;

/// A 32-bit or 64-bit value. A 32-bit test is several times cheaper than a 64-bit one.
pub(crate) trait Word: Copy + Ord + Into<u64> + TryFrom<u64> {
    /// The cost of one test in a scan.
    const TEST_NANOS: f64;

    /// A test for the multiples of `divisor`, which is not 0.
    ///
    /// Multiplying by the inverse of the divisor's odd part permutes the words, and the rotation
    /// does too. Together they take each multiple to its quotient, so they take every other word
    /// past the greatest quotient.
    fn multiple_test(divisor: Self) -> impl Fn(Self) -> bool + Copy;
}

macro_rules! word {
    ($word:ty, $nanos:expr) => {
        impl Word for $word {
            const TEST_NANOS: f64 = $nanos;

            #[inline(always)]
            fn multiple_test(divisor: Self) -> impl Fn(Self) -> bool + Copy {
                let twos = divisor.trailing_zeros();
                let inverse = odd_inverse(u64::from(divisor >> twos)) as Self;
                let greatest = Self::MAX / divisor;
                move |value| value.wrapping_mul(inverse).rotate_right(twos) <= greatest
            }
        }
    };
}

word!(u32, 0.1);
word!(u64, 0.45);

/// The inverse of an odd number modulo 2^64, and so modulo 2^32 too.
#[inline]
pub(crate) fn odd_inverse(odd: u64) -> u64 {
    // An odd number is its own inverse to 3 bits, and each of Newton's steps doubles them.
    (0..5).fold(odd, |inverse, _| {
        inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)))
    })
}

/// Packs a block of tests into the bits of a word.
#[derive(Clone, Copy)]
pub(crate) struct Masker(&'static [u32; BLOCK]);

impl Masker {
    #[inline(always)]
    pub fn new() -> Self {
        static BITS: [u32; BLOCK] = {
            let (mut bits, mut lane) = ([0; BLOCK], 0);
            while lane < BLOCK {
                bits[lane] = 1 << lane;
                lane += 1;
            }
            bits
        };
        // A compiler that sees the constants rewrites some lanes, and then leaves them scalar.
        Self(std::hint::black_box(&BITS))
    }

    /// Bit `i` is `test(i)`, for each `i` below [`BLOCK`].
    #[inline(always)]
    pub fn mask(self, test: impl Fn(usize) -> bool) -> u32 {
        let mut mask = 0;
        for lane in 0..BLOCK {
            mask |= self.0[lane] & u32::from(test(lane)).wrapping_neg();
        }
        mask
    }
}

/// The places of the set bits, ascending.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}
