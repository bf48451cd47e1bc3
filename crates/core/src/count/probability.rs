//! Shares as decimals.

use std::cmp::Ordering;
use std::fmt;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

/// Exact counts settle a rounding that is in doubt if they take no longer than this.
pub(super) const CHEAP_NANOS: f64 = 5e9;

/// A number from 0 to 1 with a fixed number of decimal places, all of which it prints.
///
/// It is the true ratio rounded half to even, with one exception: where the exact counts would
/// take over a few seconds and the ratio is within 2^−32 units of a tie, it may be rounded as the
/// tie. So it is always within one unit of the last place.
///
/// ```
/// let eighth = castout_core::Count::sums().additions(3, [0, 1]).to(0).probability(2)?;
/// assert_eq!(eighth.to_string(), "0.12");
/// assert_eq!(eighth.to_f64(), 0.12);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Probability {
    /// The number times 10^digits.
    units: UBig,
    digits: u32,
}

impl Probability {
    /// The most decimal places that can be asked for.
    pub const MAX_DIGITS: u32 = 1_000_000;

    /// The float nearest to the printed number, in the time that printing takes.
    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A table has millions of short ones, which need no allocation.
        if let (Ok(units), Some(one @ 10..), None, false) = (
            u64::try_from(&self.units),
            10u64.checked_pow(self.digits),
            f.width(),
            f.sign_plus(),
        ) {
            let digits = self.digits as usize;
            return write!(f, "{}.{:0digits$}", units / one, units % one);
        }
        let (units, digits) = (self.units.to_string(), self.digits as usize);
        let mut text = "0".repeat((digits + 1).saturating_sub(units.len())) + &units;
        if digits > 0 {
            text.insert(1, '.');
        }
        f.pad_integral(true, "", &text)
    }
}

impl fmt::Debug for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The bits after the point, and the most by which a sum of shares can fall short, in units of the
/// last of them. That is under 2^−32 units of the last decimal place.
///
/// Every rounding is down, so shares never pass their true values and it is enough to bound what
/// they lose together. A step or a product loses under one unit at each of `len` indices, on top of
/// what its operands had lost, since true shares sum to at most 1. Written out with no reuse, any
/// method is at most one step and one product for each step of a sequence.
pub(super) fn precision(times: impl Iterator<Item = u64>, len: u128, digits: u32) -> (usize, UBig) {
    let shortfall = times.map(UBig::from).sum::<UBig>() * len * 2u8;
    (
        decimal_bits(digits) as usize + shortfall.bit_len() + 32,
        shortfall,
    )
}

/// At least the bits of 10^digits.
pub(super) fn decimal_bits(digits: u32) -> f64 {
    (f64::from(digits) * 3.322).ceil()
}

/// Rounds fractions that have one denominator.
pub(super) struct Rounding {
    digits: u32,
    unit: UBig,
    whole: UBig,
    /// How far below a tie twice a remainder may be while the truth is at or above it.
    doubt: UBig,
    /// Whether any fraction so far was that close.
    pub in_doubt: bool,
}

impl Rounding {
    /// Each numerator may be short of the truth by up to `shortfall`.
    pub fn new(digits: u32, whole: UBig, shortfall: &UBig) -> Self {
        let unit = UBig::from(10u8).pow(digits as usize);
        let doubt = shortfall * &unit * 2u8;
        Self {
            digits,
            unit,
            whole,
            doubt,
            in_doubt: false,
        }
    }

    pub fn round(&mut self, numerator: UBig) -> Probability {
        let (units, rest) = (numerator * &self.unit).div_rem(&self.whole);
        let twice = rest << 1;
        let up = match twice.cmp(&self.whole) {
            Ordering::Greater => true,
            _ if twice + &self.doubt < self.whole => false,
            _ => {
                self.in_doubt |= !self.doubt.is_zero();
                units.bit(0)
            }
        };
        Probability {
            units: units + u8::from(up),
            digits: self.digits,
        }
    }
}
