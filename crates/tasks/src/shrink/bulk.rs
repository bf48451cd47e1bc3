//! Moves on many values of a list at once, which bring a long input down in few runs.

use std::collections::HashMap;
use std::ops::Range;

use super::search::{Search, Step, least_congruent};
use crate::FieldId;

/// Cuts each list to its shortest failing start.
pub(super) fn trim_lists(search: &mut Search) -> Step {
    for id in search.lists() {
        let spare = search.len(id).saturating_sub(1) as u64;
        search.bisect(spare, |input, spare| {
            input.edit(id, |values| values.truncate(spare as usize + 1));
        })?;
    }
    Ok(())
}

/// Gives each list its least values, or its residues, or sorts it.
pub(super) fn simplify_lists(search: &mut Search) -> Step {
    for id in search.lists() {
        let (floor, distinct) = (search.floor(id), search.distinct.contains(&id));
        for modulus in [Some(1), search.modulus()].into_iter().flatten() {
            search.attempt_on(id, |values| reduce(values, modulus, floor, distinct))?;
        }
        // A long list that must stay long is far cheaper to finish once its values are equal.
        if let Some(&last) = search.best.values(id).last() {
            search.attempt_on(id, |values| values.fill(last))?;
        }
        search.attempt_on(id, |values| values.sort_unstable())?;
    }
    Ok(())
}

/// Lowers each value as far as keeps its residue and, if they must be, the values `distinct`.
fn reduce(values: &mut [u64], modulus: u64, floor: u64, distinct: bool) {
    let mut next_free = HashMap::new();
    for value in values {
        *value = least_congruent(*value, modulus, floor);
        if distinct {
            let free = next_free.entry(*value).or_insert(*value);
            (*value, *free) = (*free, free.saturating_add(modulus));
        }
    }
}

/// Removes halves, then quarters, and so on down to single values.
pub(super) fn remove_chunks(search: &mut Search) -> Step {
    for id in search.lists() {
        let mut width = search.len(id);
        while width > 1 {
            width = width.min(search.len(id)).div_ceil(2);
            let mut start = 0;
            while start < search.len(id) {
                let chunk = chunk(search, id, start, width);
                let values = search.best.values(id);
                // Removing either of two equal neighbours leaves the same list.
                let repeats =
                    start >= width && values[start - width..start] == values[chunk.clone()];
                if repeats || !search.attempt_on(id, |values| drop(values.drain(chunk)))? {
                    start += width;
                }
            }
        }
    }
    Ok(())
}

/// Sets halves, then quarters, and so on down to pairs, to the least value.
pub(super) fn lower_chunks(search: &mut Search) -> Step {
    for id in search.lists() {
        if search.distinct.contains(&id) {
            continue;
        }
        let (floor, mut width) = (search.floor(id), search.len(id));
        while width > 2 {
            width = width.div_ceil(2);
            for start in (0..search.len(id)).step_by(width) {
                let chunk = chunk(search, id, start, width);
                if search.best.values(id)[chunk.clone()]
                    .iter()
                    .any(|&value| value > floor)
                {
                    search.attempt_on(id, |values| values[chunk].fill(floor))?;
                }
            }
        }
    }
    Ok(())
}

fn chunk(search: &Search, id: FieldId, start: usize, width: usize) -> Range<usize> {
    start..search.len(id).min(start + width)
}
