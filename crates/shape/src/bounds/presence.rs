//! Which values are sure to exist. A constraint on a list says nothing when the list is empty, so
//! it may bound another variable only if the list is there whenever that variable is.

use crate::model::{Expr, FILE, LevelId, Shape};

impl Shape {
    /// Whether all of `nodes` exist in every input, or wherever `given` does.
    pub(super) fn always_apply(&self, nodes: &[&Expr], given: Option<&Expr>) -> bool {
        let known = given.map_or_else(Vec::new, |node| self.rows_needed(node));
        let is_sure = |&(level, kinds): &(LevelId, u64)| {
            let is_every_kind = kinds == self.all_kinds(level);
            match known.iter().find(|it| self.are_parallel(level, it.0)) {
                Some(&(other, known_kinds)) => {
                    is_every_kind || (other == level && known_kinds & !kinds == 0)
                }
                None => is_every_kind && self.range(&self.levels[level].count).low > 0,
            }
        };
        (nodes.iter()).all(|node| self.rows_needed(node).iter().all(is_sure))
    }

    /// Whether `term` has a value in each row of `level`.
    pub(super) fn is_in_every_row(&self, term: &Expr, level: LevelId) -> bool {
        let nodes = term.nodes();
        !nodes.iter().any(|node| node.is_subscripted())
            && self.always_apply(&nodes, Some(&Expr::Index(level)))
    }

    /// The levels that must have a row for `node` to exist, each with a mask of the kinds that this
    /// row may be.
    fn rows_needed(&self, node: &Expr) -> Vec<(LevelId, u64)> {
        let (mut level, mut kinds) = match *node {
            Expr::Variable(id) => (self.variables[id].level, self.variables[id].held_by),
            Expr::Index(level) => (level, self.all_kinds(level)),
            Expr::Sum(level, _) => (self.levels[level].parent, self.levels[level].held_by),
            _ => (FILE, 1),
        };
        let mut rows_needed = Vec::new();
        while level != FILE {
            rows_needed.push((level, kinds));
            (level, kinds) = (self.levels[level].parent, self.levels[level].held_by);
        }
        rows_needed
    }
}
