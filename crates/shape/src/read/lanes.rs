//! Many digits at once: in SSE2, which every x86-64 has, and elsewhere in the bytes of a word.
//!
//! - `non_digits(block)` takes 64 bytes, and sets bit i where byte i is not a digit.
//! - `last_digits(bytes, count)` takes 16 bytes whose last `count` are digits, and gives their value.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use sse2::{last_digits, non_digits};
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use words::{last_digits, non_digits};

/// The sixteen bytes from index n keep the digit in each of the last n bytes, and clear the rest.
static DIGIT_MASKS: &[u8] = [[0; 16], [0x0f; 16]].as_flattened();

#[inline]
fn sixteen(bytes: &[u8]) -> u128 {
    bytes.first_chunk().copied().map_or(0, u128::from_le_bytes)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
mod sse2 {
    use std::arch::x86_64::*;

    use super::{DIGIT_MASKS, sixteen};

    #[inline]
    fn load(bytes: &[u8]) -> __m128i {
        bytemuck::cast(sixteen(bytes))
    }

    #[inline]
    pub fn non_digits(block: &[u8]) -> u64 {
        (0..4).fold(0, |mask, part| {
            // SAFETY: this module is compiled only where SSE2 is, and these touch no memory.
            let bits = unsafe {
                // Digits become 0 to 9, and only what is above 9 is then pushed past 127.
                let values = _mm_sub_epi8(load(&block[16 * part..]), _mm_set1_epi8(b'0' as i8));
                _mm_movemask_epi8(_mm_adds_epu8(values, _mm_set1_epi8(127 - 9)))
            };
            mask | ((bits as u64) << (16 * part))
        })
    }

    #[inline]
    pub fn last_digits(bytes: &[u8], count: usize) -> u64 {
        // SAFETY: this module is compiled only where SSE2 is, and these touch no memory.
        let eights = unsafe {
            let ones = _mm_and_si128(load(bytes), load(&DIGIT_MASKS[count..]));
            let twos = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16((10 << 8) + 1)), 8);
            let fours = _mm_madd_epi16(twos, _mm_set1_epi32((1 << 16) + 100));
            let fours = _mm_packs_epi32(fours, fours);
            _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32((1 << 16) + 10_000))) as u64
        };
        (eights & 0xffff_ffff) * 100_000_000 + (eights >> 32)
    }
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod words {
    use super::{DIGIT_MASKS, sixteen};

    /// A 1 in each byte.
    const BYTES: u64 = u64::MAX / 0xff;

    #[inline]
    pub fn non_digits(block: &[u8]) -> u64 {
        block.as_chunks().0.iter().rev().fold(0, |mask, &word| {
            // Digits become 0 to 9, and only what is above 9 is then pushed past 127.
            let values = u64::from_le_bytes(word) ^ (BYTES * 0x30);
            let tops = (((values & (BYTES * 0x7f)) + BYTES * (127 - 9)) | values) & (BYTES * 0x80);
            // The product gathers the eight top bits in its highest byte.
            (mask << 8) | (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56)
        })
    }

    #[inline]
    pub fn last_digits(bytes: &[u8], count: usize) -> u64 {
        let ones = sixteen(bytes) & sixteen(&DIGIT_MASKS[count..]);
        eight_digits(ones as u64) * 100_000_000 + eight_digits((ones >> 64) as u64)
    }

    #[inline]
    fn eight_digits(ones: u64) -> u64 {
        let twos = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
        fours.wrapping_mul((10_000 << 32) + 1) >> 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_tell_every_byte_in_every_lane() {
        for (byte, lane) in (0..=255u8).flat_map(|byte| (0..64).map(move |lane| (byte, lane))) {
            let mut block = [b'9'; 64];
            block[lane] = byte;
            let expected = u64::from(!byte.is_ascii_digit()) << lane;
            assert_eq!(
                [non_digits(&block), words::non_digits(&block)],
                [expected; 2]
            );
        }
    }

    #[test]
    fn digits_of_every_length_ignore_what_is_before_them() {
        let mut rng = fastrand::Rng::with_seed(2);
        for count in 1..=16 {
            let end = 10u64.pow(count as u32);
            for value in [0, end - 1, rng.u64(..end), rng.u64(..end)] {
                let mut bytes: Vec<u8> = (count..16).map(|_| rng.u8(..)).collect();
                bytes.extend(format!("{value:0count$}").bytes());
                assert_eq!(
                    [
                        last_digits(&bytes, count),
                        words::last_digits(&bytes, count)
                    ],
                    [value; 2]
                );
            }
        }
    }
}
