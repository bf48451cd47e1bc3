//! A set of numbers as its runs, so that a wide range costs no more than one member.

use std::ops::RangeInclusive;

/// The first and the last of some consecutive numbers.
pub(crate) type Run<T = u64> = (T, T);

/// The runs are in increasing order, with a gap between each two.
#[derive(Clone, Debug)]
pub(crate) struct Runs<T = u64>(Vec<Run<T>>);

impl<T: Copy + Ord + Into<i128>> Runs<T> {
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<T>>) -> Self {
        let ranges = ranges.into_iter().filter(|range| !range.is_empty());
        let mut runs = Vec::from_iter(ranges.map(RangeInclusive::into_inner));
        // The ranges often come as a few sorted lists, which the stable sort merges.
        runs.sort_by_key(|run| run.0);
        runs.dedup_by(|next, run| {
            let touches = next.0.into() <= run.1.into().saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self(runs)
    }

    pub fn as_slice(&self) -> &[Run<T>] {
        &self.0
    }

    /// The runs, cut to the numbers from `first` to `last`.
    pub fn within(&self, (first, last): Run<T>) -> impl Iterator<Item = Run<T>> {
        let runs = &self.0[self.0.partition_point(|run| run.1 < first)..];
        let cut = runs
            .iter()
            .map(move |run| (run.0.max(first), run.1.min(last)));
        cut.take_while(|run| run.0 <= run.1)
    }

    /// The least and the greatest member from `first` to `last`.
    pub fn ends_within(&self, (first, last): Run<T>) -> Option<Run<T>> {
        let least = self.within((first, last)).next()?.0;
        let top_run = self.0.partition_point(|run| run.0 <= last) - 1;
        Some((least, self.0[top_run].1.min(last)))
    }

    /// The least and the greatest member.
    pub fn ends(&self) -> Option<Run<T>> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    /// Whether every number from `first` to `last` is a member.
    pub fn covers(&self, range: Run<T>) -> bool {
        self.within(range).next() == Some(range)
    }

    pub fn contains(&self, number: T) -> bool {
        self.covers((number, number))
    }
}

impl Runs {
    pub fn members(&self) -> f64 {
        self.0.iter().map(|run| (run.1 - run.0) as f64 + 1.0).sum()
    }
}
