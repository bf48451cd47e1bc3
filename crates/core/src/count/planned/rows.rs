//! Runs a plan, and gathers its counts by index into the rows of the answer.

use super::dense::Dense;
use super::plan::{Plan, Strategy};
use super::problem::Problem;
use super::{inclusion_exclusion, logarithm, recurrence, sparse};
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
    Ok(Counts {
        first_value: Integer(problem.first_value.clone()),
        rows: rows(numbers, job, problem, plan)?,
    })
}

fn rows<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
    plan: &Plan,
) -> Result<Vec<N::Value>> {
    let Problem {
        space, ref stages, ..
    } = *problem;
    match plan.strategy {
        _ if problem.is_zero => gather(numbers, problem, []),
        Strategy::InclusionExclusion(prices) => Ok(vec![inclusion_exclusion::run(
            numbers, job, problem, prices,
        )?]),
        Strategy::Recurrence { nanos_per_sum } => {
            recurrence::run(numbers, job, problem, nanos_per_sum)
        }
        Strategy::Logarithm => {
            let counts = logarithm::run(numbers, job, problem)?;
            gather(numbers, problem, (0..).zip(counts))
        }
        Strategy::Sparse { nanos_per_map } => {
            let counts = sparse::run(
                numbers,
                job,
                space,
                stages,
                nanos_per_map,
                sparse::every_map,
            )?;
            gather(numbers, problem, counts)
        }
        Strategy::Dense { ref choices, group } => {
            let price = Price::default();
            let mut counts = Dense {
                numbers,
                job,
                space,
                price,
            }
            .run(stages, choices, group)?;
            let Some(rotation) = problem.row_map.rotation() else {
                return gather(numbers, problem, (0..).zip(counts));
            };
            // The counts become the rows in place, which saves a copy of a large table.
            let len = length(problem.rows);
            let needed = (len as u64).saturating_mul(size_of::<N::Value>() as u64);
            counts
                .try_reserve_exact(len - counts.len())
                .map_err(|_| Error::OutOfMemory { needed })?;
            counts.resize(len, N::Value::default());
            counts.rotate_right(rotation);
            Ok(counts)
        }
    }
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
