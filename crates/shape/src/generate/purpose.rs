//! Telling sizes and positions from plain values.

use super::rule::all_nodes;
use crate::model::{Expr, Relation, Role, Shape, VariableId};

/// What a variable is for, which decides how it scales.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It counts rows or vertices.
    Size,
    /// It is an upper bound on a size in a deeper level.
    Ceiling,
    /// It is at most some size, so it is likely an index.
    Position,
    Value,
}

pub fn purposes(shape: &Shape) -> Vec<Purpose> {
    let mut purposes = vec![Purpose::Value; shape.variables.len()];
    let variables = |nodes: Vec<&Expr>| {
        let all = nodes.into_iter().filter_map(Expr::variable);
        Vec::from_iter(all.filter(|&id| shape.variables[id].role != Role::Letter))
    };

    let counts = shape.levels.iter().map(|level| &level.count);
    let vertices = shape.graphs().flat_map(|graph| &graph.vertices);
    for id in variables(all_nodes(counts.chain(vertices))) {
        purposes[id] = Purpose::Size;
    }
    let mut comparisons = Vec::new();
    for (left, relation, right) in shape.comparisons() {
        match relation {
            Relation::Equal => comparisons.extend([(left, true, right), (right, true, left)]),
            Relation::Less | Relation::AtMost => comparisons.push((left, false, right)),
            Relation::Unequal => {}
        }
    }
    loop {
        let before = purposes.clone();
        for &(left, is_equal, right) in &comparisons {
            let [lows, highs] = [left, right].map(|side| variables(all_nodes([side])));
            let sizes = lows.iter().filter(|&&id| purposes[id] == Purpose::Size);
            let deepest = sizes.map(|&id| shape.depth_of(id)).max();
            for id in variables(right.nodes()) {
                if is_equal && Some(shape.depth_of(id)) <= deepest {
                    purposes[id] = Purpose::Size;
                } else if Some(shape.depth_of(id)) < deepest && purposes[id] == Purpose::Value {
                    purposes[id] = Purpose::Ceiling;
                }
            }
            let is_count =
                |&id: &VariableId| matches!(purposes[id], Purpose::Size | Purpose::Position);
            let has_index = right.nodes().iter().any(|it| matches!(it, Expr::Index(_)));
            if has_index || highs.iter().any(is_count) {
                for id in variables(left.nodes()) {
                    if purposes[id] == Purpose::Value {
                        purposes[id] = Purpose::Position;
                    }
                }
            }
        }
        if purposes == before {
            return purposes;
        }
    }
}
