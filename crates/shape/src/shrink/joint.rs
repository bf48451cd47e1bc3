//! Changes to numbers that keep a failure only when they are made together.

use std::collections::BTreeMap;

use super::edit::{Cell, WHOLE};
use super::search::{Search, Step};
use super::single::{lower, lower_within};
use super::{FEW, SMALL};
use crate::model::{HUGE, VariableId};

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

/// Lowers a value together with all that are above it, which keeps their order and their differences.
pub fn close_gaps(search: &mut Search) -> Step {
    for family in &search.plan.families {
        let (magnitudes, copies): (Vec<_>, Vec<_>) =
            by_magnitude(search, family).into_iter().unzip();
        for at in (0..copies.len()).filter(|_| copies.len() <= FEW) {
            let cells = copies[at..].concat();
            let gap = (at.checked_sub(1)).map_or(HUGE, |below| magnitudes[at] - magnitudes[below]);
            let room = cells
                .iter()
                .map(|cell| search.height(cell))
                .fold(gap, Ord::min);
            if cells.len() > 1 {
                lower_within(search, &cells, room)?;
            }
        }
    }
    Ok(())
}

/// Divides all the multiples of a factor by it, which keeps what divides what. A factor is a small
/// number or a value of the input, and may leave a 2 or a 3 behind so that it still divides something.
pub fn divide(search: &mut Search) -> Step {
    let amounts = &search.plan.amounts;
    let cells = search.best.cells(amounts, WHOLE);
    let own = cells.iter().take(FEW).filter_map(|it| it.get(&search.best));
    let factors: Vec<_> = own.map(i128::abs).chain(2..=SMALL).collect();
    for factor in factors {
        for left in (1..=3).filter(|&left| left < factor) {
            let divided = |it: i128| {
                if it % factor == 0 {
                    it / factor * left
                } else {
                    it
                }
            };
            search.attempt(|input| amounts.iter().for_each(|&id| input.map(id, WHOLE, divided)))?;
        }
    }
    Ok(())
}

/// Moves as much as fits from one amount to a later one, which keeps their sum.
pub fn transfer(search: &mut Search) -> Step {
    search.gamble(30, |search| {
        let cells = search.best.cells(&search.plan.amounts, WHOLE);
        for [from, to] in pairs(&cells).filter(|[from, to]| from.variable == to.variable) {
            let (scale, room) = (search.scale(to.variable), search.height(&from));
            search.attempt(|input| {
                let mut moved = 0;
                to.update(input, |old| {
                    let new = scale.lowered(old, -room);
                    moved = scale.magnitude(new) - scale.magnitude(old);
                    new
                });
                from.update(input, |old| scale.lowered(old, moved));
            })?;
        }
        Ok(())
    })
}

/// Lowers two values: by the same amount, or each to a small value of its own.
pub fn lower_pairs(search: &mut Search) -> Step {
    let mut cells = search.best.cells(&search.plan.values, WHOLE);
    cells.retain(|cell| search.height(cell) > 0);
    // A descent is no gamble: it must go on after its first success.
    for pair in pairs(&cells).take_while(|_| cells.len() <= 8) {
        lower(search, &pair)?;
    }
    search.gamble(100, |search| {
        for [first, second] in pairs(&cells) {
            let others = few_lower_values(search, &second);
            for value in few_lower_values(search, &first) {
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

/// The values to try in place of one, when a move can afford only a few: the simplest, those that the
/// input has elsewhere, and its half.
pub fn few_lower_values(search: &Search, cell: &Cell) -> Vec<i128> {
    let (scale, input) = (search.scale(cell.variable), &search.best);
    let Some(old) = cell.get(input) else {
        return Vec::new();
    };
    let elsewhere = input.cells(&search.plan.values, WHOLE);
    let mut values = scale.simplest();
    values.truncate(SMALL as usize / 2);
    values.extend(elsewhere.iter().filter_map(|other| other.get(input)));
    values.push(scale.at(scale.magnitude(old) / 2, old));
    values.retain(|&value| scale.rank(value) < scale.rank(old));
    values.sort_by_key(|&value| scale.rank(value));
    values.dedup();
    values
}

/// Each two of these, in their order, and neighbours first.
pub fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> {
    (1..items.len()).flat_map(|gap| items.iter().zip(&items[gap..]).map(|(&a, &b)| [a, b]))
}

fn by_magnitude(search: &Search, family: &[VariableId]) -> BTreeMap<i128, Vec<Cell>> {
    let mut copies = BTreeMap::<_, Vec<_>>::new();
    for cell in search.best.cells(family, WHOLE) {
        let magnitude = search.scale(cell.variable).floor() + search.height(&cell);
        copies.entry(magnitude).or_default().push(cell);
    }
    copies
}
