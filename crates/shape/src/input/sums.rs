//! Constraints such as `2 * a <= sum a`, which would take quadratic time row by row.

use super::table::Input;
use crate::model::{Condition, Constraint, Expr, FILE, LevelId, Path, Requirement};

impl Input {
    /// Finds the first row in which a constraint fails, adding up each of its sums only once. The
    /// outer `None` means that the constraint has no sum.
    pub(super) fn failure_with_sums(&self, constraint: &Constraint) -> Option<Option<Path>> {
        let mut conditions = constraint.requirement.conditions().iter();
        conditions
            .any(Condition::has_sum)
            .then(|| self.failure_within(constraint, FILE, &Path::default()))
    }

    /// Replaces the sums that are fixed within this row of `outer` by their values, and then
    /// searches the rows inside it.
    fn failure_within(&self, constraint: &Constraint, outer: LevelId, path: &Path) -> Option<Path> {
        let levels = &self.shape.levels;
        let is_inner = |level: LevelId| levels[level].depth == levels[outer].depth + 1;
        let fails = |constraint| self.check_at(constraint, path).is_err().then_some(*path);
        if outer == constraint.level && matches!(constraint.requirement, Requirement::Holds(_)) {
            return fails(constraint);
        }
        let mut known = constraint.clone();
        let conditions = match &mut known.requirement {
            Requirement::Holds(condition) => std::slice::from_mut(condition),
            Requirement::Exists(_, conditions) => conditions,
            _ => &mut [],
        };
        for expression in conditions.iter_mut().flat_map(Condition::expressions_mut) {
            *expression = expression.rewritten(&|node| match node {
                Expr::Sum(level, _) if is_inner(level) => {
                    self.evaluate(&node, path).map_or(node, Expr::Constant)
                }
                _ => node,
            });
        }
        match (self.shape.ancestors(constraint.level)).find(|&level| is_inner(level)) {
            Some(inner) => {
                (self.rows(inner, path)).find_map(|path| self.failure_within(&known, inner, &path))
            }
            None => fails(&known),
        }
    }
}
