//! Whole numbers of any size.

use std::fmt;
use std::str::FromStr;

use dashu_int::{IBig, Sign, UBig};

use crate::job::Estimate;
use crate::notation::Cursor;
use crate::{Error, Result};

/// A signed whole number of any size: an exact count, a coefficient, or a start.
///
/// It is for carrying and printing. For arithmetic, [one call](Self::to_signed_bytes_le) takes it
/// to the big-integer crate of your choice, and one brings it back.
///
/// It parses from decimal digits and from the spellings `1_000`, `1e18`, `10^18`, `1e9+7` and
/// `2^64-1`. The exponents of one text, each times ⌈log₂⌉ of its base, may sum to 2^20: so
/// `2^1048576` and `1e262144` are the largest of their kinds.
///
/// ```
/// use castout_core::Integer;
///
/// let large: Integer = "10^30+7".parse()?;
/// assert_eq!(large.to_string(), "1000000000000000000000000000007");
/// assert_eq!(large.residue(9)?, 8);
/// assert_eq!(large.to_u64(), None);
/// assert_eq!("2^64-1".parse::<Integer>()?, Integer::from(u64::MAX));
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) IBig);

impl Integer {
    /// The number, if it is from 0 to 2^64 − 1.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number, if it fits in 128 signed bits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }

    /// Whether the number is below 0.
    pub fn is_negative(&self) -> bool {
        self.0.sign() == Sign::Negative
    }

    /// The absolute value in base 256, the lowest digit first; empty for 0.
    ///
    /// ```
    /// assert_eq!(castout_core::Integer::from(-258).magnitude_le_bytes(), [2, 1]);
    /// ```
    pub fn magnitude_le_bytes(&self) -> Vec<u8> {
        self.0.clone().into_parts().1.to_le_bytes().into()
    }

    /// The number in two's complement, the lowest byte first, in time linear in its length.
    ///
    /// `num-bigint` reads this with `BigInt::from_signed_bytes_le`, and `dashu` with
    /// `IBig::from_le_bytes`, whichever version of them you use.
    ///
    /// ```
    /// use castout_core::{Count, Integer};
    /// use num_bigint::BigInt;
    ///
    /// let heads = Count::sums().additions(100, [0, 1]).to(50).exact()?;
    /// let heads = BigInt::from_signed_bytes_le(&heads.to_signed_bytes_le());
    /// let catalan: BigInt = heads / 51;
    /// let catalan = Integer::from_signed_bytes_le(&catalan.to_signed_bytes_le());
    /// assert_eq!(catalan.to_string(), "1978261657756160653623774456");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to_signed_bytes_le(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    /// The reverse of [`to_signed_bytes_le`](Self::to_signed_bytes_le). No bytes are 0.
    ///
    /// ```
    /// assert_eq!(castout_core::Integer::from_signed_bytes_le(&[0xfe, 0xff]), (-2).into());
    /// ```
    pub fn from_signed_bytes_le(bytes: &[u8]) -> Self {
        Self(IBig::from_le_bytes(bytes))
    }

    /// The remainder from 0 to `modulus` − 1, in time linear in the number's length.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`].
    ///
    /// ```
    /// assert_eq!(castout_core::Integer::from(-1).residue(9), Ok(8));
    /// ```
    pub fn residue(&self, modulus: u64) -> Result<u64> {
        if modulus == 0 {
            return Err(Error::ZeroModulus);
        }
        let rest = UBig::from_words(self.0.as_sign_words().1) % modulus;
        Ok(if self.is_negative() && rest != 0 {
            modulus - rest
        } else {
            rest
        })
    }
}

/// What numbers cost, by their bits.
impl Integer {
    /// The memory for one. Past two words it has a block on the heap, with room to grow.
    pub(crate) fn bytes(bits: f64) -> f64 {
        let words = bits / 64.0;
        if words <= 2.0 {
            24.0
        } else {
            56.0 + 9.0 * words
        }
    }

    /// The nanoseconds for a product that has this many bits.
    pub(crate) fn mul_nanos(bits: f64) -> f64 {
        let words = 1.0 + bits / 128.0;
        50.0 + words * words.min(6.0 * words.sqrt()).min(400.0)
    }

    /// Writing one in decimal.
    pub(crate) fn printing(bits: f64) -> Estimate {
        let on_the_heap = if bits > 128.0 { 200.0 } else { 0.0 };
        Estimate {
            nanos: on_the_heap + Self::mul_nanos(bits) * (2.0 + bits / 64.0).log2(),
            bytes: 2.0 * bits,
        }
    }
}

macro_rules! from_primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_primitives!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut cursor = Cursor::new(text);
        let value = cursor.sum()?;
        cursor.finish("a number such as 1000, 1e9+7 or 2^64-1")?;
        Ok(Self(value))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    #[test]
    fn signed_bytes_mean_the_same_to_another_crate() {
        for bits in 0..300 {
            for near in -1..=1 {
                let positive: BigInt = (BigInt::from(1) << bits) + near;
                for theirs in [-&positive, positive] {
                    let ours: Integer = theirs.to_string().parse().unwrap();
                    let bytes = ours.to_signed_bytes_le();
                    assert_eq!(BigInt::from_signed_bytes_le(&bytes), theirs);
                    let bytes = theirs.to_signed_bytes_le();
                    assert_eq!(Integer::from_signed_bytes_le(&bytes), ours);
                }
            }
        }
    }
}
