//! Rounds ratios to decimal places, and finds how many bits of fixed point that takes.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};

use super::probability::Probability;
use super::table::Counts;
use crate::job::Job;
use crate::memory::try_with_capacity;
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::{Integer, Result};

/// Where fixed point comes too near a tie, exact counts decide if they take no longer than this.
pub(super) const MAX_TIE_BREAK_NANOS: f64 = 5e9;

/// Returns the bits to keep after the binary point, and the most by which a sum of probabilities
/// can then fall short, in units of the last bit. That is under 2^−32 of the last decimal place.
/// `times` are the lengths of the stages, and `len` is the most values that are held at once.
///
/// Every rounding is down, so no probability passes its true value, and it is enough to bound what
/// they lose together. A step or a product loses under one unit at each of `len` values, on top of
/// what its operands had lost, since the true probabilities sum to at most 1. Written out with no
/// reuse, any method is at most one step and one product for each step of a sequence.
pub(super) fn precision(times: impl Iterator<Item = u64>, len: u128, digits: u32) -> (usize, UBig) {
    let shortfall = times.map(UBig::from).sum::<UBig>() * len * 2u8;
    let point = decimal_bits(digits) as usize + shortfall.bit_len() + 32;
    (point, shortfall)
}

/// An upper bound on the bits of 10^digits.
pub(super) fn decimal_bits(digits: u32) -> f64 {
    (f64::from(digits) * 3.322).ceil()
}

pub(super) struct Rounded {
    pub table: Counts<Probability>,
    /// Whether some row was so near a tie that its shortfall may have changed the rounding.
    pub is_near_tie: bool,
}

/// Divides each row by the number of sequences, and rounds it half to even. `totals` has the ways
/// and the length of each stage, or nothing in fixed point, which divides by the ways as it goes.
/// Each row may be less than its true value by up to `shortfall`.
pub(super) fn round(
    numbers: &Big,
    job: &mut Job,
    numerators: Counts<Integer>,
    totals: &[(&UBig, u64)],
    shortfall: &UBig,
    digits: u32,
) -> Result<Rounded> {
    let denominator = (numbers.one().0 * numbers.product_of_powers(totals).0).unsigned_abs();
    let scale = UBig::from(10u8).pow(digits as usize);
    // The most by which twice a remainder can be less than its true value.
    let margin = shortfall * &scale * 2u8;
    let (mut rows, mut is_near_tie) = (try_with_capacity(numerators.rows.len())?, false);
    for numerator in numerators.rows {
        let (units, remainder) = (numerator.0.unsigned_abs() * &scale).div_rem(&denominator);
        let twice = remainder << 1;
        let rounds_up = match twice.cmp(&denominator) {
            Ordering::Greater => true,
            _ if twice + &margin < denominator => false,
            _ => {
                is_near_tie |= !margin.is_zero();
                units.bit(0)
            }
        };
        let units = units + u8::from(rounds_up);
        rows.push(Probability { units, digits });
        job.advance(Integer::printing(decimal_bits(digits)).nanos)?;
    }
    let first_value = numerators.first_value;
    let table = Counts { first_value, rows };
    Ok(Rounded { table, is_near_tie })
}
