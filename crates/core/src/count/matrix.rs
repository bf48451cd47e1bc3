//! The square matrix of the ways to go from each value to each other.

use crate::Result;
use crate::memory::try_filled;

pub(super) struct Matrix<V> {
    len: usize,
    /// The entries column after column, since a product reads whole columns.
    columns: Vec<V>,
}

impl<V: Clone + Default> Matrix<V> {
    /// `row(i)` gives the ways from value i to each value. It may leave out zeros at the end.
    pub fn from_rows(len: usize, mut row: impl FnMut(usize) -> Result<Vec<V>>) -> Result<Self> {
        let mut columns = try_filled(V::default(), len.saturating_mul(len))?;
        for from in 0..len {
            for (to, entry) in row(from)?.into_iter().enumerate() {
                columns[to * len + from] = entry;
            }
        }
        Ok(Self { len, columns })
    }

    pub fn entries(&self) -> &[V] {
        &self.columns
    }

    /// The product of `row` and this matrix, by the dot product `dot`.
    pub fn apply(&self, row: &[V], dot: impl Fn(&[V], &[V]) -> V) -> Vec<V> {
        let column = |to: usize| &self.columns[to * self.len..][..self.len];
        (0..self.len).map(|to| dot(row, column(to))).collect()
    }

    /// The square. `apply` multiplies a row by this matrix, so that the caller can count the work.
    pub fn squared(&self, mut apply: impl FnMut(&[V]) -> Result<Vec<V>>) -> Result<Self> {
        Self::from_rows(self.len, |from| {
            let row = self.columns[from..].iter().step_by(self.len);
            apply(&Vec::from_iter(row.cloned()))
        })
    }
}
