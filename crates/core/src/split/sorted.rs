//! Finds the multiples of one divisor among many sorted values.

use super::directory::Directory;
use super::method::Method;
use super::partition::Partition;
use crate::divisibility::{BLOCK, Masker, Word, set_bits};
use crate::memory::try_with_capacity;
use crate::simd::Isa;
use crate::{Backend, Result};

/// The cost of looking for one number among the values.
const PROBE_NANOS: f64 = 5.0;

/// Positive values of one width, ascending, each with its item in the partition.
#[derive(Clone, Debug)]
pub(super) struct SortedValues<W> {
    values: Vec<W>,
    items: Vec<u32>,
    /// Valid after [`Self::index`].
    directory: Directory,
}

impl<W: Word> SortedValues<W> {
    pub fn with_capacity(capacity: usize) -> Result<Self> {
        Ok(Self {
            values: try_with_capacity(capacity)?,
            items: try_with_capacity(capacity)?,
            directory: Directory::with_capacity(capacity)?,
        })
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The greatest value, or 0.
    pub fn greatest(&self) -> u64 {
        self.values.last().map_or(0, |&value| value.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, W)> {
        self.items.iter().copied().zip(self.values.iter().copied())
    }

    /// `value` must be greater than all before it.
    pub fn push(&mut self, item: u32, value: W) {
        self.items.push(item);
        self.values.push(value);
    }

    /// Pushes each item with its value, and then rebuilds the directory.
    pub fn extend(&mut self, entries: impl Iterator<Item = (u32, W)>) {
        entries.for_each(|(item, value)| self.push(item, value));
        self.index();
    }

    /// Rebuilds the directory, as a search needs after the values have changed.
    pub fn index(&mut self) {
        self.directory.rebuild(&self.values);
    }

    pub fn drop_alone(&mut self, partition: &Partition) {
        let mut kept = 0;
        for place in 0..self.len() {
            let item = self.items[place];
            (self.items[kept], self.values[kept]) = (item, self.values[place]);
            kept += usize::from(!partition.is_alone(item));
        }
        self.items.truncate(kept);
        self.values.truncate(kept);
        self.index();
    }

    /// The cheaper way to find the multiples of `divisor`, and its cost.
    pub fn best_search(&self, divisor: u64) -> (Method, f64) {
        let scan = self.len() as f64 * W::TEST_NANOS;
        let probe = self.greatest() as f64 / divisor as f64 * PROBE_NANOS;
        if probe < scan {
            (Method::Probe, probe)
        } else {
            (Method::Scan, scan)
        }
    }

    /// Appends the items of the multiples of `divisor`, and returns the estimated cost.
    pub fn find(
        &self,
        divisor: u64,
        method: Method,
        backend: Backend,
        found: &mut Vec<u32>,
    ) -> Result<f64> {
        let Some(word) = W::try_from(divisor)
            .ok()
            .filter(|_| divisor <= self.greatest())
        else {
            return Ok(0.0);
        };
        let (best, nanos) = self.best_search(divisor);
        match (method, best) {
            (Method::Scan, _) | (Method::Search | Method::Factor { .. }, Method::Scan) => {
                Isa::new(backend)?.run(
                    #[inline(always)]
                    || self.scan(word, found),
                );
            }
            _ => self.probe(divisor, found),
        }
        Ok(nanos)
    }

    /// Tests every value that is not below the divisor.
    #[inline(always)]
    fn scan(&self, divisor: W, found: &mut Vec<u32>) {
        let is_multiple = W::multiple_test(divisor);
        let masker = Masker::new();
        let mut place = self.directory.count_below(&self.values, divisor.into());
        let first_new = found.len();
        let (blocks, last) = self.values[place..].as_chunks::<BLOCK>();
        for values in blocks {
            for lane in set_bits(masker.mask(|lane| is_multiple(values[lane]))) {
                found.push((place + lane) as u32);
            }
            place += BLOCK;
        }
        for (lane, &value) in last.iter().enumerate() {
            if is_multiple(value) {
                found.push((place + lane) as u32);
            }
        }
        // Looking up the items in a separate loop lets their cache misses overlap.
        for entry in &mut found[first_new..] {
            *entry = self.items[*entry as usize];
        }
    }

    /// Looks up the multiples of the divisor, a word's worth at a time.
    fn probe(&self, divisor: u64, found: &mut Vec<u32>) {
        let last = self.greatest() / divisor;
        let mut done = 0;
        while done < last {
            let count = (last - done).min(BLOCK as u64);
            let multiple = |lane: u64| (done + 1 + lane) * divisor;
            // With no branch on the loads, their cache misses overlap.
            let candidates = (0..count).fold(0, |mask, lane| {
                mask | u32::from(self.directory.may_hold(multiple(lane))) << lane
            });
            for wanted in set_bits(candidates).map(|lane| multiple(lane as u64)) {
                let place = self.directory.count_below(&self.values, wanted);
                if self.values[place].into() == wanted {
                    found.push(self.items[place]);
                }
            }
            done += count;
            // Where far more multiples are left than there are values, skip to the next value.
            if last - done > self.len() as u64 {
                let place = self
                    .directory
                    .count_below(&self.values, (done + 1) * divisor);
                done = (self.values[place].into() - 1) / divisor;
            }
        }
    }
}
