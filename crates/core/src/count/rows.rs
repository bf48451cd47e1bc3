//! Carrying out a plan, and reading the counts by index into the rows of the answer.

use super::dense::Dense;
use super::numbers::{Numbers, Price};
use super::plan::{Plan, Route};
use super::problem::Problem;
use super::stage::length;
use super::table::Counts;
use super::{corners, logarithm, recurrence, sparse};
use crate::job::Job;
use crate::memory::try_filled;
use crate::{Error, Integer, Result};

/// The rows with the problem's factors.
pub(super) fn counts<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
    plan: &Plan,
) -> Result<Counts<N::Value>> {
    let mut rows = rows(numbers, job, problem, plan)?;
    let factors = problem.factors.iter().filter(|(base, _)| !base.is_one());
    let factors: Vec<_> = factors.map(|(base, times)| (base, *times)).collect();
    if !problem.is_zero && !factors.is_empty() {
        let factor = numbers.product_of_powers(&factors);
        rows.iter_mut()
            .for_each(|row| *row = numbers.mul(row, &factor));
    }
    Ok(Counts {
        first_value: Integer(problem.first_value.clone()),
        rows,
    })
}

/// The rows without the problem's factors.
pub(super) fn rows<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    problem: &Problem,
    plan: &Plan,
) -> Result<Vec<N::Value>> {
    let Problem {
        space, ref stages, ..
    } = *problem;
    match plan.route {
        _ if problem.is_zero => gather(numbers, problem, []),
        Route::Corners(prices) => Ok(vec![corners::run(numbers, job, problem, prices)?]),
        Route::Recurrence { nanos_per_sum } => {
            recurrence::run(numbers, job, problem, nanos_per_sum)
        }
        Route::Logarithm => {
            let counts = logarithm::run(numbers, job, problem)?;
            gather(numbers, problem, (0..).zip(counts))
        }
        Route::Sparse { nanos_per_map } => {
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
        Route::Dense { ref choices, group } => {
            let price = Price::default();
            let mut counts = Dense {
                numbers,
                job,
                space,
                price,
            }
            .run(stages, choices, group)?;
            let Some(rotation) = problem.reading.rotation() else {
                return gather(numbers, problem, (0..).zip(counts));
            };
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
    let mut rows = try_filled(N::Value::default(), length(problem.rows))?;
    for (index, count) in counts {
        if let Some(row) = problem.reading.row(index) {
            numbers.add(&mut rows[row], &count);
        }
    }
    Ok(rows)
}
