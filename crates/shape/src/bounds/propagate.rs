//! Carrying bounds along the constraints until nothing changes.

use std::sync::Arc;

use crate::model::{Condition, Constraint, Expr, HUGE, Interval, Role, Shape};
use crate::text::Error;

/// Bounds may keep moving by small steps for ever, and it is safe to stop at any point. So a task
/// gets about this many steps of work, and each subtask a hundredth of that.
const MAX_STEPS: usize = 10_000_000;
/// This is enough for a chain of comparisons through all the names, written in any order.
const MAX_ROUNDS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// A bound moves only as far as the constraints prove.
    Sound,
    /// Like `Sound`, but a contradiction among the values of a list is no error, since it only
    /// forces the list to be empty.
    Subtask,
    /// A missing bound may also come from a list that could be empty: `1 <= x <= n` makes n at
    /// least 1.
    FillGaps,
}

/// The conditions that apply to every value of their variables, with their nodes. One with a
/// subscript, such as `c[1] = 0`, bounds nothing and is left out.
pub fn conditions(shape: &Shape) -> impl Iterator<Item = (&Constraint, &Condition, Vec<&Expr>)> {
    shape.all_constraints().filter_map(|constraint| {
        let condition = constraint.condition()?;
        let nodes: Vec<_> = condition.nodes().collect();
        let is_partial = nodes.iter().any(|node| node.is_subscripted());
        (!is_partial).then_some((constraint, condition, nodes))
    })
}

pub fn propagate(shape: &mut Shape, mode: Mode) -> Result<(), Error> {
    let before = shape.clone();
    let mut conditions: Vec<_> = conditions(&before).collect();
    let sides = conditions
        .iter()
        .flat_map(|(_, condition, _)| condition.expressions());
    let steps: usize = sides.map(|side| (side.size() + 8).pow(2)).sum();
    let rounds = match mode {
        Mode::Subtask => MAX_STEPS / 100 / steps.max(1),
        _ => (MAX_STEPS / steps.max(1)).max(2),
    };
    for _ in 0..rounds.min(MAX_ROUNDS) {
        let mut has_changed = false;
        for (constraint, condition, nodes) in &conditions {
            has_changed |= apply(shape, constraint, condition, nodes, mode)?;
        }
        if !has_changed {
            break;
        }
        // Lower bounds travel along a chain one way and upper bounds the other, so the rounds
        // alternate.
        conditions.reverse();
    }
    Ok(())
}

/// Narrows the bounds by one condition, and tells whether any moved.
fn apply(
    shape: &mut Shape,
    constraint: &Constraint,
    condition: &Condition,
    nodes: &[&Expr],
    mode: Mode,
) -> Result<bool, Error> {
    let row = Expr::Index(constraint.level);
    let nodes = [nodes, &[&row]].concat();
    let mut found = Vec::new();
    let mut record = |leaf: &Expr, range| shape.record_leaf(leaf, range, &mut found);
    let can_hold = condition.narrow(&|leaf| shape.range_of_leaf(leaf), &mut record);
    if !can_hold {
        return match mode == Mode::Subtask && !shape.always_apply(&nodes, None) {
            true => Ok(false),
            false => Err(contradiction(shape, constraint, &nodes)),
        };
    }
    let mut has_changed = false;
    for (id, range) in found {
        let old = shape.variables[id].bounds;
        let mut new = old.intersect(range);
        if new == old {
            continue;
        } else if mode == Mode::FillGaps {
            new.low = if old.low == -HUGE { new.low } else { old.low };
            new.high = if old.high == HUGE { new.high } else { old.high };
        } else if !shape.always_apply(&nodes, Some(&Expr::Variable(id))) {
            continue;
        }
        if !new.is_empty() {
            has_changed |= new != old;
            Arc::make_mut(&mut shape.variables)[id].bounds = new;
        } else if mode != Mode::Subtask || shape.always_apply(&[&Expr::Variable(id)], None) {
            return Err(contradiction(shape, constraint, &nodes));
        }
    }
    Ok(has_changed)
}

fn contradiction(shape: &Shape, constraint: &Constraint, nodes: &[&Expr]) -> Error {
    let known = |node: &&Expr| {
        let name = match node {
            Expr::Variable(id) if shape.variables[*id].role != Role::Letter => {
                &shape.variables[*id].name
            }
            Expr::Sum(..) => "the sum",
            _ => return None,
        };
        let Interval { low, high } = shape.range_of_leaf(node);
        Some(match (low == -HUGE, high == HUGE) {
            (true, true) => return None,
            (true, _) => format!("{name} <= {high}"),
            (_, true) => format!("{name} >= {low}"),
            _ if low == high => format!("{name} = {low}"),
            _ => format!("{low} <= {name} <= {high}"),
        })
    };
    let mut known: Vec<_> = nodes.iter().filter_map(known).collect();
    known.dedup();
    let help = format!("the other constraints give {}", known.join(" and "));
    match known.is_empty() {
        true => unsatisfiable(constraint),
        false => unsatisfiable(constraint).with_help(help),
    }
}

pub fn unsatisfiable(constraint: &Constraint) -> Error {
    constraint.error("no input satisfies")
}
