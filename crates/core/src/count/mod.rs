//! How many sequences of steps end at each value.
//!
//! `Count` collects a `setup`, and `answer` gives it to one of three families of methods:
//!
//! - `planned`: stages of a fixed length, on residues or on unbounded sums. The cost of every
//!   method is known beforehand, and the cheapest runs.
//! - `generating`: additions of many lengths or in no order, by generating functions.
//! - `walk`: everything else, by following the steps from value to value.
//!
//! The cost of the last two is seldom known beforehand, so `open_ended` runs them and stops when a
//! budget is spent.

mod answer;
#[cfg(test)]
mod cutoffs;
mod generating;
mod given;
mod matrix;
mod open_ended;
mod planned;
mod probability;
mod rounding;
mod scope;
mod series;
mod setup;
mod table;
mod target;
#[cfg(test)]
mod tests;
mod vectors;
mod walk;

use std::ops::{Bound, RangeBounds, RangeInclusive};

use self::given::Moves;
pub use self::probability::Probability;
use self::setup::{Repeat, Setup};
pub use self::table::Counts;
pub use self::target::CountTo;
use crate::memory::try_with_capacity;
use crate::modular::Modulus;
use crate::{Error, Integer, Options, Result, Step};

/// Counts the sequences of steps that lead from a start to each value.
///
/// Give it stages, each K steps from its own list, and ask for the counts [exactly](Self::exact),
/// [modulo a number](Self::modulo) or [as probabilities](Self::probability). [`Self::to`] and
/// [`Self::to_range`] ask for one number in place of the table, which may be far cheaper.
/// [`Self::sequences`] counts sequences of many lengths, and [`Self::multisets`] ignores the order.
///
/// Each stage runs on the method with the least estimate. With M values and S steps, a range
/// being one step, these are the costs in operations on counts:
///
/// | steps | cost |
/// | --- | --- |
/// | additions, or any that share a multiplier | O(M log M log K) |
/// | additions, counted exactly | O(S) for each plain sum |
/// | any | the lesser of O(M³ log K) and O(K·S·M) |
/// | any, where only R values can be reached | O(K·R) for each map |
///
/// ```
/// use castout_core::{Count, Step};
///
/// // Numbers of five digits, each 1 or 3, by their remainder modulo 7.
/// let digits = [Step::affine(10, 1), Step::affine(10, 3)];
/// let count = Count::new(7)?.stage(5, &digits);
/// assert_eq!(count.modulo(998_244_353)?.as_slice(), [5, 5, 5, 4, 4, 4, 5]);
/// assert_eq!(count.to(0).probability(3)?.to_string(), "0.156");
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Count {
    setup: Setup,
    /// Whether a step that multiplies is an error.
    only_adds: bool,
}

