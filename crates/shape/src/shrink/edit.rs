//! The basic edits that the passes are made of. An edit of a row that no longer exists does
//! nothing.

use std::convert::Infallible;

use crate::input::{Input, Table};
use crate::model::{FILE, LevelId, Path, VariableId};

/// The place of one value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub variable: VariableId,
    pub path: Path,
}

impl Cell {
    pub fn get(&self, input: &Input) -> Option<i128> {
        input.value(self.variable, &self.path)
    }

    pub fn set(&self, input: &mut Input, value: i128) {
        self.update(input, |_| value);
    }

    pub fn swap(&self, input: &mut Input, other: &Self) {
        if let Some((mine, theirs)) = self.get(input).zip(other.get(input)) {
            self.set(input, theirs);
            other.set(input, mine);
        }
    }

    pub fn update(&self, input: &mut Input, change: impl FnOnce(i128) -> i128) {
        let variable = &input.shape.variables[self.variable];
        let (level, slot) = (variable.level, variable.slot);
        let row = self.path[input.shape.levels[level].depth];
        if let Some((old, table)) = self.get(input).zip(input.table_mut(level, &self.path)) {
            table.columns[slot][row] = change(old);
        }
    }
}

impl Table {
    /// Keeps these rows, in this order. None may be named twice.
    pub(super) fn pick(&mut self, rows: &[usize]) {
        fn pick<T: Default>(column: &mut Vec<T>, rows: &[usize]) {
            let take = |&row: &usize| column.get_mut(row).map(std::mem::take);
            *column = rows.iter().filter_map(take).collect();
        }
        self.len = rows.iter().filter(|&&row| row < self.len).count();
        pick(&mut self.kinds, rows);
        self.columns.iter_mut().for_each(|it| pick(it, rows));
        self.children.iter_mut().for_each(|it| pick(it, rows));
    }
}

/// The one row of the file, as a scope.
pub const WHOLE_FILE: (LevelId, &Path) = (FILE, &[0; _]);

impl Input {
    /// The paths to the rows of `level` within a row of a level around it.
    pub(super) fn paths(&self, level: LevelId, scope: (LevelId, &Path)) -> Vec<Path> {
        let mut paths = Vec::new();
        let Ok(()) = self.try_rows_within::<Infallible>(level, scope, &mut |path| {
            paths.push(*path);
            Ok(())
        });
        paths
    }

    /// The paths to the tables of `level` within a row of a level around it.
    pub(super) fn tables(&self, level: LevelId, scope: (LevelId, &Path)) -> Vec<Path> {
        let mut paths = self.paths(self.shape.levels[level].parent, scope);
        paths.retain(|path| self.table(level, path).is_some());
        paths
    }

    pub(super) fn len(&self, level: LevelId, path: &Path) -> usize {
        self.table(level, path).map_or(0, |table| table.len)
    }

    /// The values of these variables, one variable after another.
    pub(super) fn cells(&self, variables: &[VariableId], scope: (LevelId, &Path)) -> Vec<Cell> {
        let of = |&variable: &VariableId| {
            let paths = self.paths(self.shape.level_of(variable), scope);
            paths.into_iter().map(move |path| Cell { variable, path })
        };
        let cells = variables.iter().flat_map(of);
        cells.filter(|cell| cell.get(self).is_some()).collect()
    }

    /// Changes each value of a variable, in the order of the file.
    pub(super) fn map(
        &mut self,
        variable: VariableId,
        scope: (LevelId, &Path),
        mut change: impl FnMut(i128) -> i128,
    ) {
        let shape = self.shape.clone();
        let declared = &shape.variables[variable];
        if declared.level == scope.0 {
            let path = *scope.1;
            return Cell { variable, path }.update(self, change);
        }
        for path in self.tables(declared.level, scope) {
            let Some(table) = self.table_mut(declared.level, &path) else {
                continue;
            };
            for row in 0..table.len {
                if table.is_of(row, declared.held_by) {
                    let value = &mut table.columns[declared.slot][row];
                    *value = change(*value);
                }
            }
        }
    }

    /// Changes each value of these variables in the whole file.
    pub(super) fn map_all(&mut self, variables: &[VariableId], change: impl Fn(i128) -> i128) {
        (variables.iter()).for_each(|&id| self.map(id, WHOLE_FILE, &change));
    }

    /// Keeps these rows of a table and of those that go with it row by row, and sets their count.
    pub(super) fn pick_rows(&mut self, level: LevelId, path: &Path, rows: &[usize]) {
        let shape = self.shape.clone();
        for other in (1..shape.levels.len()).filter(|&other| shape.are_siblings(level, other)) {
            if let Some(table) = self.table_mut(other, path) {
                table.pick(rows);
            }
        }
        self.solve(&shape.levels[level].count, path, rows.len() as i128);
    }
}
