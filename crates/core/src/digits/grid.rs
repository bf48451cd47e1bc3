//! Lays the states out on lines, so that adding d to the last digit moves d places along a line.
//!
//! Place p of line l has the digit sum p and the value p + l. With a list of sums, there is a line
//! for each residue of the value. With only a modulus for the sum, each line is a cycle whose
//! length is the least common multiple of the two moduli, and the number of lines is their greatest
//! common divisor.

use super::rules::{Rules, State};
use crate::modular::{Modulus, gcd};
use crate::runs::Run;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    base: u64,
    sum_modulus: Modulus,
    value_modulus: Modulus,
    lines: Modulus,
    /// The length of a line, if the lines are cycles.
    pub cycle: Option<Modulus>,
    /// For any multiple k of `lines`, moving k·`stride` places keeps the sum and adds k to the
    /// value.
    stride: u64,
}

impl Grid {
    /// The number of states where the lines are cycles. No grid of 2^64 or more fits in memory, so
    /// the lengths in [`Self::new`] may saturate.
    pub fn closed_states(rules: &Rules) -> f64 {
        rules.sum_mod.modulus.get() as f64 * rules.value_mod.modulus.get() as f64
    }

    pub fn new(rules: &Rules) -> Self {
        let (sum_modulus, value_modulus) = (rules.sum_mod.modulus, rules.value_mod.modulus);
        let open = Self {
            base: rules.base,
            sum_modulus,
            value_modulus,
            lines: value_modulus,
            cycle: None,
            stride: 0,
        };
        if rules.sums.is_some() {
            return open;
        }
        let lines = gcd(sum_modulus.get(), value_modulus.get());
        let (sums, values) = (sum_modulus.get() / lines, value_modulus.get() / lines);
        let inverse = Modulus::nonzero(values).inverse(sums).unwrap_or(0);
        Self {
            lines: Modulus::nonzero(lines),
            cycle: Some(Modulus::nonzero(sums.saturating_mul(value_modulus.get()))),
            stride: sums.saturating_mul(inverse),
            ..open
        }
    }

    pub fn lines(&self) -> usize {
        self.lines.get() as usize
    }

    /// The state at a place. Where the lines are cycles, only the residue of its sum is right.
    #[inline]
    pub fn state(&self, line: usize, place: u64) -> State {
        let values = self.value_modulus;
        State {
            sum: place.into(),
            value: values.add(values.reduce(place), line as u64),
        }
    }

    /// The line and the place of `state` with a 0 appended.
    #[inline]
    pub fn after_zero(&self, state: State) -> (usize, i128) {
        let values = self.value_modulus;
        let value_less_sum = |sum| values.sub(values.mul(state.value, self.base), sum);
        let Some(cycle) = self.cycle else {
            return (
                value_less_sum(values.reduce_signed(state.sum)) as usize,
                state.sum,
            );
        };
        let sum = self.sum_modulus.reduce_signed(state.sum);
        let value_less_sum = value_less_sum(values.reduce(sum));
        let line = self.lines.reduce(value_less_sum);
        let place = sum + cycle.mul(value_less_sum - line, self.stride);
        (line as usize, place.into())
    }

    /// [`Self::after_zero`] for the state at a place.
    #[inline]
    pub fn after_zero_at(&self, line: usize, place: u64) -> (usize, i128) {
        if self.value_modulus.get() == 1 {
            (0, place.into())
        } else {
            self.after_zero(self.state(line, place))
        }
    }

    /// The distances along a line by which the digits from `first` to `last` move a state.
    pub fn shifts(&self, (first, last): Run) -> Shifts {
        let width = last - first + 1;
        let (start, width, laps) = match self.cycle.map(Modulus::get) {
            Some(cycle) => (first % cycle, width % cycle, width / cycle),
            None => (first, width, 0),
        };
        Shifts { start, width, laps }
    }
}

/// Moves by each of `width` distances from `start` on, and `laps` moves to every place of the line.
#[derive(Clone, Copy)]
pub(super) struct Shifts {
    start: u64,
    width: u64,
    pub laps: u64,
}

impl Shifts {
    /// The places below `len` to which the moves from `place` lead, not counting the laps. For a
    /// result `(start, end, wrapped)`, they are `start..end` and `0..wrapped`.
    #[inline]
    pub fn places(&self, grid: &Grid, place: i128, len: usize) -> (usize, usize, usize) {
        let start = place + i128::from(self.start);
        if grid.cycle.is_none() {
            let cut = |place: i128| place.clamp(0, len as i128) as usize;
            return (cut(start), cut(start + i128::from(self.width)), 0);
        }
        let start = start as usize;
        let start = start.min(start.wrapping_sub(len));
        let end = start + self.width as usize;
        (start, end.min(len), end.saturating_sub(len))
    }
}
