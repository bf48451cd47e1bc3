//! Turns "the divisors of each value" into "the multiples of each divisor", in bounded memory.

use std::ops::Range;

use crate::Result;
use crate::memory::{try_filled, try_with_capacity};

/// Collects pairs of an item and a turn whose divisor divides it. When there are too many, it
/// gives up the latest turns, which are left for another pass.
#[derive(Debug)]
pub(super) struct Collector {
    window: Range<u32>,
    capacity: usize,
    /// The turns of each item, one run after another.
    turns: Vec<u32>,
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    item: u32,
    len: u32,
}

/// The multiples of each divisor in a window of turns.
#[derive(Debug)]
pub(super) struct Listing {
    pub window: Range<usize>,
    /// Where each turn's items end.
    ends: Vec<u32>,
    items: Vec<u32>,
}

impl Collector {
    pub const BYTES_PER_PAIR: f64 = 8.0;
    pub const BYTES_PER_ITEM: f64 = size_of::<Run>() as f64;
    /// No 64-bit value has more divisors.
    pub const MAX_RUN: usize = 184_320;

    /// `capacity`, in pairs, is below 2^32 − [`Self::MAX_RUN`] and no less than `items`, so that
    /// one turn always fits.
    pub fn new(window: Range<usize>, items: usize, capacity: usize) -> Result<Self> {
        Ok(Self {
            turns: try_with_capacity(capacity + Self::MAX_RUN)?,
            runs: try_with_capacity(items)?,
            window: window.start as u32..window.end as u32,
            capacity,
        })
    }

    /// Records those of an item's turns, all distinct, that are in the window.
    #[inline]
    pub fn add(&mut self, item: u32, turns: impl Iterator<Item = u32>) -> Result<()> {
        let before = self.turns.len();
        // Filtering afterwards, with no branch, lets the lookups behind `turns` overlap.
        self.turns.extend(turns);
        let mut kept = before;
        for place in before..self.turns.len() {
            let turn = self.turns[place];
            self.turns[kept] = turn;
            kept += usize::from(turn.wrapping_sub(self.window.start) < self.window.len() as u32);
        }
        self.turns.truncate(kept);
        let len = (self.turns.len() - before) as u32;
        self.runs.extend((len > 0).then_some(Run { item, len }));
        if self.turns.len() > self.capacity {
            self.shorten_window()?;
        }
        Ok(())
    }

    /// Frees a quarter of the capacity, unless the first turn alone needs it.
    #[cold]
    fn shorten_window(&mut self) -> Result<()> {
        let starts = self.starts()?;
        let kept_turns = starts.partition_point(|&start| start as usize <= self.capacity / 4 * 3);
        self.window.end = self.window.start + (kept_turns as u32 - 1).max(1);
        let mut turns = self.turns.iter();
        for run in &mut self.runs {
            let own = turns.by_ref().take(run.len as usize);
            run.len = own.filter(|&&turn| turn < self.window.end).count() as u32;
        }
        self.turns.retain(|&turn| turn < self.window.end);
        Ok(())
    }

    /// For each turn of the window, how many pairs belong to earlier ones.
    fn starts(&self) -> Result<Vec<u32>> {
        let mut starts = try_filled(0, self.window.len())?;
        for &turn in &self.turns {
            starts[(turn - self.window.start) as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += std::mem::replace(start, total);
        }
        Ok(starts)
    }

    /// Sorts the pairs by turn.
    pub fn finish(self) -> Result<Listing> {
        let mut ends = self.starts()?;
        let mut items = try_filled(0, self.turns.len())?;
        let mut turns = self.turns.iter();
        for run in self.runs {
            for &turn in turns.by_ref().take(run.len as usize) {
                let end = &mut ends[(turn - self.window.start) as usize];
                items[*end as usize] = run.item;
                *end += 1;
            }
        }
        let window = self.window.start as usize..self.window.end as usize;
        Ok(Listing {
            window,
            ends,
            items,
        })
    }
}

impl Listing {
    /// A listing with no multiples for any turn of the window.
    pub fn empty(window: Range<usize>) -> Self {
        Self {
            window,
            ends: Vec::new(),
            items: Vec::new(),
        }
    }

    pub fn multiples(&self, turn: usize) -> &[u32] {
        if self.items.is_empty() {
            return &[];
        }
        let index = turn - self.window.start;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }
}
