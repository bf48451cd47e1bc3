//! The plan of a task's tests.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::build::{Builder, Mode};
use super::ideas::{self, Idea, Ideas, WHOLE};
use super::pattern::Spread;
use super::plan::Plan;
use super::style::{Split, Style};
use super::{draw, too_many_values};
use crate::model::{
    Condition, Constraint, FILE, Interval, MAX_VALUES, Relation, Requirement, Role, VariableId,
};
use crate::random::Random;
use crate::task_file::Subtask;
use crate::{Error, Input, Shape};

const TESTS: usize = 24;
const TESTS_OF_A_SUBTASK: usize = 8;
/// The most times that a test is drawn again because it fits an earlier subtask.
const MAX_ESCAPES: usize = 12;

/// How to make one of a task's tests.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// What it tries, in lower case with hyphens. No other of its subtask has this name.
    pub name: String,
    /// The index of its subtask.
    pub subtask: Option<usize>,
    style: Style,
    task: Shape,
    /// The shapes of the subtasks up to its own, or else the task's.
    shapes: Arc<[Shape]>,
}

/// What an input would be like.
struct Sketch {
    size: i128,
    most_rows: Vec<i128>,
    reached: Vec<Option<Interval>>,
}

/// A task's tests, the small ones of each subtask first. Fails if an input may be too large to make.
pub fn recipes(shape: &Shape, subtasks: &[Subtask]) -> Result<Vec<Recipe>, Error> {
    let mut shapes: Vec<_> = subtasks
        .iter()
        .map(|subtask| subtask.shape.clone())
        .collect();
    shapes.extend(subtasks.is_empty().then(|| shape.clone()));
    let quota = TESTS.div_ceil(shapes.len()).max(TESTS_OF_A_SUBTASK);
    let (mut recipes, mut reached, mut turn) = (Vec::new(), BTreeSet::new(), 0);
    for (index, own) in shapes.iter().enumerate() {
        let plan = Plan::new(own);
        let medium = (largest_size(&plan)? / 40).clamp(100, 20_000) as u64;
        let mut chosen = at_the_bounds(&plan, medium, &mut reached);
        let [structures, mut variations] =
            [ideas::structures, ideas::variations].map(|ideas| ideas(&plan, medium).0);
        let is_new = |idea: &Idea| chosen.iter().all(|other| other.name != idea.name);
        variations.retain(is_new);
        let first = turn % variations.len().max(1);
        variations.rotate_left(first);

        // Structure gets two places in three, and whatever the variations leave.
        let free = quota.saturating_sub(chosen.len()).max(3);
        let taken = structures
            .len()
            .min((free - free / 3).max(free.saturating_sub(variations.len())));
        chosen.extend(structures.into_iter().take(taken));
        chosen.extend(variations.into_iter().take(free - taken));
        chosen.extend(ideas::fillers(&plan, medium, quota.saturating_sub(chosen.len())).0);
        turn += free - taken;
        chosen.sort_by_key(|idea| (idea.style.length, idea.name == "largest"));

        let (shapes, mut names) = (Arc::<[Shape]>::from(&shapes[..=index]), BTreeSet::new());
        for Idea { name, style } in chosen {
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let mut candidates = [name.clone()].into_iter().chain(numbered);
            recipes.push(Recipe {
                name: candidates
                    .find(|name| names.insert(name.clone()))
                    .unwrap_or_default(),
                subtask: (!subtasks.is_empty()).then_some(index),
                style,
                task: shape.clone(),
                shapes: Arc::clone(&shapes),
            });
        }
    }
    Ok(recipes)
}

fn sketch(plan: &Plan, style: &Style) -> Option<Sketch> {
    let mut random = Random::new(0, "");
    let mut builder = Builder::new(plan, style, Mode::Sketch, &mut random);
    Some(Sketch {
        size: builder.build().ok()?,
        most_rows: builder.most_rows,
        reached: builder.reached,
    })
}

