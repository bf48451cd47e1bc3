//! What each task's generator of inputs is made of.

use std::collections::HashSet;

use castout_shape::internal::Random;

use crate::Field;

/// The values of each field that is not a length, as [`Input::new`](crate::Input::new) takes them.
pub(crate) type Values = Vec<Vec<u64>>;

/// A test's name, and how to make it.
pub(crate) type Recipe = (&'static str, fn(&mut Random) -> Values);

/// How a task makes inputs.
#[derive(Debug)]
pub(crate) struct Generator {
    /// The tests of each subtask, small ones first. A task without subtasks has one list, whose
    /// length divides 100.
    pub(crate) recipes: &'static [&'static [Recipe]],
    pub(crate) random: fn(&mut Random, Size) -> Values,
}

/// How large a random input may be.
#[derive(Clone, Copy)]
pub(crate) struct Size(pub(crate) u32);

impl Size {
    /// The greatest length for a list that `field` counts.
    pub(crate) fn longest(self, field: &Field) -> u64 {
        (2 << self.0).min(*field.bounds.end())
    }

    /// The greatest value for `field`.
    pub(crate) fn greatest(self, field: &Field) -> u64 {
        (9 * 3u64.pow(self.0)).min(*field.bounds.end())
    }
}

/// The first `length` different values of `candidates`.
pub(crate) fn distinct(length: u64, candidates: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut seen = HashSet::with_capacity(length as usize);
    let fresh = candidates.filter(|&value| seen.insert(value));
    fresh.take(length as usize).collect()
}
