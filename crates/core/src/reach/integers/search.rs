//! Handles any steps on plain integers, by running the searches for residues on a frame.

use crate::job::{Estimate, Job};
use crate::memory::try_filled;
use crate::modular::gcd;
use crate::reach::engine::Engine;
use crate::reach::frame::Frame;
use crate::reach::moves::Moves;
use crate::reach::plan;
use crate::reach::witness::Witness;
use crate::window::Window;
use crate::{Options, Remedy, Result, Step};

/// Nanoseconds to try a step on a value, in 128 bits.
pub(super) const STEP_NANOS: f64 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::reach) struct Question<'a> {
    pub steps: &'a [Step],
    pub bounds: Window,
    pub options: &'a Options,
    pub starts: &'a [i128],
    pub target: i128,
    /// Without this, each answer is a cost with no runs.
    pub with_runs: bool,
}

impl Question<'_> {
    /// The values that a path from one of the starts can pass through, and perhaps more.
    pub fn window(self) -> Window {
        let starts = self.starts.iter().map(|&x| Window::point(x));
        let starts = starts.fold(Window::EMPTY, Window::hull);
        self.bounds
            .between(self.steps, starts, Window::point(self.target))
    }

    /// A job that holds a place for each answer. `nanos` only scales the progress.
    pub(super) fn job(self, nanos: f64) -> Result<Job> {
        let estimate = Estimate {
            nanos,
            bytes: (size_of::<Option<Witness>>() * self.starts.len()) as f64,
        };
        Job::search(self.options, estimate, Remedy::TighterBounds)
    }
}

pub(in crate::reach) fn answer(question: Question<'_>) -> Result<Vec<Option<Witness>>> {
    let Question {
        steps,
        starts,
        target,
        ..
    } = question;
    let mut job = question.job(STEP_NANOS * (starts.len() * steps.len()) as f64)?;
    let mut answers = try_filled(None, starts.len())?;
    let window = question.window();
    let (mut open, mut ends) = (Vec::new(), Window::point(target));
    for (index, &start) in starts.iter().enumerate() {
        if window.contains(start)
            && window.contains(target)
            && target
                .abs_diff(start)
                .is_multiple_of(stride(steps, start, &mut job)?)
        {
            open.push(index);
            ends = ends.hull(Window::point(start));
        }
    }
    if open.is_empty() {
        return Ok(answers);
    }
    let (frame, engine) = engine(steps, ends, window, question.options)?;
    let places = Vec::from_iter(open.iter().map(|&index| frame.place(starts[index])));
    let found = plan::answer(&engine, &places, frame.place(target), question.with_runs)?;
    for (index, answer) in open.into_iter().zip(found) {
        answers[index] = answer;
    }
    Ok(answers)
}

/// A number that divides the distance from `start` to every value that it reaches. If it divides
/// every first step, then each map keeps the remainder that `start` leaves.
fn stride(steps: &[Step], start: i128, job: &mut Job) -> Result<u128> {
    let mut stride = 0;
    for step in steps {
        let (first, last) = step.constants().into_inner();
        if stride == 1 || first != last {
            return Ok(1);
        }
        job.spend(STEP_NANOS)?;
        let growth = step.multiplier() - 1;
        let change = growth.checked_mul(start).and_then(|n| n.checked_add(first));
        let divisor = || gcd(growth.unsigned_abs(), first.unsigned_abs());
        stride = gcd(stride, change.map_or_else(divisor, i128::unsigned_abs));
    }
    Ok(stride)
}

/// An engine whose residues are the values of `window`, or as many as fit around `ends`.
pub(super) fn engine(
    steps: &[Step],
    ends: Window,
    window: Window,
    options: &Options,
) -> Result<(Frame, Engine)> {
    let frame = Frame::around(ends, window)?;
    let mut usable = Vec::new();
    for step in steps {
        // A constant is the difference between a value and a product, which narrows a range.
        let products = window.image(&step.with_constant(0));
        let first = window.low.saturating_sub(products.high);
        let last = window.high.saturating_sub(products.low);
        let constants = Window::new(*step.constants().start(), *step.constants().end());
        let constants = constants.intersect(Window::new(first, last));
        // A move numbers its constants in 64 bits, so a wider range goes in two halves.
        let parts = match u64::try_from(constants.len()) {
            Ok(_) => [Window::ALL, Window::EMPTY],
            Err(_) => [Window::new(i128::MIN, -1), Window::new(0, i128::MAX)],
        };
        for Window { low, high } in parts.map(|part| part.intersect(constants)) {
            if low <= high {
                let part = Step::range(step.multiplier(), low..=high)?;
                usable.push(part.with_cost(step.cost()).with_ways(step.ways()));
            }
        }
    }
    let moves = Moves::new(frame.modulus(), Some(frame), &usable)?;
    Ok((frame, Engine::new(moves, options.clone())))
}
