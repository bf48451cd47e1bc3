//! Changing many values at once, which simplifies a long input in few runs.

use std::collections::BTreeMap;

use super::remove::MAX_MISSES;
use crate::input::Input;
use crate::model::VariableId;
use crate::shrink::edit::WHOLE_FILE;
use crate::shrink::limits::FEW;
use crate::shrink::order::Scale;
use crate::shrink::search::{Search, Step};

/// Tries to replace all the values of a family at once by the simplest ones: first regardless of
/// what they were, then keeping their order, then keeping which are equal. Last it tries flipping
/// their signs.
pub fn simplify(search: &mut Search) -> Step {
    let (plan, shape) = (search.plan, search.best.shape.clone());
    for family in &plan.families {
        let has_ends = family.iter().any(|&id| shape.is_edge_end(id));
        if !has_ends {
            search.attempt(|input| {
                (family.iter()).for_each(|&id| reduce(input, id, &plan.scales[id], 1));
            })?;
        }
        search.attempt(|input| rank(input, family, &plan.scales))?;
        if !has_ends {
            search.attempt(|input| rename(input, family, &plan.scales))?;
        }
        if family.iter().all(|&id| shape.variables[id].bounds.low < 0) {
            search.attempt(|input| input.map_all(family, |value| -value))?;
        }
    }
    // If many values or lengths cannot be removed, the later passes need far fewer runs once they
    // are all equal.
    for id in (0..shape.variables.len()).filter(|&id| !shape.is_edge_end(id)) {
        let cells = search.best.cells(&[id], WHOLE_FILE);
        if cells.len() > FEW {
            let value = match shape.is_count(id) {
                true => plan.scales[id].at(0, 0),
                false => cells[cells.len() - 1].get(&search.best).unwrap_or(0),
            };
            search.attempt(|input| input.map(id, WHOLE_FILE, |_| value))?;
        }
    }
    Ok(())
}

/// Sets halves of each variable's values to the simplest, then quarters, and so on down to pairs.
pub fn lower_chunks(search: &mut Search) -> Step {
    let shape = search.best.shape.clone();
    for &id in &search.plan.values {
        if shape.is_distinct(id) || shape.is_edge_end(id) {
            continue;
        }
        let mut cells = search.best.cells(&[id], WHOLE_FILE);
        let simplest = search.scale(id).at(0, 0);
        let mut width = cells.len();
        while width > 2 {
            cells.retain(|cell| search.steps_above_simplest(cell) > 0);
            width = width.min(cells.len()).div_ceil(2).max(2);
            let successes = search.successes;
            for chunk in cells.chunks(width) {
                search.attempt(|input| chunk.iter().for_each(|it| it.set(input, simplest)))?;
            }
            if search.successes == successes && cells.len() / width >= MAX_MISSES {
                break;
            }
        }
    }
    Ok(())
}

/// Lowers each value to the least one with the same residue. Values that must be distinct stay so.
pub fn reduce(input: &mut Input, variable: VariableId, scale: &Scale, modulus: i128) {
    let (is_distinct, floor) = (input.shape.is_distinct(variable), scale.floor());
    let mut repeats = BTreeMap::new();
    input.map(variable, WHOLE_FILE, |value| {
        let residue = (scale.magnitude(value) - floor).rem_euclid(modulus);
        let earlier = repeats.entry(residue).or_insert(0);
        let magnitude = floor + residue + modulus * *earlier;
        *earlier += i128::from(is_distinct);
        scale.at(magnitude, 0)
    });
}

/// Closes every gap between the magnitudes of a family, which keeps each sign and each comparison.
fn rank(input: &mut Input, family: &[VariableId], scales: &[Scale]) {
    let mut new = BTreeMap::new();
    for &id in family {
        input.map(id, WHOLE_FILE, |value| {
            let is_signed = matches!(&scales[id], Scale::Range(it) if it.low < 0 && value != 0);
            let least = new.entry(scales[id].magnitude(value)).or_insert(0);
            *least = scales[id].floor().max(*least).max(is_signed.into());
            value
        });
    }
    let mut next = 0;
    for magnitude in new.values_mut() {
        *magnitude = next.max(*magnitude);
        next = *magnitude + 1;
    }
    for &id in family {
        let scale = &scales[id];
        input.map(id, WHOLE_FILE, |it| scale.at(new[&scale.magnitude(it)], it));
    }
}

/// Numbers the values of a family in order of first appearance, so that equal values stay equal.
fn rename(input: &mut Input, family: &[VariableId], scales: &[Scale]) {
    let floor = family.iter().map(|&id| scales[id].floor()).max();
    let mut new = BTreeMap::new();
    for &id in family {
        input.map(id, WHOLE_FILE, |value| {
            let next = floor.unwrap_or(0) + new.len() as i128;
            scales[id].at(*new.entry(value).or_insert(next), 0)
        });
    }
}
