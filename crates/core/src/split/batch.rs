//! Runs a plan: finds the multiples of each divisor in turn, and refines the groups by them.

use super::candidates::Candidates;
use super::divisors::Divisors;
use super::listing::{Collector, Listing};
use super::method::Method;
use super::partition::Partition;
use super::plan::{LOOKUP_NANOS, MOVE_NANOS, Plan};
use super::sorted::SortedValues;
use crate::divisibility::Word;
use crate::factor::{Factorer, divisor_count, list_divisors};
use crate::job::Job;
use crate::memory::try_with_capacity;
use crate::simd::Isa;
use crate::{Backend, Result};

pub(super) struct Batch<'a> {
    pub plan: Plan,
    pub backend: Backend,
    pub job: Job,
    pub divisors: &'a Divisors,
    pub partition: &'a mut Partition,
}

impl Batch<'_> {
    /// The number of groups after each divisor. It stops early once every value is alone in its
    /// group.
    pub fn run(mut self, candidates: &mut Candidates) -> Result<Vec<u32>> {
        let turns = self.divisors.len();
        let mut counts = try_with_capacity(turns)?;
        let searched_first = if self.plan.factors() {
            self.plan.searched_first.min(turns)
        } else {
            turns
        };
        self.refine(candidates, &Listing::empty(0..searched_first), &mut counts)?;
        let mut pass = 0.0;
        while counts.len() < turns && self.partition.undecided() > 0 {
            pass += 1.0;
            let window = counts.len()..turns;
            let mut pairs = Collector::new(window, candidates.len(), self.plan.capacity)?;
            let mut searched = candidates.empty_copy()?;
            self.collect(
                &candidates.narrow,
                self.plan.narrow,
                pass,
                &mut pairs,
                &mut searched.narrow,
            )?;
            self.collect(
                &candidates.wide,
                self.plan.wide,
                pass,
                &mut pairs,
                &mut searched.wide,
            )?;
            let listing = pairs.finish()?;
            self.refine(&mut searched, &listing, &mut counts)?;
            candidates.drop_decided(self.partition);
        }
        Ok(counts)
    }

    /// Gives each undecided value's divisors to `pairs`, or else the value to `searched`.
    fn collect<W: Word>(
        &mut self,
        sorted: &SortedValues<W>,
        method: Method,
        pass: f64,
        pairs: &mut Collector,
        searched: &mut SortedValues<W>,
    ) -> Result<()> {
        let undecided = sorted
            .iter()
            .filter(|&(item, _)| !self.partition.is_alone(item));
        let Method::Factor { max_nanos } = method else {
            searched.extend(undecided);
            return Ok(());
        };
        // Every pass factors the value again, so each later pass allows it less time.
        let (max_nanos, limit) = (max_nanos / pass, self.divisors.greatest);
        let factorer = Factorer::new(sorted.greatest(), limit);
        let factor_nanos = Factorer::typical_nanos(sorted.greatest(), limit);
        let isa = Isa::new(self.backend)?;
        let (mut factors, mut own_divisors) = (Vec::new(), Vec::new());
        for (item, value) in undecided {
            let factored = isa.run(
                #[inline(always)]
                || factorer.factor(value.into(), max_nanos, &mut factors),
            );
            if factored && divisor_count(&factors) as f64 * LOOKUP_NANOS <= max_nanos {
                list_divisors(&factors, limit, &mut own_divisors);
                pairs.add(
                    item,
                    own_divisors
                        .iter()
                        .map(|&divisor| self.divisors.turn_of(divisor)),
                )?;
                self.job.advance(own_divisors.len() as f64 * LOOKUP_NANOS)?;
            } else {
                searched.push(item, value);
            }
            self.job.advance(factor_nanos)?;
        }
        searched.index();
        Ok(())
    }

    /// Refines the groups by each divisor in the listing's window. A divisor's multiples are those
    /// in the listing and those that a search of `candidates` finds.
    fn refine(
        &mut self,
        candidates: &mut Candidates,
        listing: &Listing,
        counts: &mut Vec<u32>,
    ) -> Result<()> {
        let mut found = try_with_capacity(candidates.len())?;
        for turn in listing.window.clone() {
            if self.partition.undecided() == 0 {
                break;
            }
            let divisor = self.divisors.in_order[turn];
            found.clear();
            found.extend(candidates.zero.then_some(0));
            let nanos =
                candidates
                    .narrow
                    .find(divisor, self.plan.narrow, self.backend, &mut found)?
                    + candidates
                        .wide
                        .find(divisor, self.plan.wide, self.backend, &mut found)?;
            let listed = listing.multiples(turn);
            self.job
                .advance(nanos + (found.len() + listed.len()) as f64 * MOVE_NANOS)?;
            self.partition.refine([&found, listed]);
            counts.push(self.partition.group_count() as u32);
            candidates.drop_decided(self.partition);
        }
        Ok(())
    }
}