impl Count {
    /// Counts on the residues modulo `modulus`, from 0 and with no stage yet.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`].
    ///
    /// ```
    /// assert_eq!(castout_core::Count::new(3)?.modulo(10)?.as_slice(), [1, 0, 0]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn new(modulus: u64) -> Result<Self> {
        let mut count = Self::integers();
        count.setup.modulus = Some(Modulus::new(modulus)?);
        Ok(count)
    }

    /// Counts plain sums, which do not wrap, from 0 and with no stage yet. Every step must be an
    /// addition, or the answers fail with [`Error::NotAnAddition`].
    ///
    /// ```
    /// let dice = castout_core::Count::sums().stage(2, &["x+1..6".parse()?]);
    /// assert_eq!(dice.to(7).exact()?, 6.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn sums() -> Self {
        Self {
            only_adds: true,
            ..Self::integers()
        }
    }

    /// Counts on the integers with any steps, from 0 and with no stage yet. Nothing wraps: where a
    /// value that matters has more than 36 digits, the answers fail with [`Error::TooLarge`].
    ///
    /// ```
    /// // Three digits whose product is 12.
    /// let digits: Vec<_> = (1..=9).map(castout_core::Step::multiply).collect();
    /// let count = castout_core::Count::integers().with_start(1).stage(3, &digits);
    /// assert_eq!(count.to(12).exact()?, 15.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn integers() -> Self {
        Self {
            setup: Setup::default(),
            only_adds: false,
        }
    }

    /// Counts on the [integers](Self::integers), and only the sequences whose every value lies in
    /// `bounds`, the start and the end included. If they are empty, the answers fail with
    /// [`Error::EmptyRange`].
    ///
    /// ```
    /// // Balanced strings of five pairs of brackets.
    /// let steps = ["x+1".parse()?, "x-1".parse()?];
    /// let count = castout_core::Count::within(0..=5).stage(10, &steps);
    /// assert_eq!(count.to(0).exact()?, 42.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn within(bounds: RangeInclusive<impl Into<Integer>>) -> Self {
        let mut count = Self::integers();
        count.setup.within = Some(big_range(bounds));
        count
    }

    /// The same count with these options.
    ///
    /// ```
    /// use castout_core::{Count, Error, Options};
    ///
    /// let count = Count::new(1_000_000)?.with_options(Options::new().with_max_memory(1 << 20));
    /// assert!(matches!(count.exact(), Err(Error::TooMuchMemory { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_options(mut self, options: Options) -> Self {
        self.setup.options = options;
        self
    }

    /// The same count with x at `start` before the first stage. It may be any integer.
    ///
    /// ```
    /// assert_eq!(castout_core::Count::new(3)?.with_start(-1).modulo(10)?.as_slice(), [0, 0, 1]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_start(mut self, start: impl Into<Integer>) -> Self {
        self.setup.start = start.into().0;
        self
    }

    /// The same count with a row for each of `values` and no other, which spares the work that only
    /// other rows need. [`Self::to`] and [`Self::to_range`] ignore it.
    ///
    /// The answers fail with [`Error::EmptyRange`] if there are none, and with
    /// [`Error::Unsupported`] if there is a modulus M and they are not among 0 to M − 1.
    ///
    /// ```
    /// let coins = castout_core::Count::sums().additions(1_000_000, [0, 1]).with_rows(-1..=2);
    /// assert_eq!(coins.modulo(u64::MAX)?.as_slice(), [0, 1, 1_000_000, 499_999_500_000]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_rows(mut self, values: RangeInclusive<impl Into<Integer>>) -> Self {
        self.setup.rows = Some(big_range(values));
        self
    }

    /// Appends a stage that takes one of `steps`, `times` times over. Linear in `steps.len()`.
    ///
    /// A step that is given twice counts twice, and its cost is not read. A stage of 0 times
    /// changes nothing; any other with no step, or no way to take one, leaves no sequence.
    ///
    /// ```
    /// use castout_core::{Count, Step};
    ///
    /// // The numbers ?7? that 13 divides.
    /// let any = ["10x+0..9".parse()?];
    /// let count = Count::new(13)?.stage(1, &any).stage(1, &[Step::affine(10, 7)]).stage(1, &any);
    /// assert_eq!(count.to(0).exact()?, 7.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn stage(self, times: u64, steps: &[Step]) -> Self {
        let moves = self.possible(steps).map(Moves::Steps);
        self.push(times, moves)
    }

    /// Counts the sequences of `steps` whose length is any of `times`: `1..=10`, or `..` for any
    /// length at all. The empty sequence has length 0. This must be the count's only stage.
    ///
    /// For additions of one sign, up to d each, the count for a sum n takes O(d log d log n)
    /// operations, and n rows take O(n log n). Other steps take time linear in the values that are
    /// reached and can still lead to a target, for each length if there is a greatest.
    ///
    /// The answers fail with [`Error::Infinite`] where a count or the table has no end, and with
    /// [`Error::Unsupported`] beside another stage or for a probability over several lengths.
    ///
    /// ```
    /// let throws = castout_core::Count::sums().sequences(.., &["x+1..6".parse()?]);
    /// assert_eq!(throws.to(3).exact()?, 4.into());
    /// assert!(throws.to(10u64.pow(18)).modulo(1_000_000_007).is_ok());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn sequences(self, times: impl RangeBounds<u64>, steps: &[Step]) -> Self {
        self.repeat(times, steps, false)
    }

    /// As [`Self::sequences`], but two that differ only in their order are one: coin change and
    /// partitions. Each way of a step is a kind of its own, and so is a step that is given again.
    ///
    /// With any number of parts, n rows take O(n log² n) operations modulo a prime above n, and else
    /// O(n) for each coin or O(n√n) for a range of them. Coins that sum to d give the count for one
    /// sum n in O(d log d log n). Up to K parts take O(K·n) for a range and for each other coin.
    ///
    /// The answers also fail with [`Error::Unsupported`] for a step that is not an addition, for a
    /// count [`within`](Self::within) bounds, and for a probability.
    ///
    /// ```
    /// let (count, parts) = (castout_core::Count::sums(), ["x+1..100".parse()?]);
    /// assert_eq!(count.clone().multisets(.., &parts).to(100).exact()?, 190_569_292.into());
    /// assert_eq!(count.multisets(3..=3, &parts).to(100).exact()?, 833.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn multisets(self, times: impl RangeBounds<u64>, steps: &[Step]) -> Self {
        self.repeat(times, steps, true)
    }

    fn repeat(mut self, times: impl RangeBounds<u64>, steps: &[Step], unordered: bool) -> Self {
        let least = match times.start_bound() {
            Bound::Included(&least) => Some(least),
            Bound::Excluded(before) => before.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match times.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(past) => Some(past.saturating_sub(1)),
            Bound::Unbounded => None,
        };
        let Some(least) = least.filter(|least| times.contains(least)) else {
            return self.push(0, Err(Error::EmptyRange));
        };
        if most == Some(least) && !unordered {
            return self.stage(least, steps);
        }
        let steps = match self.possible(steps) {
            Ok(steps) => steps,
            Err(error) => return self.push(0, Err(error)),
        };
        self.setup.repeats.push(Repeat {
            least,
            most,
            steps,
            unordered,
        });
        self
    }

    /// The steps that have a way to be taken. It fails if any step is not allowed.
    fn possible(&self, steps: &[Step]) -> Result<Vec<Step>> {
        let is_refused = |step: &&Step| self.only_adds && step.multiplier() != 1;
        if let Some(&step) = steps.iter().find(is_refused) {
            return Err(Error::NotAnAddition(Box::new(step)));
        }
        let mut kept = try_with_capacity(steps.len())?;
        kept.extend(steps.iter().filter(|step| step.ways() > 0));
        Ok(kept)
    }

    /// Appends a [stage](Self::stage) with a step x + v for each v of `values`. Linear in their
    /// number; where they are many beside the modulus, only a tally of them is kept.
    ///
    /// ```
    /// let count = castout_core::Count::new(4)?.additions(2, [1, 2, 3]);
    /// assert_eq!(count.modulo(998_244_353)?.as_slice(), [3, 2, 2, 2]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn additions(self, times: u64, values: impl IntoIterator<Item = u64>) -> Self {
        let moves = Moves::from_values(values.into_iter(), self.setup.modulus);
        self.push(times, moves)
    }

    /// Appends a [stage](Self::stage) with `ways[v]` ways to add each v: the quickest way in for
    /// values that are already tallied. Linear in the tally's length.
    ///
    /// ```
    /// // Two throws of a die whose faces are 1, 1, 1, 2, 2 and 3.
    /// let count = castout_core::Count::new(5)?.tallied_additions(2, &[0u32, 3, 2, 1]);
    /// assert_eq!(count.modulo(1000)?.as_slice(), [4, 1, 9, 12, 10]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn tallied_additions<T: Copy + Into<u64>>(self, times: u64, ways: &[T]) -> Self {
        let moves = Moves::from_tally(ways, self.setup.modulus);
        self.push(times, moves)
    }

    fn push(mut self, times: u64, moves: Result<Moves>) -> Self {
        match moves {
            Err(error) => self.setup.error = self.setup.error.or(Some(error)),
            Ok(_) if times == 0 => {}
            Ok(moves) => self.setup.push(times, moves),
        }
        self
    }

    /// The count for every value, modulo `answer_modulus`, which need not be prime.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`], [`Error::NotAnAddition`], or a refusal under the [`Options`].
    ///
    /// ```
    /// let coins = castout_core::Count::sums().additions(4, [0, 1]);
    /// assert_eq!(coins.modulo(4)?.as_slice(), [1, 0, 2, 0, 1]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn modulo(&self, answer_modulus: u64) -> Result<Counts<u64>> {
        self.setup.modulo(None, answer_modulus)
    }

    /// The exact count for every value. The estimate covers printing them too.
    ///
    /// # Errors
    /// [`Error::NotAnAddition`], a refusal under the [`Options`], or [`Error::TooLarge`] for a
    /// count that may pass 2^34 bits.
    ///
    /// ```
    /// let coins = castout_core::Count::new(2)?.additions(101, [0, 1]);
    /// assert_eq!(coins.exact()?.as_slice()[0], "2^100".parse()?);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn exact(&self) -> Result<Counts<Integer>> {
        self.setup.exact(None)
    }

    /// Every value's share of all the sequences, to `digits` decimal places. See [`Probability`]
    /// for the rounding.
    ///
    /// # Errors
    /// [`Error::NoSequences`], [`Error::NotAnAddition`], a refusal under the [`Options`], or
    /// [`Error::TooLarge`] past [`Probability::MAX_DIGITS`].
    ///
    /// ```
    /// let coins = castout_core::Count::new(3)?.additions(u64::MAX, [0, 1]);
    /// assert_eq!(coins.probability(4)?.as_slice()[2].to_string(), "0.3333");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn probability(&self, digits: u32) -> Result<Counts<Probability>> {
        self.setup.probability(None, digits)
    }

    /// Asks only about the sequences that end at `target`. With a modulus, any integer stands for
    /// its residue.
    ///
    /// ```
    /// let count = castout_core::Count::new(u64::MAX)?.stage(3, &["x-1..1".parse()?]);
    /// assert_eq!(count.to(-1).exact()?, 6.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to(&self, target: impl Into<Integer>) -> CountTo<'_> {
        let target = target.into();
        self.to_range(target.clone()..=target)
    }

    /// Asks only about the sequences that end at any of `targets`.
    ///
    /// With a modulus, the range stands for the residues of its members, each once: −1..=1 is
    /// M − 1, 0 and 1, and M members or more are every residue. If it is empty, the answers fail
    /// with [`Error::EmptyRange`].
    ///
    /// ```
    /// let dice = castout_core::Count::sums().stage(2, &["x+1..6".parse()?]);
    /// assert_eq!(dice.to_range(9..=10).probability(6)?.to_string(), "0.194444");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to_range(&self, targets: RangeInclusive<impl Into<Integer>>) -> CountTo<'_> {
        let (setup, targets) = (&self.setup, big_range(targets));
        CountTo { setup, targets }
    }
}

fn big_range(range: RangeInclusive<impl Into<Integer>>) -> RangeInclusive<dashu_int::IBig> {
    let (first, last) = range.into_inner();
    first.into().0..=last.into().0
}
