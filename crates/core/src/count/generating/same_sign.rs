//! Additions of one sign, as power series.

use std::ops::Range;

use super::coins::{self, Coins, Method};
use super::{growth, parts};
use crate::count::scope::{Ends, Scope};
use crate::count::series::{Series, power_estimate, quotient_estimate};
use crate::count::setup::Repeat;
use crate::count::vectors::take_differences;
use crate::job::Estimate;
use crate::numbers::Numbers;
use crate::step::stride;
use crate::window::{Window, checked};
use crate::{Remedy, Result, Step};

/// The nanoseconds that a walk takes for one step from one value.
const WALK_NANOS: f64 = 200.0;
/// A total over more sums than this is found as the difference of two cumulative counts.
const MANY_SUMS: u128 = 1 << 12;

/// The additions restated as positive coins, whose sum n stands for the start plus n · `unit`.
pub(super) struct SameSign<'a> {
    scope: &'a Scope,
    unit: i128,
    /// No coin is 0 or greater than every wanted sum.
    coins: Vec<Coins>,
    wanted: Range<u128>,
}

impl<'a> SameSign<'a> {
    pub fn new(
        steps: &[Step],
        constants: Window,
        lengths: Option<(u64, u64)>,
        scope: &'a Scope,
    ) -> Result<Self> {
        let stride = stride(steps, 0).max(1);
        let sign = if constants.low < 0 { -1 } else { 1 };
        let mirrored = |window: Window| match sign {
            1 => window,
            _ => Window::new(window.high.saturating_neg(), window.low.saturating_neg()),
        };
        let (constants, start) = (mirrored(constants), sign * scope.start);
        let wanted = mirrored(scope.wanted_values().intersect(scope.bounds));
        let possible = match lengths {
            Some((least, most)) => Window::new(
                constants.low.saturating_mul(least.into()),
                constants.high.saturating_mul(most.into()),
            ),
            None => Window::new(0, if constants.high == 0 { 0 } else { i128::MAX }),
        };
        let sums = Window::new(
            wanted.low.saturating_sub(start),
            wanted.high.saturating_sub(start),
        )
        .intersect(possible);
        let wanted = match sums.is_empty() {
            true => 0..0,
            false => (sums.low as u128).div_ceil(stride)..sums.high as u128 / stride + 1,
        };
        if !wanted.is_empty() {
            checked(sums.high.saturating_add(start))?;
        }
        let coins = steps.iter().filter_map(|step| {
            let constants = mirrored(Window::point(0).image(step));
            let first = (constants.low as u128 / stride).max(1);
            let count = constants.high as u128 / stride + 1 - first;
            Coins {
                first,
                count,
                ways: step.ways(),
            }
            .below(wanted.end)
        });
        Ok(Self {
            scope,
            unit: sign * stride as i128,
            coins: coins.collect(),
            wanted,
        })
    }

    /// Whether the wanted sums are so many that one of them must be a multiple of a coin.
    pub fn wants_a_multiple_of_a_coin(&self) -> bool {
        self.coins
            .iter()
            .any(|coins| coins.first <= self.wanted.end - self.wanted.start)
    }

    /// The most steps that any wanted sum has.
    fn longest(&self) -> u128 {
        let least = self.coins.iter().map(|coins| coins.first).min();
        least.map_or(0, |least| (self.wanted.end - 1) / least)
    }

    /// The ranges of sums to count, and whether those counts are cumulative. If they are, the
    /// answer is the first less the second.
    fn sums_to_find(&self) -> (Vec<Range<u128>>, bool) {
        let Range { start, end } = self.wanted;
        if !self.scope.is_total || end - start <= MANY_SUMS {
            return (vec![self.wanted.clone()], false);
        }
        let ends = [end, start].into_iter().filter(|&end| end > 0);
        (ends.map(|end| end - 1..end).collect(), true)
    }

    /// The counts by value, given what was found for [`Self::sums_to_find`].
    fn ends<N: Numbers>(&self, numbers: &N, found: Vec<Vec<N::Value>>) -> Ends<N::Value> {
        let mut found = found.into_iter();
        let mut counts = found.next().unwrap_or_default();
        found.for_each(|before| numbers.sub(&mut counts[0], &before[0]));
        let values = self.wanted.clone().map(|sum| self.value(sum));
        values.zip(counts).collect()
    }

    /// Announces work on counts of so many bits, whose estimate is `long`, or refuses it. If the
    /// work would be accepted on `short` counts, the refusal suggests a modular answer.
    fn check_budgets<N: Numbers>(
        &self,
        Series { numbers, job }: &mut Series<N>,
        bits: f64,
        [short, long]: [Estimate; 2],
    ) -> Result<()> {
        let rows = match self.scope.is_total {
            true => 1.0,
            false => (self.wanted.end - self.wanted.start) as f64,
        };
        let table = |bits| Estimate::memory(rows * (32.0 + numbers.bytes(bits)));
        job.check((short + table(0.0)).cold())?;
        job.expect(long + table(bits))
            .map_err(|error| error.with_remedy(Remedy::ModularAnswer))
    }

