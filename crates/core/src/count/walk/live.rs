//! The values that can still lead to a wanted one, found from the end backwards.
//!
//! A set here may hold values that lead nowhere, which costs time but changes no count.

use super::value_set::{PREIMAGE_BYTES, PREIMAGE_NANOS, ValueSet};
use crate::count::scope::{Scope, widened};
use crate::job::{Estimate, Job};
use crate::window::Window;
use crate::{Result, Step};

/// The most preimages that are computed for the sets of the last steps, and again for the closures.
const MOST_PREIMAGES: usize = 1 << 18;

/// From `least` to `most` steps in a row. A `most` of `None` is no limit.
pub(super) struct Stage<'a> {
    pub steps: &'a [Step],
    pub least: u64,
    pub most: Option<u64>,
}

/// The values that are worth holding during one stage.
#[derive(Clone)]
pub(super) struct Live {
    /// Entry k holds the values that are worth keeping with k steps left.
    last: Vec<ValueSet>,
    /// The values that are worth keeping with any number of steps left.
    pub always: ValueSet,
}

impl Live {
    pub fn with_steps_left(&self, steps: u64) -> &ValueSet {
        let last = usize::try_from(steps)
            .ok()
            .and_then(|steps| self.last.get(steps));
        last.unwrap_or(&self.always)
    }

    /// The live values of each stage.
    pub fn of_stages(stages: &[Stage], scope: &Scope, job: &mut Job) -> Result<Vec<Self>> {
        let everywhere = ValueSet::from_iter([scope.bounds]);
        let Some(wanted) = scope.wanted.filter(|_| scope.modulus.is_none()) else {
            let (last, always) = (Vec::new(), everywhere);
            return Ok(vec![Self { last, always }; stages.len()]);
        };
        let mut ends: ValueSet = everywhere.parts(wanted).collect();
        let (mut live_sets, mut allowance) = (Vec::new(), MOST_PREIMAGES);
        for (position, stage) in stages.iter().enumerate().rev() {
            let starts = if position == 0 {
                Window::point(scope.start)
            } else {
                scope.bounds
            };
            let bounds = widened(scope.bounds.between(stage.steps, starts, ends.hull()));
            let most = stage.most.unwrap_or(u64::MAX);
            let preimages = most.saturating_mul(64 * stage.steps.len() as u64);
            let preimages = preimages.min(MOST_PREIMAGES as u64) as usize / stages.len();
            let always = ends.closure(stage.steps, bounds, preimages, job)?;
            let mut last = vec![ends];
            for left in (0..stage.most.unwrap_or(0)).take_while(|_| !stage.steps.is_empty()) {
                let mut later = &last[left as usize];
                // When the windows grow many, one window round them all is a cheaper bound.
                let hull = ValueSet::from_iter([later.hull()]);
                if later.windows().len() * stage.steps.len() > allowance / 8 {
                    later = &hull;
                }
                let Some(rest) =
                    allowance.checked_sub(1 + later.windows().len() * stage.steps.len())
                else {
                    break;
                };
                job.advance(PREIMAGE_NANOS * (allowance - rest) as f64)?;
                allowance = rest;
                job.check(Estimate::memory(
                    PREIMAGE_BYTES * (MOST_PREIMAGES - rest) as f64,
                ))?;
                // A sequence that is long enough may also stop here.
                let stopping = last[0].windows().filter(|_| left < most - stage.least);
                let values = later
                    .preimages(stage.steps, bounds)
                    .chain(stopping)
                    .collect();
                last.push(values);
            }
            if stage.most.is_none() {
                last.clear();
            }
            let live = Self { last, always };
            ends = live.with_steps_left(most).clone();
            live_sets.push(live);
        }
        live_sets.reverse();
        Ok(live_sets)
    }
}
