//! Finding each variable's bounds, by carrying them along the constraints until nothing changes.

mod implied;
mod presence;

use std::sync::Arc;

use crate::model::{
    Condition, Constraint, Expr, HUGE, Interval, MAX_VALUES, Operator, Part, Requirement, Role,
    VALUES, VariableId,
};
use crate::{Error, Shape};

/// Bounds that still move after this many rounds creep, as in `a < b; b < a`. They are sound as they are.
const MAX_ROUNDS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// Only what follows from the constraints.
    Sound,
    /// The same, where contradictory bounds may only mean that there are no such rows.
    Subtask,
    /// A missing bound may also come from a list that could be empty: `1 <= x <= n` makes n at least 1.
    FillGaps,
}

/// Gives every variable both bounds, or fails. `error_at` points at a variable's declaration.
pub fn settle(
    shape: &mut Shape,
    error_at: impl Fn(VariableId, String) -> Error,
) -> Result<(), Error> {
    shape.implied = Arc::new(implied::by_graphs(shape));
    for mode in [Mode::Sound, Mode::FillGaps] {
        propagate(shape, mode)?;
    }
    for id in 0..shape.variables.len() {
        let variable = &shape.variables[id];
        let least = match variable.role {
            Role::Length if variable.bounds.low == -HUGE || !is_alone_on_its_line(shape, id) => 1,
            _ if shape
                .levels
                .iter()
                .any(|level| level.count == Expr::Variable(id)) =>
            {
                0
            }
            _ => continue,
        };
        Arc::make_mut(&mut shape.variables)[id].bounds.low = least.max(variable.bounds.low);
    }
    for mode in [Mode::Sound, Mode::FillGaps, Mode::Sound] {
        propagate(shape, mode)?;
    }
    for (id, variable) in shape.variables.iter().enumerate() {
        let (name, Interval { low, high }) = (&variable.name, variable.bounds);
        let (problem, help) = match (low == -HUGE, high == HUGE) {
            (true, true) => (
                format!("`{name}` has no bounds"),
                format!(
                    "after `where`, add a line such as `1 <= {name} <= 100`, or `{name} in [a-z]` for a string"
                ),
            ),
            (true, _) => (
                format!("`{name}` has no lower bound"),
                format!("add one, as in `{} <= {name}`", high.min(1)),
            ),
            (_, true) => (
                format!("`{name}` has no upper bound"),
                format!("add one, as in `{name} <= {}`", low.max(100)),
            ),
            _ if low > high => (
                format!("`{name}` can have no value"),
                "a length or a count cannot be so small".to_owned(),
            ),
            _ if !VALUES.contains(low) || !VALUES.contains(high) => (
                format!(
                    "`{name}` reaches {}",
                    if low < VALUES.low { low } else { high }
                ),
                format!(
                    "values are from -2^63 to 2^64 - 1; declare a longer number as a string, with `{name} in [0-9]`"
                ),
            ),
            _ => continue,
        };
        return Err(error_at(id, problem).with_help(help));
    }
    for (id, level) in shape.levels.iter().enumerate() {
        let first = shape
            .variables
            .iter()
            .position(|variable| shape.encloses(id, variable.level));
        let (Some(first), count) = (first, shape.range(&level.count)) else {
            continue;
        };
        let name = &shape.variables[first].name;
        if count.high > MAX_VALUES {
            let most = if count.high == HUGE {
                "any number of".to_owned()
            } else {
                count.high.to_string()
            };
            let help =
                format!("an input may have {MAX_VALUES} values, so lower the bound of its count");
            return Err(
                error_at(first, format!("there may be {most} values of `{name}`")).with_help(help),
            );
        } else if count.high < 0 {
            return Err(error_at(
                first,
                format!("the count of `{name}` is always negative"),
            ));
        }
    }
    keep_choices(shape);
    Ok(())
}

/// Brings the bounds up to date after constraints were added.
pub fn tighten(shape: &mut Shape) -> Result<(), Error> {
    shape.implied = Arc::new(implied::by_graphs(shape));
    propagate(shape, Mode::Subtask)?;
    keep_choices(shape);
    Ok(())
}

impl Shape {
    /// A range that holds every value of `expression`, by the variables' bounds alone.
    pub(crate) fn range(&self, expression: &Expr) -> Interval {
        expression.range(&|leaf| self.range_of_leaf(leaf))
    }

