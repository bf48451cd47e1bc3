//! Tests each number that meets the congruence on the value. It suits a range that has few of them.

use std::ops::ControlFlow;

use super::radix::to_digits;
use super::range::Range;
use super::rules::Rules;
use crate::Result;
use crate::job::{Estimate, Job};

pub(super) struct Multiples<'a> {
    range: &'a Range,
    rules: &'a Rules,
    /// How far the first one is from the start of the range.
    offset: u64,
    /// How many there are. It may be too low if it is past 2^63.
    count: u128,
}

impl<'a> Multiples<'a> {
    pub fn new(range: &'a Range, rules: &'a Rules) -> Self {
        let (mut state, mut width) = (Default::default(), 0u128);
        for (&first, &last) in range.first.iter().zip(&range.last).rev() {
            state = rules.append(state, first);
            let shifted = width.saturating_mul(rules.base.into());
            width = shifted.saturating_add(last.into()) - u128::from(first);
        }
        let offset = rules.value_mod.shortfall(state.value);
        let count = width.checked_sub(offset.into()).map_or(0, |rest| {
            (rest / u128::from(rules.value_mod.modulus.get())).saturating_add(1)
        });
        Self {
            range,
            rules,
            offset,
            count,
        }
    }

    fn nanos_each(&self) -> f64 {
        let runs = self.rules.digits.as_slice().len() as f64;
        20.0 + self.range.last.len() as f64 * (3.0 + (1.0 + runs).log2())
    }

    /// The cost of visiting them, or `None` if there are 2^63 or more.
    pub fn estimate(&self) -> Option<Estimate> {
        (self.count >> 63 == 0).then(|| Estimate::time(self.count as f64 * self.nanos_each()))
    }

    /// Gives `visit` the digits and the digit sum of each number that meets the rules, in order.
    pub fn visit<T>(
        &self,
        job: &mut Job,
        mut visit: impl FnMut(&[u64], i128) -> ControlFlow<T>,
    ) -> Result<Option<T>> {
        let (base, allowed) = (self.rules.base, &self.rules.digits);
        let [offset, step] = [self.offset, self.rules.value_mod.modulus.get()]
            .map(|number| to_digits(&number.into(), base));
        let (mut number, nanos) = (self.range.first.clone(), self.nanos_each());
        for index in 0..self.count {
            job.advance(nanos)?;
            add(&mut number, if index == 0 { &offset } else { &step }, base);
            let digits = &number[..=number.iter().rposition(|&digit| digit != 0).unwrap_or(0)];
            let sum = digits.iter().map(|&digit| i128::from(digit)).sum();
            if self.rules.accepts_sum(sum)
                && digits.iter().all(|&digit| allowed.contains(digit))
                && let ControlFlow::Break(found) = visit(digits, sum)
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// Adds `term` to `number`, digit by digit. The sum must have no more digits than `number`.
fn add(number: &mut [u64], term: &[u64], base: u64) {
    let mut carry = false;
    for (at, digit) in number.iter_mut().enumerate() {
        let gain = term.get(at).unwrap_or(&0) + u64::from(carry);
        let room = base - *digit;
        carry = gain >= room;
        *digit = if carry { gain - room } else { *digit + gain };
    }
}
