//! Sequences that may be too long to count in 64 bits, and their order.

use std::ops::Add;

use crate::Step;

/// A sequence's cost and then its length. Both saturate, far past what can be reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight {
    pub cost: u128,
    length: u128,
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            cost: self.cost.saturating_add(other.cost),
            length: self.length.saturating_add(other.length),
        }
    }
}

/// One map, taken at least once in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LongRun {
    /// The place of its step and its constant, which is the order that breaks ties.
    pub map: (usize, i128),
    pub times: u128,
}

impl LongRun {
    pub fn weight(self, steps: &[Step]) -> Weight {
        Weight {
            cost: self.times.saturating_mul(steps[self.map.0].cost().into()),
            length: self.times,
        }
    }
}

/// Whether the first of two sequences of one length has the earlier map where they first differ.
pub(super) fn comes_first(
    mut first: impl Iterator<Item = LongRun>,
    mut second: impl Iterator<Item = LongRun>,
) -> bool {
    let (mut left, mut right) = (first.next(), second.next());
    while let (Some(p), Some(q)) = (left, right) {
        if p.map != q.map {
            return p.map < q.map;
        }
        let rest = |run: LongRun| {
            let times = run.times - p.times.min(q.times);
            (times > 0).then_some(LongRun { times, ..run })
        };
        left = rest(p).or_else(|| first.next());
        right = rest(q).or_else(|| second.next());
    }
    false
}
