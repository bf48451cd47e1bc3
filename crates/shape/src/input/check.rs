//! Whether the values of an input meet its shape's constraints.

use super::evaluate::both;
use super::table::Input;
use crate::model::{
    Condition, Constraint, Expr, Interval, LevelId, Missing, Path, Requirement, Role, Shape,
    VariableId, is_prime,
};

/// The first thing that is wrong with an input.
#[derive(Debug)]
pub struct Breach {
    /// The index of the constraint. `None` for a value's bounds or a table's length.
    pub constraint: Option<usize>,
    /// The row in which it shows.
    pub row: (LevelId, Path),
    /// The value to point at, if one is to blame.
    pub value: Option<(VariableId, Path)>,
    /// The message, without the number of the row's case.
    pub problem: String,
}

impl Breach {
    /// The value to point at, which is the row's first if no one value is at fault.
    pub fn culprit(&self, shape: &Shape) -> (VariableId, Path) {
        let (level, mut path) = self.row;
        path[shape.levels[level].depth + 1..].fill(0);
        let first = (shape.variables.iter()).position(|first| shape.encloses(level, first.level));
        self.value.unwrap_or((first.unwrap_or(0), path))
    }
}

/// What is wrong, and the value to point at.
pub type Fault = (String, Option<(VariableId, Path)>);

impl Shape {
    /// Whether a comparison of plain values holds for all that are within their bounds.
    fn follows_from_bounds(&self, constraint: &Constraint) -> bool {
        let Some((left, relation, right)) = constraint.comparison() else {
            return false;
        };
        let is_plain = |side: &Expr| match *side {
            Expr::Variable(id) => self.variables[id].role != Role::Letter,
            _ => matches!(side, Expr::Constant(_)),
        };
        is_plain(left)
            && is_plain(right)
            && relation.always_holds(self.range(left), self.range(right))
    }
}

impl Input {
    /// Checks the lengths, the bounds and every constraint, in about linear time.
    pub(crate) fn check(&self) -> Result<(), Box<Breach>> {
        for (id, level) in self.shape.levels.iter().enumerate() {
            self.try_rows(level.parent, &mut |path| {
                (self.check_table(id, path)).map_err(|(problem, value)| {
                    Box::new(Breach {
                        constraint: None,
                        row: value.map_or((level.parent, *path), |(_, path)| (id, path)),
                        value,
                        problem,
                    })
                })
            })?;
        }
        (self.shape.constraints.iter().enumerate())
            .filter(|(_, constraint)| !self.shape.follows_from_bounds(constraint))
            .try_for_each(|(index, constraint)| self.check_constraint(index, constraint))
    }

    /// Checks one constraint in every row of its level.
    pub(crate) fn check_constraint(
        &self,
        index: usize,
        constraint: &Constraint,
    ) -> Result<(), Box<Breach>> {
        let mut check = |path: &Path| {
            (self.check_at(constraint, path)).map_err(|(problem, value)| {
                Box::new(Breach {
                    constraint: Some(index),
                    row: (constraint.level, *path),
                    value,
                    problem,
                })
            })
        };
        match self.failure_with_sums(constraint) {
            Some(failure) => failure.as_ref().map_or(Ok(()), check),
            None => self.try_rows(constraint.level, &mut check),
        }
    }

    fn check_table(&self, id: LevelId, path: &Path) -> Result<(), Fault> {
        let (level, Some(table)) = (&self.shape.levels[id], self.table(id, path)) else {
            return Ok(());
        };
        if self.evaluate(&level.count, path) != Ok(table.len as i128) {
            return Err(("a list or a block has the wrong length".to_owned(), None));
        }
        for (&id, column) in level.variables.iter().zip(&table.columns) {
            let variable = &self.shape.variables[id];
            // Letters are left to the constraint of their alphabet, which gives a clearer message.
            if variable.role == Role::Letter {
                continue;
            }
            let is_outside = |row: &usize| {
                !variable.bounds.contains(column[*row]) && table.is_of(*row, variable.held_by)
            };
            if let Some(row) = (0..table.len).find(is_outside) {
                let mut path = *path;
                path[level.depth] = row;
                let (value, Interval { low, high }) = (column[row], variable.bounds);
                let name = self.label(id, &path);
                let problem = format!("{name} is {value}, but must be from {low} to {high}");
                return Err((problem, Some((id, path))));
            }
        }
        Ok(())
    }

    /// Checks a constraint in one row of its level.
    pub(crate) fn check_at(&self, constraint: &Constraint, path: &Path) -> Result<(), Fault> {
        let checked = match &constraint.requirement {
            Requirement::Holds(condition) => match self.meets(condition, path) {
                Ok(true) | Err(Missing::Absent) => Ok(()),
                _ => Err(self.values_in(&condition.expressions(), path)),
            },
            Requirement::Exists(level, conditions) => {
                if self.has_witness(*level, conditions, (constraint.level, path)) {
                    return Ok(());
                }
                let mut first = *path;
                first[self.shape.levels[*level].depth] = 0;
                let sides: Vec<_> = conditions.iter().flat_map(Condition::expressions).collect();
                Err(("no value does".to_owned(), self.values_in(&sides, &first).1))
            }
            Requirement::Distinct(tuples) => self.check_distinct(tuples, (constraint.level, path)),
            Requirement::Graph(graph) => self.check_graph(graph, path),
        };
        let text = &constraint.text;
        checked.map_err(|(reason, value)| (format!("`{text}` must hold, but {reason}"), value))
    }

    pub(crate) fn meets(&self, condition: &Condition, path: &Path) -> Result<bool, Missing> {
        Ok(match condition {
            Condition::Compare(left, relation, right) => {
                let (left, right) = both(self.evaluate(left, path), self.evaluate(right, path))?;
                relation.holds(left, right)
            }
            Condition::Member(value, set) => {
                set.binary_search(&self.evaluate(value, path)?).is_ok()
            }
            Condition::Prime(value) => is_prime(self.evaluate(value, path)?),
        })
    }

    /// Whether some row of `level` within the row `scope` meets all the conditions.
    pub(crate) fn has_witness(
        &self,
        level: LevelId,
        conditions: &[Condition],
        scope: (LevelId, &Path),
    ) -> bool {
        let mut stop_at_witness = |path: &Path| {
            let is_met = |condition| self.meets(condition, path) == Ok(true);
            if conditions.iter().all(is_met) {
                Err(())
            } else {
                Ok(())
            }
        };
        (self.try_rows_within(level, scope, &mut stop_at_witness)).is_err()
    }
}
