//! The start of a run, up to eight numbers at once, where the processor has AVX-512 VBMI2.
//!
//! It keeps the promise of [`numbers`](super::clean::numbers), which reads the rest one by one.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::ops::RangeInclusive;

use bytemuck::cast;

/// Reads numbers of up to 16 digits that follow the one-byte gap at `from`, each with the same gap
/// after it. Returns their count and the index just past the last.
pub(super) fn numbers<const UNPADDED: bool>(
    text: &[u8],
    from: usize,
    range: &RangeInclusive<u64>,
    values: &mut [u64],
) -> (usize, usize) {
    if !is_available() {
        return (0, from);
    }
    // SAFETY: the processor has each feature that the function enables.
    unsafe { take::<UNPADDED>(text, from, range, values) }
}

fn is_available() -> bool {
    is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx512vbmi,avx512vbmi2,bmi2,lzcnt,popcnt")]
fn take<const UNPADDED: bool>(
    text: &[u8],
    mut at: usize,
    range: &RangeInclusive<u64>,
    values: &mut [u64],
) -> (usize, usize) {
    let bytes = |byte: fn(u8) -> u8| cast::<[u8; 64], __m512i>(from_fn(|lane| byte(lane as u8)));
    let splat = |byte: u8| _mm512_set1_epi8(byte as i8);
    let [least, most] = [*range.start(), *range.end()].map(|bound| cast([bound; 8]));
    let (gap, mut taken) = (splat(text[at]), 0);
    // Each block starts with a gap.
    while let Some(&block) = text[at..].first_chunk::<64>()
        && let Some(slots) = values[taken..].first_chunk_mut::<8>()
    {
        let digits = _mm512_sub_epi8(cast(block), splat(b'0'));
        let gaps = _mm512_cmpeq_epi8_mask(cast(block), gap);
        let padding = _mm512_cmpeq_epi8_mask(digits, splat(0)) & (gaps << 1) & (!gaps >> 1);
        let first_nine = _pdep_u64(0x1ff, gaps);
        if gaps != _mm512_cmpgt_epu8_mask(digits, splat(9))
            || gaps & (gaps << 1) != 0
            || (UNPADDED && padding != 0)
            || first_nine <= 1
        {
            break;
        }
        // Number n gets the eight bytes from 8n on, and they learn the places of its two gaps.
        let places = _mm512_maskz_compress_epi8(gaps, bytes(|lane| lane));
        let before = _mm512_permutexvar_epi8(bytes(|lane| lane / 8), places);
        let after = _mm512_permutexvar_epi8(bytes(|lane| lane / 8 + 1), places);
        let low = _mm512_sub_epi8(after, bytes(|lane| 8 - lane % 8));
        let high = _mm512_sub_epi8(low, splat(8));
        let numbers = _mm512_add_epi64(
            _mm512_mul_epu32(
                eight_digits(digits, high, before),
                cast([100_000_000u64; 8]),
            ),
            eight_digits(digits, low, before),
        );
        let count = first_nine.count_ones() - 1;
        let outside =
            _mm512_cmplt_epu64_mask(numbers, least) | _mm512_cmpgt_epu64_mask(numbers, most);
        if outside.trailing_zeros() < count
            || _mm512_cmpgt_epi8_mask(_mm512_sub_epi8(after, before), splat(17)) != 0
        {
            break;
        }
        *slots = cast(numbers);
        taken += count as usize;
        at += first_nine.ilog2() as usize;
    }
    (taken, at)
}

/// The value of the digits at each eight `places`, without those up to the gap `before` them.
#[inline]
#[target_feature(enable = "avx512vbmi")]
fn eight_digits(digits: __m512i, places: __m512i, before: __m512i) -> __m512i {
    let inside = _mm512_cmpgt_epi8_mask(places, before);
    let ones = _mm512_maskz_permutexvar_epi8(inside, places, digits);
    let twos = _mm512_maddubs_epi16(ones, cast([[10u8, 1]; 32]));
    let fours = _mm512_madd_epi16(twos, cast([[100u16, 1]; 16]));
    _mm512_add_epi64(
        _mm512_mul_epu32(fours, cast([10_000u64; 8])),
        _mm512_srli_epi64::<32>(fours),
    )
}

#[cfg(test)]
mod tests {
    use std::io::{Write, stderr};

    use super::*;

    /// The numbers that are taken from some words.
    fn taken<const UNPADDED: bool>(words: &[String], range: RangeInclusive<u64>) -> Vec<u64> {
        let (text, mut values) = (format!(" {} ", words.join(" ")), [0; 400]);
        let (count, end) = numbers::<UNPADDED>(text.as_bytes(), 0, &range, &mut values);
        assert_eq!(end, words[..count].iter().map(|word| word.len() + 1).sum());
        values[..count].to_vec()
    }

    #[test]
    fn numbers_of_every_length_are_taken_up_to_the_first_fault() {
        if !is_available() {
            // Written past the harness, which would hide it when the test passes.
            return writeln!(stderr(), "NOT TESTED: reading with AVX-512 VBMI2").unwrap();
        }
        let mut rng = fastrand::Rng::with_seed(3);
        let faults = [
            "",
            "1x",
            "1\t2",
            "-1",
            "07",
            "0",
            "10000000000000000",
            "00000000000000001",
        ];
        for (longest, fault) in (1..=16).flat_map(|digits| faults.map(|fault| (digits, fault))) {
            let most = 10u64.pow(longest) - 1;
            let mut value = || (rng.u64(..=most) / 10u64.pow(rng.u32(..longest))).max(1);
            let values = Vec::from_iter((0..300).map(|_| value()));
            let mut words = Vec::from_iter(values.iter().map(u64::to_string));
            let place = rng.usize(100..200);
            words[place] = fault.to_owned();

            let strict = taken::<true>(&words, 1..=most);
            assert_eq!(strict, values[..strict.len()]);
            // It stops at the block that has the fault, and a block has at most 32 numbers.
            assert!((place - 32..=place).contains(&strict.len()));

            let loose = taken::<false>(&words, 0..=u64::MAX);
            let is_taken = matches!(fault, "07" | "0");
            assert_eq!(
                loose.get(place).copied(),
                fault.parse().ok().filter(|_| is_taken)
            );

            words[place] = (most + 1).to_string();
            assert!(taken::<true>(&words, 1..=most).len() <= place);
        }
    }
}
