//! What the passes need to know of a shape, worked out once.

use super::axis::Axis;
use super::order::Scale;
use crate::model::{Expr, LevelId, Role, Shape, VariableId};

pub struct Plan {
    /// By variable.
    pub scales: Vec<Scale>,
    /// Outer ones first.
    pub axes: Vec<Axis>,
    /// The variables that no length depends on.
    pub values: Vec<VariableId>,
    /// The numbers among `values` that are not indices of any axis.
    pub amounts: Vec<VariableId>,
    /// Variables whose values a program may well compare: the amounts, the letters, the indices of
    /// each axis, and then each variable alone.
    pub families: Vec<Vec<VariableId>>,
}

impl Plan {
    pub fn new(shape: &Shape) -> Self {
        let axes = Axis::all(shape);
        let values: Vec<_> = (0..shape.variables.len())
            .filter(|&id| !shape.is_count(id))
            .collect();
        let is_index = |id| axes.iter().any(|axis| axis.is_about(id));
        let (letters, amounts): (Vec<_>, Vec<_>) = (values.iter().copied())
            .filter(|&id| !is_index(id))
            .partition(|&id| shape.variables[id].role == Role::Letter);
        let indices = axes.iter().map(|axis| {
            let about = values.iter().copied().filter(|&id| axis.is_about(id));
            about.collect()
        });
        let alone = (values.iter().filter(|&&id| !shape.is_edge_end(id))).map(|&id| vec![id]);
        let mut families = Vec::new();
        let by_sort = [amounts.clone(), letters].into_iter();
        for family in by_sort.chain(indices).chain(alone) {
            if !family.is_empty() && !families.contains(&family) {
                families.push(family);
            }
        }
        Self {
            scales: shape.variables.iter().map(Scale::new).collect(),
            axes,
            values,
            amounts,
            families,
        }
    }
}

impl Shape {
    /// Whether the length of something depends on the variable.
    pub(super) fn is_count(&self, variable: VariableId) -> bool {
        let is_length = |id: VariableId| self.levels.iter().any(|level| level.count.mentions(id));
        (self.equals(variable).into_iter()).any(is_length)
    }

    /// Whether it is an end of a graph's edges.
    pub(super) fn is_edge_end(&self, variable: VariableId) -> bool {
        self.graphs()
            .any(|graph| graph.ends.contains(&Expr::Variable(variable)))
    }

    /// Whether two levels lie in the same rows, and go together row by row.
    pub(super) fn are_siblings(&self, one: LevelId, other: LevelId) -> bool {
        self.levels[one].parent == self.levels[other].parent && self.are_parallel(one, other)
    }
}
