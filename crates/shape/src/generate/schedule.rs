//! Choosing a task's tests, so that together they reach every bound.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::attempts::too_many_values;
use super::builder::{Builder, Mode};
use super::candidate::{Candidate, Candidates, TINY, UNLIMITED};
use super::catalogue;
use super::pattern::Distribution;
use super::plan::Plan;
use super::recipe::Recipe;
use super::style::{Pin, Split, Style};
use crate::model::{FILE, Interval, MAX_VALUES, Role, Shape, VariableId};
use crate::random::Random;
use crate::task_file::Subtask;
use crate::text::Error;

const TESTS: usize = 26;
/// The fewest tests of a subtask, and of the last one.
const TESTS_OF_A_SUBTASK: [usize; 2] = [7, 10];

/// What an input in some style would be like, found without drawing it all.
struct Estimate {
    size: i128,
    most_rows: Vec<i128>,
    reached: Vec<Option<Interval>>,
}

/// The values that the tests so far are sure to have.
#[derive(Default)]
struct Reached(BTreeSet<(VariableId, i128)>);

/// A task's tests, the small ones of each subtask first. Fails if an input may be too large to
/// make.
pub fn recipes(shape: &Shape, subtasks: &[Subtask]) -> Result<Vec<Recipe>, Error> {
    let mut shapes: Vec<_> = subtasks.iter().map(|it| it.shape.clone()).collect();
    shapes.extend(subtasks.is_empty().then(|| shape.clone()));
    let (mut recipes, mut reached) = (Vec::new(), Reached::default());
    for (index, own) in shapes.iter().enumerate() {
        let later = shapes.len() - 1 - index;
        let quota = (TESTS / shapes.len()).max(TESTS_OF_A_SUBTASK[usize::from(later == 0)]);
        let candidates = choose(&Plan::new(own), quota, [index, later], &mut reached)?;
        let (shapes, mut names) = (Arc::<[Shape]>::from(&shapes[..=index]), BTreeSet::new());
        for Candidate { name, style } in candidates {
            let numbered = (2..).map(|number| format!("{name}-{number}"));
            let unused =
                ([name.clone()].into_iter().chain(numbered)).find(|it| names.insert(it.clone()));
            recipes.push(Recipe {
                name: unused.unwrap_or_default(),
                subtask: (!subtasks.is_empty()).then_some(index),
                style,
                task: shape.clone(),
                shapes: Arc::clone(&shapes),
            });
        }
    }
    Ok(recipes)
}

/// Chooses about `quota` tests for a subtask that has `earlier` subtasks before it and `later`
/// after it.
fn choose(
    plan: &Plan,
    quota: usize,
    [earlier, later]: [usize; 2],
    reached: &mut Reached,
) -> Result<Vec<Candidate>, Error> {
    let medium = (largest_size(plan)? / 40).clamp(100, 20_000) as u64;
    let mut chosen = catalogue::extremes(plan);
    if earlier == 0 && catalogue::has_sizes(plan) {
        chosen.add_random("tiny", TINY).magnitude = TINY;
    }
    let mut chosen = reached.complete(plan, chosen.0, medium);
    let [structures, mut variations] = [catalogue::structures, catalogue::variations].map(|list| {
        let mut candidates = list(plan, medium).0;
        candidates.retain(|candidate| chosen.iter().all(|other| other.name != candidate.name));
        candidates
    });
    // Each subtask starts at a different variation, and the last one gets the best.
    let first = 2 * later % variations.len().max(1);
    variations.rotate_left(first);
    // Tests of structure get three fifths of the free places, and any that the variations do not
    // fill.
    let free = quota.saturating_sub(chosen.len()).max(3);
    let share = (free - free * 2 / 5).max(free.saturating_sub(variations.len()));
    let others = structures.into_iter().take(share).chain(variations);
    chosen.extend(others.take(free));
    chosen.extend(catalogue::fillers(plan, medium, quota.saturating_sub(chosen.len())).0);
    chosen.sort_by_key(|candidate| (candidate.style.length, candidate.name == "largest"));
    Ok(chosen)
}

fn estimate(plan: &Plan, style: &Style) -> Option<Estimate> {
    let mut random = Random::new(0, "");
    let mut builder = Builder::new(plan, style, Mode::Estimate, &mut random);
    Some(Estimate {
        size: builder.build().ok()?,
        most_rows: builder.most_rows,
        reached: builder.reached,
    })
}

