//! Long shots at a smaller input, for when no one position can go as it is.

use super::joint::{likely_values, pairs};
use crate::input::Input;
use crate::shrink::edit::WHOLE;
use crate::shrink::forest::Forest;
use crate::shrink::search::{Search, Step};
use crate::shrink::select::Reading;

/// Keeps one position alone or two, as of test cases, or removes any two, as of brackets.
pub fn remove_two(search: &mut Search) -> Step {
    search.gamble(60, |search| {
        for line in search.lines() {
            let all: Vec<_> = (0..line.len).collect();
            let but = |gone: [usize; 2]| all.iter().copied().filter(move |it| !gone.contains(it));
            let selections = (all.iter().map(|&alone| vec![alone]))
                .chain(pairs(&all).map(|gone| but(gone).collect()))
                .chain(pairs(&all).map(Vec::from));
            for kept in selections {
                search.attempt(|input| line.select(input, &kept, Reading::Positions))?;
            }
        }
        Ok(())
    })
}

/// Removes a position, and adds an amount that goes with it to one that stays.
pub fn merge(search: &mut Search) -> Step {
    search.gamble(40, |search| {
        let (start, cells) = (
            search.best.clone(),
            search.best.cells(&search.plan.amounts, WHOLE),
        );
        for shorter in removals(search) {
            for &id in &search.plan.amounts {
                let sum = |input: &Input| -> i128 {
                    let cells = input.cells(&[id], WHOLE);
                    cells.iter().filter_map(|cell| cell.get(input)).sum()
                };
                let lost = sum(&start) - sum(&shorter);
                for cell in cells.iter().filter(|cell| cell.variable == id && lost != 0) {
                    search.attempt(|input| {
                        input.clone_from(&shorter);
                        cell.update(input, |value| value + lost);
                    })?;
                }
            }
        }
        Ok(())
    })
}

/// Removes a position and changes one value.
pub fn remove_and_change(search: &mut Search) -> Step {
    search.gamble(100, |search| {
        let (removals, mut changes) = (removals(search), Vec::new());
        for shorter in &removals {
            for cell in shorter.cells(&search.plan.values, WHOLE) {
                // A higher end mostly gives a graph that has been tried, under other names.
                let is_end = shorter.shape.is_end(cell.variable);
                let mut values = likely_values(search, shorter, &cell);
                values.retain(|&value| !is_end || Some(value) < cell.get(shorter));
                changes.extend(values.into_iter().enumerate().map(|it| (it, shorter, cell)));
            }
        }
        changes.sort_by_key(|&((turn, _), ..)| turn);
        for ((_, value), shorter, cell) in changes {
            search.attempt(|input| {
                input.clone_from(shorter);
                cell.set(input, value);
            })?;
        }
        Ok(())
    })
}

/// Contracts any edge into either of its ends. The walk of a graph gives each vertex only one heir.
pub fn contract(search: &mut Search) -> Step {
    search.gamble(40, |search| {
        for mut line in search.lines() {
            for edge in line.edges(&search.best).into_iter().flatten() {
                line.forest = Some(Forest::new(line.len, &[edge], None));
                for gone in edge {
                    let kept: Vec<_> = (0..line.len).filter(|&vertex| vertex != gone).collect();
                    search.attempt(|input| line.select(input, &kept, Reading::Positions))?;
                }
            }
        }
        Ok(())
    })
}

/// The best input without each one of its positions, not yet repaired.
fn removals(search: &Search) -> Vec<Input> {
    let mut removals = Vec::new();
    for line in search.lines() {
        for gone in 0..line.len {
            let mut input = search.best.clone();
            line.select(
                &mut input,
                &line.without(gone..gone + 1),
                Reading::Positions,
            );
            if !removals.contains(&input) {
                removals.push(input);
            }
        }
    }
    removals
}
