//! Ranges of values, and arithmetic on them.

use std::ops::RangeInclusive;

use super::arithmetic::{HUGE, Operator, floor_divide};

/// The integers from `low` to `high`. An end at ±[`HUGE`] is no bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self::new(-HUGE, HUGE);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(low: i128) -> Self {
        Self::new(low, HUGE)
    }

    pub const fn at_most(high: i128) -> Self {
        Self::new(-HUGE, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// Its values that are not negative, unless one is past 64 bits.
    pub fn unsigned(self) -> Option<RangeInclusive<u64>> {
        Some(self.low.max(0) as u64..=self.high.try_into().ok()?)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// A range that holds both: the least, unless one is empty.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    pub(super) fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    /// A range that holds every result of the operator on two values of these ranges.
    #[inline]
    pub fn apply(self, operator: Operator, other: Self) -> Self {
        // This is the common case: a sum or a difference of ranges too small to saturate.
        let ends = [self.low, self.high, other.low, other.high];
        match operator {
            _ if ends.iter().any(|end| end.unsigned_abs() >> 120 != 0) => {
                self.apply_slowly(operator, other)
            }
            Operator::Add => Self::new(self.low + other.low, self.high + other.high),
            Operator::Subtract => Self::new(self.low - other.high, self.high - other.low),
            _ => self.apply_slowly(operator, other),
        }
    }

    fn apply_slowly(self, operator: Operator, other: Self) -> Self {
        let end = |a, b, unknown| operator.apply(a, b).unwrap_or(unknown);
        let corners = |value: &dyn Fn(i128, i128) -> i128| {
            let all = [self.low, self.high].map(|a| [other.low, other.high].map(|b| value(a, b)));
            let [[a, b], [c, d]] = all;
            Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
        };
        match operator {
            _ if self.low == self.high && other.low == other.high => operator
                .apply(self.low, other.low)
                .map_or(Self::ALL, Self::only),
            Operator::Add | Operator::Min | Operator::Max => Self::new(
                end(self.low, other.low, -HUGE),
                end(self.high, other.high, HUGE),
            ),
            Operator::Subtract => self.apply(Operator::Add, other.negated()),
            Operator::Multiply => corners(&|a, b| end(a, b, 0)),
            Operator::Divide if other.low.signum() * other.high.signum() > 0 => {
                corners(&|a, b| match a.abs() {
                    HUGE => a * b.signum(),
                    _ => floor_divide(a, b),
                })
            }
            Operator::Divide => Self::new(-self.abs().high, self.abs().high),
            Operator::Remainder => Self::new(other.low.min(0), other.plus(-1).high.max(0)),
            Operator::Power => {
                let exponents = Self::new(other.low.max(0), other.high.max(0));
                let size = self.abs();
                let most = end(size.high.max(1), exponents.high, HUGE);
                let is_even = exponents.low == exponents.high && exponents.low % 2 == 0;
                match (self.low >= 0 || is_even, size.low) {
                    (true, 0) => Self::new(0, most),
                    (true, least) => Self::new(end(least, exponents.low, 0), most),
                    (false, _) => Self::new(-most, most),
                }
            }
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        self.apply(Operator::Add, Self::only(amount))
    }

    /// Moves both ends inwards until their remainders by `modulus` lie in `remainders`.
    pub(super) fn with_remainder_in(self, remainders: Self, modulus: i128) -> Self {
        let Self { low, high } = remainders.intersect(Self::new(0, modulus - 1));
        let moved = |end: i128, step: i128| match end.abs() {
            HUGE => end,
            _ if (low..=high).contains(&end.rem_euclid(modulus)) => end,
            _ => (end + step).clamp(-HUGE, HUGE),
        };
        Self::new(
            moved(self.low, (low - self.low).rem_euclid(modulus)),
            moved(self.high, -(self.high - high).rem_euclid(modulus)),
        )
    }

    /// The x for which x times some value of `factor` may lie here.
    pub(super) fn divided_exactly(self, factor: Self) -> Self {
        if factor.high < 0 {
            return self.negated().divided_exactly(factor.negated());
        }
        // A factor of 0 allows any x, unless the product cannot be 0.
        let factor = match factor.low {
            1.. => factor,
            0 if !self.contains(0) => Self::new(1, factor.high.max(1)),
            _ => return Self::ALL,
        };
        let high = |range: Self| range.apply(Operator::Divide, factor).high;
        Self::new(-high(self.negated()), high(self))
    }
}
