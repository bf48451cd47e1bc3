//! Targets after a few wide ranges of additions, by inclusion and exclusion.
//!
//! As a polynomial, a range is (x^first − x^(first + count)) / (1 − x). So n steps are a sparse
//! numerator over (1 − x)^n, and its term c·x^i gives c·C(t − i + n − 1, n) sums below t.

use std::ops::Range;

use dashu_int::UBig;

use super::problem::Problem;
use super::row_map::RowMap;
use super::sparse::{self, Term};
use super::stage::Space;
use crate::job::Job;
use crate::numbers::Numbers;
use crate::{Integer, Result};

/// The nanoseconds for a term of the numerator, and for a binomial coefficient.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prices {
    pub term: f64,
    pub binomial: f64,
}

/// A problem restated on plain sums. With a modulus, its targets come again in every period.
#[derive(Debug)]
pub(crate) struct Unwrapped {
    pub space: Space,
    pub steps: u64,
    /// The first interval of targets. It may start below 0.
    targets: Range<i128>,
    /// The distance to the next interval.
    period: i128,
}

impl Unwrapped {
    /// `None` unless the problem has targets, additions alone and some range.
    pub fn new(problem: &Problem) -> Option<Self> {
        let stages = &problem.stages;
        if !stages.iter().all(|s| s.multiplier == Some(1)) || !stages.iter().any(|s| s.has_ranges) {
            return None;
        }
        let steps = stages
            .iter()
            .map(|stage| u128::from(stage.times))
            .sum::<u128>();
        // More steps than this would take too long, and with this limit no index overflows.
        let steps = u32::try_from(steps).ok()?.into();
        let (len, targets, period) = match problem.row_map {
            RowMap::SumsFrom(first) => {
                let len = problem.space.len as i128;
                (len, first as i128..len, len)
            }
            RowMap::Residues {
                modulus,
                offset,
                stride: 1,
                last: width,
                is_total: true,
            } => {
                let greatest: u128 = stages
                    .iter()
                    .map(|s| s.greatest_constant * u128::from(s.times))
                    .sum();
                let first = -i128::from(offset);
                (
                    greatest as i128 + 1,
                    first..first + i128::from(width) + 1,
                    modulus.get().into(),
                )
            }
            _ => return None,
        };
        let space = Space {
            len: len as u128,
            wraps: false,
        };
        Some(Self {
            space,
            steps,
            targets,
            period,
        })
    }

    /// An upper bound on the number of intervals of targets.
    pub fn intervals(&self) -> f64 {
        ((self.space.len as i128 - self.targets.start) as f64 / self.period as f64).ceil()
    }

    /// An upper bound on the bits of a binomial coefficient before it is divided by the factorial.
    pub fn binomial_bits(&self) -> f64 {
        self.steps as f64 * (self.space.len as f64 + self.steps as f64).log2()
    }

    pub fn binomial_nanos(&self) -> f64 {
        40.0 * self.steps as f64 + 4.0 * Integer::mul_nanos(self.binomial_bits())
    }
}

/// The count for the targets. It cannot use fixed point.
pub(crate) fn run<N: Numbers>(
    numbers: &N,
    job: &mut Job,
    problem: &Problem,
    unwrapped: &Unwrapped,
    prices: Prices,
) -> Result<N::Value> {
    let (space, period) = (unwrapped.space, unwrapped.period);
    let (mut sum, mut targets) = (N::Value::default(), unwrapped.targets.clone());
    let numerator = sparse::run(numbers, job, space, &problem.stages, prices.term, |run| {
        [Term::Plus(run.first), Term::Minus(run.first + run.count)].into_iter()
    })?;
    let (steps, len) = (u128::from(unwrapped.steps), space.len as i128);
    let factorial = product(1..steps + 1);
    let rising = |distance: i128| match u128::try_from(distance) {
        Ok(distance @ 1..) => product(distance..distance + steps),
        _ => UBig::ZERO,
    };
    while targets.start < len {
        for (&index, count) in &numerator {
            let below = |end: i128| rising(end.min(len) - index as i128);
            let sums = (below(targets.end) - below(targets.start)) / &factorial;
            numbers.add(&mut sum, &numbers.mul(count, &numbers.integer(&sums)));
            job.advance(prices.binomial)?;
        }
        targets = targets.start + period..targets.end + period;
    }
    Ok(sum)
}

fn product(factors: Range<u128>) -> UBig {
    if factors.end - factors.start <= 16 {
        return factors.map(UBig::from).product();
    }
    let middle = factors.start.midpoint(factors.end);
    product(factors.start..middle) * product(middle..factors.end)
}
