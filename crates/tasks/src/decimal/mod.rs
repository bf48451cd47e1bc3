//! Writing many numbers quickly.
//!
//! Nine digits are always written whole, leading zeros and all, so that nothing branches on a
//! number's length, which is hard to predict.

#[cfg(target_arch = "x86_64")]
mod eights;

use std::io::{self, Write};
use std::ops::Range;

const NINE_DIGITS: u64 = 1_000_000_000;

/// The three digits of each number below 1000, the first in the lowest byte. The length is a power
/// of two, since a mask costs less than a bounds check.
static TRIPLES: [u32; 1024] = {
    let mut triples = [0; 1024];
    let mut n = 0;
    while n < 1000 {
        triples[n as usize] = (n / 100) | ((n / 10 % 10) << 8) | ((n % 10) << 16) | 0x30_30_30;
        n += 1;
    }
    triples
};

/// For each place of a value's top bit, the most digits that it may have, and the least value that
/// has as many.
static LENGTHS: [(u32, u32); 32] = {
    let mut lengths = [(1, 0); 32];
    let mut bit = 3;
    while bit < 32 {
        let zeros = (u32::MAX >> (31 - bit)).ilog10();
        lengths[bit] = (zeros + 1, 10u32.pow(zeros));
        bit += 1;
    }
    lengths
};

/// The bytes that writing a value touches: three groups of nine digits, and one byte after them.
const ROOM: usize = 28;

/// Appends `value` in decimal, three digits at a time.
///
/// ```
/// let mut text = b"p = ".to_vec();
/// castout_tasks::push_decimal(&mut text, 998_244_353);
/// assert_eq!(text, b"p = 998244353");
/// ```
#[inline]
pub fn push_decimal(text: &mut Vec<u8>, value: u64) {
    // A copy of fixed length is faster, so it takes too much and is cut back.
    const COPIED: usize = 20;
    let mut room = [0; ROOM + COPIED];
    let len = write(&mut room[..ROOM], value, 0);
    text.extend_from_slice(&room[ROOM - 1 - len..][..COPIED]);
    text.truncate(text.len() - COPIED + len);
}

/// Appends a number that is given in base 10^9, the lowest group first. It has at least one.
#[doc(hidden)]
#[inline]
pub fn push_decimal_groups<const N: usize>(text: &mut Vec<u8>, groups: &[u32; N]) {
    let top = groups.iter().rposition(|&group| group != 0).unwrap_or(0);
    push_decimal(text, groups[top].into());
    let mut end = text.len();
    text.extend_from_slice([[0; 9]; N].as_flattened());
    for &group in groups[..top].iter().rev() {
        write_nine(&mut text[end..end + 10], group, 0);
        end += 9;
    }
    text.truncate(end);
}

/// Writes the values in decimal, with `separator` between them and a newline after the last.
pub(crate) fn write_decimals(
    out: &mut dyn Write,
    mut values: impl Iterator<Item = u64>,
    separator: u8,
) -> io::Result<()> {
    const BATCH: usize = 256;
    let (mut batch, mut block) = ([0; BATCH], [0; BATCH * ROOM]);
    let mut text = 0..0;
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
        out.write_all(&block[text])?;
        text = write_batch(&mut block, &batch[..count], separator);
    }
    let last = text.end.saturating_sub(1);
    block[last] = b'\n';
    out.write_all(&block[text.start..=last])
}

/// Writes each value and then `separator`, and returns where in `block` they are.
#[inline]
fn write_batch(block: &mut [u8], values: &[u64], separator: u8) -> Range<usize> {
    #[cfg(target_arch = "x86_64")]
    if let Some(len) = eights::write(block, values, separator) {
        return 0..len;
    }
    // Going backwards, each value covers the leading zeros of the one after it.
    let mut start = block.len();
    for &value in values.iter().rev() {
        start -= 1 + write(&mut block[start - ROOM..start], value, separator);
    }
    start..block.len()
}

/// Ends [`ROOM`] bytes with `value` and then `after`, and returns the value's length.
#[inline(always)]
fn write(room: &mut [u8], value: u64, after: u8) -> usize {
    if value < NINE_DIGITS {
        write_nine(&mut room[18..], value as u32, after);
        return length(value as u32);
    }
    let (rest, low) = (value / NINE_DIGITS, (value % NINE_DIGITS) as u32);
    let (high, middle) = ((rest / NINE_DIGITS) as u32, (rest % NINE_DIGITS) as u32);
    room[6..10].copy_from_slice(&triple(high).to_le_bytes());
    write_nine(&mut room[9..], middle, 0);
    write_nine(&mut room[18..], low, after);
    match high {
        0 => 9 + length(middle),
        _ => 18 + length(high),
    }
}

/// Writes the nine digits of a value below 10^9, and then `after`.
#[inline(always)]
fn write_nine(room: &mut [u8], value: u32, after: u8) {
    let (millions, thousands) = (value / 1_000_000, value / 1000);
    let last = triple(value - 1000 * thousands) | u32::from(after) << 24;
    room[..4].copy_from_slice(&triple(millions).to_le_bytes());
    room[3..7].copy_from_slice(&triple(thousands - 1000 * millions).to_le_bytes());
    room[6..10].copy_from_slice(&last.to_le_bytes());
}

#[inline(always)]
fn triple(value: u32) -> u32 {
    TRIPLES[value as usize % TRIPLES.len()]
}

#[inline(always)]
fn length(value: u32) -> usize {
    let (most, least_value) = LENGTHS[(value | 1).ilog2() as usize];
    most as usize - usize::from(value < least_value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(values: &[u64]) {
        let (mut singly, mut together) = (Vec::new(), Vec::new());
        for &value in values {
            push_decimal(&mut singly, value);
            singly.push(b' ');
        }
        write_decimals(&mut together, values.iter().copied(), b' ').unwrap();
        let expected: String = values.iter().map(|value| format!("{value} ")).collect();
        assert!(singly == expected.as_bytes());
        assert!(together == format!("{}\n", expected.trim_end()).as_bytes());
    }

    #[test]
    fn agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        let powers = (0..20)
            .map(|power| 10u64.pow(power))
            .chain((0..64).map(|bit| 1 << bit));
        let edges = powers.flat_map(|power| [power - 1, power]);
        let every_triple = (0..1000).map(|triple| triple * 1_001_001);
        let every_four = (0..10_000).map(|four| four * 100_010 + 9);
        let random = (0..20_000).map(|_| rng.u64(..) >> rng.u32(..64));
        let mut values = Vec::from_iter(edges.chain(every_triple).chain(every_four).chain(random));
        values.push(u64::MAX);
        check(&values);
        // These may be written eight at a time.
        values.retain(|&value| value < NINE_DIGITS);
        check(&values);
        for len in [0, 1, 8, 255, 256, 257] {
            check(&values[..len]);
        }
        check(&[NINE_DIGITS; 8]);
    }
}
