//! Changes to numbers that keep a failure only when they are made together.

use std::collections::{BTreeMap, HashSet};

use super::single::{lower, lower_within};
use crate::input::Input;
use crate::model::{HUGE, VariableId};
use crate::shrink::edit::{Cell, WHOLE_FILE};
use crate::shrink::limits::{FEW, SMALL};
use crate::shrink::search::{Search, Step};

/// Lowers all the copies of a value at once.
pub fn lower_equal_values(search: &mut Search) -> Step {
    for family in &search.plan.families {
        let copies = by_magnitude(search, family);
        for cells in copies.values().filter(|cells| cells.len() > 1) {
            lower(search, cells)?;
        }
    }
    Ok(())
}

/// Lowers a value together with all that are above it, which keeps their order and their
/// differences.
pub fn close_gaps(search: &mut Search) -> Step {
    for family in &search.plan.families {
        let (magnitudes, copies): (Vec<_>, Vec<_>) =
            by_magnitude(search, family).into_iter().unzip();
        for at in (0..copies.len()).filter(|_| copies.len() <= FEW) {
            let cells = copies[at..].concat();
            let gap = (at.checked_sub(1)).map_or(HUGE, |below| magnitudes[at] - magnitudes[below]);
            if cells.len() > 1 {
                lower_within(search, &cells, gap)?;
            }
        }
    }
    Ok(())
}

/// Divides all the multiples of a factor by it, which keeps what divides what. A factor is a small
/// number or a value of the input, and may leave a 2 or a 3 behind so that it still divides
/// something.
pub fn divide(search: &mut Search) -> Step {
    let amounts = &search.plan.amounts;
    let cells = search.best.cells(amounts, WHOLE_FILE);
    let own = cells.iter().take(FEW).filter_map(|it| it.get(&search.best));
    let factors: Vec<_> = own.map(i128::abs).chain(2..=SMALL).collect();
    for factor in factors {
        for left in (1..=3).filter(|&left| left < factor) {
            let divided = |value: i128| match value % factor {
                0 => value / factor * left,
                _ => value,
            };
            search.attempt(|input| input.map_all(amounts, divided))?;
        }
    }
    Ok(())
}

/// Moves as much as fits from each amount to the last one with room, which keeps their sum.
pub fn transfer(search: &mut Search) -> Step {
    for &id in &search.plan.amounts {
        let (scale, cells) = (search.scale(id), search.best.cells(&[id], WHOLE_FILE));
        for (at, from) in cells.iter().enumerate().filter(|_| cells.len() <= FEW) {
            let moved = |to: &Cell| {
                let old = to.get(&search.best)?;
                let new = scale.lowered(old, -search.steps_above_simplest(from));
                Some((*to, scale.magnitude(new) - scale.magnitude(old))).filter(|it| it.1 > 0)
            };
            if let Some((to, amount)) = cells[at + 1..].iter().rev().find_map(moved) {
                search.attempt(|input| {
                    from.update(input, |old| scale.lowered(old, amount));
                    to.update(input, |old| scale.lowered(old, -amount));
                })?;
            }
        }
    }
    Ok(())
}

/// Lowers two values: by the same amount, or each to a small value of its own.
pub fn lower_pairs(search: &mut Search) -> Step {
    let mut cells = search.best.cells(&search.plan.values, WHOLE_FILE);
    cells.retain(|cell| search.steps_above_simplest(cell) > 0);
    // This is outside the limit on runs, which would end the binary search at its first success.
    for pair in pairs(&cells).take_while(|_| cells.len() <= 8) {
        lower(search, &pair)?;
    }
    search.with_run_limit(80, |search| {
        let lower_values = |search: &Search, cell: &Cell| {
            let (scale, old) = (search.scale(cell.variable), cell.get(&search.best));
            let mut values = likely_values(search, &search.best, cell);
            values.retain(|&new| old.is_some_and(|old| scale.rank(new) < scale.rank(old)));
            values
        };
        for [first, second] in pairs(&cells) {
            let others = lower_values(search, &second);
            for value in lower_values(search, &first) {
                for &other in &others {
                    search.attempt(|input| {
                        first.set(input, value);
                        second.set(input, other);
                    })?;
                }
            }
        }
        Ok(())
    })
}

/// The few values most worth trying in place of one, the likeliest first: its neighbours, the
/// values of its family, the simplest values, and its half.
pub fn likely_values(search: &Search, input: &Input, cell: &Cell) -> Vec<i128> {
    let (scale, Some(old)) = (search.scale(cell.variable), cell.get(input)) else {
        return Vec::new();
    };
    let mut families = search.plan.families.iter();
    let family = families.find(|family| family.contains(&cell.variable));
    let relatives = input.cells(family.map_or(&[], Vec::as_slice), WHOLE_FILE);
    let mut seen = HashSet::from([old]);
    ([1, -1].map(|steps| scale.lowered(old, steps)).into_iter())
        .chain(relatives.iter().filter_map(|other| other.get(input)))
        .chain(scale.simplest().into_iter().take(SMALL as usize / 2))
        .chain([scale.at(scale.magnitude(old) / 2, old)])
        .filter(|&value| seen.insert(value))
        .collect()
}

/// Every pair of items, each in its order, with the pairs that are closest together first.
pub fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> {
    (1..items.len()).flat_map(|gap| items.iter().zip(&items[gap..]).map(|(&a, &b)| [a, b]))
}

fn by_magnitude(search: &Search, family: &[VariableId]) -> BTreeMap<i128, Vec<Cell>> {
    let mut copies = BTreeMap::<_, Vec<_>>::new();
    for cell in search.best.cells(family, WHOLE_FILE) {
        let magnitude = search.scale(cell.variable).floor() + search.steps_above_simplest(&cell);
        copies.entry(magnitude).or_default().push(cell);
    }
    copies
}
