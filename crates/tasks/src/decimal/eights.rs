//! Writing eight numbers at once, where the processor has AVX-512 VBMI2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

/// Writes each value and then `separator`, and returns the length. `block` needs ten bytes a value
/// and 64 more. It gives `None` unless the values are whole eights below 10^9.
pub(super) fn write(block: &mut [u8], values: &[u64], separator: u8) -> Option<usize> {
    let (eights, rest) = values.as_chunks();
    // SAFETY: the processor has each feature that the function enables.
    (is_available() && rest.is_empty()).then(|| unsafe { write_all(block, eights, separator) })?
}

fn is_available() -> bool {
    is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx512vbmi2,popcnt")]
fn write_all(block: &mut [u8], eights: &[[u64; 8]], separator: u8) -> Option<usize> {
    // A number has a slot of 16 bytes: eight digits, the last digit and the separator.
    const EACH_SLOT: u64 = 0x0001_0001_0001_0001;
    let mut ascii = [b'0'; 16];
    ascii[9] = separator;
    let mut len = 0;
    for &values in eights {
        if _mm512_cmpge_epu64_mask(cast(values), cast([1_000_000_000u64; 8])) != 0 {
            return None;
        }
        let (first, last) = digits(cast(values));
        for order in [[0u64, 8, 1, 9, 2, 10, 3, 11], [4, 12, 5, 13, 6, 14, 7, 15]] {
            let slots = _mm512_permutex2var_epi64(first, cast(order), last);
            // A carry runs through the zeros that start a slot.
            let zeros = _mm512_testn_epi8_mask(slots, slots) & (0xff * EACH_SLOT);
            let kept = (0x3ff * EACH_SLOT) ^ (zeros & !(zeros + EACH_SLOT));
            let text = _mm512_maskz_compress_epi8(kept, _mm512_or_si512(slots, cast([ascii; 4])));
            block[len..len + 64].copy_from_slice(&cast::<_, [u8; 64]>(text));
            len += kept.count_ones() as usize;
        }
    }
    Some(len)
}

/// The first eight of each value's nine digits, one a byte, and its last digit. Each quotient is a
/// product by a reciprocal that is rounded up, and exact for numbers of that size.
#[inline]
#[target_feature(enable = "avx512bw")]
fn digits(nines: __m512i) -> (__m512i, __m512i) {
    let times = |a, b: u64| _mm512_mul_epu32(a, cast([b; 8]));
    let eights = _mm512_srli_epi64::<35>(times(nines, (1u64 << 35).div_ceil(10)));
    let high = _mm512_srli_epi64::<45>(times(eights, (1u64 << 45).div_ceil(10_000)));
    let low = _mm512_sub_epi64(eights, times(high, 10_000));
    let fours = _mm512_or_si512(high, _mm512_slli_epi64::<32>(low));

    let less = |a, b, factor| _mm512_sub_epi16(a, _mm512_mullo_epi16(b, _mm512_set1_epi16(factor)));
    let high = _mm512_srli_epi16::<3>(_mm512_mulhi_epu16(fours, _mm512_set1_epi16(5243)));
    let twos = _mm512_or_si512(high, _mm512_slli_epi32::<16>(less(fours, high, 100)));
    let high = _mm512_mulhi_epu16(twos, _mm512_set1_epi16(6554));
    let ones = _mm512_or_si512(high, _mm512_slli_epi16::<8>(less(twos, high, 10)));
    (ones, _mm512_sub_epi64(nines, times(eights, 10)))
}

#[test]
fn eight_values_of_any_lengths_are_written_together() {
    use std::io::{Write, stderr};

    if !is_available() {
        // Written past the harness, which would hide it when the test passes.
        return writeln!(stderr(), "NOT TESTED: writing with AVX-512 VBMI2").unwrap();
    }
    let (values, mut block) = (
        [0, 7, 10, 909, 50_000, 1, 100_000_000, 999_999_999],
        [0; 144],
    );
    let len = write(&mut block, &values, b'\n').unwrap();
    assert_eq!(
        block[..len],
        *b"0\n7\n10\n909\n50000\n1\n100000000\n999999999\n"
    );
}
