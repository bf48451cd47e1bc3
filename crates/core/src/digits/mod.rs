//! The numbers of a range whose digits meet some conditions.
//!
//! The conditions are the `rules`, and a `range` is cut into blocks of numbers that share a prefix.
//! `counter` counts the numbers in the blocks, and `nth` picks one of them. Both use the method
//! that `plan` finds quickest: a `table` over a `grid` of states, `binomials`, a `recurrence`, or a
//! listing of the `multiples` or of the `endings`. `max_length` proves that a search with no upper
//! bound has nothing more to find.

mod binomials;
mod counter;
#[cfg(test)]
mod cutoffs;
mod endings;
mod grid;
mod max_length;
mod multiples;
mod nth;
mod plan;
mod radix;
mod range;
mod recurrence;
mod rules;
mod table;

#[cfg(test)]
mod tests;

use std::ops::{Bound, RangeBounds, RangeInclusive};

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use self::counter::Counter;
use self::nth::Nth;
use self::plan::Planner;
use self::range::Range;
use self::rules::{Congruence, Rules};
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::runs::Runs;
use crate::{Error, Integer, Options, Result};

/// A count below this is its own residue, so it needs no big integer.
const WORD_MODULUS: u64 = u64::MAX;

/// Counts the numbers whose digits meet some conditions, or finds the K-th of them.
///
/// Give it a base and conditions, and ask for [a count](Self::count), [a table by digit
/// sum](Self::by_sum) or [one number](Self::nth). Leading zeros are no digits, and 0 has the one
/// digit 0. A condition that is given again replaces the earlier one.
///
/// Let the bounds have n digits, and the digits allowed form r runs. Let V be the modulus of the
/// value, and S the greatest sum allowed, or with no list of sums the modulus of the sum. A
/// question costs O(n·S·V·r) operations on counts, whatever the base. Where they are quicker, the
/// engine tries each number that has the right residue or the right digits, or counts a list of
/// sums in O(n·base) operations or by binomials.
///
/// # Errors
/// Every question may meet a refusal under the [`Options`], [`Error::EmptyRange`], and
/// [`Error::TooSmall`] for a negative bound.
///
/// ```
/// use castout_core::Digits;
///
/// // The multiples of 13 with a digit sum of 50.
/// let digits = Digits::new(10)?.with_sums([50..=50]).with_value_mod(13, 0)?;
/// assert_eq!(digits.nth(1.., 1)?, Some(699_998.into()));
/// assert_eq!(digits.count(1..=699_998)?, 1.into());
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Digits {
    rules: Rules,
    planner: Planner,
}

