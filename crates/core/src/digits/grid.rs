//! The states, laid out on lines so that adding d to the last digit moves d places along one.
//!
//! Place p of line l has the digit sum p and the value p + l. With a list of sums, there is a line
//! for each value. With only a modulus for the sum, a line closes after the least common multiple
//! of the two moduli, and there are as many lines as their greatest common divisor.

use super::rules::{Rules, State};
use super::runs::Run;
use crate::modular::{Modulus, gcd};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    base: u64,
    sum_modulus: Modulus,
    value_modulus: Modulus,
    lines: Modulus,
    /// The length of a line, if it closes.
    pub cycle: Option<Modulus>,
    /// Moving k·`stride` places keeps the sum and adds k to the value, if the lines divide k.
    stride: u64,
}

impl Grid {
    /// How many states there are where the lines close. A grid of 2^64 or more is of no use.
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

    /// The state at a place. Where the lines close, its sum is right only as a residue.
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
        let lead = |sum| values.sub(values.mul(state.value, self.base), sum);
        let Some(cycle) = self.cycle else {
            return (lead(values.reduce_signed(state.sum)) as usize, state.sum);
        };
        let sum = self.sum_modulus.reduce_signed(state.sum);
        let lead = lead(values.reduce(sum));
        let line = self.lines.reduce(lead);
        let place = sum + cycle.mul(lead - line, self.stride);
        (line as usize, place.into())
    }

    /// [`Self::after_zero`] for the state at a place.
    #[inline]
    pub fn moved(&self, line: usize, place: u64) -> (usize, i128) {
        if self.value_modulus.get() == 1 {
            (0, place.into())
        } else {
            self.after_zero(self.state(line, place))
        }
    }

    /// The digits from `first` to `last`, as the places that they move by.
    pub fn window(&self, (first, last): Run) -> Window {
        let width = last - first + 1;
        let (start, width, laps) = match self.cycle.map(Modulus::get) {
            Some(cycle) => (first % cycle, width % cycle, width / cycle),
            None => (first, width, 0),
        };
        Window { start, width, laps }
    }
}

/// Moves of `start` places and more, `width` of them, and `laps` times round the whole line.
#[derive(Clone, Copy)]
pub(super) struct Window {
    start: u64,
    width: u64,
    pub laps: u64,
}

impl Window {
    /// Where the moves from `place` lead, laps aside, among the places below `len`: from the first
    /// result to before the second, and then from 0 to before the third.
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
