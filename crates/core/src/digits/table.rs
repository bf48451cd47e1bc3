//! The general method: for each number of digits still to come, the ways to finish from each state.
//!
//! A layer holds running totals along the lines of the [`Grid`], so a run of digits costs one
//! difference however wide it is. It holds only the sums that a block can reach and still use.

use dashu_int::UBig;

use super::grid::{Grid, Window};
use super::range::Block;
use super::rules::{NO_SUMS, Rules, State, hull};
use super::runs::Run;
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::numbers::Numbers;

/// Finding where a state leads, in nanoseconds, and what a modulus for the value adds to that.
const STATE_NANOS: f64 = 4.0;
const VALUE_NANOS: f64 = 9.0;
/// So many states are filled between two reports of progress.
const CHUNK: u64 = 1024;

/// The places that a layer holds on each line.
#[derive(Clone, Copy, Default)]
pub(super) struct Band {
    first: u64,
    len: u128,
}

/// A band for each number of digits to come, for `blocks` whose sums are raised by up to `raise`.
pub(super) fn bands(blocks: &[Block], rules: &Rules, raise: u64) -> Vec<Band> {
    let layers = blocks.iter().map(|block| block.free + 1).max().unwrap_or(0);
    if rules.sums.is_none() {
        let len = Grid::new(rules).cycle.map_or(0, |cycle| cycle.get().into());
        return vec![Band { first: 0, len }; layers];
    }
    let mut entering = vec![NO_SUMS; layers];
    for block in blocks {
        let (least, greatest) = block.fixed_sums();
        let sums = (least, greatest + i128::from(raise));
        entering[block.free] = hull(entering[block.free], sums);
    }
    let (digits, mut sums) = (rules.digit_ends(), NO_SUMS);
    let mut bands = vec![Band::default(); layers];
    for free in (0..layers).rev() {
        let reached = hull((sums.0 + digits.0, sums.1 + digits.1), entering[free]);
        let useful = rules.useful_sums(free);
        sums = (reached.0.max(useful.0), reached.1.min(useful.1));
        if sums.0 > sums.1 {
            sums = NO_SUMS;
            continue;
        }
        bands[free] = Band {
            first: sums.0 as u64,
            len: (sums.1 - sums.0 + 1) as u128,
        };
    }
    bands
}

/// The ways to finish with some number of digits, from each state of a band.
pub(super) struct Layer<T> {
    first: u64,
    len: usize,
    /// For each line, the total before each place, and then the whole line's.
    totals: Vec<T>,
}

pub(super) struct Table<'a, N: Numbers> {
    rules: &'a Rules,
    grid: Grid,
    numbers: &'a N,
    /// A count that is greater is stored as this.
    ceiling: Option<N::Value>,
}

impl<'a, N: Numbers<Value: Ord>> Table<'a, N> {
    pub fn new(rules: &'a Rules, numbers: &'a N, ceiling: Option<N::Value>) -> Self {
        Self {
            rules,
            grid: Grid::new(rules),
            numbers,
            ceiling,
        }
    }

    /// What one call of [`Self::ways`] costs, where counts have so many bits.
    pub fn query_nanos(&self, bits: f64) -> f64 {
        let runs = self.rules.digits.as_slice().len() as f64;
        let has_value = f64::from(!self.rules.value_mod.is_trivial());
        STATE_NANOS + has_value * VALUE_NANOS + (2.0 * runs + 2.0) * self.numbers.price(bits).add
    }

    /// What one layer costs.
    pub fn estimate(&self, band: Band, bits: f64) -> Estimate {
        let states = match (&self.rules.sums, band.len) {
            (None, _) => Grid::closed_states(self.rules),
            (Some(_), 0) => 0.0,
            (Some(_), len) => (len + 1) as f64 * self.rules.value_mod.modulus.get() as f64,
        };
        Estimate {
            nanos: states * self.query_nanos(bits),
            bytes: states * self.numbers.bytes(bits),
        }
    }

    /// The layer with one digit more to come than `below`, or else the one with none.
    pub fn layer(
        &self,
        job: &mut Job,
        below: Option<&Layer<N::Value>>,
        band: Band,
        bits: f64,
    ) -> Result<Layer<N::Value>> {
        let (grid, numbers, len) = (self.grid, self.numbers, band.len as usize);
        let lines = if len == 0 { 0 } else { grid.lines() };
        let mut totals = try_with_capacity(lines.saturating_mul(len.saturating_add(1)))?;
        let runs = self.rules.digits.as_slice().iter();
        let windows = Vec::from_iter(runs.map(|&run| self.window(run)));
        let (one, state_nanos) = (numbers.integer(&UBig::ONE), self.query_nanos(bits));
        for line in 0..lines {
            totals.push(N::Value::default());
            for offset in 0..len as u64 {
                let place = band.first + offset;
                let mut ways = N::Value::default();
                if let Some(below) = below {
                    let from = grid.moved(line, place);
                    for window in &windows {
                        self.add_window(&mut ways, below, from, window);
                    }
                } else if self.rules.accepts(grid.state(line, place)) {
                    ways = one.clone();
                }
                if let Some(ceiling) = self.ceiling.as_ref().filter(|&ceiling| *ceiling < ways) {
                    ways = ceiling.clone();
                }
                numbers.add(&mut ways, &totals[totals.len() - 1]);
                totals.push(ways);
                if offset % CHUNK == CHUNK - 1 {
                    job.advance(CHUNK as f64 * state_nanos)?;
                }
            }
            job.advance((len as u64 % CHUNK) as f64 * state_nanos)?;
        }
        let first = band.first;
        Ok(Layer { first, len, totals })
    }

    /// The ways to finish from `state` with one of `digits`, and then the digits of `layer`.
    pub fn ways(&self, layer: &Layer<N::Value>, state: State, digits: Run) -> N::Value {
        let (from, mut ways) = (self.grid.after_zero(state), N::Value::default());
        for run in self.rules.digits.within(digits) {
            self.add_window(&mut ways, layer, from, &self.window(run));
        }
        ways
    }

    /// A run's window, with its laps as a count.
    fn window(&self, run: Run) -> (Window, N::Value) {
        let window = self.grid.window(run);
        (window, self.numbers.integer(&window.laps.into()))
    }

    #[inline]
    fn add_window(
        &self,
        ways: &mut N::Value,
        layer: &Layer<N::Value>,
        (line, place): (usize, i128),
        (window, laps): &(Window, N::Value),
    ) {
        let place = place - i128::from(layer.first);
        let (start, end, wrapped) = window.places(&self.grid, place, layer.len);
        let total = |place| &layer.totals[line * (layer.len + 1) + place];
        if start < end {
            self.numbers.add(ways, total(end));
            self.numbers.sub(ways, total(start));
        }
        if wrapped > 0 {
            self.numbers.add(ways, total(wrapped));
        }
        if window.laps > 0 {
            self.numbers
                .add(ways, &self.numbers.mul(laps, total(layer.len)));
        }
    }
}
