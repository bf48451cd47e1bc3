//! Comparisons that follow from other constraints.

use crate::model::{Constraint, Expr, Operator, Requirement, Shape};

/// How many edges each graph can have.
pub fn by_graphs(shape: &Shape) -> Vec<Constraint> {
    let mut implied = Vec::new();
    for constraint in shape.constraints.iter() {
        let Requirement::Graph(graph) = &constraint.requirement else {
            continue;
        };
        let edges = &shape.levels[graph.edges].count;
        let vertices = Expr::count(&graph.vertices[0], &graph.vertices[1]);
        let in_a_tree = vertices.clone().plus(-1);
        let ordered_pairs = Expr::binary(Operator::Multiply, vertices, in_a_tree.clone());
        let pairs = Expr::binary(Operator::Divide, ordered_pairs, Expr::Constant(2));
        let most = if graph.is_tree { &in_a_tree } else { &pairs };
        let any_edge = Expr::binary(Operator::Min, edges.clone(), Expr::Constant(1));
        let others = Expr::binary(Operator::Max, in_a_tree.clone(), Expr::Constant(0));
        let is_in_every_row = |end| shape.is_in_every_row(end, graph.edges);
        let is_edge_a_row = graph.ends.iter().all(is_in_every_row);
        for (holds, low, high) in [
            (graph.is_connected, &in_a_tree, edges),
            (graph.is_simple && is_edge_a_row, edges, most),
            (graph.is_dag && is_edge_a_row, &any_edge, &others),
        ] {
            if holds && low != high {
                implied.push(Constraint {
                    requirement: Requirement::at_most(low, high),
                    ..constraint.clone()
                });
            }
        }
    }
    implied
}
