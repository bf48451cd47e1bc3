//! Chooses how a batch finds the multiples of its divisors.

use super::candidates::Candidates;
use super::divisors::Divisors;
use super::listing::Collector;
use super::method::Method;
use super::partition::Partition;
use super::round::Round;
use super::sorted::SortedValues;
use crate::divisibility::Word;
use crate::factor::Factorer;
use crate::job::Estimate;

/// The cost of making one divisor of a value, and looking for it among those given.
pub(super) const LOOKUP_NANOS: f64 = 5.0;
/// The cost of moving one multiple to its group.
pub(super) const MOVE_NANOS: f64 = 4.0;
/// The most distinct values, or divisors in a batch: pairs of them are counted in 32 bits.
pub(super) const MAX_COUNT: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    /// For the values below 2^32.
    pub narrow: Method,
    pub wide: Method,
    /// How many divisors are searched for before any factoring. The first few often tell most
    /// values apart, or have the most multiples.
    pub searched_first: usize,
    /// The most pairs of a value and its divisor that are held at once.
    pub capacity: usize,
}

impl Plan {
    /// The cheapest plan within `max_memory`, if there is one, and its estimate.
    pub fn choose(
        values: usize,
        candidates: &Candidates,
        batch: usize,
        divisors: &Divisors,
        max_memory: u64,
    ) -> (Self, Estimate) {
        let mut estimate = bookkeeping(values, batch);
        let spare = max_memory as f64 - estimate.bytes - factoring_bytes(candidates, divisors);
        let capacity = (12 * candidates.len() as u64)
            .clamp(1 << 24, 3 << 30)
            .min(candidates.len() as u64 * divisors.len() as u64)
            .min((spare / Collector::BYTES_PER_PAIR) as u64) as usize;
        let may_factor = capacity >= 2 * candidates.len();
        let (narrow, narrow_nanos) = choose_method(&candidates.narrow, divisors, may_factor);
        let (wide, wide_nanos) = choose_method(&candidates.wide, divisors, may_factor);
        estimate.nanos += narrow_nanos + wide_nanos;
        let mut plan = Self {
            narrow,
            wide,
            searched_first: 0,
            capacity,
        };
        if plan.factors() {
            estimate.bytes +=
                factoring_bytes(candidates, divisors) + capacity as f64 * Collector::BYTES_PER_PAIR;
            let mut allowance = (narrow_nanos + wide_nanos) / 8.0;
            let affordable = divisors.in_order.iter().take_while(|&&divisor| {
                allowance -= candidates.narrow.best_search(divisor).1
                    + candidates.wide.best_search(divisor).1;
                allowance > 0.0
            });
            plan.searched_first = affordable.count();
        }
        (plan, estimate)
    }

    pub fn factors(&self) -> bool {
        [self.narrow, self.wide]
            .iter()
            .any(|method| matches!(method, Method::Factor { .. }))
    }
}

/// What every plan costs: the splitter's own state, the distinct divisors and the answer.
pub(super) fn bookkeeping(values: usize, batch: usize) -> Estimate {
    let per_value = (size_of::<u64>() + size_of::<u32>()) as f64
        + Partition::BYTES_PER_ITEM
        + Candidates::BYTES_PER_VALUE;
    Estimate {
        nanos: batch as f64 * Divisors::NANOS_PER_DIVISOR,
        bytes: values as f64 * per_value
            + batch as f64 * (Divisors::BYTES_PER_DIVISOR + size_of::<Round>() as f64),
    }
}

/// What factoring holds beside its pairs.
fn factoring_bytes(candidates: &Candidates, divisors: &Divisors) -> f64 {
    Factorer::BYTES
        + (Collector::MAX_RUN * (size_of::<u64>() + size_of::<u32>())) as f64
        + candidates.len() as f64 * (Candidates::BYTES_PER_VALUE + Collector::BYTES_PER_ITEM)
        + (divisors.len() * size_of::<u32>()) as f64
}

fn choose_method<W: Word>(
    sorted: &SortedValues<W>,
    divisors: &Divisors,
    may_factor: bool,
) -> (Method, f64) {
    if sorted.len() == 0 {
        return (Method::Search, 0.0);
    }
    let (len, greatest) = (sorted.len() as f64, sorted.greatest());
    let (mut search, mut moves) = (0.0, 0.0);
    for &divisor in &divisors.in_order {
        search += sorted.best_search(divisor).1;
        moves += len / divisor as f64 * MOVE_NANOS;
    }
    // A random number near x has about ln x divisors.
    let lookups = (greatest.min(divisors.greatest) as f64).ln() * LOOKUP_NANOS;
    let factor = Factorer::setup_nanos(greatest, divisors.greatest)
        + len * (Factorer::typical_nanos(greatest, divisors.greatest) + lookups);
    if may_factor && factor < search {
        (
            Method::Factor {
                max_nanos: search / len,
            },
            factor + moves,
        )
    } else {
        (Method::Search, search + moves)
    }
}
