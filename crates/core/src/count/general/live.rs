//! The values that can still lead to a wanted one, found from the end backwards.
//!
//! Every set here may hold too much, which only costs time.

use std::collections::BTreeMap;

use super::sheet::{Sheet, widened};
use crate::job::{Estimate, Job};
use crate::window::Window;
use crate::{Result, Step};

/// The most preimages that are followed, for the last steps and again for each closure.
const MOST_PREIMAGES: usize = 1 << 18;
const PREIMAGE_NANOS: f64 = 60.0;
const PREIMAGE_BYTES: f64 = 80.0;

/// From `least` to `most` steps in a row.
#[derive(Clone, Copy)]
pub(super) struct Leg<'a> {
    pub steps: &'a [Step],
    pub least: u64,
    pub most: Option<u64>,
}

/// The hull of the constants of the steps that are additions.
pub(super) fn added(steps: &[Step]) -> Window {
    let additions = steps
        .iter()
        .filter(|step| step.multiplier() == 1 && step.ways() > 0);
    additions.fold(Window::EMPTY, |hull, step| {
        hull.hull(Window::point(0).image(step))
    })
}

/// Windows in increasing order, with gaps between them.
#[derive(Clone, Default)]
pub(super) struct Values(Vec<Window>);

impl FromIterator<Window> for Values {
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

impl Values {
    pub fn hull(&self) -> Window {
        let ends = self.0.first().zip(self.0.last());
        ends.map_or(Window::EMPTY, |(first, last)| first.hull(*last))
    }

    /// What it has of `window`.
    pub fn parts(&self, window: Window) -> impl Iterator<Item = Window> {
        let first = self.0.partition_point(|own| own.high < window.low);
        let parts = self.0[first..].iter().map(move |own| own.intersect(window));
        parts.take_while(|part| !part.is_empty())
    }

    fn preimages(&self, steps: &[Step], bounds: Window) -> impl Iterator<Item = Window> {
        let of_step = move |step| {
            self.0
                .iter()
                .map(move |own| bounds.intersect(own.preimage(step)))
        };
        steps.iter().flat_map(of_step)
    }

    /// The values in `bounds` that lead to these in any number of steps, or all of `bounds` if they
    /// take more than `allowance` preimages to find.
    fn closure(
        &self,
        steps: &[Step],
        bounds: Window,
        mut allowance: usize,
        job: &mut Job,
    ) -> Result<Self> {
        // The high end of each window by its low end. No low end is followed twice for nothing.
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

/// The values that are worth holding during one leg.
pub(super) struct Live {
    /// With so many steps left, from 0 on.
    last: Vec<Values>,
    /// At any time.
    pub always: Values,
}

impl Live {
    pub fn with_steps_left(&self, steps: u64) -> &Values {
        let last = usize::try_from(steps)
            .ok()
            .and_then(|steps| self.last.get(steps));
        last.unwrap_or(&self.always)
    }

    /// One for each leg.
    pub fn of_legs(legs: &[Leg], sheet: &Sheet, job: &mut Job) -> Result<Vec<Self>> {
        let everywhere = Values::from_iter([sheet.bounds]);
        let Some(wanted) = sheet.wanted.filter(|_| sheet.modulus.is_none()) else {
            return Ok(legs
                .iter()
                .map(|_| Self {
                    last: Vec::new(),
                    always: everywhere.clone(),
                })
                .collect());
        };
        let mut ends: Values = everywhere.parts(wanted).collect();
        let (mut lives, mut allowance) = (Vec::new(), MOST_PREIMAGES);
        for (position, leg) in legs.iter().enumerate().rev() {
            let starts = if position == 0 {
                Window::point(sheet.start)
            } else {
                sheet.bounds
            };
            let bounds = widened(sheet.bounds.between(leg.steps, starts, ends.hull()));
            let most = leg.most.unwrap_or(u64::MAX);
            let effort = most
                .saturating_mul(64 * leg.steps.len() as u64)
                .min(MOST_PREIMAGES as u64);
            let always = ends.closure(leg.steps, bounds, effort as usize / legs.len(), job)?;
            let mut last = vec![ends];
            for left in (0..leg.most.unwrap_or(0)).take_while(|_| !leg.steps.is_empty()) {
                let mut later = &last[left as usize];
                // A hull has few preimages, and still bounds the values on the way.
                let hull = Values::from_iter([later.hull()]);
                if later.0.len() * leg.steps.len() > allowance / 8 {
                    later = &hull;
                }
                let Some(rest) = allowance.checked_sub(1 + later.0.len() * leg.steps.len()) else {
                    break;
                };
                job.advance(PREIMAGE_NANOS * (allowance - rest) as f64)?;
                allowance = rest;
                job.check(Estimate::memory(
                    PREIMAGE_BYTES * (MOST_PREIMAGES - rest) as f64,
                ))?;
                let stopping = last[0]
                    .0
                    .iter()
                    .copied()
                    .filter(|_| left < most - leg.least);
                let values = later.preimages(leg.steps, bounds).chain(stopping).collect();
                last.push(values);
            }
            if leg.most.is_none() {
                last.clear();
            }
            let live = Self { last, always };
            ends = live.with_steps_left(most).clone();
            lives.push(live);
        }
        lives.reverse();
        Ok(lives)
    }
}
