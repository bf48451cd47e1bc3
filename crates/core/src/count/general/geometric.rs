//! A range of lengths where additions can undo each other or add 0. With P for one step the counts
//! are Σ P^k, and 1 − P may have no inverse, so the sum is doubled.

use super::coins::{Coins, one_step};
use super::ray::stride;
use super::sheet::{Ends, Sheet};
use crate::count::given::{map_count, total_ways};
use crate::count::numbers::Numbers;
use crate::count::series::{Series, product_estimate};
use crate::count::stage::log2;
use crate::job::Estimate;
use crate::window::{Window, checked};
use crate::{Result, Step};

/// The nanoseconds for which a walk takes one step from one value, beside the arithmetic.
const WALK_NANOS: f64 = 30.0;

/// `None` where a walk is quicker, or may fit a budget that this does not. The hull of the
/// `constants` holds 0, and no sequence to a wanted value can leave the bounds.
pub(super) fn ends<N: Numbers>(
    series: &mut Series<N>,
    steps: &[Step],
    constants: Window,
    (least, most): (u64, u64),
    sheet: &Sheet,
) -> Result<Option<Ends<N::Value>>> {
    let sums = [constants.low, constants.high].map(|end| end.saturating_mul(most.into()));
    let [Ok(low), Ok(high)] = sums.map(|sum| checked(sum.saturating_add(sheet.start))) else {
        return Ok(None);
    };
    let wanted = (sheet.wanted.unwrap_or(Window::ALL))
        .intersect(sheet.bounds)
        .intersect(Window::new(low, high));
    if wanted.is_empty() {
        return Ok(Some(Vec::new()));
    }
    // Index 0 is the end that is nearer to the wanted values.
    let stride = stride(steps).max(1);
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

    // All but `len` steps of a sequence add the extreme constant.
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
