//! The value of an expression in one row of an input.

use super::table::{Input, Table};
use crate::model::{Expr, Missing, Operator, Path, VariableId};

impl Input {
    /// The path to the value that a variable, an item or a slice reads.
    pub(crate) fn locate(&self, leaf: &Expr, path: &Path) -> Result<(VariableId, Path), Missing> {
        let id = leaf.variable().ok_or(Missing::Absent)?;
        let (level, mut path) = (self.shape.level_of(id), *path);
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
}

/// Both values, or the reason that one is missing. `Absent` takes priority over `Undefined`.
pub(super) fn both(
    a: Result<i128, Missing>,
    b: Result<i128, Missing>,
) -> Result<(i128, i128), Missing> {
    match b {
        Err(Missing::Absent) => Err(Missing::Absent),
        _ => Ok((a?, b?)),
    }
}
