//! Changing the order of rows, the names of vertices, and the kinds of rows.

use super::joint::pairs;
use crate::input::{Input, Table};
use crate::model::{LevelId, Part, Path, VariableId};
use crate::shrink::edit::{Cell, WHOLE_FILE};
use crate::shrink::forest::Forest;
use crate::shrink::limits::{FEW, MANY};
use crate::shrink::order::Scale;
use crate::shrink::search::{Search, Step};
use crate::shrink::select::IndexMeaning;
use crate::shrink::sequence::Sequence;

/// Renumbers and sorts each graph in a standard way. Many removals then give the same input, which
/// needs only one run.
pub fn normalise_graphs(search: &mut Search) -> Step {
    let (plan, shape) = (search.plan, search.best.shape.clone());
    if search.size() > MANY || shape.graphs().next().is_none() {
        return Ok(());
    }
    let sequences = graph_sequences(search);
    for order in [from_highest_degree, in_preorder] {
        let is_normal = search.attempt(|input| {
            renumber(input, &sequences, order);
            flip_edges(input);
            for graph in shape.graphs().filter(|graph| graph.columns().is_some()) {
                sort_rows(input, graph.edges, &plan.scales);
            }
        })?;
        if is_normal {
            break;
        }
    }
    Ok(())
}

/// Tries renumbering the vertices, flipping the edges and sorting the rows, each as an edit of its
/// own.
pub fn sort(search: &mut Search) -> Step {
    for order in [in_preorder, by_first_mention] {
        let sequences = graph_sequences(search);
        search.attempt(|input| renumber(input, &sequences, order))?;
    }
    search.attempt(flip_edges)?;
    let scales = &search.plan.scales;
    for level in 1..search.best.shape.levels.len() {
        search.attempt(|input| sort_rows(input, level, scales))?;
    }
    Ok(())
}

fn graph_sequences<'a>(search: &Search<'a>) -> Vec<Sequence<'a>> {
    let axes = search.plan.axes.iter().filter(|axis| axis.graph.is_some());
    axes.flat_map(|axis| search.sequences_of(axis)).collect()
}

fn renumber(input: &mut Input, sequences: &[Sequence], order: fn(&Sequence, &Input) -> Vec<usize>) {
    for sequence in sequences {
        sequence.select(input, &order(sequence, input), IndexMeaning::Queries);
    }
}

fn in_preorder(sequence: &Sequence, _: &Input) -> Vec<usize> {
    let forests = sequence.forest.iter();
    forests.flat_map(|it| it.order.clone()).collect()
}

/// A depth-first order from the vertex with the most edges. Its number is written most often, so it
/// should be the least.
fn from_highest_degree(sequence: &Sequence, input: &Input) -> Vec<usize> {
    let edges: Vec<_> = sequence.edges(input).into_iter().flatten().collect();
    let mut degrees = vec![0; sequence.len];
    edges.iter().flatten().for_each(|&end| degrees[end] += 1);
    let hub = (0..sequence.len)
        .rev()
        .max_by_key(|&vertex| degrees[vertex]);
    Forest::new(sequence.len, &edges, hub).order
}

fn by_first_mention(sequence: &Sequence, input: &Input) -> Vec<usize> {
    let ends = sequence.edges(input).into_iter().flatten().flatten();
    let mut is_met = vec![false; sequence.len];
    (ends.chain(0..sequence.len))
        .filter(|&vertex| !std::mem::replace(&mut is_met[vertex], true))
        .collect()
}

/// Puts the lesser end of each edge first.
fn flip_edges(input: &mut Input) {
    let shape = input.shape.clone();
    for (graph, ends) in shape.graphs().filter_map(|it| Some((it, it.columns()?))) {
        for path in input.paths(graph.edges, WHOLE_FILE) {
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
    for path in input.tables(id, WHOLE_FILE) {
        let mut rows: Vec<_> = input.rows(id, &path).collect();
        rows.sort_by_cached_key(|row| {
            let rank = |&id: &VariableId| Some(scales[id].rank(input.value(id, row)?));
            level.variables.iter().map(rank).collect::<Vec<_>>()
        });
        let rows: Vec<_> = rows.iter().map(|row| row[level.depth]).collect();
        input.pick_rows(id, &path, &rows);
    }
}

/// Swaps two positions, with or without renumbering the indices that name them, and then tries
/// swapping two values.
pub fn swap(search: &mut Search) -> Step {
    search.with_run_limit(40, |search| {
        for sequence in search.sequences() {
            let positions: Vec<_> = (0..sequence.len).collect();
            for [a, b] in pairs(&positions) {
                let mut order = positions.clone();
                order.swap(a, b);
                for meaning in [IndexMeaning::Queries, IndexMeaning::Values] {
                    search.attempt(|input| sequence.select(input, &order, meaning))?;
                }
            }
        }
        for [a, b] in pairs(&search.best.cells(&search.plan.amounts, WHOLE_FILE)) {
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
        let paths = search.best.paths(id, WHOLE_FILE);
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
        let parts = level.kinds[kind].parts.iter();
        parts.filter_map(|part| match *part {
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
