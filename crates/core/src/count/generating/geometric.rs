//! Sequences with a range of lengths, of additions that can cancel or add 0.
//!
//! With P as the polynomial of one step, the counts are Σ P^k. Since 1 − P may have no inverse, the
//! sum is found by doubling its number of terms.

use super::coins::{Coins, one_step};
use crate::count::given::{log2, total_ways};
use crate::count::scope::{Ends, Scope};
use crate::count::series::{Series, product_estimate};
use crate::job::Estimate;
use crate::numbers::Numbers;
use crate::step::{map_count, stride};
use crate::window::{Window, checked};
use crate::{Result, Step};

/// The nanoseconds that a walk takes for one step from one value, apart from the arithmetic.
const WALK_NANOS: f64 = 30.0;

/// The counts at the wanted values, or `None` where a walk is quicker or this is past a budget.
/// `constants` must hold 0, and no sequence to a wanted value may be able to leave the bounds.
pub(super) fn ends<N: Numbers>(
    series: &mut Series<N>,
    steps: &[Step],
    constants: Window,
    (least, most): (u64, u64),
    scope: &Scope,
) -> Result<Option<Ends<N::Value>>> {
    let sums = [constants.low, constants.high].map(|end| end.saturating_mul(most.into()));
    let [Ok(low), Ok(high)] = sums.map(|sum| checked(sum.saturating_add(scope.start))) else {
        return Ok(None);
    };
    let wanted = scope.wanted_values().intersect(scope.bounds);
    let wanted = wanted.intersect(Window::new(low, high));
    if wanted.is_empty() {
        return Ok(Some(Vec::new()));
    }
    // Index 0 is the least or the greatest sum, whichever is nearer to the wanted values.
    let stride = stride(steps, 0).max(1);
    let (sign, origin, extreme, span) = match wanted.high - low <= high - wanted.low {
        true => (1, low, constants.low, wanted.high - low),
        false => (-1, high, constants.high, high - wanted.low),
    };
    let len = span as u128 / stride + 1;
    let coins = steps.iter().filter_map(|step| {
        let (first, last) = step.constants().into_inner();
        let coins = Coins {
            first: first.abs_diff(extreme).min(last.abs_diff(extreme)) / stride,
            count: map_count(step),
            ways: step.ways(),
        };
        coins.below(len)
    });
    let coins: Vec<_> = coins.collect();

    // All but `len` steps of a sequence add the extreme constant, which bounds the counts.
    let (numbers, times) = (&*series.numbers, most as f64 + 1.0);
    let ways = log2(&total_ways(steps));
    let extremes = coins.iter().filter(|coins| coins.first == 0);
    let extremes: f64 = extremes.map(|coins| coins.ways as f64).sum();
    let bits = (times * ways).min(times * extremes.log2() + len as f64 * (ways + times.log2()));
    let full_rounds = 1.0 + (((high - low) as u128 / stride + 1) as f64 / len as f64).log2();
    let estimate = product_estimate(numbers, len, len, bits).repeated(4.0 * full_rounds)
        + Estimate::memory(len as f64 * (32.0 + 4.0 * numbers.bytes(bits)));
    let maps: f64 = coins.iter().map(|coins| coins.count as f64).sum();
    let layer = times.powf(maps - 1.0).min(len as f64);
    let walk = times * layer * steps.len() as f64 * (WALK_NANOS + numbers.price(bits).add);
    if walk < estimate.nanos || series.job.check(estimate.cold()).is_err() {
        return Ok(None);
    }
    series.job.expect(estimate)?;

    let step = one_step(numbers, &coins)?;
    let shift = extreme.unsigned_abs() / stride;
    let sum = series.geometric(&step, shift, u128::from(most - least) + 1, len)?;
    let shortest = series.power(&step, least.into(), len)?;
    let counts = series.product(&sum, &shortest, len)?;
    let values = (0..).map(|index| origin + sign * index * stride as i128);
    let ends = values.zip(counts).filter(|end| wanted.contains(end.0));
    Ok(Some(ends.collect()))
}
