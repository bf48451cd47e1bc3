//! Changing the order of rows, the names of vertices, and the kinds of rows.

use super::FEW;
use super::edit::{Cell, WHOLE};
use super::joint::pairs;
use super::search::{Search, Step};
use super::select::Reading;
use crate::Input;
use crate::input::Table;
use crate::model::{LevelId, Part, Path};

/// Numbers each graph's vertices as a walk meets them, turns its edges upwards, and sorts each level's rows.
pub fn sort(search: &mut Search) -> Step {
    let (plan, shape) = (search.plan, search.best.shape.clone());
    for axis in plan.axes.iter().filter(|axis| axis.graph.is_some()) {
        for path in search.best.paths(axis.scope, WHOLE) {
            let Some(line) = search.line(axis, &path) else {
                continue;
            };
            let mut order: Vec<_> = line
                .edges(&search.best)
                .into_iter()
                .flatten()
                .flatten()
                .collect();
            let mut is_met = vec![false; line.len];
            order.extend(0..line.len);
            order.retain(|&vertex| !std::mem::replace(&mut is_met[vertex], true));
            let walk = line.forest.as_ref().map(|forest| &forest.order);
            for order in walk.into_iter().chain([&order]) {
                if search.attempt(|input| line.select(input, order, Reading::Queries))? {
                    break;
                }
            }
        }
    }
    for (graph, ends) in shape.graphs().filter_map(|it| Some((it, it.columns()?))) {
        search.attempt(|input| {
            for path in input.paths(graph.edges, WHOLE) {
                let [u, v] = ends.map(|variable| Cell { variable, path });
                if u.get(input) > v.get(input) {
                    u.swap(input, &v);
                }
            }
        })?;
    }
    for (id, level) in shape.levels.iter().enumerate().skip(1) {
        search.attempt(|input| {
            for path in input.tables(id, WHOLE) {
                let mut rows: Vec<_> = input.rows(id, &path).collect();
                rows.sort_by_cached_key(|row| {
                    let rank = |&id: &usize| Some(plan.scales[id].rank(input.value(id, row)?));
                    level.variables.iter().map(rank).collect::<Vec<_>>()
                });
                let rows: Vec<_> = rows.iter().map(|row| row[level.depth]).collect();
                input.pick_rows(id, &path, &rows);
            }
        })?;
    }
    Ok(())
}

/// Swaps two positions, with the numbers that name them or without.
pub fn swap(search: &mut Search) -> Step {
    search.gamble(40, |search| {
        for line in search.lines() {
            let positions: Vec<_> = (0..line.len).collect();
            for [a, b] in pairs(&positions) {
                let mut order = positions.clone();
                order.swap(a, b);
                for reading in [Reading::Queries, Reading::Values] {
                    search.attempt(|input| line.select(input, &order, reading))?;
                }
            }
        }
        Ok(())
    })
}

/// Gives each row a shorter or an earlier kind.
pub fn change_kinds(search: &mut Search) -> Step {
    let shape = search.best.shape.clone();
    for (id, level) in shape.levels.iter().enumerate() {
        if level.kinds.len() == 1 {
            continue;
        }
        let paths = search.best.paths(id, WHOLE);
        for path in paths.iter().filter(|_| paths.len() <= FEW) {
            for kind in 0..level.kinds.len() {
                search.attempt(|input| set_kind(input, id, path, kind))?;
            }
        }
    }
    Ok(())
}

/// The new kind's values are the old one's, in the same order.
fn set_kind(input: &mut Input, id: LevelId, path: &Path, kind: usize) {
    let shape = input.shape.clone();
    let (level, row) = (&shape.levels[id], path[shape.levels[id].depth]);
    let Some(table) = input.table_mut(id, path).filter(|table| row < table.len) else {
        return;
    };
    let variables = |kind: usize| {
        level.kinds[kind]
            .parts
            .iter()
            .filter_map(|part| match *part {
                Part::Value(id) => Some(&shape.variables[id]),
                _ => None,
            })
    };
    let old: Vec<_> = variables(table.kind(row))
        .map(|variable| std::mem::take(&mut table.columns[variable.slot][row]))
        .collect();
    table.kinds[row] = kind as u8;
    for (variable, value) in variables(kind).zip(old.into_iter().chain(std::iter::repeat(0))) {
        table.columns[variable.slot][row] =
            value.min(variable.bounds.high).max(variable.bounds.low);
    }
    for &child in &level.children {
        if !table.is_of(row, shape.levels[child].held_by) {
            table.children[shape.levels[child].slot][row] = Table::new(&shape, child);
        }
    }
}
