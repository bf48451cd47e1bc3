//! The general method: for each number of digits still to come, the ways to finish from each state.
//!
//! A layer holds running totals along the lines of the [`Grid`], so a run of digits costs one
//! difference however wide it is. It holds only the sums that a block can reach and still use.

use dashu_int::UBig;

use super::grid::{Grid, Shifts};
use super::range::Block;
use super::rules::{Rules, State};
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::numbers::Numbers;
use crate::runs::Run;
use crate::window::Window;

/// The nanoseconds to find where a state leads, and the extra if the value has a modulus.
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

/// The band for each number of digits still to come. The digit sums of `blocks` may be increased by
/// up to `offset`.
pub(super) fn bands(blocks: &[Block], rules: &Rules, offset: u64) -> Vec<Band> {
    let layers = blocks.iter().map(|block| block.free + 1).max().unwrap_or(0);
    if rules.sums.is_none() {
        let len = Grid::new(rules).cycle.map_or(0, |cycle| cycle.get().into());
        return vec![Band { first: 0, len }; layers];
    }
    let mut entering = vec![Window::EMPTY; layers];
    for block in blocks {
        let mut sums = block.fixed_sums();
        sums.high += i128::from(offset);
        entering[block.free] = entering[block.free].hull(sums);
    }
    let (mut bands, mut sums) = (vec![Band::default(); layers], Window::EMPTY);
    for free in (0..layers).rev() {
        let reached = rules.sums_after(sums, 1).hull(entering[free]);
        sums = reached.intersect(rules.useful_sums(free));
        if !sums.is_empty() {
            bands[free] = Band {
                first: sums.low as u64,
                len: sums.len(),
            };
        }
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
    /// A greater count is stored as this, which keeps the numbers short in a search for the K-th.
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

    /// The layer with one more digit to come than `below`. Without `below`, it is the layer with no
    /// digits to come.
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
        let run_shifts = Vec::from_iter(runs.map(|&run| self.shifts(run)));
        let (one, state_nanos) = (numbers.integer(&UBig::ONE), self.query_nanos(bits));
        for line in 0..lines {
            totals.push(N::Value::default());
            for offset in 0..len as u64 {
                let place = band.first + offset;
                let mut ways = N::Value::default();
                if let Some(below) = below {
                    let from = grid.after_zero_at(line, place);
                    for shifts in &run_shifts {
                        self.add_shifted(&mut ways, below, from, shifts);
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
            self.add_shifted(&mut ways, layer, from, &self.shifts(run));
        }
        ways
    }

    /// The shifts of a run of digits, and their laps as a count.
    fn shifts(&self, run: Run) -> (Shifts, N::Value) {
        let shifts = self.grid.shifts(run);
        (shifts, self.numbers.integer(&shifts.laps.into()))
    }

    /// Adds to `ways` the counts of `layer` at every place to which the shifts take `place`.
    #[inline]
    fn add_shifted(
        &self,
        ways: &mut N::Value,
        layer: &Layer<N::Value>,
        (line, place): (usize, i128),
        (shifts, laps): &(Shifts, N::Value),
    ) {
        let place = place - i128::from(layer.first);
        let (start, end, wrapped) = shifts.places(&self.grid, place, layer.len);
        let total = |place| &layer.totals[line * (layer.len + 1) + place];
        if start < end {
            self.numbers.add(ways, total(end));
            self.numbers.sub(ways, total(start));
        }
        if wrapped > 0 {
            self.numbers.add(ways, total(wrapped));
        }
        if shifts.laps > 0 {
            self.numbers
                .add(ways, &self.numbers.mul(laps, total(layer.len)));
        }
    }
}
