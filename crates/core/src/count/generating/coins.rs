//! Multisets of any number of coins: the series Π 1 / (1 − x^coin)^ways.

use std::ops::Range;

use crate::Result;
use crate::count::series::{
    Series, exponential_estimate, power_estimate, product_estimate, quotient_estimate,
};
use crate::count::vectors::{add_to, length, one, take_differences, take_sums, zeros};
use crate::job::Estimate;
use crate::numbers::Numbers;

/// Up to this many ways, a coin's factor is applied once for each.
const FEW_WAYS: u64 = 32;

/// `count` coins from `first` on, each of `ways` kinds.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Coins {
    pub first: u128,
    pub count: u128,
    pub ways: u64,
}

impl Coins {
    pub fn end(&self) -> u128 {
        self.first + self.count
    }

    /// The coins that are less than `end`, if there are any.
    pub fn below(self, end: u128) -> Option<Self> {
        let count = self.count.min(end.checked_sub(self.first)?);
        (count > 0).then_some(Self { count, ..self })
    }

    /// In a series of this length, the coins from this one on are quicker to take all together, by
    /// their number of parts, than one at a time.
    fn first_large(&self, len: u128) -> u128 {
        let coin = (2 * len).isqrt().max(self.first);
        if self.end().saturating_sub(coin) > 2 * len / coin {
            coin
        } else {
            self.end()
        }
    }
}

/// The polynomial of one step: the ways to take one coin, indexed by its value.
pub(super) fn one_step<N: Numbers>(numbers: &N, coins: &[Coins]) -> Result<Vec<N::Value>> {
    let mut step = zeros(coins.iter().map(Coins::end).max().unwrap_or(1) + 1)?;
    for coins in coins {
        let ways = numbers.integer(&coins.ways.into());
        numbers.add(&mut step[length(coins.first)], &ways);
        numbers.sub(&mut step[length(coins.end())], &ways);
    }
    take_sums(numbers, &mut step, 1);
    step.pop();
    Ok(step)
}

/// Turns the counts of multisets of k − 1 parts into those of k parts. The parts are any of `count`
/// consecutive coins, and index 0 is the least sum. This multiplies by one more factor of a
/// Gaussian binomial coefficient.
pub(super) fn add_part<N: Numbers>(numbers: &N, series: &mut [N::Value], count: u128, k: u128) {
    take_differences(numbers, series, count - 1 + k);
    take_sums(numbers, series, k);
}

#[derive(Clone, Copy, Debug)]
pub(in crate::count) enum Method {
    /// One pass over the sums for each small coin, and one for each number of large coins.
    Passes,
    /// The exponential of a sum over divisors.
    Exponential,
    /// A division by the product of the factors, which can skip to a distant sum.
    Quotient,
}

/// The methods that apply, with what they cost. No coin is 0 or past the wanted sums.
pub(in crate::count) fn methods<N: Numbers>(
    numbers: &N,
    coins: &[Coins],
    wanted: &Range<u128>,
    bits: f64,
) -> Vec<(Method, Estimate)> {
    let len = wanted.end;
    let passes = |passes: f64, len: u128| Estimate {
        nanos: passes * len as f64 * numbers.price(bits).add,
        bytes: 2.0 * len as f64 * numbers.bytes(bits),
    };
    let each = coins.iter().map(|coins| {
        let large = coins.first_large(len);
        let together = if large < coins.end() {
            2 * len / large
        } else {
            0
        };
        coins.ways as f64 * (large - coins.first + together) as f64
    });
    let mut methods = vec![(Method::Passes, passes(each.sum(), len))];

    let multiples = coins
        .iter()
        .map(|c| 1.0 / c.first as f64 + (c.end() as f64 / c.first as f64).ln());
    let exponential = exponential_estimate(numbers, len);
    methods.extend(exponential.map(|estimate| {
        (
            Method::Exponential,
            estimate + passes(2.0 * multiples.sum::<f64>(), len),
        )
    }));

    let terms = denominator_len(coins, len);
    let factors = coins.iter().fold(Estimate::default(), |total, coins| {
        let one = match coins.ways {
            ways @ ..=FEW_WAYS => passes(ways as f64, terms),
            ways => power_estimate(numbers, ways.into(), terms, bits)
                .then(product_estimate(numbers, terms, terms, bits)),
        };
        total.then(one.repeated(coins.count as f64))
    });
    methods.push((
        Method::Quotient,
        factors.then(quotient_estimate(numbers, 1, terms, wanted.clone(), bits)),
    ));
    methods
}

