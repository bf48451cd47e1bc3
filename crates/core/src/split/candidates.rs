//! The values that are still searched for multiples.

use super::directory::Directory;
use super::partition::Partition;
use super::sorted::SortedValues;
use crate::Result;

/// The values that a divisor may still separate from their groups. Those below 2^32 are kept apart,
/// because they are faster to test.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    /// Whether item 0 is here and is the value 0, a multiple of everything.
    pub zero: bool,
    pub narrow: SortedValues<u32>,
    pub wide: SortedValues<u64>,
    /// [`Partition::undecided`] when decided values were last dropped.
    undecided: usize,
}

impl Candidates {
    pub const BYTES_PER_VALUE: f64 = 12.0 + Directory::BYTES_PER_VALUE;

    /// Holds all of `values`, which are ascending and distinct.
    pub fn new(values: &[u64]) -> Result<Self> {
        let zero = values.first() == Some(&0);
        let first = usize::from(zero);
        let first_wide = values.partition_point(|&value| u32::try_from(value).is_ok());
        let mut narrow = SortedValues::with_capacity(first_wide - first)?;
        let mut wide = SortedValues::with_capacity(values.len() - first_wide)?;
        narrow.extend(
            (first as u32..).zip(values[first..first_wide].iter().map(|&value| value as u32)),
        );
        wide.extend((first_wide as u32..).zip(values[first_wide..].iter().copied()));
        Ok(Self {
            zero,
            narrow,
            wide,
            undecided: values.len(),
        })
    }

    /// A copy that has only the value 0, if this has it, and room for all the others.
    pub fn empty_copy(&self) -> Result<Self> {
        Ok(Self {
            narrow: SortedValues::with_capacity(self.narrow.len())?,
            wide: SortedValues::with_capacity(self.wide.len())?,
            ..*self
        })
    }

    pub fn len(&self) -> usize {
        usize::from(self.zero) + self.narrow.len() + self.wide.len()
    }

    /// Drops the values that are alone in their groups, once enough of them may be to repay the
    /// pass.
    pub fn drop_decided(&mut self, partition: &Partition) {
        if self.undecided - partition.undecided() > self.len() / 4 {
            self.undecided = partition.undecided();
            self.narrow.drop_alone(partition);
            self.wide.drop_alone(partition);
        }
    }
}
