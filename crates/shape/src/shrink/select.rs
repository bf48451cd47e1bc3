//! Keeping some positions of a sequence, in some order, and updating all that refers to them.

use std::ops::Range;

use foldhash::HashSet;

use super::edit::Cell;
use super::sequence::Sequence;
use crate::input::Input;
use crate::model::{Expr, Form, LevelId, Path, Variable, VariableId};

/// What an axis's indices are taken to mean. A shape does not say, so the passes try each.
#[derive(Clone, Copy, PartialEq)]
pub enum IndexMeaning {
    /// Each names a position, and is renumbered. A permutation is ranked again.
    Positions,
    /// Only the indices in queries name positions. The rest are lengths or plain values, which the
    /// repair clamps.
    Queries,
    /// No index names a position, except for the ends of edges.
    Values,
    /// A list's values point to its own rows. One that points to a removed row takes that row's
    /// value, which shortens a cycle.
    Pointers,
    /// Each names a position, and a row is removed together with the position that it names.
    Owners,
}

/// The most removed rows that one pointer is followed through.
const MAX_HOPS: usize = 64;

/// What becomes of each position.
struct Numbering<'a> {
    kept: &'a [usize],
    /// The new position of each that is kept.
    own: Vec<Option<usize>>,
    /// The same, with contracted vertices too.
    merged: Vec<Option<usize>>,
    /// The same again, where a removed position takes the number of the nearest kept one before it,
    /// or after it.
    rounded: [Vec<usize>; 2],
}

impl<'a> Numbering<'a> {
    fn new(sequence: &Sequence, kept: &'a [usize], meaning: IndexMeaning) -> Self {
        let mut own = vec![None; sequence.len];
        for (new, &old) in kept.iter().enumerate() {
            own[old] = Some(new);
        }
        let mut merged = own.clone();
        if let Some(forest) = &sequence.forest
            && meaning != IndexMeaning::Owners
        {
            forest.contract(&mut merged);
        }
        let carry = |last: &mut usize, new: &Option<usize>| {
            *last = new.unwrap_or(*last);
            Some(*last)
        };
        let down = merged.iter().scan(0, carry).collect();
        let last = kept.len().saturating_sub(1);
        let mut up: Vec<_> = merged.iter().rev().scan(last, carry).collect();
        up.reverse();
        Self {
            kept,
            own,
            merged,
            rounded: [down, up],
        }
    }
}

