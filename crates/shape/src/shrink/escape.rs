//! Long shots at a smaller input, for when no one position can go as it is.

use super::edit::{Cell, WHOLE};
use super::joint::{few_lower_values, pairs};
use super::line::Line;
use super::search::{Search, Step};
use super::select::Reading;
use crate::Input;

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
    search.gamble(150, |search| {
        for shorter in removals(search) {
            for cell in shorter.cells(&search.plan.values, WHOLE) {
                for value in few_lower_values(search, &cell) {
                    search.attempt(|input| {
                        input.clone_from(&shorter);
                        cell.set(input, value);
                    })?;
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
