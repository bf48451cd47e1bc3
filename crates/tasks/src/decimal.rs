//! Writing many numbers quickly.

/// A 1 in each byte.
const BYTES: u64 = u64::MAX / 0xff;
const EIGHT_DIGITS: u64 = 100_000_000;

/// Appends `value` in decimal, eight digits at a time.
///
/// ```
/// let mut text = b"p = ".to_vec();
/// castout_tasks::push_decimal(&mut text, 998_244_353);
/// assert_eq!(text, b"p = 998244353");
/// ```
#[inline]
pub fn push_decimal(text: &mut Vec<u8>, value: u64) {
    if value < EIGHT_DIGITS {
        return push_head(text, value);
    }
    let high = value / EIGHT_DIGITS;
    if high < EIGHT_DIGITS {
        push_head(text, high);
    } else {
        push_head(text, high / EIGHT_DIGITS);
        push_ascii(text, digits(high % EIGHT_DIGITS));
    }
    push_ascii(text, digits(value % EIGHT_DIGITS));
}

/// Appends up to eight digits, without leading zeros.
#[inline]
fn push_head(text: &mut Vec<u8>, value: u64) {
    if value < 10 {
        return text.push(b'0' + value as u8);
    }
    let digits = digits(value);
    let zeros = digits.trailing_zeros() as usize / 8;
    push_ascii(text, digits >> (8 * zeros));
    text.truncate(text.len() - zeros);
}

#[inline]
fn push_ascii(text: &mut Vec<u8>, digits: u64) {
    text.extend_from_slice(&(digits + BYTES * u64::from(b'0')).to_le_bytes());
}

/// The eight digits of `value`, one a byte, the first in the lowest.
#[inline]
fn digits(value: u64) -> u64 {
    // Each lane is halved twice more: x·10486 >> 20 is x/100 below 10^4, and x·103 >> 10 is x/10
    // below 100.
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - tens * 10) << 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        let edges = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        let every_lane = (0..10_000).map(|lane| lane * 10_001);
        let random = (0..20_000).map(|_| rng.u64(..) >> rng.u32(..64));
        for value in edges.chain(every_lane).chain(random).chain([u64::MAX]) {
            let mut text = Vec::new();
            push_decimal(&mut text, value);
            assert_eq!(text, value.to_string().as_bytes());
        }
    }
}
