//! Proves that the numbers that meet the rules have a greatest length, or that they do not.
//!
//! From some place t on, the powers of the base repeat modulo the value's modulus. Take a number
//! that meets the rules and has a digit at place t or above. Whole periods of zeros can be inserted
//! below that digit. If only the residue of the sum matters, whole periods of any digit can be put
//! in front instead. Either way there are infinitely many, so it is enough to search the states for
//! one such number. The case that remains is a list of sums with no 0 allowed, where the greatest
//! sum limits the length.

use super::grid::Grid;
use super::rules::{Rules, State};
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::modular::gcd;
use crate::runs::Runs;
use crate::window::Window;

/// The nanoseconds to follow one run of digits from a state, and to clear one state's mark.
const RUN_NANOS: f64 = 25.0;
const CLEAR_NANOS: f64 = 1.0;

/// The most digits that a number can have, if that can be seen without a search.
pub(super) fn obvious(rules: &Rules) -> Option<usize> {
    // A number and its digit sum agree modulo every divisor of the base less one.
    let (by_value, by_sum) = (rules.value_mod.shared_with(rules.base - 1), rules.sum_mod);
    let agree = by_value.shared_with(by_sum.modulus.get()).residue
        == by_sum.shared_with(by_value.modulus.get()).residue;
    let has_sum = |sums| by_value.is_met_in(sums) && by_sum.is_met_in(sums);
    // A number and its last digit agree modulo every divisor of the base.
    let has_last_digit = (rules.value_mod.shared_with(rules.base)).is_met_in(&rules.digits);
    if !(agree && rules.sums.as_ref().is_none_or(has_sum) && has_last_digit) {
        return Some(0);
    }

    let Window { low, high } = rules.digit_ends();
    match ((low, high), rules.sums.as_ref().map(Runs::ends)) {
        ((_, 0), _) => Some(1),
        ((least @ 1.., _), Some(Some((_, sum)))) => usize::try_from(i128::from(sum) / least).ok(),
        _ => None,
    }
}

/// The place t from which the powers of the base repeat.
fn periodic_from(rules: &Rules) -> usize {
    let without_base = |&modulus: &u64| match gcd(modulus, rules.base) {
        1 => None,
        shared => Some(modulus / shared),
    };
    std::iter::successors(Some(rules.value_mod.modulus.get()), without_base).count() - 1
}

fn greatest_sum(rules: &Rules) -> Option<u64> {
    Some(rules.sums.as_ref()?.ends().unwrap_or_default().1)
}

pub(super) fn estimate(rules: &Rules) -> Estimate {
    let values = rules.value_mod.modulus.get() as f64;
    let states = greatest_sum(rules).map_or_else(
        || Grid::closed_states(rules),
        |sum| (sum as f64 + 1.0) * values,
    );
    let (places, digits) = (periodic_from(rules) as i32, rules.digits.members());
    let early: f64 = (1..=places).map(|len| states.min(digits.powi(len))).sum();
    let runs = rules.digits.as_slice().len() as f64;
    Estimate {
        nanos: (early + states) * runs * RUN_NANOS + f64::from(places) * states * CLEAR_NANOS,
        bytes: 24.0 * states,
    }
    .cold()
}

/// The most digits that a number can have, or `None` if some number has a digit at place t or
/// above.
pub(super) fn search(rules: &Rules, job: &mut Job) -> Result<Option<usize>> {
    let (mut search, places) = (Search::new(rules)?, periodic_from(rules));
    search.follow(State::default(), 1);
    let state_nanos = rules.digits.as_slice().len() as f64 * RUN_NANOS;
    for _ in 0..places {
        let found = try_with_capacity(search.skip.len())?;
        let shorter = std::mem::replace(&mut search.found, found);
        search.clear_found();
        for cell in shorter {
            search.follow(search.state(cell), 0);
            job.advance(state_nanos)?;
        }
    }
    while let Some(cell) = search.found.pop() {
        let state = search.state(cell);
        if rules.accepts(state) {
            return Ok(None);
        }
        search.follow(state, 0);
        job.advance(state_nanos)?;
    }
    Ok(Some(places.max(1)))
}

/// A search that finds each cell of the grid only once. Cells are numbered line after line.
struct Search<'a> {
    rules: &'a Rules,
    grid: Grid,
    line_len: usize,
    /// A cell points at itself until it is found. It then points at a later cell, and every cell in
    /// between is found too.
    skip: Vec<usize>,
    found: Vec<usize>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules) -> Result<Self> {
        let grid = Grid::new(rules);
        let open_len = greatest_sum(rules).unwrap_or(0).saturating_add(1);
        let line_len = grid.cycle.map_or(open_len, |cycle| cycle.get()) as usize;
        let cells = line_len.saturating_mul(grid.lines());
        let mut skip = try_with_capacity(cells.saturating_add(1))?;
        skip.extend(0..=cells);
        Ok(Self {
            rules,
            grid,
            line_len,
            skip,
            found: try_with_capacity(cells)?,
        })
    }

    fn clear_found(&mut self) {
        (self.skip.iter_mut().enumerate()).for_each(|(cell, skip)| *skip = cell);
    }

    fn state(&self, cell: usize) -> State {
        self.grid
            .state(cell / self.line_len, (cell % self.line_len) as u64)
    }

    /// Finds the states that a digit from `least` up leads to.
    fn follow(&mut self, state: State, least: u64) {
        let ((line, place), len) = (self.grid.after_zero(state), self.line_len);
        for run in self.rules.digits.within((least, u64::MAX)) {
            let shifts = self.grid.shifts(run);
            let (start, end, wrapped) = match shifts.laps {
                0 => shifts.places(&self.grid, place, len),
                _ => (0, len, 0),
            };
            self.find(line * len + start, line * len + end);
            self.find(line * len, line * len + wrapped);
        }
    }

    /// Finds the cells from `cell` to before `end` that are not found yet.
    fn find(&mut self, mut cell: usize, end: usize) {
        while cell < end {
            if self.skip[cell] == cell {
                self.found.push(cell);
                self.skip[cell] = end;
                cell += 1;
            } else {
                // Halving the path keeps later walks short.
                let next = self.skip[cell];
                self.skip[cell] = self.skip[next];
                cell = next;
            }
        }
    }
}
