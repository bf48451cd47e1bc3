//! A probability as a decimal number.

use std::fmt;

use dashu_int::UBig;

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
    pub(super) units: UBig,
    pub(super) digits: u32,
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
        // A table may have millions of short ones, so those are printed without allocating.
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
