//! Groups of values, refined by divisors.
//!
//! A round moves only the multiples of its divisor (`partition`), so the work is to find them:
//! from the divisor's side (`candidates`, `sorted`), or from the values' factors (`listing`).

mod batch;
mod candidates;
mod directory;
mod divisors;
mod listing;
mod method;
mod partition;
mod plan;
mod round;
mod sorted;
#[cfg(test)]
mod tests;
mod values;

use std::borrow::Cow;

pub use round::Round;

use crate::job::{Estimate, Job};
use crate::memory::{try_filled, try_with_capacity};
use crate::{Error, Options, Result};
use batch::Batch;
use candidates::Candidates;
use divisors::Divisors;
use partition::Partition;
use plan::{MAX_COUNT, Plan};
use values::Values;

/// Splits values into the groups that a sequence of divisors tells apart.
///
/// The values start in one group. Each divisor cuts every group in two, its multiples and the
/// rest, and empty halves are thrown away. [`split`](Self::split) and
/// [`split_all`](Self::split_all) may be mixed, and a call that fails changes no group. To try
/// a divisor out, split a clone.
///
/// ```
/// use castout_core::Splitter;
///
/// let mut splitter = Splitter::new(&[4, 9, 6, 12, 35]);
/// let rounds = splitter.split_all(&[2, 3])?;
/// assert_eq!((rounds[1].groups, rounds[1].thrown), (4, 0));
/// assert_eq!(splitter.groups()?, [vec![4], vec![6, 12], vec![9], vec![35]]);
/// assert_eq!(splitter.split(4)?.groups, 5);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    /// An error if there was no memory to copy them. Every call that can fail then returns it.
    values: Result<Values>,
    /// Built by the first split, within its budget.
    partition: Option<Partition>,
    /// Kept between splits, and rebuilt after one that failed.
    candidates: Option<Candidates>,
    options: Options,
}

