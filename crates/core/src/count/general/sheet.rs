//! Where sequences start, where they may go, and which of their ends make the answer.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use crate::count::numbers::Numbers;
use crate::count::series::{Series, zeros};
use crate::count::setup::{Setup, Wanted};
use crate::count::table::Counts;
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::window::{LIMIT, Window, checked};
use crate::{Integer, Result};

/// Counts by value, in any order. Those of a value that comes again add up.
pub(super) type Ends<V> = Vec<(i128, V)>;

#[derive(Clone, Copy)]
pub(super) struct Sheet {
    pub modulus: Option<Modulus>,
    pub start: i128,
    /// The values that a sequence may pass through.
    pub bounds: Window,
    /// `None` for a table from the least end to the greatest. With a modulus they begin at a
    /// residue, are no more than the residues, and may run past the last.
    pub wanted: Option<Window>,
    /// Whether the wanted values share one row.
    pub is_total: bool,
}

/// The same window with each end that is past the limit moved out, so that it holds whatever has
/// saturated.
pub(super) fn widened(window: Window) -> Window {
    if window.is_empty() {
        return window;
    }
    Window::new(
        if window.low < -LIMIT {
            i128::MIN
        } else {
            window.low
        },
        if window.high > LIMIT {
            i128::MAX
        } else {
            window.high
        },
    )
}

fn saturated(number: &IBig) -> i128 {
    i128::try_from(number).unwrap_or(if *number < IBig::ZERO {
        i128::MIN
    } else {
        i128::MAX
    })
}

impl Sheet {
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
        let window = |range: &std::ops::RangeInclusive<IBig>| {
            Window::new(saturated(range.start()), saturated(range.end()))
        };
        let wanted = range.map(window);
        if let Some(wanted) = wanted {
            // A total may have no bound, but some of its values must be ones that can be held.
            checked(if is_total {
                wanted.low.max(0)
            } else {
                wanted.low
            })?;
            checked(if is_total {
                wanted.high.min(0)
            } else {
                wanted.high
            })?;
        }
        Ok(Self {
            modulus: None,
            start: checked(saturated(&setup.start))?,
            bounds: widened(setup.within.as_ref().map_or(Window::ALL, window)),
            wanted: wanted.map(widened),
            is_total,
        })
    }

    /// How far past the first wanted value `value` is, if it is wanted.
    pub fn place(&self, value: i128) -> Option<u128> {
        let wanted = self.wanted.unwrap_or(self.bounds);
        let lap = self
            .modulus
            .filter(|_| value < wanted.low)
            .map_or(0, Modulus::get);
        let value = value + i128::from(lap);
        wanted.contains(value).then(|| value.abs_diff(wanted.low))
    }

    /// Whether some plain integer may not be passed through.
    pub fn is_bounded(&self) -> bool {
        self.modulus.is_none() && self.bounds != widened(Window::ALL)
    }

    fn rows(&self) -> u128 {
        if self.is_total {
            1
        } else {
            self.wanted.map_or(0, Window::len)
        }
    }

    /// Refuses more rows than there is room for.
    pub fn check_size<N: Numbers>(&self, numbers: &N, job: &Job) -> Result<()> {
        job.check(Estimate::memory(self.rows() as f64 * numbers.bytes(0.0)).cold())
    }

    /// The answer, given counts for values in any order. For a table, the least and the greatest
    /// end must be among them.
    pub fn fill<N: Numbers>(
        mut self,
        Series { numbers, job }: &mut Series<N>,
        ends: Ends<N::Value>,
    ) -> Result<Counts<N::Value>> {
        let hull =
            || (ends.iter()).fold(Window::EMPTY, |hull, end| hull.hull(Window::point(end.0)));
        let wanted = *self.wanted.get_or_insert_with(hull);
        self.check_size(*numbers, job)?;
        let mut rows: Vec<N::Value> = zeros(self.rows())?;
        for (value, count) in ends {
            if let Some(place) = self.place(value) {
                numbers.add(
                    &mut rows[if self.is_total { 0 } else { place as usize }],
                    &count,
                );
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
