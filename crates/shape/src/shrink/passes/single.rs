//! Lowering one value, or several by the same amount.

use crate::model::{HUGE, Shape, VariableId};
use crate::shrink::edit::{Cell, WHOLE_FILE};
use crate::shrink::search::{Search, Step};

/// Lowers each number outside the lists. The repair then cuts the lists that it counts and lowers
/// the values that it bounds.
pub fn lower_scalars(search: &mut Search) -> Step {
    lower_all(search, Shape::is_scalar)
}

/// Lowers each value of the lists and rows.
pub fn lower_each(search: &mut Search) -> Step {
    lower_all(search, |shape, id| !shape.is_scalar(id))
}

/// Tries each of the simplest values in each place. Among small values a failure often comes and
/// goes, so a binary search would miss some.
pub fn try_simplest(search: &mut Search) -> Step {
    for id in 0..search.best.shape.variables.len() {
        let (scale, simplest) = (search.scale(id), search.scale(id).simplest());
        for cell in search.best.cells(&[id], WHOLE_FILE) {
            let Some(old) = cell.get(&search.best) else {
                continue;
            };
            let opposite = Some(-old).filter(|_| old < 0);
            let others = opposite.into_iter().chain([scale.lowered(old, 1)]);
            for new in simplest.iter().copied().chain(others) {
                if scale.rank(new) < scale.rank(old) && search.attempt(|it| cell.set(it, new))? {
                    break;
                }
            }
        }
    }
    Ok(())
}

fn lower_all(search: &mut Search, is_chosen: fn(&Shape, VariableId) -> bool) -> Step {
    let shape = &search.best.shape;
    let variables = (0..shape.variables.len()).filter(|&id| is_chosen(shape, id));
    let cells = search.best.cells(&Vec::from_iter(variables), WHOLE_FILE);
    cells.into_iter().try_for_each(|it| lower(search, &[it]))
}

/// Lowers these values, all by the same amount.
pub fn lower(search: &mut Search, cells: &[Cell]) -> Step {
    lower_within(search, cells, HUGE)
}

/// The same, by at most `limit`.
pub fn lower_within(search: &mut Search, cells: &[Cell], limit: i128) -> Step {
    let scales = &search.plan.scales;
    // Steps of a whole modulus are tried first, since they keep the residues and so most likely the
    // failure.
    let modulus = (cells.iter().map(|cell| search.best.modulus(cell.variable))).min();
    for stride in modulus.flatten().into_iter().chain([1]) {
        let steps = cells.iter().map(|cell| search.steps_above_simplest(cell));
        let strides = steps.fold(limit, Ord::min) / stride;
        search.search_least(strides, |input, left| {
            for cell in cells {
                let steps = (strides - left) * stride;
                cell.update(input, |value| scales[cell.variable].lowered(value, steps));
            }
        })?;
    }
    Ok(())
}