/// How many coefficients the product of the factors has, but at most `len`.
fn denominator_len(coins: &[Coins], len: u128) -> u128 {
    let degree = |coins: &Coins| {
        let twice = coins.count.saturating_mul(coins.first + coins.end() - 1);
        (twice / 2).saturating_mul(coins.ways.into())
    };
    coins
        .iter()
        .map(degree)
        .fold(1, u128::saturating_add)
        .min(len)
}

/// The counts for the wanted sums.
pub(in crate::count) fn counts<N: Numbers>(
    series: &mut Series<N>,
    method: Method,
    coins: &[Coins],
    wanted: Range<u128>,
) -> Result<Vec<N::Value>> {
    let mut all = match method {
        Method::Passes => by_passes(series, coins, wanted.end)?,
        Method::Exponential => {
            let numbers = &*series.numbers;
            let mut log_derivative = zeros(wanted.end)?;
            for coins in coins {
                let ways = numbers.integer(&coins.ways.into());
                for coin in coins.first..coins.end() {
                    let term = numbers.mul(&ways, &numbers.integer(&coin.into()));
                    let multiples = log_derivative.iter_mut().step_by(coin as usize).skip(1);
                    series.job.advance(4.0 * multiples.len() as f64)?;
                    multiples.for_each(|sum| numbers.add(sum, &term));
                }
            }
            series.exponential(&log_derivative)?
        }
        Method::Quotient => {
            let denominator = denominator(series, coins, denominator_len(coins, wanted.end))?;
            return series.quotient(&[series.numbers.one()], &denominator, wanted);
        }
    };
    all.drain(..wanted.start as usize);
    Ok(all)
}

fn by_passes<N: Numbers>(
    Series { numbers, job }: &mut Series<N>,
    coins: &[Coins],
    len: u128,
) -> Result<Vec<N::Value>> {
    let numbers = &**numbers;
    let mut counts = one(numbers, len)?;
    let pass_nanos =
        |series: &[N::Value]| series.len() as f64 * numbers.price(numbers.bits(series.last())).add;
    for coins in coins {
        let large = coins.first_large(len);
        for _ in 0..coins.ways {
            for coin in coins.first..large {
                take_sums(numbers, &mut counts, coin);
                job.advance(pass_nanos(&counts))?;
            }
            if large == coins.end() {
                continue;
            }
            let mut with_parts = counts.clone();
            for parts in 1..len.div_ceil(large) {
                with_parts.truncate(length(len - parts * large));
                add_part(numbers, &mut with_parts, coins.end() - large, parts);
                add_to(numbers, &mut counts[length(parts * large)..], &with_parts);
                job.advance(3.0 * pass_nanos(&with_parts))?;
            }
        }
    }
    Ok(counts)
}

fn denominator<N: Numbers>(
    series: &mut Series<N>,
    coins: &[Coins],
    len: u128,
) -> Result<Vec<N::Value>> {
    let mut product = one(series.numbers, len)?;
    for coins in coins {
        for coin in coins.first..coins.end() {
            if coins.ways <= FEW_WAYS {
                (0..coins.ways).for_each(|_| take_differences(series.numbers, &mut product, coin));
                series
                    .job
                    .advance(coins.ways as f64 * len as f64 * series.numbers.price(0.0).add)?;
            } else {
                let mut factor = one(series.numbers, coin + 1)?;
                take_differences(series.numbers, &mut factor, coin);
                let power = series.power(&factor, coins.ways.into(), len)?;
                product = series.product(&product, &power, len)?;
            }
        }
    }
    Ok(product)
}
