//! Lowering one value, or several by the same amount.

use std::collections::HashSet;

use super::SMALL;
use super::search::{Search, Slot, Step};

/// Lowers the numbers that stand alone. They often decide how long a run takes.
pub(super) fn lower_numbers(search: &mut Search) -> Step {
    (search.numbers().into_iter()).try_for_each(|slot| lower(search, &[slot]))
}

/// Lowers each value of each list.
pub(super) fn lower_each(search: &mut Search) -> Step {
    let packed: Vec<_> = (search.distinct.iter().copied())
        .filter(|&id| {
            // Where the values are the least that differ, lowering any one makes a repeat.
            let unused = search.floor(id) + search.len(id) as u64;
            search.best.values(id).iter().all(|&value| value < unused)
        })
        .collect();
    let slots = search.items().into_iter();
    (slots.filter(|slot| !packed.contains(&slot.field))).try_for_each(|slot| lower(search, &[slot]))
}

/// Lowers the values in `slots`, all by the same amount.
pub(super) fn lower(search: &mut Search, slots: &[Slot]) -> Step {
    let room = |search: &Search| {
        let room = |slot: &Slot| search.get(*slot).saturating_sub(search.floor(slot.field));
        slots.iter().map(room).min().unwrap_or(0)
    };
    let subtract = |input: &mut _, amount| {
        for slot in slots {
            slot.set(input, slot.get(input) - amount);
        }
    };
    // Failures come and go among small values, so bisection would step over them.
    let start = room(search);
    for left in 0..start.min(SMALL + 1) {
        if search.attempt(|input| subtract(input, start - left))? {
            return Ok(());
        }
    }
    if start <= SMALL + 1 {
        return Ok(());
    }
    let in_lists = slots
        .iter()
        .all(|slot| search.lists().contains(&slot.field));
    let modulus = search.modulus().filter(|_| in_lists);
    // Whole moduli keep the residues, and so most likely the failure.
    for stride in modulus.into_iter().chain([1]) {
        let strides = room(search) / stride;
        search.bisect(strides, |input, left| {
            subtract(input, (strides - left) * stride);
        })?;
    }
    Ok(())
}

/// The values to try in place of the one in `slot`, when a move can afford only a few: the least
/// ones, and those that the input has elsewhere.
pub(super) fn few_lower_values(search: &Search, slot: Slot) -> Vec<u64> {
    let (floor, value) = (search.floor(slot.field), search.get(slot));
    let elsewhere = search.slots().into_iter().map(|other| search.get(other));
    let mut seen = HashSet::new();
    ((floor..=SMALL / 2).chain(elsewhere).chain([value / 2]))
        .filter(|&lower| (floor..value).contains(&lower) && seen.insert(lower))
        .collect()
}
