//! One number, as it is typed, against arithmetic modulo a prime.

#![no_main]

use castout_core::Integer;

const PRIME: u64 = 1_000_000_007;

/// Longer numbers take too long to print.
const MAX_PRINTED_BYTES: usize = 1000;

libfuzzer_sys::fuzz_target!(|word: &str| {
    let number = castout_fuzz::parse::<Integer>(word);
    if let Ok(plain) = word.parse::<i128>() {
        assert_eq!(number, Some(plain.into()));
    }
    let Some(number) = number else {
        return;
    };
    assert_eq!(number.residue(PRIME), Ok(sum(&word.replace('_', ""))));
    if number.magnitude_le_bytes().len() <= MAX_PRINTED_BYTES {
        assert_eq!(number.to_string().parse(), Ok(number));
    }
});

fn sum(word: &str) -> u64 {
    let terms = word.replace('-', "+-");
    let signed = |text: &str| {
        text.strip_prefix('-')
            .map_or_else(|| term(text), |text| PRIME - term(text))
    };
    terms.split('+').map(signed).sum::<u64>() % PRIME
}

fn term(text: &str) -> u64 {
    if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base), exponent)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        digits(mantissa) * power(10, exponent) % PRIME
    } else {
        digits(text)
    }
}

fn digits(text: &str) -> u64 {
    text.bytes().fold(0, |value, digit| {
        (10 * value + u64::from(digit - b'0')) % PRIME
    })
}

/// Horner's rule in the exponent, which may have any length.
fn power(base: u64, exponent: &str) -> u64 {
    let small = |base: u64, times: u8| (0..times).fold(1, |product, _| product * base % PRIME);
    exponent.bytes().fold(1, |value, digit| {
        small(value, 10) * small(base, digit - b'0') % PRIME
    })
}
