//! Writing many numbers quickly.

use std::io::{self, Write};

const NINE_DIGITS: u64 = 1_000_000_000;

/// The three digits of each number below 1000, one a byte, the first in the lowest.
static TRIPLES: [u32; 1000] = {
    let mut triples = [0; 1000];
    let mut n = 0;
    while n < 1000 {
        triples[n as usize] = (n / 100) | ((n / 10 % 10) << 8) | ((n % 10) << 16);
        n += 1;
    }
    triples
};

/// The digits of the greatest value, and so the most bytes that writing one touches.
const ROOM: usize = 20;

/// Appends `value` in decimal, three digits at a time.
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

/// Appends a number that is given in base 10^9, the lowest group first. It has at least one.
#[doc(hidden)]
#[inline]
pub fn push_decimal_groups<const N: usize>(text: &mut Vec<u8>, groups: &[u32; N]) {
    let top = groups.iter().rposition(|&group| group != 0).unwrap_or(0);
    let start = text.len();
    text.extend_from_slice([[0; 9]; N].as_flattened());
    let room = &mut text[start..];
    let first = write_nine(room, groups[top].into(), false);
    let slots = room[first..].as_chunks_mut::<9>().0.iter_mut();
    for (slot, &group) in slots.zip(groups[..top].iter().rev()) {
        write_nine(slot, group.into(), true);
    }
    text.truncate(start + first + 9 * top);
}

/// Writes the values in decimal, with `separator` between them and a newline after the last.
pub(crate) fn write_decimals(
    out: &mut dyn Write,
    mut values: impl Iterator<Item = u64>,
    separator: u8,
) -> io::Result<()> {
    const BATCH: usize = 256;
    let (mut batch, mut block, mut len) = ([0; BATCH], [0; BATCH * (ROOM + 1)], 0);
    loop {
        // Fetched apart from the writing, values that miss the cache are waited for together.
        let count = batch
            .iter_mut()
            .zip(&mut values)
            .map(|(slot, value)| *slot = value)
            .count();
        if count == 0 {
            break;
        }
        out.write_all(&block[..len])?;
        len = 0;
        for &value in &batch[..count] {
            len += write(&mut block[len..len + ROOM], value);
            block[len] = separator;
            len += 1;
        }
    }
    let last = len.saturating_sub(1);
    block[last] = b'\n';
    out.write_all(&block[..=last])
}

/// Writes `value` at the start of [`ROOM`] bytes, and returns its length.
#[inline(always)]
fn write(room: &mut [u8], value: u64) -> usize {
    if value < NINE_DIGITS {
        return write_nine(room, value, false);
    }
    let (high, middle) = (
        value / NINE_DIGITS / NINE_DIGITS,
        value / NINE_DIGITS % NINE_DIGITS,
    );
    let mut len = if high > 0 {
        write_nine(room, high, false)
    } else {
        0
    };
    len += write_nine(&mut room[len..], middle, high > 0);
    len + write_nine(&mut room[len..], value % NINE_DIGITS, true)
}

/// Writes a value below 10^9. It does not branch on the length, which is hard to predict.
#[inline(always)]
fn write_nine(room: &mut [u8], value: u64, padded: bool) -> usize {
    let value = value as u32;
    let (millions, thousands) = (value / 1_000_000, value / 1000);
    let [a, b, c] = [
        millions,
        thousands - millions * 1000,
        value - thousands * 1000,
    ]
    .map(|n| u64::from(TRIPLES[n as usize]));
    let (first_eight, last) = (a | (b << 24) | (c << 48), (c >> 16) as u8);
    let zeros = if padded {
        0
    } else {
        first_eight.trailing_zeros() / 8
    };
    let ascii = first_eight.wrapping_shr(8 * zeros) | u64::from_le_bytes([b'0'; 8]);
    let len = 9 - zeros as usize;
    room[..8].copy_from_slice(&ascii.to_le_bytes());
    room[len - 1] = b'0' + last;
    len
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        let edges = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        let every_triple = (0..1000).map(|triple| triple * 1_001_001);
        let random = (0..20_000).map(|_| rng.u64(..) >> rng.u32(..64));
        let values: Vec<u64> = edges
            .chain(every_triple)
            .chain(random)
            .chain([u64::MAX])
            .collect();
        let (mut singly, mut together) = (Vec::new(), Vec::new());
        for &value in &values {
            push_decimal(&mut singly, value);
            singly.push(b' ');
        }
        write_decimals(&mut together, values.iter().copied(), b' ').unwrap();
        let expected: String = values.iter().map(|value| format!("{value} ")).collect();
        assert!(singly == expected.as_bytes());
        assert!(together == format!("{}\n", expected.trim_end()).as_bytes());
    }
}
