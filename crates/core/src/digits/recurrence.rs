//! Counts for long bounds, from the few [totals](super::binomials) near those that a bound needs.
//!
//! The totals for n digits are the coefficients h of (1 − x^w)^n / (1 − x)^(n+2). Its logarithmic
//! derivative gives, at every t,
//!
//! ```text
//! (t+1)·h[t+1] = (t+n+2)·h[t] + (t+1−w−nw)·h[t+1−w] + (nw+w−n−2−t)·h[t−w]
//! ```
//!
//! so w + 1 neighbours give the next on either side. From one place of a bound to the next, the
//! totals that are needed move by less than w.

use std::collections::VecDeque;

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::range::Block;
use super::rules::Rules;
use crate::job::{Estimate, Job};
use crate::runs::Run;
use crate::{Integer, Result};

pub(super) struct Recurrence<'a> {
    rules: &'a Rules,
    least_digit: i128,
    width: i128,
    sums: &'a [Run],
    /// The blocks along each bound, from its lowest place up.
    sides: [Vec<Block<'a>>; 2],
}

impl<'a> Recurrence<'a> {
    /// `None` unless the rules are [plain sums](Rules::plain_sums). `blocks` must be in rising
    /// order.
    pub fn new(rules: &'a Rules, blocks: &[Block<'a>]) -> Option<Self> {
        let ((least, greatest), sums) = rules.plain_sums()?;
        let top = (0..blocks.len()).max_by_key(|&index| blocks[index].free)?;
        let (rising, falling) = blocks.split_at(top);
        Some(Self {
            rules,
            least_digit: least.into(),
            width: i128::from(greatest - least) + 1,
            sums,
            sides: [rising.to_vec(), falling.iter().rev().copied().collect()],
        })
    }

    /// The least digit sum of a block's numbers, leaving out the digit after the prefix.
    fn least_sum(&self, block: &Block) -> i128 {
        block.state.sum + block.free as i128 * self.least_digit
    }

    fn bits(&self, free: usize) -> f64 {
        self.rules.count_bits(free) + 64.0
    }

    /// The time to find one total from its neighbours.
    fn step_nanos(&self, free: usize) -> f64 {
        250.0 + self.bits(free) / 8.0
    }

    pub fn estimate(&self) -> Estimate {
        let mut estimate = Estimate::default();
        for side in &self.sides {
            let (mut free, mut spent) = (0, side.first().map_or(0, |block| self.least_sum(block)));
            for block in side {
                let moved = (self.least_sum(block) - spent).abs() as f64;
                let held = moved + 4.0 * self.width as f64;
                let steps = moved + (block.free - free).max(1) as f64 * (self.width + 1) as f64;
                estimate = estimate.then(Estimate {
                    nanos: steps * self.step_nanos(block.free),
                    bytes: 2.0 * held * Integer::bytes(self.bits(block.free)),
                });
                (free, spent) = (block.free, self.least_sum(block));
            }
        }
        estimate.repeated(2.0 * self.sums.len() as f64)
    }

    pub fn count(&self, job: &mut Job) -> Result<UBig> {
        let mut count = IBig::ZERO;
        for side in &self.sides {
            for &(least, greatest) in self.sums {
                count += self.up_to(job, side, greatest.into())?;
                count -= self.up_to(job, side, i128::from(least) - 1)?;
            }
        }
        Ok(count.unsigned_abs())
    }

    /// The numbers of `side` whose digit sum is at most `limit`.
    fn up_to(&self, job: &mut Job, side: &[Block], limit: i128) -> Result<IBig> {
        let (mut count, mut totals) = (IBig::ZERO, None);
        for block in side {
            let left = |digit| limit - self.least_sum(block) - i128::from(digit);
            let (low, high) = (left(block.digits.1) - 1, left(block.digits.0));
            let totals = totals.get_or_insert_with(|| Totals::new(self.width, low));
            let nanos = self.step_nanos(block.free);
            while totals.digits < block.free as i128 {
                totals.extend_to(low - self.width + 1, low + self.width, || {
                    job.advance(nanos)
                })?;
                totals.add_digit(low);
            }
            totals.extend_to(low, high, || job.advance(nanos))?;
            count += totals.at(high) - totals.at(low);
        }
        Ok(count)
    }
}

/// The consecutive totals from `first` on, for strings of so many `digits`. There are always more
/// than `width` of them.
struct Totals {
    width: i128,
    digits: i128,
    first: i128,
    values: VecDeque<IBig>,
}

impl Totals {
    /// The totals for strings of no digits.
    fn new(width: i128, first: i128) -> Self {
        let values = (first..=first + width).map(|t| IBig::from((t + 1).max(0)));
        Self {
            width,
            digits: 0,
            first,
            values: values.collect(),
        }
    }

    fn at(&self, t: i128) -> &IBig {
        &self.values[(t - self.first) as usize]
    }

    fn last(&self) -> i128 {
        self.first + self.values.len() as i128 - 1
    }

    /// The middle two terms of the recurrence at `t`, and the factor of the last.
    fn terms(&self, t: i128) -> (IBig, i128) {
        let (n, w) = (self.digits, self.width);
        let middle = self.at(t) * (t + n + 2) + self.at(t + 1 - w) * (t + 1 - w - n * w);
        (middle, n * w + w - n - 2 - t)
    }

    /// Finds the totals from `low` to `high`, and calls `advance` after each new one.
    fn extend_to(
        &mut self,
        low: i128,
        high: i128,
        mut advance: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        for t in self.last()..high {
            let (middle, factor) = self.terms(t);
            self.values.push_back(match t + 1 {
                0 => IBig::ONE,
                next => (middle + self.at(t - self.width) * factor) / next,
            });
            advance()?;
        }
        for t in (low + self.width..self.first + self.width).rev() {
            self.values.push_front(match self.terms(t) {
                // The recurrence would divide by 0 here. But the second difference is 1, for the
                // one string whose digits are all the greatest.
                (_, 0) => self.at(self.first) * 2 - self.at(self.first + 1) + 1,
                (middle, factor) => (self.at(t + 1) * (t + 1) - middle) / factor,
            });
            self.first -= 1;
            advance()?;
        }
        Ok(())
    }

    /// Moves on to one more digit, and the totals from `first`. Each is the sum of `width` old ones.
    fn add_digit(&mut self, first: i128) {
        let mut sum: IBig = (first - self.width + 1..=first).map(|t| self.at(t)).sum();
        let mut values = VecDeque::from([sum.clone()]);
        for t in first..first + self.width {
            sum += self.at(t + 1);
            sum -= self.at(t + 1 - self.width);
            values.push_back(sum.clone());
        }
        (self.digits, self.first, self.values) = (self.digits + 1, first, values);
    }
}
