//! Tries every sequence of steps on the real numbers, the shortest first.

use std::collections::HashSet;

use super::shape::{V, X};
use crate::Input;
use crate::digit_sum::has_divisible_digit_sum;

/// The most steps to try for one input.
const BUDGET: usize = 1 << 22;

pub(super) fn answers(input: &Input) -> Option<Vec<u64>> {
    let mut budget = BUDGET;
    let starts = input.values(X).iter();
    starts
        .map(|&start| fewest_steps(start, input.values(V), &mut budget))
        .collect()
}

fn fewest_steps(start: u64, values: &[u64], budget: &mut usize) -> Option<u64> {
    let mut numbers = HashSet::from([u128::from(start)]);
    let mut steps = 0;
    while !numbers
        .iter()
        .any(|&number| has_divisible_digit_sum(number, 10))
    {
        *budget = budget.checked_sub(numbers.len().checked_mul(2 * values.len())?)?;
        let mut next = HashSet::new();
        for number in numbers {
            for &value in values {
                next.insert(number.checked_add(value.into())?);
                next.insert(number.checked_mul(value.into())?);
            }
        }
        numbers = next;
        steps += 1;
    }
    Some(steps)
}
