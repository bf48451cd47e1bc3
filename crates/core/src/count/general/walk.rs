//! Any steps, holding only the values that are reached and can still lead to a wanted one.

use foldhash::HashMap;

use super::doubling::Doubling;
use super::graph;
use super::layer::{Layer, Stepper};
use super::live::{Leg, Live, added};
use super::sheet::{Ends, Sheet};
use crate::Result;
use crate::count::numbers::Numbers;
use crate::count::series::Series;
use crate::job::Estimate;
use crate::window::Window;

/// The counts for the wanted values that are reached, and perhaps for others. Only the last leg
/// may have several lengths. Only the benchmark forbids doubling.
pub(super) fn ends<N: Numbers>(
    series: &mut Series<N>,
    legs: &[Leg],
    sheet: &Sheet,
    may_double: bool,
) -> Result<Ends<N::Value>> {
    let lives = Live::of_legs(legs, sheet, series.job)?;
    let mut layer = vec![(sheet.start, series.numbers.whole())];
    layer.retain(|_| sheet.bounds.contains(sheet.start));
    for (leg, live) in legs.iter().zip(&lives) {
        let stepper = Stepper::new(series.numbers, sheet.modulus, leg.steps)?;
        layer = take(series, &stepper, leg, live, layer, sheet, may_double)?;
        if leg.most.is_none() {
            layer = graph::any_length(
                series.numbers,
                series.job,
                &stepper,
                layer,
                &live.always,
                sheet,
            )?;
        }
    }
    Ok(layer)
}

/// The counts after a leg, or after its least number of steps if it has no greatest. The steps are
/// taken one by one until doubling is the quicker way to take the rest.
fn take<N: Numbers>(
    series: &mut Series<N>,
    stepper: &Stepper<N::Value>,
    leg: &Leg,
    live: &Live,
    mut layer: Layer<N::Value>,
    sheet: &Sheet,
    may_double: bool,
) -> Result<Ends<N::Value>> {
    let most = leg.most.unwrap_or(leg.least);
    let doubling = Doubling::plan(series, stepper, leg, most, &layer, &live.always, sheet)?;
    let doubling = doubling.filter(|_| may_double);
    // With room for the additions to undo each other, every value comes round again.
    let added = added(leg.steps);
    let can_return = added.contains(0) && added.len() <= sheet.bounds.len();
    // The ends of the sequences that stop before the last step.
    let mut stopped = HashMap::<i128, N::Value>::default();
    let mut outlines = [(0, Window::EMPTY); 2];
    for taken in 0..most {
        let (numbers, left) = (&*series.numbers, most - taken);
        let Some(((low, _), (high, _))) = layer.first().zip(layer.last()) else {
            break;
        };
        let bits = numbers.bits(layer.iter().map(|(_, count)| count));
        let rest = |bits| {
            stepper
                .estimate(numbers, layer.len(), bits)
                .repeated(left as f64)
        };
        // Exact counts are taken to grow as they have so far.
        let last_bits = bits * most as f64 / (taken + 1) as f64;
        let quicker = doubling
            .as_ref()
            .filter(|plan| plan.estimate(numbers, last_bits).nanos < rest(last_bits / 2.0).nanos);
        let verdict = quicker.map(|plan| series.job.check(plan.estimate(numbers, 0.0)));
        if let (Some(plan), Some(Ok(()))) = (quicker, &verdict) {
            layer = plan.run(
                series,
                stepper,
                leg,
                (leg.least.saturating_sub(taken), left),
                layer,
                sheet,
            )?;
            break;
        }
        // Values that cannot leave, or that come round again, will cost as much to the end.
        let outline = (layer.len(), Window::new(*low, *high));
        let earlier = std::mem::replace(&mut outlines[taken as usize % 2], outline);
        let is_unbounded = sheet.wanted.is_none() && !sheet.is_bounded();
        if outline == earlier || sheet.modulus.is_some() || is_unbounded || can_return && taken > 0
        {
            series
                .job
                .check(rest(bits))
                .map_err(|slow| verdict.and_then(Result::err).unwrap_or(slow))?;
        }
        if taken >= leg.least {
            for (value, count) in layer
                .iter()
                .filter(|(value, _)| sheet.place(*value).is_some())
            {
                numbers.add(stopped.entry(*value).or_default(), count);
            }
            series.job.check(Estimate::memory(
                stopped.len() as f64 * (96.0 + numbers.bytes(bits)),
            ))?;
        }
        layer = stepper.step(numbers, series.job, &layer, live.with_steps_left(left - 1))?;
    }
    layer.extend(stopped);
    Ok(layer)
}
