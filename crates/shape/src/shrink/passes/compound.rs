//! Removals that are combined with a second change, for when no single position can be removed by
//! itself. They seldom succeed, so each has a limit on its runs.

use super::joint::{likely_values, pairs};
use crate::input::Input;
use crate::shrink::edit::WHOLE_FILE;
use crate::shrink::forest::Forest;
use crate::shrink::search::{Search, Step};
use crate::shrink::select::IndexMeaning;

/// Keeps just one or two positions, which suits test cases, or removes any two, which suits
/// brackets.
pub fn remove_two(search: &mut Search) -> Step {
    search.with_run_limit(60, |search| {
        for sequence in search.sequences() {
            let all: Vec<_> = (0..sequence.len).collect();
            let but = |gone: [usize; 2]| all.iter().copied().filter(move |it| !gone.contains(it));
            let selections = (all.iter().map(|&alone| vec![alone]))
                .chain(pairs(&all).map(|gone| but(gone).collect()))
                .chain(pairs(&all).map(Vec::from));
            for kept in selections {
                search.attempt(|input| sequence.select(input, &kept, IndexMeaning::Positions))?;
            }
        }
        Ok(())
    })
}

/// Removes a position, and adds its amount to that of another, which keeps their sum.
pub fn merge(search: &mut Search) -> Step {
    search.with_run_limit(40, |search| {
        let start = search.best.clone();
        let cells = start.cells(&search.plan.amounts, WHOLE_FILE);
        for shorter in removals(search) {
            for &id in &search.plan.amounts {
                let sum = |input: &Input| -> i128 {
                    let cells = input.cells(&[id], WHOLE_FILE);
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
    search.with_run_limit(100, |search| {
        let (removals, mut changes) = (removals(search), Vec::new());
        for shorter in &removals {
            for cell in shorter.cells(&search.plan.values, WHOLE_FILE) {
                // A higher end mostly gives a graph that has been tried, under other names.
                let is_edge_end = shorter.shape.is_edge_end(cell.variable);
                let mut values = likely_values(search, shorter, &cell);
                values.retain(|&value| !is_edge_end || Some(value) < cell.get(shorter));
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

/// Contracts any edge into either of its ends. The other passes merge a vertex only into its parent
/// in the spanning forest.
pub fn contract(search: &mut Search) -> Step {
    search.with_run_limit(40, |search| {
        for mut sequence in search.sequences() {
            for edge in sequence.edges(&search.best).into_iter().flatten() {
                sequence.forest = Some(Forest::new(sequence.len, &[edge], None));
                for gone in edge {
                    let kept: Vec<_> = (0..sequence.len).filter(|&vertex| vertex != gone).collect();
                    search
                        .attempt(|input| sequence.select(input, &kept, IndexMeaning::Positions))?;
                }
            }
        }
        Ok(())
    })
}

/// The best input without each one of its positions, not yet repaired.
fn removals(search: &Search) -> Vec<Input> {
    let mut removals = Vec::new();
    for sequence in search.sequences() {
        for gone in 0..sequence.len {
            let mut input = search.best.clone();
            sequence.remove(&mut input, gone..gone + 1);
            if !removals.contains(&input) {
                removals.push(input);
            }
        }
    }
    removals
}
