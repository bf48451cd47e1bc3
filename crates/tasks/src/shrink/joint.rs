//! Changes that keep a failure only when they are made together.

use std::collections::BTreeMap;

use super::search::{Search, Slot, Step, least_congruent};
use super::single::{few_lower_values, lower};
use super::{FEW, SMALL};
use crate::Input;

/// Ways to carry a residue from an old modulus to a new one: as it is, as a distance below the
/// modulus, as whichever of those is less, or as a share of the modulus.
const REMAPS: [fn(u64, u64, u64) -> u64; 4] = [
    |residue, _, _| residue,
    below_modulus,
    |residue, old, new| {
        if residue <= old / 2 {
            residue
        } else {
            below_modulus(residue, old, new)
        }
    },
    |residue, old, new| (u128::from(residue) * u128::from(new) / u128::from(old)) as u64,
];

fn below_modulus(residue: u64, old: u64, new: u64) -> u64 {
    new - (old - residue) % old % new
}

/// Lowers a number that sets the modulus, such as a base, and carries the lists' residues along.
pub(super) fn lower_modulus(search: &mut Search) -> Step {
    for (slot, target) in lower_moduli(search) {
        for remap in REMAPS {
            let candidate = with_modulus(search, slot, target, remap);
            if search.attempt(|input| *input = candidate)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Lowers a large modulus, and gives one value each residue in turn. This finds again a sum that
/// has to land on a multiple of the modulus.
pub(super) fn lower_modulus_and_aim(search: &mut Search) -> Step {
    let items = search.items();
    if items.len() > FEW || search.modulus().is_none_or(|modulus| modulus < SMALL / 2) {
        return Ok(());
    }
    for (slot, target) in lower_moduli(search) {
        let base = with_modulus(search, slot, target, REMAPS[0]);
        let modulus = search.task.modulus(&base).filter(|&new| new < SMALL / 2);
        for item in &items {
            for value in (search.floor(item.field)..).take(modulus.unwrap_or(0) as usize) {
                let aimed = |input: &mut Input| {
                    input.clone_from(&base);
                    item.set(input, value);
                };
                if search.attempt(aimed)? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// The lower values to try for each number that the modulus depends on.
fn lower_moduli(search: &Search) -> Vec<(Slot, u64)> {
    let mut targets = Vec::new();
    for slot in search.numbers() {
        let (floor, value) = (search.floor(slot.field), search.get(slot));
        let mut lowest = search.best.clone();
        slot.set(&mut lowest, floor);
        if search.task.modulus(&lowest) != search.modulus() {
            let lower = (floor..=SMALL / 2 + 2).chain([value.isqrt(), value / 2]);
            let lower = lower.filter(|target| (floor..value).contains(target));
            targets.extend(lower.map(|target| (slot, target)));
        }
    }
    targets
}

fn with_modulus(search: &Search, slot: Slot, value: u64, remap: fn(u64, u64, u64) -> u64) -> Input {
    let mut input = search.best.clone();
    slot.set(&mut input, value);
    if let (Some(old), Some(new)) = (search.modulus(), search.task.modulus(&input)) {
        for id in search.lists() {
            let floor = search.floor(id);
            input.edit(id, |values| {
                for value in values {
                    *value = least_congruent(remap(*value % old, old, new), new, floor);
                }
            });
        }
    }
    input
}

/// Lowers all the copies of a value at once.
pub(super) fn lower_equal_values(search: &mut Search) -> Step {
    let mut copies = BTreeMap::<u64, Vec<Slot>>::new();
    for slot in search.slots() {
        copies.entry(search.get(slot)).or_default().push(slot);
    }
    for slots in copies.values().filter(|slots| slots.len() > 1) {
        lower(search, slots)?;
        for in_one_list in slots.chunk_by(|a, b| a.field == b.field) {
            lower(search, in_one_list)?;
        }
    }
    Ok(())
}

/// Divides all the multiples of a factor by it, which keeps what divides what. A factor is a small
/// number or a value of the input, and may leave a 2 behind so that it still divides something.
pub(super) fn divide(search: &mut Search) -> Step {
    let items = search.items();
    let own = items.iter().take(FEW).map(|&slot| search.get(slot));
    let factors: Vec<u64> = own.chain(2..=SMALL).filter(|&factor| factor > 1).collect();
    for factor in factors {
        for left in [1, 2, 3].into_iter().filter(|&left| left < factor) {
            search.attempt(|input| {
                for slot in &items {
                    let value = slot.get(input);
                    if value.is_multiple_of(factor) {
                        slot.set(input, value / factor * left);
                    }
                }
            })?;
        }
    }
    Ok(())
}

/// Removes one value and lowers another.
pub(super) fn remove_and_lower(search: &mut Search) -> Step {
    let slots = search.slots();
    if slots.len() > FEW {
        return Ok(());
    }
    for removed in search.items() {
        for &lowered in slots.iter().filter(|&&slot| slot != removed) {
            for value in few_lower_values(search, lowered) {
                let both = |input: &mut Input| {
                    lowered.set(input, value);
                    input.edit(removed.field, |values| {
                        values.remove(removed.index);
                    });
                };
                if search.attempt(both)? {
                    return Ok(());
                }
            }
        }
    }
    Ok(())
}

/// Lowers two values: by the same amount, or each to a small value of its own.
pub(super) fn lower_pairs(search: &mut Search) -> Step {
    let (slots, before) = (search.slots(), search.successes);
    if slots.len() > FEW / 3 {
        return Ok(());
    }
    for (index, &first) in slots.iter().enumerate() {
        for &second in &slots[..index] {
            lower(search, &[first, second])?;
            let others = few_lower_values(search, second);
            for value in few_lower_values(search, first) {
                for &other in &others {
                    search.attempt(|input| {
                        first.set(input, value);
                        second.set(input, other);
                    })?;
                }
            }
            if search.successes > before {
                return Ok(());
            }
        }
    }
    Ok(())
}