    pub(crate) fn range_of_leaf(&self, leaf: &Expr) -> Interval {
        match leaf {
            Expr::Index(level) => {
                let level = &self.levels[*level];
                Interval::new(self.range(&level.first).low, self.range(&level.last).high)
            }
            Expr::Sum(level, term) => {
                let mut count = self.range(&self.levels[*level].count);
                count.low = if self.is_in_every_row(term, *level) {
                    count.low.max(0)
                } else {
                    0
                };
                count.high = count.high.max(count.low);
                count.apply(Operator::Multiply, self.range(term))
            }
            _ => leaf
                .variable()
                .map_or(Interval::ALL, |id| self.variables[id].bounds),
        }
    }

    /// Like [`Expr::narrow`] for a sum: tells `found` about the leaves of its term and of its count.
    fn narrow_sum(&self, sum: &Expr, target: Interval, found: &mut Vec<(VariableId, Interval)>) {
        let Expr::Sum(level, term) = sum else { return };
        let (count, each) = (&self.levels[*level].count, self.range(term));
        if each.low < 0 || target.high == HUGE || !self.is_in_every_row(term, *level) {
            return;
        }
        let others = Operator::Multiply
            .apply(self.range(count).low.max(1) - 1, each.low)
            .unwrap_or(0);
        let most_rows = if each.low > 0 {
            target.high / each.low
        } else {
            HUGE
        };
        for (part, most) in [(&**term, target.high - others), (count, most_rows)] {
            part.narrow(
                Interval::new(-HUGE, most),
                &|leaf| self.range_of_leaf(leaf),
                &mut |leaf, range| {
                    self.note(leaf, range, found);
                },
            );
        }
    }

    fn note(&self, leaf: &Expr, range: Interval, found: &mut Vec<(VariableId, Interval)>) {
        match leaf {
            Expr::Variable(id) => found.push((*id, range)),
            _ => self.narrow_sum(leaf, range, found),
        }
    }
}

fn propagate(shape: &mut Shape, mode: Mode) -> Result<(), Error> {
    let lists = [Arc::clone(&shape.constraints), Arc::clone(&shape.implied)];
    for _ in 0..MAX_ROUNDS {
        let mut has_changed = false;
        for constraint in lists.iter().flat_map(|list| list.iter()) {
            if let Requirement::Holds(condition) = &constraint.requirement {
                has_changed |= apply(shape, constraint, condition, mode)?;
            }
        }
        if !has_changed {
            break;
        }
    }
    Ok(())
}

/// Narrows the bounds by one condition, and tells whether any moved.
fn apply(
    shape: &mut Shape,
    constraint: &Constraint,
    condition: &Condition,
    mode: Mode,
) -> Result<bool, Error> {
    let nodes: Vec<_> = condition
        .expressions()
        .into_iter()
        .flat_map(Expr::nodes)
        .collect();
    // What speaks of some values only, such as `c[1] = 0`, bounds none.
    if nodes
        .iter()
        .any(|node| matches!(node, Expr::Item(..) | Expr::Slice(..)))
    {
        return Ok(false);
    }
    let mut found = Vec::new();
    let can_hold = condition.narrow(&|leaf| shape.range_of_leaf(leaf), &mut |leaf, range| {
        shape.note(leaf, range, &mut found)
    });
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
        } else if !shape.always_apply(&nodes, Some(id)) {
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
    let error = Error::new(
        (*constraint.place).clone(),
        format!("no input satisfies `{}`", constraint.text),
    );
    match known.is_empty() {
        true => error,
        false => error.with_help(format!(
            "the other constraints give {}",
            known.join(" and ")
        )),
    }
}

/// Only there can an empty string be told from a missing one.
fn is_alone_on_its_line(shape: &Shape, length: VariableId) -> bool {
    let word = shape.variables[length + 1].level;
    let alone = [Part::Value(length), Part::Level(word), Part::LineEnd];
    shape.levels[shape.variables[length].level]
        .kinds
        .iter()
        .any(|kind| {
            kind.tag.is_none()
                && kind.parts.windows(3).enumerate().any(|(at, parts)| {
                    let ends_line = |part: &Part| match *part {
                        Part::Level(level) => matches!(
                            shape.levels[level].form,
                            crate::model::Form::Rows | crate::model::Form::Cases
                        ),
                        part => part == Part::LineEnd,
                    };
                    parts == alone && kind.parts[..at].last().is_none_or(ends_line)
                })
        })
}

/// Lists the values that each variable's sets and bounds leave.
fn keep_choices(shape: &mut Shape) {
    let variables = Arc::make_mut(&mut shape.variables);
    for constraint in shape.constraints.iter() {
        if let Requirement::Holds(Condition::Member(Expr::Variable(id), set)) =
            &constraint.requirement
        {
            let variable = &mut variables[*id];
            let (bounds, choices) = (
                variable.bounds,
                variable.choices.get_or_insert_with(|| set.clone()),
            );
            choices.retain(|choice| bounds.contains(*choice) && set.binary_search(choice).is_ok());
        }
    }
}
