//! Questions with many lengths, with no order, with bounds, or with products on the integers.
//!
//! `additions` of one sign lie on a `ray` and are a power series, as `coins` are; a given number of
//! `parts` is a table of such series, and other additions are a `geometric` sum. All else is a `walk`
//! over the values that are `live`: a `layer` at a time, by `doubling`, or in the order of their
//! `graph`. Each fills a `sheet`. How many values there are is seldom known first, so this work is
//! counted as it goes.

mod additions;
pub(super) mod coins;
mod doubling;
mod geometric;
mod graph;
mod growth;
mod layer;
mod live;
mod parts;
mod ray;
mod sheet;
mod walk;

use std::time::Duration;

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;

use self::live::Leg;
use self::sheet::Sheet;
use super::big::Big;
use super::given::Moves;
use super::numbers::Numbers;
use super::probability::{CHEAP_NANOS, Probability, Rounding, decimal_bits, precision};
use super::series::Series;
use super::setup::{Setup, Wanted};
use super::stage::log2;
use super::table::Counts;
use crate::job::{Estimate, Job};
use crate::{Error, Integer, Options, Remedy, Result};

pub(super) fn counts<N: Numbers>(
    numbers: &mut N,
    setup: &Setup,
    wanted: Wanted,
) -> Result<Counts<N::Value>> {
    setup.validate(wanted)?;
    run(numbers, setup, wanted, &setup.options)
}

pub(super) fn exact(setup: &Setup, wanted: Wanted) -> Result<Counts<Integer>> {
    counts(&mut Big::exact(&setup.options), setup, wanted)
}

/// For a valid question in which every stage has a step.
pub(super) fn probability(
    setup: &Setup,
    wanted: Wanted,
    digits: u32,
) -> Result<Counts<Probability>> {
    if let Some(repeat) = setup.repeats.first() {
        return Err(Error::unsupported(match repeat.unordered {
            true => "choices with no order are not equally likely, so there is no probability",
            false => {
                "sequences of different lengths are not equally likely, so there is no probability"
            }
        }));
    }
    let shares =
        |mut numbers: Big, whole: &dyn Fn(&Big) -> Integer, shortfall: &UBig, options: &Options| {
            let Counts { first_value, rows } = run(&mut numbers, setup, wanted, options)?;
            let row = Integer::printing(decimal_bits(digits)).nanos;
            let estimate = Estimate {
                nanos: 3.0 * row,
                bytes: 56.0 + decimal_bits(digits) / 8.0,
            };
            let len = rows.len() as f64;
            Estimate {
                nanos: len * estimate.nanos,
                bytes: len * estimate.bytes,
            }
            .check(options, None)?;
            let mut rounding = Rounding::new(digits, whole(&numbers).0.unsigned_abs(), shortfall);
            let rows = rows
                .into_iter()
                .map(|share| rounding.round(share.0.unsigned_abs()))
                .collect();
            Ok::<_, Error>((Counts { first_value, rows }, rounding.in_doubt))
        };
    let options = &setup.options;
    // No layer has 2^64 values.
    let (point, shortfall) = precision(
        setup.stages.iter().map(|stage| stage.times),
        1 << 64,
        digits,
    );
    let (rounded, in_doubt) = shares(
        Big::fixed_point(point, options),
        &Big::whole,
        &shortfall,
        options,
    )?;
    if !in_doubt {
        return Ok(rounded);
    }
    let totals: Vec<_> = setup
        .stages
        .iter()
        .map(|stage| (stage.moves.total(), stage.times))
        .collect();
    let bits = totals
        .iter()
        .map(|(total, times)| log2(total) * *times as f64)
        .sum();
    if Integer::mul_nanos(bits) * rounded.rows.len() as f64 > CHEAP_NANOS {
        return Ok(rounded);
    }
    let totals: Vec<_> = totals
        .iter()
        .map(|(total, times)| (total, *times))
        .collect();
    let brief = options
        .max_time
        .min(Duration::from_nanos(CHEAP_NANOS as u64));
    let options = &options.clone().with_max_time(brief);
    match shares(
        Big::exact(options),
        &|numbers| numbers.product_of_powers(&totals),
        &UBig::ZERO,
        options,
    ) {
        Ok((exact, _)) => Ok(exact),
        Err(Error::TooMuchMemory { .. } | Error::TooSlow { .. }) => Ok(rounded),
        Err(error) => Err(error),
    }
}

/// A question of one range of lengths by single steps, for the benchmark.
#[cfg(test)]
pub(super) fn walked<N: Numbers>(
    series: &mut Series<N>,
    setup: &Setup,
    wanted: Wanted,
) -> Result<Counts<N::Value>> {
    let (sheet, repeat) = (Sheet::new(setup, wanted)?, &setup.repeats[0]);
    let (steps, least, most) = (&repeat.steps, repeat.least, repeat.most);
    let ends = walk::ends(series, &[Leg { steps, least, most }], &sheet, false)?;
    sheet.fill(series, ends)
}

fn run<N: Numbers>(
    numbers: &mut N,
    setup: &Setup,
    wanted: Wanted,
    options: &Options,
) -> Result<Counts<N::Value>> {
    let job = &mut Job::open_ended(options);
    let sheet = Sheet::new(setup, wanted)?;
    let repeats = setup.repeats.iter();
    let mut legs: Vec<_> = repeats
        .map(|repeat| Leg {
            steps: &repeat.steps,
            least: repeat.least,
            most: repeat.most,
        })
        .collect();
    // A tally needs a modulus, and stages with a modulus are never general.
    legs.extend(setup.stages.iter().filter_map(|stage| match &stage.moves {
        Moves::Steps(steps) => Some(Leg {
            steps,
            least: stage.times,
            most: Some(stage.times),
        }),
        Moves::Tally { .. } => None,
    }));
    let mut work = || {
        sheet.check_size(numbers, job)?;
        let series = &mut Series { numbers, job };
        if let Some(repeat) = setup
            .repeats
            .first()
            .filter(|repeat| !repeat.steps.is_empty())
        {
            if repeat.most.is_none() && sheet.wanted.is_none() && !sheet.is_bounded() {
                return Err(Error::infinite(
                    "with any number of steps, a table of every value has no end",
                ));
            }
            if let Some(counts) = additions::counts(series, repeat, &sheet, options)? {
                return Ok(counts);
            }
        }
        let ends = walk::ends(series, &legs, &sheet, true)?;
        sheet.fill(series, ends)
    };
    work().map_err(|error| match (error.remedy(), wanted) {
        (None, Wanted::Table) => error.with_remedy(Remedy::FewerResidues),
        _ => error,
    })
}
