//! Changing many values at once, which simplifies a long input in few runs.

use std::collections::BTreeMap;

use super::remove::PATIENCE;
use crate::input::Input;
use crate::model::VariableId;
use crate::shrink::edit::WHOLE;
use crate::shrink::limits::FEW;
use crate::shrink::order::Scale;
use crate::shrink::search::{Search, Step};

/// Gives each family the simplest values that keep nothing, or their order, or which are equal, or
/// their magnitudes.
pub fn simplify(search: &mut Search) -> Step {
    let (plan, shape) = (search.plan, search.best.shape.clone());
    for family in &plan.families {
        let has_ends = family.iter().any(|&id| shape.is_end(id));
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
            search.attempt(|input| {
                (family.iter()).for_each(|&id| input.map(id, WHOLE, |value| -value));
            })?;
        }
    }
    // Many values that must stay are far cheaper to finish once they are equal, and so are many lengths.
    for id in (0..shape.variables.len()).filter(|&id| !shape.is_end(id)) {
        let cells = search.best.cells(&[id], WHOLE);
        if cells.len() > FEW {
            let value = match shape.is_count(id) {
                true => plan.scales[id].at(0, 0),
                false => cells[cells.len() - 1].get(&search.best).unwrap_or(0),
            };
            search.attempt(|input| input.map(id, WHOLE, |_| value))?;
        }
    }
    Ok(())
}

/// Sets halves of each variable's values to the simplest, then quarters, and so on down to pairs.
pub fn lower_chunks(search: &mut Search) -> Step {
    let shape = search.best.shape.clone();
    for &id in &search.plan.values {
        if shape.is_distinct(id) || shape.is_end(id) {
            continue;
        }
        let (mut cells, simplest) = (search.best.cells(&[id], WHOLE), search.scale(id).at(0, 0));
        let mut width = cells.len();
        while width > 2 {
            cells.retain(|cell| search.height(cell) > 0);
            width = width.min(cells.len()).div_ceil(2).max(2);
            let successes = search.successes;
            for chunk in cells.chunks(width) {
                search.attempt(|input| chunk.iter().for_each(|it| it.set(input, simplest)))?;
            }
            if search.successes == successes && cells.len() / width >= PATIENCE {
                break;
            }
        }
    }
    Ok(())
}

/// Lowers each value as far as keeps its residue and, if they must be, the values distinct.
pub fn reduce(input: &mut Input, variable: VariableId, scale: &Scale, modulus: i128) {
    let (is_distinct, floor) = (input.shape.is_distinct(variable), scale.floor());
    let mut repeats = BTreeMap::new();
    input.map(variable, WHOLE, |value| {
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
        input.map(id, WHOLE, |value| {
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
        input.map(id, WHOLE, |it| scale.at(new[&scale.magnitude(it)], it));
    }
}

/// Numbers the values of a family as they first appear, which keeps those that are equal so.
fn rename(input: &mut Input, family: &[VariableId], scales: &[Scale]) {
    let floor = family.iter().map(|&id| scales[id].floor()).max();
    let mut new = BTreeMap::new();
    for &id in family {
        input.map(id, WHOLE, |value| {
            let next = floor.unwrap_or(0) + new.len() as i128;
            scales[id].at(*new.entry(value).or_insert(next), 0)
        });
    }
}
