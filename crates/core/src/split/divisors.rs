//! The divisors of a batch without 1 and without repeats, as those split nothing.

use foldhash::HashMap;

use crate::memory::{try_filled, try_with_capacity};
use crate::{Error, Result};

/// Distinct divisors. A divisor's *turn* is its place among them.
#[derive(Debug)]
pub(super) struct Divisors {
    pub in_order: Vec<u64>,
    pub greatest: u64,
    /// The turns of the small numbers, which most lookups are for.
    table: Vec<u32>,
    others: HashMap<u64, u32>,
}

impl Divisors {
    /// An upper bound, for a hash table at its lowest load.
    pub const BYTES_PER_DIVISOR: f64 = 52.0;
    pub const NANOS_PER_DIVISOR: f64 = 20.0;
    /// Later than every turn.
    const NEVER: u32 = u32::MAX;

    pub fn new(divisors: &[u64]) -> Result<Self> {
        let mut in_order = try_with_capacity(divisors.len())?;
        let mut table = try_filled(Self::NEVER, divisors.len() + 1)?;
        let large = divisors
            .iter()
            .filter(|&&divisor| divisor >= table.len() as u64)
            .count();
        let mut others = HashMap::default();
        others.try_reserve(large).map_err(|_| Error::OutOfMemory {
            needed: (large as f64 * Self::BYTES_PER_DIVISOR) as u64,
        })?;
        for &divisor in divisors.iter().filter(|&&divisor| divisor != 1) {
            let turn = if divisor < table.len() as u64 {
                &mut table[divisor as usize]
            } else {
                others.entry(divisor).or_insert(Self::NEVER)
            };
            if *turn == Self::NEVER {
                *turn = in_order.len() as u32;
                in_order.push(divisor);
            }
        }
        let greatest = in_order.iter().copied().max().unwrap_or(1);
        Ok(Self {
            in_order,
            greatest,
            table,
            others,
        })
    }

    pub fn len(&self) -> usize {
        self.in_order.len()
    }

    /// The turn of `number`, or `u32::MAX` if it is not one of the divisors.
    #[inline]
    pub fn turn_of(&self, number: u64) -> u32 {
        if number < self.table.len() as u64 {
            self.table[number as usize]
        } else {
            self.others.get(&number).copied().unwrap_or(Self::NEVER)
        }
    }
}
