//! The values of one input.

mod build;
mod check;
mod distinct;
mod flat;
mod graph;
mod source;
mod sums;
mod wording;
mod write;

use std::sync::Arc;

pub use build::{Builder, Sink};
pub use check::{Breach, is_prime};
pub use flat::FlatField;
pub use source::{Progress, Slot, Source};
pub use wording::listed;
pub use write::Piece;

use crate::Shape;
use crate::model::{Expr, FILE, LevelId, Missing, Operator, Path, VariableId};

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
    /// One with no rows.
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

    /// Whether a row's kind is one of these bits.
    pub fn is_of(&self, row: usize, kinds: u64) -> bool {
        kinds >> self.kind(row) & 1 == 1
    }
}

impl Input {
    /// The table of `level` that `path` leads to. Only the depths above the level's own count.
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

    /// The path to the value that a variable, an item or a slice reads.
    pub(crate) fn locate(&self, leaf: &Expr, path: &Path) -> Result<(VariableId, Path), Missing> {
        let id = leaf.variable().ok_or(Missing::Absent)?;
        let (level, mut path) = (self.shape.variables[id].level, *path);
        match leaf {
            Expr::Item(_, index) => {
                let level = &self.shape.levels[level];
                let row = self.evaluate(index, &path)? - self.evaluate(&level.first, &path)?;
                path[level.depth] = row.try_into().map_err(|_| Missing::Absent)?;
            }
            Expr::Slice(_, ends) => {
                let index = self.evaluate(&Expr::Index(level), &path)?;
                if index < self.evaluate(&ends[0], &path)?
                    || index > self.evaluate(&ends[1], &path)?
                {
                    return Err(Missing::Absent);
                }
            }
            _ => {}
        }
        Ok((id, path))
    }

    pub(crate) fn evaluate(&self, expression: &Expr, path: &Path) -> Result<i128, Missing> {
        match expression {
            Expr::Constant(value) => Ok(*value),
            Expr::Variable(id) => self.value(*id, path).ok_or(Missing::Absent),
            Expr::Item(..) | Expr::Slice(..) => {
                let (id, path) = self.locate(expression, path)?;
                self.value(id, &path).ok_or(Missing::Absent)
            }
            Expr::Index(level) => {
                let level = &self.shape.levels[*level];
                Ok(self.evaluate(&level.first, path)? + path[level.depth] as i128)
            }
            Expr::Sum(level, term) => {
                let list = &self.shape.levels[*level];
                let lacks_it = |parent: &Table| !parent.is_of(path[list.depth - 1], list.held_by);
                if self.table(list.parent, path).is_some_and(lacks_it) {
                    return Err(Missing::Absent);
                }
                let mut sum = 0;
                for path in self.rows(*level, path) {
                    match self.evaluate(term, &path) {
                        Err(Missing::Absent) => {}
                        term => sum = Operator::Add.apply(sum, term?).ok_or(Missing::Undefined)?,
                    }
                }
                Ok(sum)
            }
            Expr::Abs(part) => Ok(self.evaluate(part, path)?.abs()),
            Expr::Binary(operator, parts) => {
                let (a, b) = both(
                    self.evaluate(&parts[0], path),
                    self.evaluate(&parts[1], path),
                )?;
                operator.apply(a, b).ok_or(Missing::Undefined)
            }
        }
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

    /// Visits each row of `level` that lies in the row of `outer` at `path`, until one gives an error.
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

    /// The same, for each row in the file.
    pub(crate) fn try_rows<E>(
        &self,
        level: LevelId,
        visit: &mut dyn FnMut(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_rows_within(level, (FILE, &Path::default()), visit)
    }
}

/// Two values. If either is absent, it does not matter that the other is undefined.
fn both(a: Result<i128, Missing>, b: Result<i128, Missing>) -> Result<(i128, i128), Missing> {
    match b {
        Err(Missing::Absent) => Err(Missing::Absent),
        _ => Ok((a?, b?)),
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