impl Splitter {
    /// Puts `values` in one group, in O(n log n) time.
    ///
    /// A `Vec` is taken over, with no allocation. A slice is copied, and if the system refuses
    /// that memory, every later call that can fail gives [`Error::OutOfMemory`].
    ///
    /// Any values are allowed: 0 is a multiple of every divisor, and equal values never part.
    /// With no values there is no group, and nothing is ever thrown away.
    ///
    /// ```
    /// use castout_core::Splitter;
    ///
    /// assert_eq!(Splitter::new(vec![0, 7, 7]).group_count(), 1);
    /// assert_eq!(Splitter::new(&[]).group_count(), 0);
    /// ```
    pub fn new<'a>(values: impl Into<Cow<'a, [u64]>>) -> Self {
        Self {
            values: Values::new(values.into()),
            partition: None,
            candidates: None,
            options: Options::new(),
        }
    }

    /// The same splitter with these options. The budgets apply to each call.
    ///
    /// ```
    /// use castout_core::{Error, Options, Splitter};
    ///
    /// let options = Options::new().with_max_memory(1000);
    /// let mut splitter = Splitter::new(&[1; 500]).with_options(options);
    /// assert!(matches!(splitter.split(2), Err(Error::TooMuchMemory { .. })));
    /// ```
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Splits every group by one divisor.
    ///
    /// It costs one test for each distinct value that still shares a group, or one lookup
    /// for each multiple of `divisor` up to the greatest value, whichever is less. Many small
    /// divisors are faster through [`split_all`](Self::split_all).
    ///
    /// # Errors
    ///
    /// Those of [`split_all`](Self::split_all).
    ///
    /// ```
    /// let mut splitter = castout_core::Splitter::new(&[10, 15, 21]);
    /// assert_eq!(splitter.split(5)?.groups, 2);
    /// assert_eq!(splitter.split(7)?.thrown, 2);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn split(&mut self, divisor: u64) -> Result<Round> {
        Ok(self.split_all(&[divisor])?[0])
    }

    /// Splits by each divisor in turn, and returns a round for each.
    ///
    /// A distinct value costs about the lesser of one test for each distinct divisor, and its
    /// factoring plus one lookup for each of its own divisors. Memory is linear in the numbers of
    /// values and divisors: where the values have very many of the divisors, they are gone
    /// through in several passes.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroDivisor`] for the first divisor that is 0, [`Error::TooLarge`] past 2^30
    /// distinct values or divisors in one call, and whatever the [`Options`] refuse or cancel.
    /// None of the divisors has then been applied.
    ///
    /// ```
    /// use castout_core::{Error, Splitter};
    ///
    /// let mut splitter = Splitter::new(&[10, 15, 21]);
    /// assert!(matches!(splitter.split_all(&[2, 0]), Err(Error::ZeroDivisor { index: 1, .. })));
    /// let groups: Vec<_> = splitter.split_all(&[11, 5, 2])?.iter().map(|r| r.groups).collect();
    /// assert_eq!(groups, [1, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn split_all(&mut self, divisors: &[u64]) -> Result<Vec<Round>> {
        self.split_planned(divisors, |plan| plan)
    }

    /// How many groups there are now, in constant time.
    ///
    /// ```
    /// let mut splitter = castout_core::Splitter::new(&[1, 2, 3, 4]);
    /// splitter.split(2)?;
    /// assert_eq!(splitter.group_count(), 2);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn group_count(&self) -> usize {
        match (&self.partition, &self.values) {
            (Some(partition), _) => partition.group_count(),
            (None, Ok(values)) => values.len().min(1),
            (None, Err(_)) => 1,
        }
    }

    /// The groups as they are now, in O(n) time. Each is ascending and keeps its repeats, and
    /// they come in the order of their least values.
    ///
    /// # Errors
    ///
    /// [`Error::TooMuchMemory`] or [`Error::OutOfMemory`] if they do not fit.
    ///
    /// ```
    /// let mut splitter = castout_core::Splitter::new(&[9, 4, 3, 4, 0]);
    /// splitter.split(3)?;
    /// assert_eq!(splitter.groups()?, [vec![0, 3, 9], vec![4, 4]]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn groups(&self) -> Result<Vec<Vec<u64>>> {
        let (values, count) = (self.values()?, self.group_count());
        let members = || {
            values.counted().enumerate().map(|(item, (value, copies))| {
                let group = self.partition.as_ref().map_or(0, |p| p.group_of(item));
                (group, value, copies)
            })
        };
        let bytes = 8.0 * values.len() as f64 + 56.0 * count as f64;
        (plan::bookkeeping(values.len(), 0) + Estimate::memory(bytes))
            .check(&self.options, None)?;
        let mut sizes = try_filled(0, count)?;
        members().for_each(|(group, _, copies)| sizes[group] += copies);
        let mut places = try_filled(usize::MAX, count)?;
        let mut groups: Vec<Vec<u64>> = try_with_capacity(count)?;
        for (group, value, copies) in members() {
            if places[group] == usize::MAX {
                places[group] = groups.len();
                groups.push(try_with_capacity(sizes[group])?);
            }
            groups[places[group]].extend(std::iter::repeat_n(value, copies));
        }
        Ok(groups)
    }

    fn values(&self) -> Result<&Values> {
        self.values.as_ref().map_err(Error::clone)
    }

    /// [`Self::split_all`], where `adjust` sees the chosen plan and may replace it.
    fn split_planned(
        &mut self,
        divisors: &[u64],
        adjust: impl FnOnce(Plan) -> Plan,
    ) -> Result<Vec<Round>> {
        self.check(divisors)?;
        let values = self.values.as_ref().map_err(Error::clone)?;
        let (len, before) = (values.len(), self.group_count());
        let distinct = Divisors::new(divisors)?;
        let mut rounds = try_with_capacity(divisors.len())?;
        let partition = match &mut self.partition {
            Some(partition) => partition,
            none => none.insert(Partition::new(values.distinct().len() as u32)?),
        };
        let mut candidates = self
            .candidates
            .take()
            .map_or_else(|| Candidates::new(values.distinct()), Ok)?;
        let (plan, estimate) = Plan::choose(
            len,
            &candidates,
            divisors.len(),
            &distinct,
            self.options.max_memory,
        );
        let batch = Batch {
            plan: adjust(plan),
            backend: self.options.backend,
            job: Job::start(&self.options, estimate, None)?,
            divisors: &distinct,
            partition,
        };
        let counts = batch
            .run(&mut candidates)
            .inspect_err(|_| partition.undo_to(before))?;
        self.candidates = Some(candidates);

        let mut turns = distinct.in_order.iter().zip(counts).peekable();
        let mut groups = before;
        rounds.extend(divisors.iter().map(|divisor| {
            let halves = 2 * groups;
            if let Some((_, count)) = turns.next_if(|(next, _)| *next == divisor) {
                groups = count as usize;
            }
            Round {
                groups,
                thrown: halves - groups,
            }
        }));
        Ok(rounds)
    }

    /// Refuses what no plan can do, before anything is allocated.
    fn check(&self, divisors: &[u64]) -> Result<()> {
        if let Some(index) = divisors.iter().position(|&divisor| divisor == 0) {
            return Err(Error::ZeroDivisor { index });
        }
        let values = self.values()?;
        let counts = [
            ("the number of distinct values", values.distinct().len()),
            ("the number of divisors", divisors.len()),
        ];
        if let Some((what, _)) = counts.into_iter().find(|&(_, count)| count > MAX_COUNT) {
            return Err(Error::TooLarge {
                what,
                limit: MAX_COUNT as u64,
            });
        }
        plan::bookkeeping(values.len(), divisors.len()).check(&self.options, None)
    }
}
