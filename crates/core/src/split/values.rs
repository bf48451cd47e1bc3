//! A splitter's values, with their repeats set aside.

use std::borrow::Cow;

use crate::Result;
use crate::memory::try_with_capacity;

#[derive(Clone, Debug)]
pub(super) struct Values {
    /// The distinct values, ascending, and then each further copy, ascending.
    all: Vec<u64>,
    distinct: usize,
}

impl Values {
    /// Allocates only to copy borrowed values.
    pub fn new(values: Cow<'_, [u64]>) -> Result<Self> {
        let mut all = match values {
            Cow::Owned(values) => values,
            Cow::Borrowed(values) => {
                let mut copy = try_with_capacity(values.len())?;
                copy.extend_from_slice(values);
                copy
            }
        };
        all.sort_unstable();
        let mut distinct = 0;
        for next in 0..all.len() {
            if distinct == 0 || all[next] != all[distinct - 1] {
                all.swap(distinct, next);
                distinct += 1;
            }
        }
        all[distinct..].sort_unstable();
        Ok(Self { all, distinct })
    }

    /// How many there are, with repeats.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// A value's place here is its item in the partition.
    pub fn distinct(&self) -> &[u64] {
        &self.all[..self.distinct]
    }

    /// Each distinct value with its number of copies.
    pub fn counted(&self) -> impl Iterator<Item = (u64, usize)> {
        let mut repeats = &self.all[self.distinct..];
        self.distinct().iter().map(move |&value| {
            let more = repeats.iter().take_while(|&&copy| copy == value).count();
            repeats = &repeats[more..];
            (value, 1 + more)
        })
    }
}
