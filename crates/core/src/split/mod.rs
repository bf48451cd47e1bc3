//! Groups of values, refined by divisors.

mod partition;

use crate::{Error, Options, Result};
use partition::Partition;

/// What one divisor did to the groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Round {
    /// How many groups there are after the round.
    pub groups: usize,
    /// How many halves were empty, and so thrown away.
    pub thrown: usize,
}

/// Splits values into the groups that a sequence of divisors tells apart.
#[derive(Debug)]
pub struct Splitter {
    values: Vec<u64>,
    partition: Option<Partition>,
    options: Options,
}

impl Splitter {
    /// All of `values` in one group.
    pub fn new(values: &[u64]) -> Self {
        let mut values = values.to_vec();
        values.sort_unstable();
        Self {
            values,
            partition: None,
            options: Options::new(),
        }
    }

    /// The same splitter with these options.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Splits every group by one divisor.
    pub fn split(&mut self, divisor: u64) -> Result<Round> {
        Ok(self.split_all(&[divisor])?[0])
    }

    /// Splits by each divisor in turn.
    pub fn split_all(&mut self, divisors: &[u64]) -> Result<Vec<Round>> {
        if let Some(index) = divisors.iter().position(|&divisor| divisor == 0) {
            return Err(Error::ZeroDivisor { index });
        }
        let len = self.values.len() as u32;
        let partition = match &mut self.partition {
            Some(partition) => partition,
            none => none.insert(Partition::new(len)?),
        };
        let round = |&divisor: &u64| {
            let before = partition.group_count();
            let multiples =
                (0..len).filter(|&item| self.values[item as usize].is_multiple_of(divisor));
            partition.refine(&multiples.collect::<Vec<_>>());
            let groups = partition.group_count();
            Round {
                groups,
                thrown: 2 * before - groups,
            }
        };
        Ok(divisors.iter().map(round).collect())
    }

    /// How many groups there are now.
    pub fn group_count(&self) -> usize {
        self.partition
            .as_ref()
            .map_or(self.values.len().min(1), Partition::group_count)
    }

    /// The groups, each ascending with its repeats, in order of their least values.
    pub fn groups(&self) -> Result<Vec<Vec<u64>>> {
        let mut groups = vec![Vec::new(); self.group_count()];
        for (item, &value) in self.values.iter().enumerate() {
            groups[self
                .partition
                .as_ref()
                .map_or(0, |partition| partition.group_of(item))]
            .push(value);
        }
        groups.sort_unstable();
        Ok(groups)
    }
}
