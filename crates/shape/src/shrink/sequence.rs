//! The positions of an axis in one input.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::FixedState;

use super::axis::Axis;
use super::edit::WHOLE_FILE;
use super::forest::Forest;
use super::search::Search;
use crate::input::Input;
use crate::model::{LevelId, Path};

/// An axis within one row of its scope. Positions are counted from 0.
pub struct Sequence<'a> {
    pub axis: &'a Axis,
    pub path: Path,
    pub len: usize,
    /// The number by which the input names position 0.
    pub first: i128,
    pub forest: Option<Forest>,
}

impl<'a> Search<'a> {
    pub fn sequences(&self) -> Vec<Sequence<'a>> {
        let axes = self.plan.axes.iter();
        axes.flat_map(|axis| self.sequences_of(axis)).collect()
    }

    pub fn sequences_of(&self, axis: &'a Axis) -> impl Iterator<Item = Sequence<'a>> {
        let paths = self.best.paths(axis.scope, WHOLE_FILE).into_iter();
        paths.filter_map(move |path| self.sequence(axis, &path))
    }

    /// `None` if it has far more positions than the input has values, as a graph with few edges
    /// may.
    pub fn sequence(&self, axis: &'a Axis, path: &Path) -> Option<Sequence<'a>> {
        let input = &self.best;
        let evaluate = |expression| input.evaluate(expression, path).ok();
        let (first, len) = if let Some(graph) = &axis.graph {
            let first = evaluate(&graph.vertices[0])?;
            (first, evaluate(&graph.vertices[1])? - first + 1)
        } else {
            let lens = axis.levels.iter().flat_map(|&level| {
                let tables = input.tables(level, (axis.scope, path)).into_iter();
                tables.map(move |path| input.len(level, &path) as i128)
            });
            // An index may name a position with no row, as in `p[2..n]` or `x[1..n-2]`.
            let rows = lens.max().unwrap_or(0);
            (axis.first, evaluate(&axis.extent)?.clamp(rows, rows + 2))
        };
        let mut sequence = Sequence {
            axis,
            path: *path,
            len: (usize::try_from(len).ok()).filter(|&len| len <= 2 * self.size() + 16)?,
            first,
            forest: None,
        };
        if axis.graph.is_some() {
            let edges: Vec<_> = sequence.edges(input).into_iter().flatten().collect();
            sequence.forest = Some(Forest::new(sequence.len, &edges, None));
        }
        Some(sequence)
    }
}

impl Sequence<'_> {
    pub fn scope(&self) -> (LevelId, &Path) {
        (self.axis.scope, &self.path)
    }

    /// The position that a value names.
    pub fn position(&self, value: i128) -> Option<usize> {
        (usize::try_from(value - self.first).ok()).filter(|&position| position < self.len)
    }

    /// The position of a table's first row: 1 for `p[2..n]`.
    pub fn offset(&self, input: &Input, level: LevelId, path: &Path) -> usize {
        let first = input.evaluate(&input.shape.levels[level].first, path);
        let spare = self.len.saturating_sub(input.len(level, path));
        (first.unwrap_or(0) - self.first).clamp(0, spare as i128) as usize
    }

    /// The edge of each row of its graph, where the row has one.
    pub fn edges(&self, input: &Input) -> Vec<Option<[usize; 2]>> {
        let Some(graph) = &self.axis.graph else {
            return Vec::new();
        };
        let edge = |path: Path| {
            let end = |side: usize| self.position(input.evaluate(&graph.ends[side], &path).ok()?);
            Some([end(0)?, end(1)?])
        };
        input.rows(graph.edges, &self.path).map(edge).collect()
    }

    /// The positions that remain when a chunk is removed, in sorted order. A graph's chunks are
    /// ranges of its forest's preorder.
    pub fn without(&self, chunk: Range<usize>) -> Vec<usize> {
        let places = (0..self.len).filter(|place| !chunk.contains(place));
        let Some(forest) = &self.forest else {
            return places.collect();
        };
        let mut kept: Vec<_> = places.map(|place| forest.order[place]).collect();
        kept.sort_unstable();
        kept
    }

    /// A hash of each position's contents. If two neighbouring chunks have the same hashes,
    /// removing either gives the same input.
    pub fn signatures(&self, input: &Input) -> Vec<u64> {
        if self.forest.is_some() {
            return (0..self.len as u64).collect();
        }
        let mut hashers = vec![FixedState::default().build_hasher(); self.len];
        for &level in &self.axis.levels {
            for path in input.tables(level, self.scope()) {
                let (offset, table) = (self.offset(input, level, &path), input.table(level, &path));
                let Some(table) = table else { continue };
                for (row, hasher) in hashers[offset..].iter_mut().take(table.len).enumerate() {
                    table.kind(row).hash(hasher);
                    table.columns.iter().for_each(|it| it[row].hash(hasher));
                    table.children.iter().for_each(|it| it[row].hash(hasher));
                }
            }
        }
        for cell in input.cells(&self.axis.indices, self.scope()) {
            if let Some(named) = cell.get(input).and_then(|value| self.position(value)) {
                named.hash(&mut hashers[named]);
            }
        }
        hashers.iter().map(Hasher::finish).collect()
    }
}
