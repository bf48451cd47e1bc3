//! Converts numbers to digits and back by divide and conquer. The lowest digit comes first.

use dashu_int::UBig;
use dashu_int::ops::DivRem;

/// The digits of `number`. 0 has one.
pub(super) fn to_digits(number: &UBig, base: u64) -> Vec<u64> {
    let mut powers = vec![UBig::from(base)];
    while let Some(top) = powers.last().filter(|&top| top <= number) {
        powers.push(top.sqr());
    }
    powers.pop();
    let mut digits = Vec::new();
    push_digits(number, &powers, &mut digits);
    let top = digits.iter().rposition(|&digit| digit != 0);
    digits.truncate(top.unwrap_or(0) + 1);
    digits
}

/// Pushes 2^k digits, where the k `powers` are the base and its repeated squares.
fn push_digits(number: &UBig, powers: &[UBig], digits: &mut Vec<u64>) {
    match powers.split_last() {
        None => digits.extend(u64::try_from(number)),
        Some((power, lower)) => {
            let (high, low) = number.div_rem(power);
            push_digits(&low, lower, digits);
            push_digits(&high, lower, digits);
        }
    }
}

pub(super) fn from_digits(digits: &[u64], base: u64) -> UBig {
    let mut parts = Vec::from_iter(digits.iter().map(|&digit| UBig::from(digit)));
    let mut power = UBig::from(base);
    while parts.len() > 1 {
        let join = |pair: &[UBig]| {
            pair.iter()
                .rfold(UBig::ZERO, |high, low| high * &power + low)
        };
        parts = parts.chunks(2).map(join).collect();
        if parts.len() > 1 {
            power = power.sqr();
        }
    }
    parts.pop().unwrap_or_default()
}
