//! The cheapest sequence of steps between plain integers.
//!
//! `blocks` answers at any distance if every step adds or has a multiplier of 2 or more. Any other
//! question goes to `search`, which hands a window of values to the searches for residues.

mod additions;
pub(super) mod blocks;
mod path;
pub(super) mod search;
mod table;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::table::IntegerTable;

use self::search::Question;
use super::dense::expand::Direction;
use super::witness::Witness;
use crate::window::{Window, checked};
use crate::{Error, Options, Result, Step};

/// Finds the cheapest sequences of steps between plain integers, as [`Reach`](crate::Reach) does
/// between residues.
///
/// Nothing wraps. A start, a target or a bound may have up to 36 digits. Cloning is cheap.
///
/// ```
/// use castout_core::{IntegerReach, Step};
///
/// let reach = IntegerReach::new(&[Step::multiply(2), Step::multiply(3)]);
/// assert_eq!(reach.costs(&[120, 7], 51840)?, [Some(7), None]);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct IntegerReach {
    steps: Arc<[Step]>,
    bounds: Window,
    options: Options,
}

impl IntegerReach {
    /// Copies `steps`. There may be none. Their order breaks ties between [witnesses](Witness).
    pub fn new(steps: &[Step]) -> Self {
        Self {
            steps: steps.into(),
            bounds: Window::ALL,
            options: Options::new(),
        }
    }

    /// The same engine, for sequences whose every value is in `bounds`, the first and last too.
    ///
    /// # Errors
    /// [`Error::EmptyRange`], or [`Error::TooLarge`] for a bound of more than 36 digits.
    ///
    /// ```
    /// use castout_core::{IntegerReach, Step};
    ///
    /// let reach = IntegerReach::new(&[Step::multiply(2), Step::subtract(1)]);
    /// assert_eq!(reach.costs(&[4], 7)?, [Some(2)]);
    /// assert_eq!(reach.within(1..=7)?.costs(&[4], 7)?, [None]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn within(self, bounds: RangeInclusive<i128>) -> Result<Self> {
        let bounds = Window::new(checked(*bounds.start())?, checked(*bounds.end())?);
        if bounds.is_empty() {
            return Err(Error::EmptyRange);
        }
        Ok(Self { bounds, ..self })
    }

    /// The same engine with these budgets and this progress callback. It uses one thread.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The least cost from each start to `target`, or `None` where there is provably no path, as
    /// for a start or a target outside the bounds.
    ///
    /// With small additions and multipliers of 2 or more, the time grows with the digits of the
    /// values and not with the distance. Otherwise it is that of
    /// [`Reach::costs`](crate::Reach::costs), where M counts the values that can lie on a path.
    ///
    /// # Errors
    /// Neither a best path nor a proof that there is none was found within the budgets; the work is
    /// cancelled; a value has more than 36 digits; a least cost or the length of a run passes
    /// 2^64 − 1; or the steps need a search and a start is 2^64 − 1 or more from the target.
    ///
    /// ```
    /// use castout_core::{IntegerReach, Step};
    ///
    /// let coins = IntegerReach::new(&[Step::add(7), Step::add(11)]);
    /// assert_eq!(coins.costs(&[0], 59)?, [None]);
    /// assert_eq!(coins.costs(&[0], 11 << 60)?, [Some(1 << 60)]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn costs(&self, starts: &[i128], target: i128) -> Result<Vec<Option<u64>>> {
        let answers = self.answer(starts, target, false)?.into_iter();
        Ok(answers.map(|answer| Some(answer?.cost())).collect())
    }

    /// The best sequence from each start to `target`, found as [`Self::costs`] finds its cost.
    ///
    /// # Errors
    /// Those of [`Self::costs`]. The witnesses count towards the budgets, and so does printing them.
    ///
    /// ```
    /// use castout_core::{IntegerReach, Step};
    ///
    /// let reach = IntegerReach::new(&[Step::add(1), Step::multiply(2)]);
    /// let witnesses = reach.witnesses(&[3], 97)?;
    /// assert_eq!(witnesses[0].as_ref().unwrap().to_string(), "2x*5 x+1");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn witnesses(&self, starts: &[i128], target: i128) -> Result<Vec<Option<Witness>>> {
        self.answer(starts, target, true)
    }

    /// The least cost from every value [within](Self::within) the bounds to `target`, in the time
    /// and memory of [`Reach::to`](crate::Reach::to) with as many residues.
    ///
    /// # Errors
    /// Those of [`Reach::to`](crate::Reach::to), or there are no bounds.
    ///
    /// ```
    /// use castout_core::{IntegerReach, Step};
    ///
    /// let table = IntegerReach::new(&[Step::add(2)]).within(-5..=5)?.to(1)?;
    /// assert_eq!([-5, 0, 3].map(|x| table.cost(x)), [Some(3), None, None]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to(&self, target: i128) -> Result<IntegerTable> {
        self.table(Direction::Backward, target)
    }

    /// The least cost from `start` to every value within the bounds, as [`Self::to`] finds it.
    ///
    /// # Errors
    /// Those of [`Self::to`].
    ///
    /// ```
    /// use castout_core::{IntegerReach, Step};
    ///
    /// let table = IntegerReach::new(&[Step::multiply(3)]).within(1..=99)?.from(2)?;
    /// assert_eq!(table.cost(54), Some(3));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn from(&self, start: i128) -> Result<IntegerTable> {
        self.table(Direction::Forward, start)
    }

    fn table(&self, direction: Direction, origin: i128) -> Result<IntegerTable> {
        IntegerTable::new(&self.steps, self.bounds, &self.options, direction, origin)
    }

    fn answer(
        &self,
        starts: &[i128],
        target: i128,
        with_runs: bool,
    ) -> Result<Vec<Option<Witness>>> {
        for &value in starts.iter().chain([&target]) {
            checked(value)?;
        }
        let question = Question {
            steps: &self.steps,
            bounds: self.bounds,
            options: &self.options,
            starts,
            target,
            with_runs,
        };
        match blocks::answer(question)? {
            Some(answers) => Ok(answers),
            None => search::answer(question),
        }
    }
}
