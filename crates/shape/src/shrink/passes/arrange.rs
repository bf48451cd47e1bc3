//! Changing the order of rows, the names of vertices, and the kinds of rows.

use super::joint::pairs;
use crate::input::{Input, Table};
use crate::model::{LevelId, Part, Path, VariableId};
use crate::shrink::edit::{Cell, WHOLE};
use crate::shrink::forest::Forest;
use crate::shrink::limits::{FEW, MANY};
use crate::shrink::line::Line;
use crate::shrink::order::Scale;
use crate::shrink::search::{Search, Step};
use crate::shrink::select::Reading;

/// Writes each graph in a standard way, after which many removals give the same input.
pub fn tidy_graphs(search: &mut Search) -> Step {
    let (plan, shape) = (search.plan, search.best.shape.clone());
    if search.size() > MANY || shape.graphs().next().is_none() {
        return Ok(());
    }
    let lines = graph_lines(search);
    for order in [from_hub, by_walk] {
        let is_tidy = search.attempt(|input| {
            renumber(input, &lines, order);
            turn_edges(input);
            for graph in shape.graphs().filter(|graph| graph.columns().is_some()) {
                sort_rows(input, graph.edges, &plan.scales);
            }
        })?;
        if is_tidy {
            break;
        }
    }
    Ok(())
}

/// Renumbers vertices, turns edges and sorts rows, each on its own.
pub fn sort(search: &mut Search) -> Step {
    for order in [by_walk, by_mention] {
        let lines = graph_lines(search);
        search.attempt(|input| renumber(input, &lines, order))?;
    }
    search.attempt(turn_edges)?;
    let scales = &search.plan.scales;
    for level in 1..search.best.shape.levels.len() {
        search.attempt(|input| sort_rows(input, level, scales))?;
    }
    Ok(())
}

fn graph_lines<'a>(search: &Search<'a>) -> Vec<Line<'a>> {
    let axes = search.plan.axes.iter().filter(|axis| axis.graph.is_some());
    axes.flat_map(|axis| search.lines_of(axis)).collect()
}

fn renumber(input: &mut Input, lines: &[Line], order: fn(&Line, &Input) -> Vec<usize>) {
    for line in lines {
        line.select(input, &order(line, input), Reading::Queries);
    }
}

fn by_walk(line: &Line, _: &Input) -> Vec<usize> {
    line.forest.iter().flat_map(|it| it.order.clone()).collect()
}

/// A walk from the vertex with the most edges, since its number is written most often.
fn from_hub(line: &Line, input: &Input) -> Vec<usize> {
    let edges: Vec<_> = line.edges(input).into_iter().flatten().collect();
    let mut degrees = vec![0; line.len];
    edges.iter().flatten().for_each(|&end| degrees[end] += 1);
    let hub = (0..line.len).rev().max_by_key(|&vertex| degrees[vertex]);
    Forest::new(line.len, &edges, hub).order
}

fn by_mention(line: &Line, input: &Input) -> Vec<usize> {
    let ends = line.edges(input).into_iter().flatten().flatten();
    let mut is_met = vec![false; line.len];
    (ends.chain(0..line.len))
        .filter(|&vertex| !std::mem::replace(&mut is_met[vertex], true))
        .collect()
}

/// Puts the lesser end of each edge first.
fn turn_edges(input: &mut Input) {
    let shape = input.shape.clone();
    for (graph, ends) in shape.graphs().filter_map(|it| Some((it, it.columns()?))) {
        for path in input.paths(graph.edges, WHOLE) {
            let [u, v] = ends.map(|variable| Cell { variable, path });
            if u.get(input) > v.get(input) {
                u.swap(input, &v);
            }
        }
    }
}

fn sort_rows(input: &mut Input, id: LevelId, scales: &[Scale]) {
    let shape = input.shape.clone();
    let level = &shape.levels[id];
    for path in input.tables(id, WHOLE) {
        let mut rows: Vec<_> = input.rows(id, &path).collect();
        rows.sort_by_cached_key(|row| {
            let rank = |&id: &VariableId| Some(scales[id].rank(input.value(id, row)?));
            level.variables.iter().map(rank).collect::<Vec<_>>()
        });
        let rows: Vec<_> = rows.iter().map(|row| row[level.depth]).collect();
        input.pick_rows(id, &path, &rows);
    }
}

/// Swaps two positions, with the numbers that name them or without, or else two values.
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
        for [a, b] in pairs(&search.best.cells(&search.plan.amounts, WHOLE)) {
            search.attempt(|input| a.swap(input, &b))?;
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
