//! The ways to break a constraint of an easier subtask, so that a harder subtask's test does not
//! also belong to that one.

use std::sync::Arc;

use super::graph::ExtraEdges;
use super::plan::Plan;
use super::solver::Solver;
use super::style::Style;
use crate::model::Relation::{AtMost, Equal, Less, Unequal};
use crate::model::{
    Component, Condition, Constraint, Expr, FILE, Graph, LevelId, Operator, Requirement, Shape,
};

/// What to ask of an input, so that it breaks one constraint.
pub struct Negation {
    constraints: Vec<Constraint>,
    extra_edges: Option<ExtraEdges>,
}

impl Negation {
    /// The shape and the style with these demands added, or `None` if propagation shows that no
    /// input meets them.
    pub fn apply(self, shape: &Shape, style: &Style) -> Option<(Shape, Style)> {
        let (mut shape, mut style) = (shape.clone(), style.clone());
        Arc::make_mut(&mut shape.constraints).extend(self.constraints);
        style.extra_edges = self.extra_edges.or(style.extra_edges);
        let may_hold = Solver::new(&Plan::new(&shape)).start();
        may_hold.then_some((shape, style))
    }
}

pub fn negations(shape: &Shape, constraint: &Constraint) -> Vec<Negation> {
    let like = |level, requirement| Constraint {
        level,
        requirement,
        ..constraint.clone()
    };
    let everywhere = |level, conditions: Vec<Condition>| Negation {
        constraints: Vec::from_iter(
            (conditions.into_iter()).map(|it| like(level, Requirement::Holds(it))),
        ),
        extra_edges: None,
    };
    let somewhere = |(level, conditions)| match level {
        FILE => everywhere(FILE, conditions),
        _ => Negation {
            constraints: vec![like(FILE, Requirement::Exists(level, conditions))],
            extra_edges: None,
        },
    };
    match &constraint.requirement {
        Requirement::Holds(condition) => (opposites(condition).into_iter())
            .map(|it| somewhere((constraint.level, it)))
            .collect(),
        Requirement::Exists(level, conditions) => (conditions.iter().flat_map(opposites))
            .map(|it| everywhere(*level, it))
            .collect(),
        Requirement::Distinct(tuples) => Vec::from_iter(repeat(shape, tuples).map(somewhere)),
        Requirement::Graph(graph) => (graph_negations(shape, graph).into_iter())
            .map(|(conditions, extra_edges)| Negation {
                extra_edges,
                ..somewhere((constraint.level, conditions))
            })
            .collect(),
    }
}

/// Lists of conditions. Values that meet all of one list fail `condition`.
fn opposites(condition: &Condition) -> Vec<Vec<Condition>> {
    let compare = |value: &Expr, relation, constant| {
        Condition::Compare(value.clone(), relation, Expr::Constant(constant))
    };
    match condition {
        Condition::Compare(left, relation, right) => {
            let opposite = match relation {
                Less => AtMost,
                AtMost => Less,
                Equal => Unequal,
                Unequal => Equal,
            };
            let opposite = Condition::Compare(right.clone(), opposite, left.clone());
            vec![vec![opposite]]
        }
        Condition::Member(value, set) => {
            vec![set.iter().map(|&it| compare(value, Unequal, it)).collect()]
        }
        Condition::Prime(value) => Vec::from_iter([2, 3].map(|prime| {
            let rest = Expr::binary(Operator::Remainder, value.clone(), Expr::Constant(prime));
            vec![compare(&rest, Equal, 0), compare(value, Unequal, prime)]
        })),
    }
}

/// Conditions under which a row breaks a `distinct`: its first tuple equals its second, or else
/// equals the tuple of the row before.
fn repeat(
    shape: &Shape,
    tuples: &[(LevelId, Vec<Component>)],
) -> Option<(LevelId, Vec<Condition>)> {
    let number = |component: &Component| match component {
        Component::Number(value) => Some(value.clone()),
        Component::Word(_) => None,
    };
    let (level, first) = &tuples[0];
    if let Some((other, second)) = tuples.get(1).filter(|it| shape.are_parallel(it.0, *level)) {
        let equal = |(a, b)| Some(Condition::Compare(number(a)?, Equal, number(b)?));
        let conditions: Option<_> = first.iter().zip(second).map(equal).collect();
        return Some((*level.max(other), conditions?));
    }
    let as_before = |component| {
        let (value, before) = (number(component)?, Expr::Index(*level).plus(-1));
        let earlier = Expr::Item(value.variable()?, Box::new(before));
        Some(Condition::Compare(earlier, Equal, value))
    };
    let has_two = Condition::Compare(Expr::Constant(1), Less, shape.levels[*level].count.clone());
    let conditions: Option<_> = first.iter().map(as_before).chain([Some(has_two)]).collect();
    Some((*level, conditions?))
}

/// The conditions on counts, and the extra edges, that give a graph a cycle, a repeated edge or two
/// components.
fn graph_negations(shape: &Shape, graph: &Graph) -> Vec<(Vec<Condition>, Option<ExtraEdges>)> {
    let vertices = Expr::count(&graph.vertices[0], &graph.vertices[1]);
    let edges = shape.levels[graph.edges].count.clone();
    let has_two = Condition::Compare(Expr::Constant(1), Less, vertices.clone());
    let has_spare = Condition::Compare(vertices, AtMost, edges);
    let mut ways = Vec::new();
    if graph.is_tree || graph.is_simple || graph.is_dag {
        let extra_edges = (!graph.is_tree).then_some(ExtraEdges::Repeats);
        ways.push((vec![has_spare], extra_edges));
    }
    if graph.is_connected && !graph.is_tree {
        ways.push((vec![has_two], Some(ExtraEdges::Halves)));
    }
    ways
}
