//! Runs a plan, and gathers its counts by index into the rows of the answer.

use super::dense::Dense;
use super::plan::{Plan, Strategy};
use super::problem::Problem;
use super::sparse::{self, every_map};
use super::{inclusion_exclusion, logarithm, recurrence};
use crate::count::table::Counts;
use crate::count::vectors::{length, zeros};
use crate::job::Job;
use crate::numbers::{Numbers, Price};
use crate::{Error, Integer, Result};

/// The rows of the answer.
pub(crate) fn counts<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
    plan: &Plan,
) -> Result<Counts<N::Value>> {
    let mut counts = counts_without_factors(numbers, job, problem, plan)?;
    let factors = problem.factors.iter().filter(|(base, _)| !base.is_one());
    let factors: Vec<_> = factors.map(|(base, times)| (base, *times)).collect();
    if !problem.is_zero && !factors.is_empty() {
        let factor = numbers.product_of_powers(&factors);
        for row in &mut counts.rows {
            *row = numbers.mul(row, &factor);
        }
    }
    Ok(counts)
}

/// The rows before they are multiplied by the problem's factors, which cancel in a probability.
pub(crate) fn counts_without_factors<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
    plan: &Plan,
) -> Result<Counts<N::Value>> {
    let (space, stages) = (problem.space, &problem.stages);
    let rows = match plan.strategy {
        _ if problem.is_zero => zeros(problem.rows)?,
        Strategy::InclusionExclusion(ref unwrapped, prices) => {
            let total = inclusion_exclusion::run(numbers, job, problem, unwrapped, prices)?;
            vec![total]
        }
        Strategy::Recurrence { nanos_per_sum } => {
            recurrence::run(numbers, job, problem, nanos_per_sum)?
        }
        Strategy::Logarithm => {
            let counts = logarithm::run(numbers, job, problem)?;
            gather(numbers, problem, (0..).zip(counts))?
        }
        Strategy::Sparse { nanos_per_map } => {
            let counts = sparse::run(numbers, job, space, stages, nanos_per_map, every_map)?;
            gather(numbers, problem, counts)?
        }
        Strategy::Dense { ref choices, group } => {
            let mut dense = Dense {
                numbers,
                job,
                space,
                price: Price::default(),
            };
            let counts = dense.run(stages, choices, group)?;
            match problem.row_map.rotation() {
                Some(rotation) => rotated(counts, length(problem.rows), rotation)?,
                None => gather(numbers, problem, (0..).zip(counts))?,
            }
        }
    };
    let first_value = Integer(problem.first_value.clone());
    Ok(Counts { first_value, rows })
}

/// Turns the counts into `len` rows in place, which saves a copy of a large table.
fn rotated<V: Clone + Default>(mut counts: Vec<V>, len: usize, by: usize) -> Result<Vec<V>> {
    let needed = (len as u64).saturating_mul(size_of::<V>() as u64);
    counts
        .try_reserve_exact(len - counts.len())
        .map_err(|_| Error::OutOfMemory { needed })?;
    counts.resize(len, V::default());
    counts.rotate_right(by);
    Ok(counts)
}

fn gather<N: Numbers>(
    numbers: &N,
    problem: &Problem,
    counts: impl IntoIterator<Item = (u128, N::Value)>,
) -> Result<Vec<N::Value>> {
    let mut rows = zeros(problem.rows)?;
    for (index, count) in counts {
        if let Some(row) = problem.row_map.row(index) {
            numbers.add(&mut rows[row], &count);
        }
    }
    Ok(rows)
}
