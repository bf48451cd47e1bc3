//! A set of values as its windows, and the values that lead into it.

use std::collections::BTreeMap;

use crate::count::scope::widened;
use crate::job::{Estimate, Job};
use crate::runs::Runs;
use crate::window::Window;
use crate::{Result, Step};

/// The cost of finding and keeping the preimage of one window under one step.
pub(super) const PREIMAGE_NANOS: f64 = 60.0;
pub(super) const PREIMAGE_BYTES: f64 = 80.0;

/// Windows in increasing order, with gaps between them.
#[derive(Clone)]
pub(super) struct ValueSet(Runs<i128>);

impl FromIterator<Window> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Window>>(windows: I) -> Self {
        let windows = windows.into_iter().map(widened);
        Self(Runs::new(windows.map(|window| window.low..=window.high)))
    }
}

impl ValueSet {
    pub fn windows(&self) -> impl ExactSizeIterator<Item = Window> {
        self.0.as_slice().iter().copied().map(Window::from)
    }

    pub fn hull(&self) -> Window {
        self.0.ends().map_or(Window::EMPTY, Window::from)
    }

    /// The parts of `window` that are in the set.
    pub fn parts(&self, window: Window) -> impl Iterator<Item = Window> {
        self.0.within((window.low, window.high)).map(Window::from)
    }

    pub fn preimages(&self, steps: &[Step], bounds: Window) -> impl Iterator<Item = Window> {
        let of_step = move |step| self.windows().map(move |own| own.preimage(step));
        let preimages = steps.iter().flat_map(of_step);
        preimages.map(move |preimage| bounds.intersect(preimage))
    }

    /// The values in `bounds` that lead to these in any number of steps, or all of `bounds` if they
    /// take more than `allowance` preimages to find.
    pub fn closure(
        &self,
        steps: &[Step],
        bounds: Window,
        mut allowance: usize,
        job: &mut Job,
    ) -> Result<Self> {
        // Maps the low end of each window found to its high end, so that a window inside the one
        // before it is not followed again.
        let mut seen = BTreeMap::new();
        let mut pending: Vec<_> = self.parts(bounds).collect();
        while let Some(window) = pending.pop() {
            let before = seen.range(..=window.low).next_back();
            if window.is_empty() || before.is_some_and(|(_, &high)| high >= window.high) {
                continue;
            }
            let Some(left) = allowance.checked_sub(steps.len()) else {
                return Ok(Self::from_iter([bounds]));
            };
            allowance = left;
            seen.insert(window.low, window.high);
            pending.extend(
                steps
                    .iter()
                    .map(|step| bounds.intersect(widened(window.preimage(step)))),
            );
            job.advance(PREIMAGE_NANOS * steps.len() as f64)?;
            job.check(Estimate::memory(
                PREIMAGE_BYTES * (seen.len() + pending.len()) as f64,
            ))?;
        }
        Ok(seen.into_iter().map(Window::from).collect())
    }
}
