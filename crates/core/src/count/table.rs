//! An answer for every value.

use dashu_int::IBig;

use crate::Integer;

/// A row for every value in increasing order, those that no sequence reaches included.
///
/// With a modulus M the values are 0 to M − 1. Plain sums run from the least that is reached to
/// the greatest, and have no rows where there is no sequence. With
/// [`with_rows`](crate::Count::with_rows), the values are those that it names.
///
/// ```
/// let counts = castout_core::Count::sums().additions(2, [3, 5]).modulo(100)?;
/// assert_eq!(counts.first_value(), &6.into());
/// assert_eq!(counts.as_slice(), [1, 0, 2, 0, 1]);
/// assert_eq!((counts.get(8), counts.get(11)), (Some(&2), None));
/// assert_eq!(counts.iter().last(), Some((10.into(), &1)));
/// assert_eq!(counts.into_vec().len(), 5);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts<T> {
    pub(super) first_value: Integer,
    pub(super) rows: Vec<T>,
}

impl<T> Counts<T> {
    /// The value of the first row.
    pub fn first_value(&self) -> &Integer {
        &self.first_value
    }

    /// The answer for `value`, if it has a row. It is not reduced by the modulus.
    pub fn get(&self, value: impl Into<Integer>) -> Option<&T> {
        let row = usize::try_from(value.into().0 - &self.first_value.0).ok()?;
        self.rows.get(row)
    }

    /// Each value with its answer.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Integer, &T)> + DoubleEndedIterator {
        let value = |row| Integer(&self.first_value.0 + IBig::from(row));
        let rows = self.rows.iter().enumerate();
        rows.map(move |(row, answer)| (value(row), answer))
    }

    /// The answers alone. In a whole table with a modulus, a residue is its own index.
    pub fn as_slice(&self) -> &[T] {
        &self.rows
    }

    /// The answers alone, with no copy.
    pub fn into_vec(self) -> Vec<T> {
        self.rows
    }

    /// The one row that a question with targets has.
    pub(super) fn only(mut self) -> T {
        self.rows.swap_remove(0)
    }
}
