//! The first sums after many stages of additions, modulo a large prime.
//!
//! As a series the counts are Q = Π F^K, so x·Q′/Q = Σ K·x·F′/F, and Q is one exponential of that.
//! A stage whose constants are multiples of s adds only to every s-th term, so the subsets of a
//! million numbers cost about as much as the exponential.

use super::numbers::Numbers;
use super::problem::Problem;
use super::series::{Series, exponential_estimate, zeros};
use super::stage::{Stage, common_divisor};
use crate::Result;
use crate::job::{Estimate, Job};

/// The nanoseconds for one term of a logarithm, and for what a stage does once.
const TERM_NANOS: f64 = 8.0;
const STAGE_NANOS: f64 = 200.0;

/// What divides every constant of a stage. Where they are all 0, it is past every sum.
fn stride(stage: &Stage) -> u128 {
    let constants = stage
        .runs()
        .map(|run| if run.count > 1 { 1 } else { run.first });
    match common_divisor(constants) {
        0 => u128::MAX,
        stride => stride,
    }
}

fn stage_nanos(stage: &Stage, len: u128) -> f64 {
    STAGE_NANOS + TERM_NANOS * stage.maps * (len / stride(stage)) as f64
}

/// `None` unless the sums do not wrap, each stage has one way to add its least constant, and the
/// numbers have inverses.
pub(super) fn estimate<N: Numbers>(numbers: &N, problem: &Problem) -> Option<Estimate> {
    let begins_with_one = |stage: &Stage| {
        let least = stage.runs().filter(|run| run.first == 0);
        least.map(|run| run.ways).eq([1])
    };
    if problem.space.wraps || !problem.stages.iter().all(begins_with_one) {
        return None;
    }
    let len = problem.space.len;
    let exponential = exponential_estimate(numbers, len)?;
    let nanos = problem
        .stages
        .iter()
        .map(|stage| stage_nanos(stage, len))
        .sum();
    Some(
        exponential
            + Estimate {
                nanos,
                bytes: 32.0 * len as f64,
            },
    )
}

/// The counts by index, for a problem that has an [`estimate`].
pub(super) fn run<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
) -> Result<Vec<N::Value>> {
    let len = problem.space.len;
    let mut slopes = zeros(len)?;
    for stage in &problem.stages {
        let stride = stride(stage);
        let mut terms = Vec::new();
        // Its own slopes G solve G·F = x·F′, here times K.
        let mut own: Vec<N::Value> = zeros((len - 1) / stride + 1)?;
        let times = numbers.integer(&stage.times.into());
        for run in stage.runs() {
            let ways = numbers.integer(&run.ways.into());
            for constant in run.first.max(1)..run.first + run.count {
                let index = (constant / stride) as usize;
                let slope = numbers.mul(&ways, &numbers.integer(&constant.into()));
                numbers.add(&mut own[index], &numbers.mul(&slope, &times));
                terms.push((index, ways.clone()));
            }
        }
        for index in 1..own.len() {
            let slope = std::mem::take(&mut own[index]);
            for (gap, ways) in &terms {
                if let Some(later) = own.get_mut(index + gap) {
                    numbers.sub(later, &numbers.mul(&slope, ways));
                }
            }
            numbers.add(&mut slopes[index * stride as usize], &slope);
            job.advance(TERM_NANOS * stage.maps)?;
        }
        job.advance(STAGE_NANOS)?;
    }
    Series { numbers, job }.exponential(&slopes)
}
