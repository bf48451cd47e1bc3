//! The fast path: numbers with one separator between them, found 64 bytes at a time.

use std::ops::RangeInclusive;

use super::lanes::{last_digits, non_digits};

/// The bytes before a block that its numbers may be loaded from.
const BEHIND: usize = 32;

/// Any 19 digits fit in 64 bits.
const MAX_DIGITS: usize = 19;

/// Reads numbers from `text`, starting at the separator at `from`, for as long as each is plain
/// digits, lies in `range` and has `separator` on both sides. It may stop sooner, and in a
/// `LIST` it stops at three digits with a leading zero.
///
/// Returns how many it put in `values`, and the index just past the last.
pub(super) fn numbers<const LIST: bool>(
    text: &[u8],
    from: usize,
    separator: u8,
    range: &RangeInclusive<u64>,
    values: &mut [u64],
) -> (usize, usize) {
    let (mut count, mut start) = (0, from + 1);
    if start < BEHIND || text.get(from) != Some(&separator) {
        return (0, from);
    }
    let (least, width) = (*range.start(), range.end() - range.start());
    let mut block = start;
    'blocks: while let Some(bytes) = text[block - BEHIND..].first_chunk::<{ BEHIND + 64 }>() {
        let mut ends = non_digits(&bytes[BEHIND..]);
        if ends == 0 {
            break;
        }
        while ends != 0 {
            let lane = ends.trailing_zeros() as usize;
            let end = BEHIND + lane;
            let digits = block + lane - start;
            let value = if digits.wrapping_sub(1) < 16 {
                last_digits(&bytes[end - 16..end], digits)
            } else if let Some(value) = long_number(&bytes[end - 32..end], digits) {
                value
            } else {
                break 'blocks;
            };
            if bytes[end] != separator || value.wrapping_sub(least) > width || count >= values.len()
            {
                break 'blocks;
            }
            if LIST && digits == 3 && value < 100 {
                break 'blocks;
            }
            values[count] = value;
            count += 1;
            start = block + lane + 1;
            ends &= ends - 1;
        }
        block += 64;
    }
    (count, start - 1)
}

/// The number in the last `digits` of 32 bytes, if it has more than 16 and is sure to fit.
#[inline]
fn long_number(bytes: &[u8], digits: usize) -> Option<u64> {
    (17..=MAX_DIGITS)
        .contains(&digits)
        .then(|| last_digits(bytes, digits - 16) * 10u64.pow(16) + last_digits(&bytes[16..], 16))
}
