//! The first sums after many stages of additions, modulo a large prime.
//!
//! As a series the counts are Q = Π F^K, so x·Q′/Q = Σ K·x·F′/F, and Q is one exponential of that.
//! A stage whose constants are multiples of s adds only to every s-th term, so the subsets of a
//! million numbers cost about as much as the exponential.

use super::problem::Problem;
use super::stage::Stage;
use crate::Result;
use crate::count::series::{Series, exponential_estimate};
use crate::count::vectors::zeros;
use crate::job::{Estimate, Job};
use crate::modular::gcd;
use crate::numbers::Numbers;

/// The nanoseconds for one term of a logarithm, and for what a stage does once.
const TERM_NANOS: f64 = 8.0;
const STAGE_NANOS: f64 = 200.0;

/// The greatest common divisor of a stage's constants, or `u128::MAX` if they are all 0.
fn stride(stage: &Stage) -> u128 {
    let constants = stage
        .runs()
        .map(|run| if run.count > 1 { 1 } else { run.first });
    match constants.fold(0, gcd) {
        0 => u128::MAX,
        stride => stride,
    }
}

/// `None` unless the sums do not wrap, each stage has one way to add its least constant, and the
/// numbers have inverses.
pub(crate) fn estimate<N: Numbers>(numbers: &N, problem: &Problem) -> Option<Estimate> {
    let begins_with_one = |stage: &Stage| {
        let least = stage.runs().filter(|run| run.first == 0);
        least.map(|run| run.ways).eq([1])
    };
    if problem.space.wraps || !problem.stages.iter().all(begins_with_one) {
        return None;
    }
    let len = problem.space.len;
    let exponential = exponential_estimate(numbers, len)?;
    let each = |stage: &Stage| STAGE_NANOS + TERM_NANOS * stage.maps * (len / stride(stage)) as f64;
    let (nanos, bytes) = (problem.stages.iter().map(each).sum(), 32.0 * len as f64);
    Some(exponential + Estimate { nanos, bytes })
}

/// The counts by index, for a problem that has an [`estimate`].
pub(crate) fn run<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
) -> Result<Vec<N::Value>> {
    let len = problem.space.len;
    let mut log_derivative = zeros(len)?;
    for stage in &problem.stages {
        let stride = stride(stage);
        let mut terms = Vec::new();
        // This stage's part G = K·x·F′/F starts as K·x·F′, and is then divided by F in place.
        let mut own: Vec<N::Value> = zeros((len - 1) / stride + 1)?;
        let times = numbers.integer(&stage.times.into());
        for run in stage.runs() {
            let ways = numbers.integer(&run.ways.into());
            for constant in run.first.max(1)..run.first + run.count {
                let index = (constant / stride) as usize;
                let coefficient = numbers.mul(&ways, &numbers.integer(&constant.into()));
                numbers.add(&mut own[index], &numbers.mul(&coefficient, &times));
                terms.push((index, ways.clone()));
            }
        }
        for index in 1..own.len() {
            let coefficient = std::mem::take(&mut own[index]);
            for (gap, ways) in &terms {
                if let Some(later) = own.get_mut(index + gap) {
                    numbers.sub(later, &numbers.mul(&coefficient, ways));
                }
            }
            numbers.add(&mut log_derivative[index * stride as usize], &coefficient);
            job.advance(TERM_NANOS * stage.maps)?;
        }
        job.advance(STAGE_NANOS)?;
    }
    Series { numbers, job }.exponential(&log_derivative)
}
