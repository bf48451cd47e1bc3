//! A set of integers as its intervals.

use std::collections::BTreeMap;

use crate::count::scope::widened;
use crate::job::{Estimate, Job};
use crate::window::Window;
use crate::{Result, Step};

/// The cost of finding and keeping the preimage of one window under one step.
pub(super) const PREIMAGE_NANOS: f64 = 60.0;
pub(super) const PREIMAGE_BYTES: f64 = 80.0;

/// Windows in increasing order, with gaps between them.
#[derive(Clone)]
pub(super) struct ValueSet(Vec<Window>);

impl FromIterator<Window> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Window>>(windows: I) -> Self {
        let mut windows: Vec<_> = windows
            .into_iter()
            .filter(|w| !w.is_empty())
            .map(widened)
            .collect();
        windows.sort_by_key(|window| window.low);
        windows.dedup_by(|next, before| {
            let touches = next.low <= before.high.saturating_add(1);
            if touches {
                *before = before.hull(*next);
            }
            touches
        });
        Self(windows)
    }
}

impl ValueSet {
    pub fn windows(&self) -> &[Window] {
        &self.0
    }

    pub fn hull(&self) -> Window {
        let ends = self.0.first().zip(self.0.last());
        ends.map_or(Window::EMPTY, |(first, last)| first.hull(*last))
    }

    /// The parts of `window` that are in the set.
    pub fn parts(&self, window: Window) -> impl Iterator<Item = Window> {
        let first = self.0.partition_point(|own| own.high < window.low);
        let parts = self.0[first..].iter().map(move |own| own.intersect(window));
        parts.take_while(|part| !part.is_empty())
    }

    pub fn preimages(&self, steps: &[Step], bounds: Window) -> impl Iterator<Item = Window> {
        let of_step = move |step| {
            self.0
                .iter()
                .map(move |own| bounds.intersect(own.preimage(step)))
        };
        steps.iter().flat_map(of_step)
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
        Ok(seen
            .into_iter()
            .map(|(low, high)| Window::new(low, high))
            .collect())
    }
}
