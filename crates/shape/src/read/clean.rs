//! The fast path: numbers with the same gap between them, found 64 bytes at a time.

use std::ops::RangeInclusive;

use super::groups::is_padded;
use super::lanes::{last_digits, non_digits};
use super::scanner::{MAX_TEXT, Position, Scanner};

/// The bytes before a block that its numbers may be loaded from, and those after it that the last
/// gap may reach.
const BEHIND: usize = 32;
const AHEAD: usize = 2;

/// The digits of the greatest 64-bit number.
const MAX_DIGITS: usize = 20;

/// How the numbers of a run are laid out.
#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    Row,
    Column,
    /// Either, with no count to show that a separator was misread.
    List,
}

impl Scanner<'_> {
    /// Straight after a word, takes numbers in `range` for as long as word by word would give them
    /// with no note. It may stop at any point, and returns their count.
    pub(super) fn take_run(
        &mut self,
        run: Run,
        range: &RangeInclusive<u64>,
        values: &mut [u64],
    ) -> usize {
        if !self.fast || self.lines == 0 || self.at.offset != self.word_span().end {
            return 0;
        }
        let (text, base) = self.window.held();
        let text = &text[..text.len().min(MAX_TEXT.saturating_sub(base))];
        let from = self.at.offset - base;
        let is_row = run == Run::Row;
        let takes_commas = is_row && self.commas_separate() && !is_padded(self.word_digits());
        // Beside a space or a comma, a leading zero may belong to a thousands group.
        let (count, end) = match text[from.min(text.len())..] {
            [b'\n', ..] if !is_row => numbers::<1, false>(text, from, range, values),
            [b'\r' | b' ', b'\n', ..] if !is_row => numbers::<2, false>(text, from, range, values),
            [b' ', ..] if run == Run::List => numbers::<1, true>(text, from, range, values),
            [b' ' | b'\t' | b';', ..] if is_row => numbers::<1, false>(text, from, range, values),
            [b',', b' ', ..] if takes_commas => numbers::<2, false>(text, from, range, values),
            [b',', ..] if takes_commas => numbers::<1, true>(text, from, range, values),
            _ => return 0,
        };
        if count == 0 {
            return 0;
        }
        let digits = text[..end].iter().rev();
        let start = end - digits.take_while(|byte| byte.is_ascii_digit()).count();
        let mut last = Position {
            offset: base + start,
            ..self.at
        };
        if text[start - 1] == b'\n' {
            (last.line, last.column) = (last.line + count as u64, 1);
            self.lines += count as u64;
            self.words_on_line = 1;
        } else {
            last.column += (start - from) as u64;
            self.words_on_line += count as u64;
        }
        self.pass_word(last, base + end);
        count
    }
}

/// Reads numbers from `text`, after the gap of `GAP` bytes at `from`, for as long as each is plain
/// digits, lies in `range` and is followed by the same gap. It may stop sooner, and if `UNPADDED`
/// it stops at a leading zero.
///
/// Returns how many it put in `values`, and the index just past the last. The rest of `values` may
/// be overwritten.
pub fn numbers<const GAP: usize, const UNPADDED: bool>(
    text: &[u8],
    from: usize,
    range: &RangeInclusive<u64>,
    values: &mut [u64],
) -> (usize, usize) {
    #[cfg(target_arch = "x86_64")]
    if GAP == 1 {
        let (first, from) = super::eights::numbers::<UNPADDED>(text, from, range, values);
        let (rest, end) = one_by_one::<GAP, UNPADDED>(text, from, range, &mut values[first..]);
        return (first + rest, end);
    }
    one_by_one::<GAP, UNPADDED>(text, from, range, values)
}

fn one_by_one<const GAP: usize, const UNPADDED: bool>(
    text: &[u8],
    from: usize,
    range: &RangeInclusive<u64>,
    values: &mut [u64],
) -> (usize, usize) {
    let mut start = from + GAP;
    if start < BEHIND || !text.get(start).is_some_and(u8::is_ascii_digit) {
        return (0, from);
    }
    let gap: [u8; GAP] = std::array::from_fn(|index| text[from + index]);
    let (least, width) = (*range.start(), range.end() - range.start());
    let (room, mut slots) = (values.len(), values.iter_mut());
    let mut block = start;
    'blocks: while let Some(bytes) = text[block - BEHIND..].first_chunk::<{ BEHIND + 64 + AHEAD }>()
    {
        let mut ends = non_digits(&bytes[BEHIND..]);
        if ends == 0 {
            break;
        }
        if GAP > 1 {
            // Only the first byte of a gap ends a number.
            ends &= !(ends << 1 | u64::from(!bytes[BEHIND - 1].is_ascii_digit()));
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
            if bytes[end..end + GAP] != gap
                || (GAP > 1 && !bytes[end + GAP].is_ascii_digit())
                || (UNPADDED && digits > 1 && bytes[end - digits] == b'0')
                || value.wrapping_sub(least) > width
            {
                break 'blocks;
            }
            let Some(slot) = slots.next() else {
                break 'blocks;
            };
            *slot = value;
            start = block + lane + GAP;
            ends &= ends - 1;
        }
        block += 64;
    }
    (room - slots.len(), start - GAP)
}

/// The number in the last `digits` of 32 bytes, if it has more than 16 and fits.
#[inline]
fn long_number(bytes: &[u8], digits: usize) -> Option<u64> {
    let high = (17..=MAX_DIGITS)
        .contains(&digits)
        .then(|| last_digits(bytes, digits - 16))?;
    high.checked_mul(10u64.pow(16))?
        .checked_add(last_digits(&bytes[16..], 16))
}
