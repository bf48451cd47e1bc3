//! Counts for any steps, holding only the values that are reached and can lead to a wanted one.
//!
//! Those values are `live`. Steps are taken one `layer` at a time until `doubling` is quicker.
//! Sequences of any length are paths in a `graph`.

mod doubling;
mod graph;
mod layer;
mod live;
mod value_set;

use foldhash::HashMap;

use self::doubling::Doubling;
use self::layer::{Layer, Stepper};
use self::live::{Live, Stage};
use super::given::{Moves, added_constants};
use super::scope::{Ends, Scope};
use super::setup::Setup;
use crate::Result;
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::window::Window;

pub(super) struct Walk<'a, N> {
    numbers: &'a mut N,
    job: &'a mut Job,
    scope: &'a Scope,
    /// Only the benchmark turns this off.
    pub may_double: bool,
}

impl<'a, N: Numbers> Walk<'a, N> {
    pub fn new(numbers: &'a mut N, job: &'a mut Job, scope: &'a Scope) -> Self {
        Self {
            numbers,
            job,
            scope,
            may_double: true,
        }
    }

    /// The counts for the wanted values that are reached, and perhaps for others.
    pub fn ends(&mut self, setup: &Setup) -> Result<Ends<N::Value>> {
        let (scope, stages) = (self.scope, stages(setup));
        let live_sets = Live::of_stages(&stages, scope, self.job)?;
        let mut layer = vec![(scope.start, self.numbers.one())];
        layer.retain(|_| scope.bounds.contains(scope.start));
        for (stage, live) in stages.iter().zip(&live_sets) {
            let stepper = &Stepper::new(self.numbers, scope.modulus, stage.steps)?;
            layer = self.take_steps(stepper, stage, live, layer)?;
            if stage.most.is_none() {
                layer =
                    graph::any_length(self.numbers, self.job, stepper, layer, &live.always, scope)?;
            }
        }
        Ok(layer)
    }

    /// The counts after a stage, or after its least number of steps if it has no greatest.
    fn take_steps(
        &mut self,
        stepper: &Stepper<N::Value>,
        stage: &Stage,
        live: &Live,
        mut layer: Layer<N::Value>,
    ) -> Result<Ends<N::Value>> {
        let (numbers, job, scope) = (&mut *self.numbers, &mut *self.job, self.scope);
        let most = stage.most.unwrap_or(stage.least);
        let doubling = Doubling::plan(numbers, job, stepper, most, &layer, &live.always)?;
        let doubling = doubling.filter(|_| self.may_double);
        // If the additions have room to cancel, every value that is reached is reached again.
        let added = added_constants(stage.steps);
        let can_cancel = added.contains(0) && added.len() <= scope.bounds.len();
        // The ends of the sequences that stop before the last step.
        let mut stopped = HashMap::<i128, N::Value>::default();
        // The size and the hull of the last two layers, to notice a period of 1 or 2.
        let mut outlines = [(0, Window::EMPTY); 2];
        for taken in 0..most {
            let Some(((low, _), (high, _))) = layer.first().zip(layer.last()) else {
                break;
            };
            let (left, bits) = (
                most - taken,
                numbers.bits(layer.iter().map(|(_, count)| count)),
            );
            let by_steps = |bits| {
                stepper
                    .estimate(numbers, layer.len(), bits)
                    .repeated(left as f64)
            };

            // Exact counts are assumed to go on growing as they have so far.
            let last_bits = bits * most as f64 / (taken + 1) as f64;
            let mut doubling_refusal = None;
            if let Some(doubling) = &doubling
                && doubling.estimate(numbers, last_bits).nanos < by_steps(last_bits / 2.0).nanos
            {
                doubling_refusal = job.check(doubling.estimate(numbers, 0.0)).err();
                if doubling_refusal.is_none() {
                    let lengths = (stage.least.saturating_sub(taken), left);
                    layer = doubling.run(numbers, job, stepper, lengths, layer)?;
                    break;
                }
            }

            // If the layers are not going to shrink, all the steps left can be refused now.
            let outline = (layer.len(), Window::new(*low, *high));
            let repeats = outline == std::mem::replace(&mut outlines[taken as usize % 2], outline);
            if repeats
                || scope.modulus.is_some()
                || scope.is_whole_line()
                || can_cancel && taken > 0
            {
                job.check(by_steps(bits))
                    .map_err(|refusal| doubling_refusal.unwrap_or(refusal))?;
            }

            if taken >= stage.least {
                for (value, count) in &layer {
                    if scope.wanted_offset(*value).is_some() {
                        numbers.add(stopped.entry(*value).or_default(), count);
                    }
                }
                let bytes = stopped.len() as f64 * (96.0 + numbers.bytes(bits));
                job.check(Estimate::memory(bytes))?;
            }
            layer = stepper.step(numbers, job, &layer, live.with_steps_left(left - 1))?;
        }
        layer.extend(stopped);
        Ok(layer)
    }
}

/// The stages of a valid question: either one with many lengths, or any number with one each.
fn stages(setup: &Setup) -> Vec<Stage<'_>> {
    let repeats = setup.repeats.iter().map(|repeat| Stage {
        steps: &repeat.steps,
        least: repeat.least,
        most: repeat.most,
    });
    // A tally needs a modulus, and stages of one length with a modulus are never walked.
    let fixed = setup.stages.iter().filter_map(|stage| match &stage.moves {
        Moves::Steps(steps) => Some(Stage {
            steps,
            least: stage.times,
            most: Some(stage.times),
        }),
        Moves::Tally { .. } => None,
    });
    repeats.chain(fixed).collect()
}