impl Sequence<'_> {
    /// Keeps the positions in `kept`, in that order.
    pub fn select(&self, input: &mut Input, kept: &[usize], meaning: IndexMeaning) {
        let numbering = Numbering::new(self, kept, meaning);
        self.apply(input, [&numbering; 2], false, meaning);
    }

    /// Removes a chunk of positions, and renumbers the indices that name the rest.
    pub fn remove(&self, input: &mut Input, chunk: Range<usize>) {
        self.select(input, &self.without(chunk), IndexMeaning::Positions);
    }

    /// Keeps some rows of a square grid, and as many columns. Its indices are taken to be a row and
    /// a column by turns, or the other way round.
    pub fn select_apart(&self, input: &mut Input, kept: [&[usize]; 2], is_column_first: bool) {
        let numberings = kept.map(|kept| Numbering::new(self, kept, IndexMeaning::Positions));
        let numberings = numberings.each_ref();
        self.apply(input, numberings, is_column_first, IndexMeaning::Positions);
    }

    fn apply(&self, input: &mut Input, sides: [&Numbering; 2], flip: bool, meaning: IndexMeaning) {
        let (axis, shape) = (self.axis, input.shape.clone());
        let Ok(extent) = input.evaluate(&axis.extent, &self.path) else {
            return;
        };
        let is_listed = |id: VariableId| axis.levels.contains(&shape.level_of(id));
        let is_permutation = |id| is_listed(id) && shape.is_distinct(id) && !shape.is_edge_end(id);
        let is_in_every_row = |id: VariableId| shape.levels[shape.level_of(id)].kinds.len() == 1;
        // Rows are chosen by the old numbers, so that comes before any value changes.
        let picks = self.picks(input, sides, meaning);
        let edges = self.edges(input);
        for (turn, &id) in axis.indices.iter().enumerate() {
            let numbering = sides[(turn + usize::from(flip)) % 2];
            let is_renumbered = match meaning {
                _ if shape.is_edge_end(id) => true,
                IndexMeaning::Positions => !is_permutation(id),
                IndexMeaning::Queries => !is_listed(id) && !shape.is_scalar(id),
                IndexMeaning::Values => false,
                IndexMeaning::Pointers | IndexMeaning::Owners => true,
            };
            if meaning == IndexMeaning::Pointers && is_listed(id) && is_in_every_row(id) {
                self.skip_ahead(input, id, numbering);
            }
            let rounded = &numbering.rounded[usize::from(axis.starts.contains(&id))];
            let renumber = |value| match self.position(value).filter(|_| is_renumbered) {
                Some(old) => self.first + rounded[old] as i128,
                None => value,
            };
            input.map(id, self.scope(), renumber);
        }
        self.keep_directions(input, &edges);
        for (level, path, rows) in picks.iter().rev() {
            if !axis.levels.contains(level) {
                input.pick_rows(*level, path, rows);
            } else if let Some(table) = input.table_mut(*level, path) {
                table.pick(rows);
                if shape.levels[*level].form == Form::Word {
                    input.solve(&shape.levels[*level].count, path, rows.len() as i128);
                }
            }
        }
        let gone = self.len - sides[0].kept.len();
        input.solve(&axis.extent, &self.path, extent - gone as i128);
        if gone > 0 && matches!(meaning, IndexMeaning::Positions | IndexMeaning::Queries) {
            for &id in axis.indices.iter().filter(|&&id| is_permutation(id)) {
                self.rank(input, id);
            }
        }
    }

    /// The rows to keep of each table that loses or moves any, outer tables first.
    fn picks(
        &self,
        input: &Input,
        sides: [&Numbering; 2],
        meaning: IndexMeaning,
    ) -> Vec<(LevelId, Path, Vec<usize>)> {
        let (axis, shape, mut picks) = (self.axis, &input.shape, Vec::new());
        let edges = (axis.graph.as_ref()).and_then(|graph| graph.columns().map(|_| graph.edges));
        for level in (1..shape.levels.len()).filter(|&level| level != axis.scope) {
            let is_listed = axis.levels.contains(&level);
            let owners: Vec<_> = (axis.indices.iter().copied())
                .filter(|&id| meaning == IndexMeaning::Owners && shape.level_of(id) == level)
                .filter(|&id| !is_listed || shape.is_distinct(id))
                .collect();
            // The edges' rows are picked once, for all the lists that go with them.
            let is_of_edges = edges.is_some_and(|edges| shape.are_siblings(edges, level));
            if edges == Some(level) {
                picks.push((level, self.path, self.edges_left(input, sides[0])));
            } else if !owners.is_empty() && !is_of_edges {
                for path in input.tables(level, self.scope()) {
                    let is_orphan = |row: &Path| {
                        let named = owners.iter().filter_map(|&id| input.value(id, row));
                        let mut named = named.filter_map(|value| self.position(value));
                        named.any(|old| sides[0].own[old].is_none())
                    };
                    let rows = input.rows(level, &path).enumerate();
                    let rows = rows.filter(|(_, row)| !is_orphan(row)).map(|(row, _)| row);
                    picks.push((level, path, rows.collect()));
                }
            } else if is_listed {
                let kept = sides[usize::from(axis.is_inner(shape, level))].kept;
                for path in input.tables(level, self.scope()) {
                    picks.push((level, path, self.rows_at(input, level, &path, kept)));
                }
            }
        }
        picks
    }

    /// The rows of a table that stand at these positions.
    fn rows_at(&self, input: &Input, level: LevelId, path: &Path, kept: &[usize]) -> Vec<usize> {
        let (offset, len) = (self.offset(input, level, path), input.len(level, path));
        // In `p[2..n]`, whichever position comes first has no row.
        let is_fixed = matches!(input.shape.levels[level].first, Expr::Constant(_));
        let kept = kept.iter().skip(if is_fixed { offset } else { 0 });
        let rows = kept.filter_map(|position| position.checked_sub(offset));
        rows.filter(|&row| row < len).collect()
    }

    /// The rows of a list of edges, but for those that lose an end, are contracted or come to
    /// repeat.
    fn edges_left(&self, input: &Input, numbering: &Numbering) -> Vec<usize> {
        let is_simple = (self.axis.graph.as_ref()).is_some_and(|graph| graph.is_simple);
        let (edges, mut seen) = (self.edges(input), HashSet::default());
        let is_left = |&row: &usize| {
            let Some([u, v]) = edges[row] else {
                return true;
            };
            let [Some(a), Some(b)] = [u, v].map(|end| numbering.merged[end]) else {
                return false;
            };
            (a != b || u == v) && (!is_simple || seen.insert((a.min(b), a.max(b))))
        };
        (0..edges.len()).filter(is_left).collect()
    }

    /// If the shape compares the ends of an edge, as in `u < v`, flips the edges whose order the
    /// renumbering has reversed.
    fn keep_directions(&self, input: &mut Input, old: &[Option<[usize; 2]>]) {
        let Some(graph) = &self.axis.graph else {
            return;
        };
        let is_edge_end = |side: &Expr| graph.ends.contains(side);
        let is_compared =
            (input.shape.bare_comparisons()).any(|(a, _, b)| is_edge_end(a) && is_edge_end(b));
        let Some(ends) = graph.columns().filter(|_| is_compared) else {
            return;
        };
        for (path, old) in input.rows(graph.edges, &self.path).zip(old) {
            let [u, v] = ends.map(|variable| Cell { variable, path });
            if old.is_some_and(|[a, b]| (a < b) != (u.get(input) < v.get(input))) {
                u.swap(input, &v);
            }
        }
    }

    /// Follows each value of a list as a pointer until it reaches a row that is kept.
    fn skip_ahead(&self, input: &mut Input, list: VariableId, numbering: &Numbering) {
        let Variable { level, slot, .. } = input.shape.variables[list];
        for path in input.tables(level, self.scope()) {
            let offset = self.offset(input, level, &path);
            let Some(table) = input.table_mut(level, &path) else {
                continue;
            };
            let old = table.columns[slot].clone();
            let next = |&value: &i128| {
                let at = self.position(value)?;
                let row = old.get(at.checked_sub(offset)?);
                row.copied().filter(|_| numbering.own[at].is_none())
            };
            for value in &mut table.columns[slot] {
                let way = std::iter::successors(Some(*value), next).take(MAX_HOPS);
                *value = way.last().unwrap_or(*value);
            }
        }
    }

    /// Gives a list of distinct values the first positions, in the same order.
    fn rank(&self, input: &mut Input, list: VariableId) {
        let mut cells = input.cells(&[list], self.scope());
        cells.sort_by_cached_key(|cell| cell.get(input));
        for (cell, value) in cells.iter().zip(self.first..) {
            cell.set(input, value);
        }
    }
}
