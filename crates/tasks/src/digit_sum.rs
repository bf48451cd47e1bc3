//! The digit-sum condition of the statements, computed literally for the oracles.

/// Whether the digits of `number` in `base`, at least 2, add up to a multiple of `base` − 1.
pub(crate) fn has_divisible_digit_sum(mut number: u128, base: u64) -> bool {
    let base = u128::from(base);
    let mut sum = 0;
    while number > 0 {
        sum += number % base;
        number /= base;
    }
    sum.is_multiple_of(base - 1)
}
