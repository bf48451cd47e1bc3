//! Writing many numbers quickly.

/// A 1 in each byte.
const BYTES: u64 = u64::MAX / 0xff;
const EIGHT_DIGITS: u64 = 100_000_000;

/// The digits of the greatest value, and so the most bytes that writing one touches.
const ROOM: usize = 20;

/// Appends `value` in decimal, eight digits at a time.
///
/// ```
/// let mut text = b"p = ".to_vec();
/// castout_tasks::push_decimal(&mut text, 998_244_353);
/// assert_eq!(text, b"p = 998244353");
/// ```
#[inline]
pub fn push_decimal(text: &mut Vec<u8>, value: u64) {
    let mut room = [0; ROOM];
    let len = write(&mut room, value);
    text.extend_from_slice(&room);
    text.truncate(text.len() - ROOM + len);
}

/// Appends each value in decimal, with `separator` after it.
pub(crate) fn push_decimals(text: &mut Vec<u8>, values: impl Iterator<Item = u64>, separator: u8) {
    const BLOCK: usize = 4096;
    let (mut block, mut len) = ([0; BLOCK + ROOM], 0);
    for value in values {
        len += write(&mut block[len..len + ROOM], value);
        block[len] = separator;
        len += 1;
        if len >= BLOCK {
            text.extend_from_slice(&block[..len]);
            len = 0;
        }
    }
    text.extend_from_slice(&block[..len]);
}

/// Writes `value` at the start of [`ROOM`] bytes, and returns its length.
#[inline(always)]
fn write(room: &mut [u8], value: u64) -> usize {
    if value < 10 * EIGHT_DIGITS {
        return write_nine(room, value);
    }
    let high = value / EIGHT_DIGITS;
    let mut len;
    if high < EIGHT_DIGITS {
        len = write_nine(room, high);
    } else {
        len = write_nine(room, high / EIGHT_DIGITS);
        write_ascii(&mut room[len..], digits(high % EIGHT_DIGITS));
        len += 8;
    }
    write_ascii(&mut room[len..], digits(value % EIGHT_DIGITS));
    len + 8
}

/// Writes up to nine digits. It does not branch on their number, which is hard to predict.
#[inline(always)]
fn write_nine(room: &mut [u8], value: u64) -> usize {
    let (ninth, low) = (value / EIGHT_DIGITS, digits(value % EIGHT_DIGITS));
    let head = usize::from(ninth > 0);
    // The last digit is never a leading zero, and none is after a ninth.
    let zeros = (low | (1 << 56) | ninth).trailing_zeros() as usize / 8;
    room[0] = b'0' + ninth as u8;
    write_ascii(&mut room[head..], low >> (8 * zeros));
    head + 8 - zeros
}

#[inline(always)]
fn write_ascii(room: &mut [u8], digits: u64) {
    room[..8].copy_from_slice(&(digits + BYTES * u64::from(b'0')).to_le_bytes());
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
        let values: Vec<u64> = edges
            .chain(every_lane)
            .chain(random)
            .chain([u64::MAX])
            .collect();
        let (mut singly, mut together) = (Vec::new(), Vec::new());
        for &value in &values {
            push_decimal(&mut singly, value);
            singly.push(b' ');
        }
        push_decimals(&mut together, values.iter().copied(), b' ');
        let expected: String = values.iter().map(|value| format!("{value} ")).collect();
        assert!(singly == expected.as_bytes() && together == singly);
    }
}