/// About how many values the largest input has.
fn largest_size(plan: &Plan) -> Result<i128, Error> {
    let mut largest = 0;
    for split in [Split::Square, Split::Tall, Split::Wide] {
        let mut style = Candidates::default().add("", UNLIMITED).clone();
        (style.split, style.capacity) = (Some(split), 1 << 60);
        let Some(found) = estimate(plan, &style) else {
            continue;
        };
        let (size, most_rows) = (found.size, found.most_rows);
        if size > MAX_VALUES {
            let cells = |&level: &usize| {
                let rows = plan.shape.ancestors(level).map(|level| most_rows[level]);
                rows.fold(1, i128::saturating_mul)
            };
            let level = (0..most_rows.len()).max_by_key(cells).unwrap_or(FILE);
            return Err(too_many_values(plan.shape, level, "an input may have"));
        }
        largest = largest.max(size);
    }
    Ok(largest)
}

impl Reached {
    /// `chosen`, and a test for each bound that neither they nor the earlier tests reach.
    fn complete(&mut self, plan: &Plan, mut chosen: Vec<Candidate>, medium: u64) -> Vec<Candidate> {
        for candidate in &chosen {
            self.0.extend(sure_values(plan, candidate));
        }
        for (id, variable) in plan.shape.variables.iter().enumerate() {
            if plan.is_edge_end(id) || variable.role == Role::Letter {
                continue;
            }
            for (is_high, bound) in [(false, variable.bounds.low), (true, variable.bounds.high)] {
                if self.0.contains(&(id, bound)) {
                    continue;
                }
                let ways = ways_to_bound(plan, id, is_high, medium).into_iter();
                let ways = ways.map(|candidate| (sure_values(plan, &candidate), candidate));
                // A bound may be out of reach, and then the nearest value must do.
                let distance = |value: i128| (value - bound).abs();
                let nearest = ways.filter_map(|(values, candidate)| {
                    let own = values.iter().filter(|it| it.0 == id).map(|it| it.1);
                    Some((own.min_by_key(|&it| distance(it))?, values, candidate))
                });
                if let Some((value, values, candidate)) = nearest.min_by_key(|it| distance(it.0))
                    && let [low, high] = [value.min(bound), value.max(bound)]
                    && self.0.range((id, low)..=(id, high)).next().is_none()
                {
                    self.0.extend(values);
                    chosen.push(candidate);
                }
            }
        }
        chosen
    }
}

/// Tests that may give a variable one of its bounds, the best first.
fn ways_to_bound(plan: &Plan, id: VariableId, is_high: bool, medium: u64) -> Vec<Candidate> {
    let mut ways = Candidates::default();
    if !is_high && !plan.is_size(id) {
        ways.add("smallest-values", medium).distribution = Some(Distribution::Least);
    }
    let is_largest = is_high && plan.is_size(id);
    let length = if is_largest { UNLIMITED } else { medium };
    ways.add_bound(plan, id, is_high, length);
    let mut once = ways.0[ways.0.len() - 1].clone();
    if let Some(Pin::Always(id, bound)) = once.style.pin {
        once.style.pin = Some(Pin::Once(id, bound));
        (once.style.length, once.style.split) = (UNLIMITED, Some(Split::Tall));
        ways.0.push(once);
    }
    ways.0
}

/// The values that a test has whatever its seed.
fn sure_values(plan: &Plan, Candidate { style, .. }: &Candidate) -> Vec<(VariableId, i128)> {
    let is_sure = |id: VariableId| match style.pin {
        Some(Pin::Always(pinned, _) | Pin::Once(pinned, _)) if pinned == id => true,
        _ if plan.is_size(id) => style.is_full,
        _ => style.distribution.is_some_and(Distribution::is_at_a_bound),
    };
    let ranges = estimate(plan, style).map_or_else(Vec::new, |estimate| estimate.reached);
    let ends = |id: VariableId| ranges[id].map(|range| [(id, range.low), (id, range.high)]);
    let sure = (0..ranges.len()).filter(|&id| is_sure(id));
    sure.filter_map(ends).flatten().collect()
}
