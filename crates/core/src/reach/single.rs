//! One map modulo M: how many times it must be taken.
//!
//! For an addition that is a division, and for any other map a discrete logarithm.

use super::allowance::UNIT_NANOS;
use super::engine::Engine;
use super::key::total;
use super::logarithm::logarithms;
use super::moves::Move;
use super::question::{Answers, Question};
use super::witness::{Run, Witness};
use crate::job::{Estimate, Job};
use crate::modular::AffineMap;
use crate::{Result, Step};

pub(super) fn answer(engine: &Engine, question: Question<'_>) -> Result<Vec<Option<Witness>>> {
    let modulus = engine.moves.modulus;
    let (step, a, b) = match engine.moves.all.first() {
        Some(mv) => (mv.step(0), mv.multiplier, mv.constant),
        None => (Step::add(0), 1, 0),
    };
    let (options, remedy) = (&engine.options, engine.moves.remedy());
    let estimate = question.answers_estimate();
    let (mut job, logarithms) = if a == 1 {
        (Job::metered(options, estimate, remedy)?, None)
    } else {
        let steps = (modulus.get() as f64 * question.starts.len() as f64).sqrt();
        let estimate = estimate + Estimate::time(3.0 * UNIT_NANOS * steps);
        let mut job = Job::search(options, estimate, remedy)?;
        let map = AffineMap { modulus, a, b };
        let found = logarithms(map, question, options.max_memory, &mut job)?;
        (job, Some(found))
    };
    // Adding b some number k of times adds b·k, so k is the least source of the gap under k → b·k.
    let repeat = Move::new(modulus, Step::multiply(b));
    let mut answers = Answers::new(question.starts.len())?;
    let witness = |times: u64| {
        let run = (question.with_runs && times > 0).then_some(Run::new(step, times));
        let cost = total(u128::from(times) * u128::from(step.cost()));
        cost.map(|cost| Witness::new(cost, run.into_iter().collect()))
    };
    for (index, &x) in question.starts.iter().enumerate() {
        let times = match &logarithms {
            Some(logarithms) => logarithms[index],
            None => repeat.first_source(modulus.sub(question.target, x)),
        };
        let runs = usize::from(question.with_runs && times > Some(0));
        answers.charge(&mut job, runs)?;
        answers.found.push(times.map(witness).transpose()?);
    }
    Ok(answers.found)
}
