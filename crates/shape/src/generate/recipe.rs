//! Making one test, which fits no earlier subtask if that can be helped.

use std::sync::Arc;

use super::draw;
use super::pattern::Spread;
use super::plan::Plan;
use super::solver::Solver;
use super::style::Style;
use crate::model::{Condition, Constraint, FILE, Relation, Requirement};
use crate::random::Random;
use crate::{Error, Input, Shape};

/// The most times that a test is drawn again because it fits an earlier subtask.
const MAX_ESCAPES: usize = 8;

/// How to make one of a task's tests.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// What it tries, in lower case with hyphens. No other of its subtask has this name.
    pub name: String,
    /// The index of its subtask.
    pub subtask: Option<usize>,
    pub(super) style: Style,
    pub(super) task: Shape,
    /// The shapes of the subtasks up to its own, or else the task's.
    pub(super) shapes: Arc<[Shape]>,
}

impl Recipe {
    /// The test. Later attempts give other inputs, which keep less and less to the pattern.
    pub fn make(&self, seed: u64, attempt: u32) -> Result<Input, Error> {
        let index = self.shapes.len() - 1;
        let mut random = Random::new(seed, &format!("{index} {} {attempt}", self.name));
        let (style, mut shape) = (self.style_at(attempt), self.shapes[index].clone());
        let mut input = draw(&shape, &style, &mut random)?;
        // The ways out of each earlier subtask. The last is likely the widest, so it goes first.
        let mut easier = Vec::from_iter(self.shapes[..index].iter().rev().map(|easier| {
            let own = &easier.constraints[self.task.constraints.len()..];
            let mut ways: Vec<_> = own.iter().filter_map(|it| negation(easier, it)).collect();
            random.shuffle(&mut ways);
            (easier, ways)
        }));
        for _ in 0..MAX_ESCAPES {
            let Some(harder) = easier.iter_mut().find_map(|(easier, ways)| {
                input.shape = (*easier).clone();
                (!ways.is_empty() && input.check().is_ok()).then(|| with_one_of(&shape, ways))?
            }) else {
                break;
            };
            if let Ok(found) = draw(&harder, &style, &mut random) {
                (input, shape) = (found, harder);
            }
        }
        input.shape = self.task.clone();
        Ok(input)
    }

    fn style_at(&self, attempt: u32) -> Style {
        let mut style = self.style.clone();
        if attempt >= 1 {
            style.spread = style.spread.map(Spread::blurred);
            style.length = style.length.max(attempt.into());
        }
        if attempt >= 3 {
            (style.spread, style.split) =
                (Some(Spread::Uniform).filter(|_| attempt % 2 == 1), None);
            style.magnitude = style.magnitude.saturating_mul(attempt.into());
        }
        if attempt >= 5 {
            style = Style {
                spread: style.spread,
                pin: None,
                ..style.plain()
            };
        }
        style
    }
}

/// Takes from `ways` until one is found that the shape does not plainly contradict.
fn with_one_of(shape: &Shape, ways: &mut Vec<Constraint>) -> Option<Shape> {
    std::iter::from_fn(|| ways.pop()).find_map(|way| {
        let mut harder = shape.clone();
        Arc::make_mut(&mut harder.constraints).push(way);
        let may_hold = Solver::new(&Plan::new(&harder)).start();
        may_hold.then_some(harder)
    })
}

/// A constraint that only inputs which break this one can meet, if that is a comparison.
fn negation(shape: &Shape, constraint: &Constraint) -> Option<Constraint> {
    let Requirement::Holds(Condition::Compare(left, relation, right)) = &constraint.requirement
    else {
        return None;
    };
    let opposite = match relation {
        Relation::Less => Relation::AtMost,
        Relation::AtMost => Relation::Less,
        Relation::Equal => Relation::Unequal,
        Relation::Unequal => Relation::Equal,
    };
    let condition = Condition::Compare(right.clone(), opposite, left.clone());
    Some(Constraint {
        level: shape.levels[constraint.level].parent,
        requirement: match constraint.level {
            FILE => Requirement::Holds(condition),
            level => Requirement::Exists(level, vec![condition]),
        },
        ..constraint.clone()
    })
}
