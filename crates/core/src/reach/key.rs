//! What a search minimises.

use std::ops::Add;

use crate::{Error, Result};

/// A sequence's cost in the high bits and its length in the low 32. So keys order as cheapest and
/// then shortest, and even a free step makes a key larger. No search passes 2^32 − 1 steps, so
/// neither part overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u128);

impl Key {
    pub const ZERO: Self = Self(0);

    pub fn step(cost: u64) -> Self {
        Self(u128::from(cost) << 32 | 1)
    }

    pub fn times(self, times: u32) -> Self {
        Self(self.0 * u128::from(times))
    }

    /// The difference, unless `part` is the larger.
    pub fn minus(self, part: Self) -> Option<Self> {
        self.0.checked_sub(part.0).map(Self)
    }

    pub fn length(self) -> u32 {
        self.0 as u32
    }

    pub fn cost(self) -> Result<u64> {
        total(self.0 >> 32)
    }
}

impl Add for Key {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// A total cost, or an error if it passes 64 bits.
pub(super) fn total(cost: u128) -> Result<u64> {
    u64::try_from(cost).map_err(|_| Error::TooLarge {
        what: "the total cost",
        limit: u64::MAX,
    })
}
