//! Runs a plan: finds the multiples of each divisor in turn, and refines the groups by them.

use super::divisors::Divisors;
use super::factor::{Factorer, divisor_count, list_divisors};
use super::listing::{Collector, Listing};
use super::partition::Partition;
use super::plan::{LOOKUP_NANOS, MOVE_NANOS, Method, Plan};
use super::pool::{Pool, Shelf};
use super::word::Word;
use crate::job::Job;
use crate::memory::try_with_capacity;
use crate::{Backend, Result};

pub(super) struct Batch<'a> {
    pub plan: Plan,
    pub backend: Backend,
    pub job: Job,
    pub divisors: &'a Divisors,
    pub partition: &'a mut Partition,
}

impl Batch<'_> {
    /// The number of groups after each turn, up to the one that leaves every value alone.
    pub fn run(mut self, pool: &mut Pool) -> Result<Vec<u32>> {
        let turns = self.divisors.len();
        let mut counts = try_with_capacity(turns)?;
        let head = if self.plan.factors() {
            self.plan.head.min(turns)
        } else {
            turns
        };
        self.refine(pool, &Listing::empty(0..head), &mut counts)?;
        let mut pass = 0.0;
        while counts.len() < turns && self.partition.undecided() > 0 {
            pass += 1.0;
            let window = counts.len()..turns;
            let mut pairs = Collector::new(window, pool.len(), self.plan.capacity)?;
            let mut searched = pool.emptied()?;
            self.collect(
                &pool.narrow,
                self.plan.narrow,
                pass,
                &mut pairs,
                &mut searched.narrow,
            )?;
            self.collect(
                &pool.wide,
                self.plan.wide,
                pass,
                &mut pairs,
                &mut searched.wide,
            )?;
            let listing = pairs.finish()?;
            self.refine(&mut searched, &listing, &mut counts)?;
            pool.tidy(self.partition);
        }
        Ok(counts)
    }

    /// Gives each undecided value's divisors to `pairs`, or else the value to `searched`.
    fn collect<W: Word>(
        &mut self,
        shelf: &Shelf<W>,
        method: Method,
        pass: f64,
        pairs: &mut Collector,
        searched: &mut Shelf<W>,
    ) -> Result<()> {
        let undecided = shelf
            .iter()
            .filter(|&(item, _)| !self.partition.is_alone(item));
        let Method::Factor { patience } = method else {
            undecided.for_each(|(item, value)| searched.push(item, value));
            searched.index();
            return Ok(());
        };
        // Every pass pays for the value again, and all of them share its patience.
        let (patience, limit) = (patience / pass, self.divisors.greatest);
        let factorer = Factorer::new(shelf.greatest(), limit);
        let factor_nanos = Factorer::typical_nanos(shelf.greatest(), limit);
        let (mut factors, mut own) = (Vec::new(), Vec::new());
        for (item, value) in undecided {
            let factored = crate::simd::dispatch(
                self.backend,
                #[inline(always)]
                || factorer.factor(value.into(), patience, &mut factors),
            )?;
            if factored && divisor_count(&factors) as f64 * LOOKUP_NANOS <= patience {
                list_divisors(&factors, limit, &mut own);
                pairs.add(
                    item,
                    own.iter().map(|&divisor| self.divisors.turn_of(divisor)),
                )?;
                self.job.advance(own.len() as f64 * LOOKUP_NANOS)?;
            } else {
                searched.push(item, value);
            }
            self.job.advance(factor_nanos)?;
        }
        searched.index();
        Ok(())
    }

    /// Takes the listing's turns. A turn's multiples are those listed and those in the pool.
    fn refine(&mut self, pool: &mut Pool, listing: &Listing, counts: &mut Vec<u32>) -> Result<()> {
        let mut found = try_with_capacity(pool.len())?;
        for turn in listing.window.clone() {
            if self.partition.undecided() == 0 {
                break;
            }
            let divisor = self.divisors.in_order[turn];
            found.clear();
            found.extend(pool.zero.then_some(0));
            let nanos = pool
                .narrow
                .find(divisor, self.plan.narrow, self.backend, &mut found)?
                + pool
                    .wide
                    .find(divisor, self.plan.wide, self.backend, &mut found)?;
            let listed = listing.multiples(turn);
            self.job
                .advance(nanos + (found.len() + listed.len()) as f64 * MOVE_NANOS)?;
            self.partition.refine([&found, listed]);
            counts.push(self.partition.group_count() as u32);
            pool.tidy(self.partition);
        }
        Ok(())
    }
}
