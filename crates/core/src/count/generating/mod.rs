//! Additions of many lengths or in no order, by generating functions.
//!
//! Additions that all have the `same_sign` give a quotient of power series, or in no order the
//! product over their `coins`. If they can cancel or add 0, the length must be limited: sequences
//! are then a `geometric` sum, and multisets a table by their number of `parts`.

pub(super) mod coins;
mod geometric;
mod growth;
mod parts;
mod same_sign;

use self::same_sign::SameSign;
use super::given::added_constants;
use super::scope::{Ends, Scope};
use super::series::Series;
use super::setup::Repeat;
use crate::job::Job;
use crate::modular::gcd;
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::step::stride;
use crate::window::{LIMIT, Window};
use crate::{Error, Options, Result, Step};

/// The counts at the wanted values, or `None` where a walk is needed or is quicker. `repeat` must
/// have a step, and either its length or the values must be limited.
pub(super) fn ends<N: Numbers>(
    series: &mut Series<N>,
    repeat: &Repeat,
    scope: &Scope,
    options: &Options,
) -> Result<Option<Ends<N::Value>>> {
    let Repeat {
        least,
        most,
        ref steps,
        unordered,
    } = *repeat;
    if steps.iter().any(|step| step.multiplier() != 1) {
        return Ok(None);
    }
    let constants = added_constants(steps);
    let can_cancel = scope.modulus.is_some() || constants.low < 0 && 0 < constants.high;
    let can_add_zero = steps.iter().any(|step| step.constants().contains(&0));
    // Additions of one sign stay within bounds that hold their start and their end.
    let stays_in_bounds =
        !can_cancel && scope.wanted.is_some() && scope.bounds.contains(scope.start);
    if scope.is_bounded() && !stays_in_bounds {
        return Ok(None);
    }
    let additions = || SameSign::new(steps, constants, most.map(|most| (least, most)), scope);
    Ok(match most {
        None if can_cancel => {
            refuse_endless_cancelling(steps, scope)?;
            Some(Vec::new())
        }
        None if can_add_zero => {
            refuse_endless_zeros(series.job, &additions()?, options)?;
            Some(Vec::new())
        }
        Some(most) if can_cancel || can_add_zero => match unordered {
            true => Some(parts::ends(series, steps, (least, most), scope)?),
            false if scope.modulus.is_some() => None,
            false => geometric::ends(series, steps, constants, (least, most), scope)?,
        },
        _ if unordered => Some(additions()?.multisets(series, repeat)?),
        _ => additions()?.sequences(series, least, most)?,
    })
}

/// Steps that can cancel reach every multiple of their stride in infinitely many ways. So the count
/// is infinite if such a value is wanted, and 0 otherwise.
fn refuse_endless_cancelling(steps: &[Step], scope: &Scope) -> Result<()> {
    let m = scope.modulus.map(|modulus| u128::from(modulus.get()));
    let stride = gcd(m.unwrap_or(0), stride(steps, 0)) as i128;
    let wanted = Window::new(-2 * LIMIT, 2 * LIMIT).intersect(scope.wanted_values());
    let end = wanted.low + (scope.start - wanted.low).rem_euclid(stride);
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

/// With a step that adds 0, the count is infinite if any wanted sum is reached, and 0 otherwise.
fn refuse_endless_zeros(job: &mut Job, additions: &SameSign, options: &Options) -> Result<()> {
    fn is_reached<N: Numbers>(
        numbers: &mut N,
        job: &mut Job,
        additions: &SameSign,
    ) -> Result<bool> {
        let ends = additions.any_multisets(&mut Series { numbers, job })?;
        Ok(ends.iter().any(|(_, count)| *count != N::Value::default()))
    }
    // The count modulo a prime is quick, and usually shows that a sum is reached. Only the exact
    // count can show that none is.
    if additions.wants_a_multiple_of_a_coin()
        || is_reached(&mut Modular::new(998_244_353, options)?, job, additions)?
        || is_reached(&mut Big::exact(options), job, additions)?
    {
        return Err(Error::infinite(
            "a step that adds 0 can be taken any number of times",
        ));
    }
    Ok(())
}
