//! Finding comparisons that contradict each other in a cycle, such as `a < b; b < a`. Propagation
//! would find that only after moving the bounds one step at a time.

use foldhash::HashMap;

use super::propagate::{conditions, unsatisfiable};
use crate::model::{Condition, Constraint, Relation, Requirement, Shape};
use crate::text::Error;

/// Bellman and Ford's search for a negative cycle, with an arc for each `x + a <= y + b`. In a
/// subtask, a cycle among the values of a list may only mean that the list is empty, so there only
/// comparisons that apply in every input count.
pub fn check(shape: &Shape, is_subtask: bool) -> Result<(), Error> {
    let (mut vertices, mut arcs) = (HashMap::default(), Vec::new());
    for (constraint, condition, nodes) in conditions(shape) {
        let Condition::Compare(left, relation, right) = condition else {
            continue;
        };
        if *relation == Relation::Unequal || (is_subtask && !shape.always_apply(&nodes, None)) {
            continue;
        }
        let [(x, a), (y, b)] = [left, right].map(|side| {
            let ((base, offset), next) = (side.split_offset(), vertices.len());
            (*vertices.entry(base).or_insert(next), offset)
        });
        let gap = i128::from(*relation == Relation::Less);
        arcs.push((y, x, b - a - gap, constraint));
        if *relation == Relation::Equal {
            arcs.push((x, y, a - b, constraint));
        }
    }
    let (mut most, mut last_arcs) = (vec![0i128; vertices.len()], vec![0; vertices.len()]);
    let mut lowered = None;
    for _ in 0..vertices.len() {
        lowered = None;
        for (index, &(from, to, weight, _)) in arcs.iter().enumerate() {
            if most[from].saturating_add(weight) < most[to] {
                most[to] = most[from].saturating_add(weight);
                (last_arcs[to], lowered) = (index, Some(index));
            }
        }
        if lowered.is_none() {
            break;
        }
    }
    // Following as many arcs backwards as there are vertices is sure to reach the cycle. The error
    // points at the cycle's last constraint in the file.
    let back = std::iter::successors(lowered, |&arc| Some(last_arcs[arcs[arc].0]));
    let mut circle: Vec<_> = back.skip(vertices.len()).take(vertices.len()).collect();
    circle.sort_unstable();
    let mut circle: Vec<_> = circle.into_iter().map(|arc| arcs[arc].3).collect();
    circle.dedup_by_key(|constraint| &constraint.text);
    let Some(last) = circle.pop() else {
        return Ok(());
    };
    let is_its_graph =
        |it: &Constraint| matches!(it.requirement, Requirement::Graph(_)) && it.text == last.text;
    let others: Vec<_> = circle.iter().map(|it| format!("`{}`", it.text)).collect();
    Err(unsatisfiable(last).with_help(match others.is_empty() {
        false => format!("it contradicts {}", others.join(" and ")),
        true if shape.constraints.iter().any(is_its_graph) => {
            "count its edges again: a tree on n vertices has n-1".to_owned()
        }
        true => "its two sides cannot be in this order".to_owned(),
    }))
}