/// About how many values the largest input has.
fn largest_size(plan: &Plan) -> Result<i128, Error> {
    let mut largest = 0;
    for split in [Split::Square, Split::Tall, Split::Wide] {
        let mut style = Ideas::default().add("", WHOLE).clone();
        (style.split, style.capacity) = (Some(split), 1 << 60);
        let Some(Sketch {
            size, most_rows, ..
        }) = sketch(plan, &style)
        else {
            continue;
        };
        if size > MAX_VALUES {
            let cells = |&level: &usize| {
                let rows = plan.shape.lineage(level).map(|level| most_rows[level]);
                rows.fold(1, i128::saturating_mul)
            };
            let level = (0..most_rows.len()).max_by_key(cells).unwrap_or(FILE);
            return Err(too_many_values(plan.shape, level, "an input may have"));
        }
        largest = largest.max(size);
    }
    Ok(largest)
}

/// The extreme tests, and one more for each bound that is not yet among the `reached` values.
fn at_the_bounds(
    plan: &Plan,
    medium: u64,
    reached: &mut BTreeSet<(VariableId, i128)>,
) -> Vec<Idea> {
    // Tells whether the idea gives `goal` a value that it has not had.
    let note = |idea: &Idea, goal: Option<VariableId>, reached: &mut BTreeSet<_>| {
        let is_fixed = matches!(idea.style.spread, Some(Spread::Least | Spread::Most));
        let ranges = sketch(plan, &idea.style).map_or_else(Vec::new, |sketch| sketch.reached);
        let mut is_new = false;
        for (id, range) in ranges.into_iter().enumerate() {
            if let Some(range) = range.filter(|_| is_fixed || plan.is_size(id) || goal == Some(id))
            {
                let [low, high] = [range.low, range.high].map(|value| reached.insert((id, value)));
                is_new |= (low || high) && goal == Some(id);
            }
        }
        is_new
    };
    let mut chosen = ideas::extremes(plan).0;
    for idea in &chosen {
        note(idea, None, reached);
    }
    let mut lows = Ideas::default();
    lows.add("smallest-values", medium).spread = Some(Spread::Least);
    for (id, variable) in plan.shape.variables.iter().enumerate() {
        for (is_high, bound) in [(false, variable.bounds.low), (true, variable.bounds.high)] {
            if reached.contains(&(id, bound))
                || plan.is_edge_end(id)
                || variable.role == Role::Letter
            {
                continue;
            }
            // One test may serve for all the values that the smallest input lacks.
            if !is_high
                && !plan.is_size(id)
                && let Some(idea) = lows.0.pop()
            {
                note(&idea, None, reached);
                chosen.push(idea);
                if reached.contains(&(id, bound)) {
                    continue;
                }
            }
            let mut ideas = Ideas::default();
            ideas.add_bound(
                plan,
                id,
                is_high,
                if is_high && plan.is_size(id) {
                    WHOLE
                } else {
                    medium
                },
            );
            chosen.extend(
                ideas
                    .0
                    .into_iter()
                    .filter(|idea| note(idea, Some(id), reached)),
            );
        }
    }
    chosen
}

impl Recipe {
    /// The test. Later attempts give other inputs, which keep less and less to the pattern.
    pub fn make(&self, seed: u64, attempt: u32) -> Result<Input, Error> {
        let index = self.shapes.len() - 1;
        let mut random = Random::new(seed, &format!("{index} {} {attempt}", self.name));
        let (style, mut shape) = (self.style_at(attempt), self.shapes[index].clone());
        let mut input = draw(&shape, style.clone(), &mut random)?;
        let mut escapes_left = MAX_ESCAPES;
        // The last of the earlier subtasks is likely the widest, so leaving it leaves the others too.
        for easier in self.shapes[..index].iter().rev() {
            let mut ways = Vec::from_iter(&easier.constraints[self.task.constraints.len()..]);
            random.shuffle(&mut ways);
            for escape in ways
                .into_iter()
                .filter_map(|way| negation(&shape, way))
                .collect::<Vec<_>>()
            {
                input.shape = easier.clone();
                if escapes_left == 0 || input.check().is_err() {
                    break;
                }
                let mut harder = shape.clone();
                Arc::make_mut(&mut harder.constraints).push(escape);
                if !super::solver::Solver::new(&Plan::new(&harder)).start() {
                    continue;
                }
                escapes_left -= 1;
                if let Ok(found) = draw(&harder, style.clone(), &mut random) {
                    (input, shape) = (found, harder);
                }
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
