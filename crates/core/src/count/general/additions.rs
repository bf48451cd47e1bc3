//! Additions of many lengths or in no order: whether their counts are finite, and by which method.

use super::live::added;
use super::ray::{Ray, stride};
use super::sheet::Sheet;
use super::{geometric, parts};
use crate::count::big::Big;
use crate::count::numbers::{Modular, Numbers};
use crate::count::series::Series;
use crate::count::setup::Repeat;
use crate::count::stage::common_divisor;
use crate::count::table::Counts;
use crate::job::Job;
use crate::window::{LIMIT, Window};
use crate::{Error, Options, Result, Step};

/// `None` where a walk is the way. There is a step, and a table has a bound on lengths or values.
pub(super) fn counts<N: Numbers>(
    series: &mut Series<N>,
    repeat: &Repeat,
    sheet: &Sheet,
    options: &Options,
) -> Result<Option<Counts<N::Value>>> {
    let Repeat {
        least,
        most,
        ref steps,
        unordered,
    } = *repeat;
    if steps.iter().any(|step| step.multiplier() != 1) {
        return Ok(None);
    }
    let constants = added(steps);
    let can_return = sheet.modulus.is_some() || constants.low < 0 && 0 < constants.high;
    let can_stay = steps.iter().any(|step| step.constants().contains(&0));
    // Additions of one sign stay within bounds that hold their start and their end.
    let is_free = !can_return && sheet.wanted.is_some() && sheet.bounds.contains(sheet.start);
    if sheet.is_bounded() && !is_free {
        return Ok(None);
    }
    let ends = match most {
        None if can_return => {
            refuse_returning(steps, sheet)?;
            Some(Vec::new())
        }
        None if can_stay => {
            refuse_staying(
                series.job,
                &Ray::new(steps, constants, None, sheet)?,
                options,
            )?;
            Some(Vec::new())
        }
        Some(most) if can_return || can_stay => match unordered {
            true => Some(parts::ends(series, steps, (least, most), sheet)?),
            false if sheet.modulus.is_some() => None,
            false => geometric::ends(series, steps, constants, (least, most), sheet)?,
        },
        _ => {
            let ray = Ray::new(steps, constants, most.map(|most| (least, most)), sheet)?;
            match unordered {
                true => Some(ray.multisets(series, repeat)?),
                false => ray.sequences(series, least, most)?,
            }
        }
    };
    ends.map(|ends| sheet.fill(series, ends)).transpose()
}

/// Steps that can undo each other reach every multiple of their stride, and each without end.
fn refuse_returning(steps: &[Step], sheet: &Sheet) -> Result<()> {
    let m = sheet.modulus.map(|modulus| u128::from(modulus.get()));
    let stride = common_divisor(m.into_iter().chain([stride(steps)])) as i128;
    let wanted = sheet
        .wanted
        .unwrap_or(Window::ALL)
        .intersect(Window::new(-2 * LIMIT, 2 * LIMIT));
    let end = wanted.low + (sheet.start - wanted.low).rem_euclid(stride);
    if end > wanted.high {
        return Ok(());
    }
    Err(Error::infinite(match m {
        Some(m) => format!(
            "the steps reach {}, and can go round the modulus any number of times",
            end % m as i128
        ),
        None => format!("the steps reach {end}, and can undo each other any number of times"),
    }))
}

/// With a step that adds 0, every sum that is reached at all is reached without end.
fn refuse_staying(job: &mut Job, ray: &Ray, options: &Options) -> Result<()> {
    fn is_reached<N: Numbers>(numbers: &mut N, job: &mut Job, ray: &Ray) -> Result<bool> {
        let ends = ray.any_multisets(&mut Series { numbers, job })?;
        Ok(ends.iter().any(|(_, count)| *count != N::Value::default()))
    }
    // A remainder proves that a count is not 0. Only the count itself proves that it is.
    if ray.is_endless()
        || is_reached(&mut Modular::new(998_244_353, options)?, job, ray)?
        || is_reached(&mut Big::exact(options), job, ray)?
    {
        return Err(Error::infinite(
            "a step that adds 0 can be taken any number of times",
        ));
    }
    Ok(())
}
