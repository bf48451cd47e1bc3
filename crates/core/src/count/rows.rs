//! Carrying out a plan, and reading the counts by index into the rows of the answer.

use super::dense::Dense;
use super::numbers::{Numbers, Price};
use super::plan::{Plan, Route};
use super::problem::Problem;
use super::stage::length;
use super::{Counts, corners, recurrence, sparse};
use crate::job::{Job, try_filled};
use crate::modular::Modulus;
use crate::{Error, Integer, Result};

/// Which row of the answer an index belongs to.
#[derive(Debug)]
pub(super) enum Reading {
    /// Row stride · index.
    Sums { stride: u128 },
    /// The only row, from this index on.
    SumsFrom(u128),
    /// Row offset + stride · index modulo M; or with a width, the only row if that is within it.
    Residues {
        modulus: Modulus,
        offset: u64,
        stride: u64,
        width: Option<u64>,
    },
}

impl Reading {
    pub fn row(&self, index: u128) -> Option<usize> {
        match *self {
            Self::Sums { stride } => Some((index * stride) as usize),
            Self::SumsFrom(first) => (index >= first).then_some(0),
            Self::Residues {
                modulus,
                offset,
                stride,
                width,
            } => {
                let residue = modulus.add(offset, modulus.mul(stride, index as u64));
                width.map_or(Some(residue as usize), |width| {
                    (residue <= width).then_some(0)
                })
            }
        }
    }

    /// The row of index 0, if each later index has the next row, round the end.
    pub fn rotation(&self) -> Option<usize> {
        match *self {
            Self::Sums { stride: 1 } => Some(0),
            Self::Residues {
                offset,
                stride: 1,
                width: None,
                ..
            } => Some(offset as usize),
            _ => None,
        }
    }
}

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
