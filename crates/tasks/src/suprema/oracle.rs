//! Lists every sequence of additions, and sums the digits of each result.

use super::shape::{ANSWER_MODULUS, B, K, V, X};
use crate::Input;
use crate::digit_sum::has_divisible_digit_sum;

/// The most additions to make for one input.
const BUDGET: usize = 1 << 22;

pub(super) fn answers(input: &Input) -> Option<Vec<u64>> {
    let mut budget = BUDGET;
    let starts = input.values(X).iter();
    starts
        .map(|&start| valid_sequences(start, input, &mut budget))
        .collect()
}

fn valid_sequences(start: u64, input: &Input, budget: &mut usize) -> Option<u64> {
    let values = input.values(V);
    let mut results = vec![u128::from(start)];
    for _ in 0..input.number(K) {
        *budget = budget.checked_sub(results.len().checked_mul(values.len())?)?;
        let extend = |sum: u128| values.iter().map(move |&value| sum + u128::from(value));
        results = results.into_iter().flat_map(extend).collect();
    }
    results.retain(|&result| has_divisible_digit_sum(result, input.number(B)));
    Some(results.len() as u64 % ANSWER_MODULUS)
}