    /// The counts of sequences. With P as the polynomial of one step, they are the series (P^least
    /// − P^(most + 1)) / (1 − P). `None` where so few sums are reached that a walk is quicker.
    pub fn sequences<N: Numbers>(
        &self,
        series: &mut Series<N>,
        least: u64,
        most: Option<u64>,
    ) -> Result<Option<Ends<N::Value>>> {
        if self.wanted.is_empty() || u128::from(least) > self.longest() {
            return Ok(Some(Vec::new()));
        }
        let end = self.wanted.end;
        let past = most
            .map(|most| u128::from(most) + 1)
            .filter(|&past| past <= self.longest());
        let exponent = past.unwrap_or(least.into());
        let step_len = self.coins.iter().map(Coins::end).max().unwrap_or(1);
        let numerator_len = (step_len - 1)
            .saturating_mul(exponent)
            .saturating_add(1)
            .min(end);
        let (ranges, is_cumulative) = self.sums_to_find();
        let numbers = &*series.numbers;
        let estimate = |bits| {
            let powers = power_estimate(numbers, exponent, numerator_len, bits);
            let sums = ranges[0].clone();
            let quotient = quotient_estimate(numbers, numerator_len, step_len + 1, sums, bits);
            powers.then(quotient).repeated(ranges.len() as f64)
        };
        // A sum depends only on how often each coin is taken, which bounds the sums that are
        // reached.
        let times = |coins: &Coins| (end / coins.first).min(past.unwrap_or(u128::MAX)) as f64 + 1.0;
        let reached: f64 = self
            .coins
            .iter()
            .map(|coins| times(coins).powf(coins.count as f64))
            .product();
        if reached * WALK_NANOS * (most.map_or(1.0, |_| self.longest() as f64)).min(reached)
            < estimate(0.0).nanos / 8.0
        {
            return Ok(None);
        }
        let mut bits = 0.0;
        if series.numbers.is_exact() {
            let ways = self
                .coins
                .iter()
                .map(|coins| coins.count as f64 * coins.ways as f64)
                .sum::<f64>();
            bits = growth::sequence_bits(&self.coins, end)
                .min(past.unwrap_or(self.longest()) as f64 * ways.max(1.0).log2() + 128.0);
        }
        let estimates = [0.0, bits].map(estimate);
        self.check_budgets(series, bits, estimates)?;

        let numbers = &*series.numbers;
        let step = coins::one_step(numbers, &self.coins)?;
        let mut denominator = difference(numbers, vec![numbers.one()], &step);
        denominator.push(N::Value::default());
        if is_cumulative {
            take_differences(numbers, &mut denominator, 1);
        }
        let mut numerator = series.power(&step, least.into(), end)?;
        if let Some(past) = past {
            let too_long = series.power(&step, past, end)?;
            numerator = difference(series.numbers, numerator, &too_long);
        }
        let found = ranges
            .into_iter()
            .map(|sums| series.quotient(&numerator, &denominator, sums));
        let found = found.collect::<Result<_>>()?;
        Ok(Some(self.ends(series.numbers, found)))
    }

    /// The counts of multisets whose number of parts is one that `repeat` allows.
    pub fn multisets<N: Numbers>(
        &self,
        series: &mut Series<N>,
        repeat: &Repeat,
    ) -> Result<Ends<N::Value>> {
        let (least, most, steps) = (repeat.least, repeat.most, &repeat.steps);
        if self.wanted.is_empty() || u128::from(least) > self.longest() {
            return Ok(Vec::new());
        }
        let longest = u64::try_from(self.longest()).unwrap_or(u64::MAX);
        let is_limited = most.is_some_and(|most| u128::from(most) < self.longest());
        if is_limited || least > longest / 2 && longest < u64::MAX {
            let most = most.unwrap_or(longest).min(longest);
            return parts::ends(series, steps, (least, most), self.scope);
        }
        let mut ends = self.any_multisets(series)?;
        if least > 0 {
            // Subtracts the multisets that have too few parts.
            let [first, last] = [self.wanted.start, self.wanted.end - 1].map(|sum| self.value(sum));
            let scope = Scope {
                wanted: Some(Window::new(first.min(last), first.max(last))),
                ..*self.scope
            };
            for (value, count) in parts::ends(series, steps, (0, least - 1), &scope)? {
                let mut negated = N::Value::default();
                series.numbers.sub(&mut negated, &count);
                ends.push((value, negated));
            }
        }
        Ok(ends)
    }

    /// The value that a sum of coins stands for.
    fn value(&self, sum: u128) -> i128 {
        self.scope.start + sum as i128 * self.unit
    }

    /// The counts of multisets with any number of parts.
    pub fn any_multisets<N: Numbers>(&self, series: &mut Series<N>) -> Result<Ends<N::Value>> {
        if self.wanted.is_empty() {
            return Ok(Vec::new());
        }
        let (ranges, is_cumulative) = self.sums_to_find();
        // One more coin of 1 makes every count cumulative.
        let unit_coin = is_cumulative.then_some(Coins {
            first: 1,
            count: 1,
            ways: 1,
        });
        let mut found = Vec::new();
        for sums in ranges {
            let coins: Vec<_> = self
                .coins
                .iter()
                .chain(&unit_coin)
                .filter_map(|coins| coins.below(sums.end))
                .collect();
            let bits = if series.numbers.is_exact() {
                growth::multiset_bits(&coins, sums.end)
            } else {
                0.0
            };
            let (numbers, job) = (&*series.numbers, &*series.job);
            let best = |bits| {
                let methods = coins::methods(numbers, &coins, &sums, bits).into_iter();
                let rank = |estimate: &Estimate| (job.check(*estimate).is_err(), estimate.nanos);
                methods
                    .reduce(|a, b| if rank(&b.1) < rank(&a.1) { b } else { a })
                    .unwrap_or((Method::Passes, Estimate::default()))
            };
            let [(_, short), (method, long)] = [0.0, bits].map(best);
            self.check_budgets(series, bits, [short, long])?;
            found.push(coins::counts(series, method, &coins, sums)?);
        }
        Ok(self.ends(series.numbers, found))
    }
}

fn difference<N: Numbers>(numbers: &N, mut a: Vec<N::Value>, b: &[N::Value]) -> Vec<N::Value> {
    a.resize(a.len().max(b.len()), N::Value::default());
    a.iter_mut().zip(b).for_each(|(a, b)| numbers.sub(a, b));
    a
}
