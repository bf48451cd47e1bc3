//! The values of an open-ended question: its start, its bounds, and the ends that it asks about.

use std::ops::RangeInclusive;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::setup::{Setup, Wanted};
use super::table::Counts;
use super::vectors::zeros;
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::numbers::Numbers;
use crate::window::{LIMIT, Window, checked};
use crate::{Integer, Result};

/// Values at which sequences end, with their counts, in any order. If a value is listed twice, its
/// counts add up.
pub(super) type Ends<V> = Vec<(i128, V)>;

#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub modulus: Option<Modulus>,
    pub start: i128,
    /// The values that a sequence may pass through.
    pub bounds: Window,
    /// The ends that are asked about, or `None` for a table from the least end to the greatest.
    /// With a modulus M, it starts below M and has at most M values, so it may run past M − 1.
    pub wanted: Option<Window>,
    /// Whether the wanted values share one row.
    pub is_total: bool,
}

/// Moves each end that is past [`LIMIT`] as far out as it can go, so that the window also holds the
/// values that have saturated.
pub(super) fn widened(window: Window) -> Window {
    if window.is_empty() {
        return window;
    }
    let Window { low, high } = window;
    let low = if low < -LIMIT { i128::MIN } else { low };
    let high = if high > LIMIT { i128::MAX } else { high };
    Window::new(low, high)
}

fn saturated(number: &IBig) -> i128 {
    i128::try_from(number).unwrap_or(if *number < IBig::ZERO {
        i128::MIN
    } else {
        i128::MAX
    })
}

impl Scope {
    pub fn new(setup: &Setup, wanted: Wanted) -> Result<Self> {
        let (range, is_total) = (wanted.range(), wanted.is_total());
        if let Some(modulus) = setup.modulus {
            let last = i128::from(modulus.get() - 1);
            let residue = |value: &IBig| saturated(&value.rem_euclid(IBig::from(last + 1)).into());
            let bounds = Window::new(0, last);
            let wanted = range.map_or(bounds, |range| {
                let low = residue(range.start());
                Window::new(
                    low,
                    low + saturated(&(range.end() - range.start())).min(last),
                )
            });
            return Ok(Self {
                modulus: Some(modulus),
                start: residue(&setup.start),
                bounds,
                wanted: Some(wanted),
                is_total,
            });
        }
        let window = |range: &RangeInclusive<IBig>| {
            Window::new(saturated(range.start()), saturated(range.end()))
        };
        let wanted = range.map(window);
        if let Some(wanted) = wanted {
            // Every row must be within the limit on values. A total only needs to reach into it.
            let (low, high) = match is_total {
                true => (wanted.low.max(0), wanted.high.min(0)),
                false => (wanted.low, wanted.high),
            };
            checked(low)?;
            checked(high)?;
        }
        Ok(Self {
            modulus: None,
            start: checked(saturated(&setup.start))?,
            bounds: widened(setup.within.as_ref().map_or(Window::ALL, window)),
            wanted: wanted.map(widened),
            is_total,
        })
    }

    pub fn wanted_values(&self) -> Window {
        self.wanted.unwrap_or(Window::ALL)
    }

    /// How far past the first wanted value `value` is, if it is wanted.
    pub fn wanted_offset(&self, value: i128) -> Option<u128> {
        let wanted = self.wanted.unwrap_or(self.bounds);
        let lap = self
            .modulus
            .filter(|_| value < wanted.low)
            .map_or(0, Modulus::get);
        let value = value + i128::from(lap);
        wanted.contains(value).then(|| value.abs_diff(wanted.low))
    }

    /// Whether the question limits the plain integers that a sequence may pass through.
    pub fn is_bounded(&self) -> bool {
        self.modulus.is_none() && self.bounds != widened(Window::ALL)
    }

    /// Whether every integer is both allowed and wanted.
    pub fn is_whole_line(&self) -> bool {
        self.wanted.is_none() && !self.is_bounded()
    }

    fn row_count(&self) -> u128 {
        if self.is_total {
            1
        } else {
            self.wanted.map_or(0, Window::len)
        }
    }

    /// Refuses more rows than there is room for.
    pub fn check_size<N: Numbers>(&self, numbers: &N, job: &Job) -> Result<()> {
        job.check(Estimate::memory(self.row_count() as f64 * numbers.bytes(0.0)).cold())
    }

    /// Gathers `ends` into the rows of the answer. For a whole table, they must include the least
    /// and the greatest value that is reached.
    pub fn rows<N: Numbers>(
        mut self,
        numbers: &N,
        job: &Job,
        ends: Ends<N::Value>,
    ) -> Result<Counts<N::Value>> {
        let hull =
            || (ends.iter()).fold(Window::EMPTY, |hull, end| hull.hull(Window::point(end.0)));
        let wanted = *self.wanted.get_or_insert_with(hull);
        self.check_size(numbers, job)?;
        let mut rows: Vec<N::Value> = zeros(self.row_count())?;
        for (value, count) in ends {
            if let Some(offset) = self.wanted_offset(value) {
                let row = if self.is_total { 0 } else { offset as usize };
                numbers.add(&mut rows[row], &count);
            }
        }
        if numbers.is_exact() {
            let printing = rows
                .iter()
                .map(|row| Integer::printing(numbers.bits([row])));
            job.check(printing.fold(Estimate::default(), Estimate::then))?;
        }
        let first_value = if wanted.is_empty() { 0 } else { wanted.low };
        Ok(Counts {
            first_value: first_value.into(),
            rows,
        })
    }
}
