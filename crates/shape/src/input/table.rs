//! The values of an input, stored as a tree of tables with one column for each variable.

use std::sync::Arc;

use crate::model::{FILE, LevelId, Path, Shape, VariableId};

/// The values of one input, with their shape. It is displayed as its file.
#[derive(Clone)]
pub struct Input {
    pub(crate) shape: Shape,
    /// The table of the file, which has one row.
    pub(crate) root: Table,
}

/// The rows of a level within one row of its parent, column by column.
///
/// A row whose kind lacks a variable has 0 there, and an empty table for a child. While an input is
/// being built, a column may be shorter than `len`: the values not yet there are absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub len: usize,
    /// Each row's kind. Empty if the level has only one.
    pub kinds: Vec<u8>,
    /// By [slot](crate::model::Variable::slot), then by row.
    pub columns: Vec<Vec<i128>>,
    /// By [slot](crate::model::Level::slot), then by row.
    pub children: Vec<Vec<Table>>,
}

impl Table {
    /// A table with no rows.
    pub fn new(shape: &Shape, level: LevelId) -> Self {
        let level = &shape.levels[level];
        Self {
            len: 0,
            kinds: Vec::new(),
            columns: vec![Vec::new(); level.variables.len()],
            children: vec![Vec::new(); level.children.len()],
        }
    }

    pub fn kind(&self, row: usize) -> usize {
        self.kinds.get(row).map_or(0, |&kind| kind.into())
    }

    /// Whether a row's kind is in this bit mask.
    pub fn is_of(&self, row: usize, kinds: u64) -> bool {
        kinds >> self.kind(row) & 1 == 1
    }
}

impl Input {
    /// The table of `level` that `path` leads to. The entries of `path` from the level's own depth
    /// on are ignored.
    pub(crate) fn table(&self, level: LevelId, path: &Path) -> Option<&Table> {
        if level == FILE {
            return Some(&self.root);
        }
        let level = &self.shape.levels[level];
        let (parent, row) = (self.table(level.parent, path)?, path[level.depth - 1]);
        parent.children[level.slot]
            .get(row)
            .filter(|_| parent.is_of(row, level.held_by))
    }

    pub(crate) fn table_mut(&mut self, level: LevelId, path: &Path) -> Option<&mut Table> {
        if level == FILE {
            return Some(&mut self.root);
        }
        let level = &self.shape.levels[level];
        let (slot, row) = (level.slot, path[level.depth - 1]);
        self.table_mut(level.parent, path)?.children[slot].get_mut(row)
    }

    /// The value of a variable in the row that `path` leads to.
    pub(crate) fn value(&self, variable: VariableId, path: &Path) -> Option<i128> {
        let variable = &self.shape.variables[variable];
        let table = self.table(variable.level, path)?;
        let row = path[self.shape.levels[variable.level].depth];
        let value = table.columns[variable.slot].get(row)?;
        table.is_of(row, variable.held_by).then_some(*value)
    }

    /// The path to each row of the one table of `level` that `path` leads to.
    pub(crate) fn rows(&self, level: LevelId, path: &Path) -> impl Iterator<Item = Path> + use<> {
        let len = self.table(level, path).map_or(0, |table| table.len);
        let (depth, mut path) = (self.shape.levels[level].depth, *path);
        (0..len).map(move |row| {
            path[depth] = row;
            path
        })
    }

    /// Visits each row of `level` that lies in the row of `outer` at `path`, until one gives an
    /// error.
    pub(crate) fn try_rows_within<E>(
        &self,
        level: LevelId,
        (outer, path): (LevelId, &Path),
        visit: &mut dyn FnMut(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        if level == outer || level == FILE {
            return visit(path);
        }
        self.try_rows_within(
            self.shape.levels[level].parent,
            (outer, path),
            &mut |path| self.rows(level, path).try_for_each(|path| visit(&path)),
        )
    }

    /// Visits each row of `level` in the whole file, until one gives an error.
    pub(crate) fn try_rows<E>(
        &self,
        level: LevelId,
        visit: &mut dyn FnMut(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_rows_within(level, (FILE, &Path::default()), visit)
    }
}

/// Inputs are equal if their files are.
impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        match Arc::ptr_eq(&self.shape.levels, &other.shape.levels) {
            true => self.root == other.root,
            false => self.to_bytes() == other.to_bytes(),
        }
    }
}

impl Eq for Input {}
