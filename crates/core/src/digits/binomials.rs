//! Counts by inclusion and exclusion, whose cost does not grow with the base or the sums.
//!
//! Of the strings of n digits from 0 to w − 1, Σ (−1)^j · C(n, j) · C(t − j·w + n, n) have a sum of
//! at most t. Changing the last factor to C(t − j·w + n + 1, n + 1) adds up those counts for every
//! limit up to t, which is called the total at t. Four totals give the count for a run of first
//! digits and a run of sums.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::rules::{Rules, State};
use crate::runs::Run;

pub(super) struct Binomials<'a> {
    digits: Run,
    sums: &'a [Run],
}

impl<'a> Binomials<'a> {
    /// `None` unless the rules are [plain sums](Rules::plain_sums).
    pub fn new(rules: &'a Rules) -> Option<Self> {
        let (digits, sums) = rules.plain_sums()?;
        Some(Self { digits, sums })
    }

    /// What one call of [`Self::ways`] costs.
    pub fn query_nanos(&self, free: usize) -> f64 {
        let sum = self.sums.last().map_or(0.0, |run| run.1 as f64);
        let (free, width) = (free as f64, (self.digits.1 - self.digits.0) as f64 + 1.0);
        let (terms, factors) = (free.min(sum / width) + 1.0, free.min(sum) + 2.0);
        let words = factors * (sum + free + 2.0).log2() / 64.0;
        4.0 * self.sums.len() as f64 * terms * factors * (40.0 + 2.0 * words)
    }

    /// The ways to finish from `state` with one of `digits`, and then `free` more.
    pub fn ways(&self, free: usize, state: State, digits: Run) -> UBig {
        let (first, last) = (digits.0.max(self.digits.0), digits.1.min(self.digits.1));
        if first > last {
            return UBig::ZERO;
        }
        let spent = state.sum + free as i128 * i128::from(self.digits.0);
        let up_to = |sum: i128| {
            self.total(free, sum - spent - i128::from(first))
                - self.total(free, sum - spent - i128::from(last) - 1)
        };
        let in_run = |run: &Run| up_to(run.1.into()) - up_to(i128::from(run.0) - 1);
        self.sums.iter().map(in_run).sum::<IBig>().unsigned_abs()
    }

    fn total(&self, free: usize, limit: i128) -> IBig {
        let width = i128::from(self.digits.1 - self.digits.0) + 1;
        let (mut total, mut signed_choices) = (IBig::ZERO, IBig::ONE);
        for too_large in 0..=free {
            let Ok(rest) = u128::try_from(limit - too_large as i128 * width) else {
                break;
            };
            total += &signed_choices * arrangements(rest, free as u128 + 1);
            signed_choices = -signed_choices * (free - too_large) / (too_large + 1);
        }
        total
    }
}

/// C(a + b, a).
fn arrangements(a: u128, b: u128) -> UBig {
    (1..=a.min(b)).fold(UBig::ONE, |ways, k| ways * (a.max(b) + k) / k)
}