impl Digits {
    /// Numbers in `base`, with no condition yet.
    ///
    /// # Errors
    /// [`Error::TooSmall`] for a base below 2.
    ///
    /// ```
    /// assert_eq!(castout_core::Digits::new(10)?.count(0..=99)?, 100.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn new(base: u64) -> Result<Self> {
        if base < 2 {
            let (what, limit) = ("the base", 2);
            return Err(Error::TooSmall { what, limit });
        }
        let rules = Rules {
            base,
            digits: Runs::new([0..=base - 1]),
            sums: None,
            sum_mod: Congruence::trivial(),
            value_mod: Congruence::trivial(),
        };
        let planner = Planner::default();
        Ok(Self { rules, planner })
    }

    /// The same conditions with these options.
    ///
    /// ```
    /// use castout_core::{Digits, Error, Options};
    ///
    /// let options = Options::new().with_max_memory(1 << 20);
    /// let powers = Digits::new(10)?.with_sums([1..=1]).with_options(options);
    /// assert!(matches!(powers.nth(1.., 1_000_000), Err(Error::TooMuchMemory { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_options(mut self, options: Options) -> Self {
        self.planner.options = options;
        self
    }

    /// The digit sum must lie in one of these ranges, which may overlap. O(r log r) for r ranges.
    ///
    /// ```
    /// // The bytes that have one bit set, or at least seven.
    /// let bytes = castout_core::Digits::new(2)?.with_sums([1..=1, 7..=8]);
    /// assert_eq!(bytes.count(0..=255)?, 17.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_sums(mut self, sums: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        self.rules.sums = Some(Runs::new(sums));
        self
    }

    /// Every digit must lie in one of these ranges. Members that are not below the base are
    /// ignored. O(r log r) for r ranges.
    ///
    /// ```
    /// let lucky = castout_core::Digits::new(10)?.with_only([4..=4, 7..=7]);
    /// assert_eq!(lucky.nth(1.., 5)?, Some(74.into()));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_only(mut self, digits: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        let digits = Runs::new(digits);
        let below_base = digits.within((0, self.rules.base - 1));
        self.rules.digits = Runs::new(below_base.map(|(first, last)| first..=last));
        self
    }

    /// The digit sum must be congruent to `residue` modulo `modulus`.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`].
    ///
    /// ```
    /// assert_eq!(castout_core::Digits::new(10)?.with_sum_mod(4, 0)?.count(1..=30)?, 6.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_sum_mod(mut self, modulus: u64, residue: u64) -> Result<Self> {
        self.rules.sum_mod = Congruence::new(modulus, residue)?;
        Ok(self)
    }

    /// The number must be congruent to `residue` modulo `modulus`.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`].
    ///
    /// ```
    /// let ones = castout_core::Digits::new(10)?.with_only([1..=1]);
    /// assert_eq!(ones.with_value_mod(7, 0)?.nth(1.., 1)?, Some(111_111.into()));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_value_mod(mut self, modulus: u64, residue: u64) -> Result<Self> {
        self.rules.value_mod = Congruence::new(modulus, residue)?;
        Ok(self)
    }

    /// How many numbers of `range` meet the conditions.
    ///
    /// ```
    /// use castout_core::{Digits, Integer};
    ///
    /// let range = Integer::from(1)..="10^100".parse()?;
    /// assert_eq!(Digits::new(10)?.with_sums([2..=2]).count(range)?, 5050.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn count(&self, range: RangeInclusive<impl Into<Integer>>) -> Result<Integer> {
        let (first, last) = self.bounds(range)?;
        if let Some(count) = self.count_by_division(&first, &last) {
            return Ok(Integer(count.into()));
        }
        if last < UBig::from(WORD_MODULUS - 1) {
            let counter = self.counter(self.modular(WORD_MODULUS)?, &first, &last);
            Ok(counter.total(&self.rules)?.into())
        } else {
            self.counter(self.exact(), &first, &last).total(&self.rules)
        }
    }

    /// [`count`](Self::count) modulo `answer_modulus`, which need not be prime.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`].
    ///
    /// ```
    /// let odious = castout_core::Digits::new(2)?.with_sum_mod(2, 1)?;
    /// assert_eq!(odious.count_modulo(0..=u128::MAX, 1000)?, 728);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn count_modulo(
        &self,
        range: RangeInclusive<impl Into<Integer>>,
        answer_modulus: u64,
    ) -> Result<u64> {
        let (first, last) = self.bounds(range)?;
        match self.count_by_division(&first, &last) {
            Some(count) => Integer(count.into()).residue(answer_modulus),
            None => (self.counter(self.modular(answer_modulus)?, &first, &last)).total(&self.rules),
        }
    }

    /// Each digit sum, in rising order, with the [`count`](Self::count) of the numbers that have it.
    ///
    /// The rows are the sums that the conditions allow, from the least to the greatest of any
    /// number in `range` whose digits are allowed. Some counts may be 0.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if a row's sum would pass 2^64 − 1.
    ///
    /// ```
    /// let rows = castout_core::Digits::new(2)?.by_sum(1..=7)?;
    /// assert_eq!(rows, [(1, 3.into()), (2, 3.into()), (3, 1.into())]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn by_sum(&self, range: RangeInclusive<impl Into<Integer>>) -> Result<Vec<(u64, Integer)>> {
        let (first, last) = self.bounds(range)?;
        if last < UBig::from(WORD_MODULUS - 1) {
            let counter = self.counter(self.modular(WORD_MODULUS)?, &first, &last);
            let rows = counter.by_sum(&self.rules)?.into_iter();
            Ok(rows.map(|(sum, count)| (sum, count.into())).collect())
        } else {
            (self.counter(self.exact(), &first, &last)).by_sum(&self.rules)
        }
    }

    /// The rows of [`by_sum`](Self::by_sum), with their counts modulo `answer_modulus`.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`], and those of `by_sum`.
    ///
    /// ```
    /// let rows = castout_core::Digits::new(2)?.by_sum_modulo(1..=7, 3)?;
    /// assert_eq!(rows, [(1, 0), (2, 0), (3, 1)]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn by_sum_modulo(
        &self,
        range: RangeInclusive<impl Into<Integer>>,
        answer_modulus: u64,
    ) -> Result<Vec<(u64, u64)>> {
        let (first, last) = self.bounds(range)?;
        (self.counter(self.modular(answer_modulus)?, &first, &last)).by_sum(&self.rules)
    }

    /// The `k`-th number of `range` that meets the conditions, counting from 1.
    ///
    /// The range may have no end. `None` is always proved: there are fewer than `k` such numbers.
    /// In the cost, n is the number of digits in which the answer differs from the range's start.
    /// That is not known at first, so progress is the share of the time budget that is spent.
    ///
    /// # Errors
    /// [`Error::TooSmall`] if `k` is below 1.
    ///
    /// ```
    /// let powers = castout_core::Digits::new(10)?.with_sums([1..=1]);
    /// assert_eq!(powers.nth(5.., 3)?, Some(1000.into()));
    /// assert_eq!(powers.nth(5..1000, 3)?, None);
    /// assert_eq!(powers.with_value_mod(7, 0)?.nth(1.., 1)?, None);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn nth<T: Clone + Into<Integer>>(
        &self,
        range: impl RangeBounds<T>,
        k: impl Into<Integer>,
    ) -> Result<Option<Integer>> {
        let included = |bound: Bound<&T>, inwards: i8| match bound {
            Bound::Included(end) => Some(end.clone().into().0),
            Bound::Excluded(end) => Some(end.clone().into().0 + inwards),
            Bound::Unbounded => None,
        };
        let first = included(range.start_bound(), 1).unwrap_or_default();
        let last = included(range.end_bound(), -1);
        let has_end = last.is_some();
        let (first, last) = self.check_bounds(first.clone(), last.unwrap_or(first))?;
        let k = at_least(k.into().0, "K", 1)?;
        let last = has_end.then_some(&last);
        if self.rules.ignores_digits() {
            let Congruence { modulus, residue } = self.rules.value_mod;
            let kth = (self.multiples_below(&first) + k - 1u8) * modulus.get() + residue;
            return Ok(last
                .is_none_or(|last| kth <= *last)
                .then(|| Integer(kth.into())));
        }
        if &k * self.rules.base < UBig::from(WORD_MODULUS) {
            self.search(self.modular(WORD_MODULUS)?, &first, last, &k)
        } else {
            self.search(self.exact(), &first, last, &k)
        }
    }

    fn bounds(&self, range: RangeInclusive<impl Into<Integer>>) -> Result<(UBig, UBig)> {
        let (first, last) = range.into_inner();
        self.check_bounds(first.into().0, last.into().0)
    }

    /// The bounds, unless the range is empty or negative, or its digits are too many for the
    /// budgets.
    fn check_bounds(&self, first: IBig, last: IBig) -> Result<(UBig, UBig)> {
        if first > last {
            return Err(Error::EmptyRange);
        }
        let (first, last) = (
            at_least(first, "a bound", 0)?,
            at_least(last, "a bound", 0)?,
        );
        let bits = last.bit_len() as f64;
        let overhead = range::overhead(bits / (self.rules.base as f64).log2());
        let estimate = Integer::printing(bits).repeated(2.0).then(overhead);
        estimate.check(&self.planner.options, None)?;
        Ok((first, last))
    }

    /// The count, if no condition looks at the digits.
    fn count_by_division(&self, first: &UBig, last: &UBig) -> Option<UBig> {
        (self.rules.ignores_digits())
            .then(|| self.multiples_below(&(last + 1u8)) - self.multiples_below(first))
    }

    /// How many numbers below `end` meet the congruence on the value.
    fn multiples_below(&self, end: &UBig) -> UBig {
        let Congruence { modulus, residue } = self.rules.value_mod;
        (end + (modulus.get() - 1 - residue)) / modulus.get()
    }

    fn modular(&self, modulus: u64) -> Result<Modular> {
        Modular::new(modulus, &self.planner.options)
    }

    fn exact(&self) -> Big {
        Big::exact(&self.planner.options)
    }

    fn counter<N>(&self, numbers: N, first: &UBig, last: &UBig) -> Counter<'_, N> {
        let digits = |number| radix::to_digits(number, self.rules.base);
        Counter {
            planner: &self.planner,
            range: Range::new(digits(first), digits(last)),
            numbers,
        }
    }

    fn search(
        &self,
        numbers: impl Numbers<Value: Ord>,
        first: &UBig,
        last: Option<&UBig>,
        k: &UBig,
    ) -> Result<Option<Integer>> {
        let digits = |number| radix::to_digits(number, self.rules.base);
        let nth = Nth {
            planner: &self.planner,
            rules: &self.rules,
            numbers,
            k,
            first: digits(first),
            last: last.map(digits),
        };
        nth.find()
    }
}

fn at_least(number: IBig, what: &'static str, limit: u64) -> Result<UBig> {
    let number = UBig::try_from(number).ok();
    (number.filter(|number| *number >= UBig::from(limit))).ok_or(Error::TooSmall { what, limit })
}
