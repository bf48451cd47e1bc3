//! The answers for every integer within bounds.

use super::search;
use crate::reach::dense::expand::Direction;
use crate::reach::table::Table;
use crate::reach::witness::Witness;
use crate::window::Window;
use crate::{Error, Options, Result, Step};

/// The least cost between one integer and every other within bounds, from
/// [`IntegerReach::to`](crate::IntegerReach::to) or
/// [`IntegerReach::from`](crate::IntegerReach::from). Its methods cost what those of a [`Table`]
/// do.
///
/// ```
/// use castout_core::{IntegerReach, Step};
///
/// let table = IntegerReach::new(&[Step::add(2)]).within(-1..=1)?.from(-1)?;
/// assert!(table.iter().eq([(-1, Some(0)), (0, None), (1, Some(1))]));
/// assert_eq!(table.witness(1)?.unwrap().to_string(), "x+2");
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct IntegerTable {
    bounds: Window,
    /// Numbered from the lower bound. There is none if its origin is outside the bounds.
    table: Option<Table>,
}

impl IntegerTable {
    pub(super) fn new(
        steps: &[Step],
        bounds: Window,
        options: &Options,
        direction: Direction,
        origin: i128,
    ) -> Result<Self> {
        let limit = u64::from(u32::MAX - 1);
        if bounds.len() > limit.into() {
            let what = "the number of values in a table";
            return Err(Error::TooLarge { what, limit });
        }
        let (frame, engine) = search::engine(steps, bounds, bounds, options)?;
        let table = || Table::new(&engine, direction, frame.place(origin));
        let table = bounds.contains(origin).then(table).transpose()?;
        Ok(Self { bounds, table })
    }

    /// The least cost for `x`, or `None` where there is no path, as outside the bounds.
    pub fn cost(&self, x: i128) -> Option<u64> {
        let (table, place) = self.find(x)?;
        table.cost(place)
    }

    /// Each value within the bounds in rising order, with its [cost](Self::cost).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i128, Option<u64>)> {
        (self.bounds.low..=self.bounds.high).map(|x| (x, self.cost(x)))
    }

    /// The best sequence for `x`, or `None` where there is no path.
    ///
    /// # Errors
    /// Those of [`Table::witness`], or a step has 2^32 or more constants that fit the bounds.
    pub fn witness(&self, x: i128) -> Result<Option<Witness>> {
        self.find(x)
            .map_or(Ok(None), |(table, place)| table.witness(place))
    }

    /// The [witness](Self::witness) of each value within the bounds, in rising order.
    ///
    /// # Errors
    /// Those of [`Self::witness`] and of [`Table::witnesses`].
    pub fn witnesses(&self) -> Result<impl Iterator<Item = Result<Option<Witness>>>> {
        let found = self.table.as_ref().map(Table::witnesses).transpose()?;
        let none = std::iter::repeat_with(|| Ok(None));
        let all = found.into_iter().flatten().chain(none);
        Ok(all.take(self.bounds.len() as usize))
    }

    fn find(&self, x: i128) -> Option<(&Table, u64)> {
        let table = self.table.as_ref().filter(|_| self.bounds.contains(x))?;
        Some((table, (x - self.bounds.low) as u64))
    }
}
