//! Questions with many lengths, with no order, with bounds, or with multipliers on the integers.
//!
//! How many values they reach is seldom known beforehand, so the work is checked against the
//! budgets as it goes. A generating function is used where one suits, and a walk otherwise.

use std::time::Duration;

use dashu_int::UBig;

use super::generating;
use super::given::log2;
use super::probability::Probability;
use super::rounding::{self, MAX_TIE_BREAK_NANOS, Rounded, decimal_bits, precision};
use super::scope::Scope;
use super::series::Series;
use super::setup::{Setup, Wanted};
use super::table::Counts;
use super::walk::Walk;
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::{Error, Integer, Options, Remedy, Result};

/// The counts for a valid question.
pub(super) fn counts<N: Numbers>(
    numbers: &mut N,
    setup: &Setup,
    wanted: Wanted,
) -> Result<Counts<N::Value>> {
    run(numbers, &mut Job::open_ended(&setup.options), setup, wanted)
}

/// The probabilities for a valid question whose stages each have a fixed length and a step. They
/// are found in fixed point, and again from exact counts if one is near a tie and that is quick.
pub(super) fn probability(
    setup: &Setup,
    wanted: Wanted,
    digits: u32,
) -> Result<Counts<Probability>> {
    let ratios = |mut numbers: Big, options: &Options, totals: &[_], shortfall: &UBig| {
        let job = &mut Job::open_ended(options);
        let numerators = run(&mut numbers, job, setup, wanted)?;
        let (rows, bits) = (numerators.rows.len() as f64, decimal_bits(digits));
        let nanos = rows * 3.0 * Integer::printing(bits).nanos;
        let bytes = rows * (56.0 + bits / 8.0);
        Estimate { nanos, bytes }.check(options, None)?;
        rounding::round(&numbers, job, numerators, totals, shortfall, digits)
    };
    let options = &setup.options;
    // A walk never holds as many as 2^64 values.
    let lengths = setup.stages.iter().map(|stage| stage.times);
    let (point, shortfall) = precision(lengths.clone(), 1 << 64, digits);
    let Rounded { table, is_near_tie } =
        ratios(Big::fixed_point(point, options), options, &[], &shortfall)?;
    if !is_near_tie {
        return Ok(table);
    }

    let ways = Vec::from_iter(setup.stages.iter().map(|stage| stage.moves.total()));
    let totals = Vec::from_iter(ways.iter().zip(lengths));
    let bits = totals
        .iter()
        .map(|&(ways, times)| log2(ways) * times as f64);
    if Integer::mul_nanos(bits.sum()) * table.rows.len() as f64 > MAX_TIE_BREAK_NANOS {
        return Ok(table);
    }
    let max_time = Duration::from_nanos(MAX_TIE_BREAK_NANOS as u64).min(options.max_time);
    let options = &options.clone().with_max_time(max_time);
    match ratios(Big::exact(options), options, &totals, &UBig::ZERO) {
        Ok(exact) => Ok(exact.table),
        Err(error) if error.is_past_budget() => Ok(table),
        Err(error) => Err(error),
    }
}

fn run<N: Numbers>(
    numbers: &mut N,
    job: &mut Job,
    setup: &Setup,
    wanted: Wanted,
) -> Result<Counts<N::Value>> {
    let scope = &Scope::new(setup, wanted)?;
    let mut work = || {
        scope.check_size(numbers, job)?;
        let mut ends = None;
        if let Some(repeat) = setup.repeats.iter().find(|repeat| !repeat.steps.is_empty()) {
            if repeat.most.is_none() && scope.is_whole_line() {
                return Err(Error::infinite(
                    "with any number of steps, a table of every value has no end",
                ));
            }
            ends = generating::ends(&mut Series { numbers, job }, repeat, scope, &setup.options)?;
        }
        let ends = match ends {
            Some(ends) => ends,
            None => Walk::new(numbers, job, scope).ends(setup)?,
        };
        scope.rows(numbers, job, ends)
    };
    work().map_err(|error| match (error.remedy(), wanted) {
        (None, Wanted::Table) => error.with_remedy(Remedy::FewerResidues),
        _ => error,
    })
}
