//! The room that is left for each value, as the values before it are fixed.
//!
//! Each variable has a range. While a row of its level, or of a parallel one, is open, that is the
//! range of its value in that row. Otherwise it holds for every row. All changes can be undone.

mod counting;
mod ranges;
mod rules;
mod search;

use std::collections::VecDeque;

use super::plan::Plan;
use super::rule::{Rule, Test};
use crate::input::{Input, Table};
use crate::model::{Condition, FILE, Interval, LevelId, Path, VariableId};

pub struct Solver<'a> {
    plan: &'a Plan<'a>,
    /// The rows so far.
    pub input: Input,
    pub path: Path,
    /// The level of the open row at each depth.
    open: Vec<LevelId>,
    rooms: Vec<Interval>,
    /// For each level, the kinds of rows that are still possible.
    kinds: Vec<u64>,
    /// For each rule, whether it can be skipped.
    asleep: Vec<bool>,
    pub tallies: Vec<Tally>,
    trail: Vec<Undo>,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// What the rule at hand has found. It is kept only to save allocations.
    found: Vec<(VariableId, Interval)>,
    /// The constraint that failed last.
    pub blame: usize,
    /// How many times a rule was applied.
    pub steps: u64,
}

/// A sum as its rows are drawn.
#[derive(Clone, Copy)]
pub struct Tally {
    /// Of the rows before the open one.
    pub done: i128,
    pub is_complete: bool,
    /// What any one row may add, and what those after the open one may.
    pub each: Interval,
    pub rest: Interval,
    /// What the open row may add.
    pub share: Interval,
}

enum Undo {
    Room(VariableId, Interval),
    Kinds(LevelId, u64),
    Asleep(usize, bool),
    Opened,
    Completed(usize),
}

/// A state to return to.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl<'a> Solver<'a> {
    /// Call [`start`](Self::start) next.
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let shape = plan.shape;
        let tally = Tally {
            done: 0,
            is_complete: false,
            each: Interval::ALL,
            rest: Interval::ALL,
            share: Interval::ALL,
        };
        Self {
            plan,
            input: Input {
                shape: shape.clone(),
                root: Table::new(shape, FILE),
            },
            path: Path::default(),
            open: Vec::new(),
            rooms: shape.variables.iter().map(|it| it.bounds).collect(),
            kinds: Vec::from_iter((0..shape.levels.len()).map(|level| shape.all_kinds(level))),
            asleep: plan.rules.iter().map(|rule| rule.is_on_demand).collect(),
            tallies: vec![tally; plan.sums.len()],
            trail: Vec::new(),
            queue: VecDeque::new(),
            is_queued: vec![false; plan.rules.len()],
            found: Vec::new(),
            blame: 0,
            steps: 0,
        }
    }

    /// Applies every rule. Like all that changes the state, it tells whether an input may remain.
    pub fn start(&mut self) -> bool {
        (0..self.plan.rules.len()).for_each(|rule| self.wake(rule));
        self.propagate()
    }

    pub fn room(&self, id: VariableId) -> Interval {
        self.rooms[id]
    }

    pub fn kinds(&self, level: LevelId) -> u64 {
        self.kinds[level]
    }

    /// The conditions that may still forbid some value of its room, each with its level.
    pub fn conditions(&self, id: VariableId) -> impl Iterator<Item = (LevelId, &'a Condition)> {
        let watchers = self.plan.variables[id].watchers.iter();
        watchers.filter_map(|&index| match self.plan.rules[index] {
            Rule {
                level,
                test: Test::Holds(condition),
                ..
            } if !self.asleep[index] => Some((level, condition)),
            _ => None,
        })
    }

    pub fn is_awake(&self, rule: usize) -> bool {
        !self.asleep[rule]
    }

    pub fn is_bound(&self, id: VariableId) -> bool {
        self.conditions(id).next().is_some()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub fn undo(&mut self, mark: Mark) {
        for undo in self.trail.drain(mark.0..).rev() {
            match undo {
                Undo::Room(id, room) => self.rooms[id] = room,
                Undo::Kinds(level, kinds) => self.kinds[level] = kinds,
                Undo::Asleep(rule, asleep) => self.asleep[rule] = asleep,
                Undo::Opened => drop(self.open.pop()),
                Undo::Completed(sum) => self.tallies[sum].is_complete = false,
            }
        }
    }

    /// Makes a change, and takes it back if it fails.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.mark();
        change(self) || {
            self.undo(mark);
            false
        }
    }

    /// Makes a change only to see what comes of it.
    pub fn probe<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark();
        let result = change(self);
        self.undo(mark);
        result
    }

    /// Opens a row of one of these kinds. Undoing that closes it.
    pub fn open_row(&mut self, level: LevelId, row: usize, kinds: u64) -> bool {
        let plan = self.plan;
        if self.kinds[level] & kinds == 0 {
            return false;
        }
        self.path[self.open.len()] = row;
        self.open.push(level);
        self.trail.push(Undo::Opened);
        self.keep_kinds(level, kinds);
        for &id in &plan.levels[level].borrowed {
            if let Some(value) = self.input.value(id, &self.path) {
                self.set_room(id, Interval::only(value));
            }
        }
        for &rule in &plan.levels[level].row_rules {
            self.wake(rule);
        }
        self.propagate()
    }

    pub fn restrict(&mut self, id: VariableId, range: Interval) -> bool {
        let room = self.rooms[id].intersect(range);
        !room.is_empty() && {
            self.set_room(id, room);
            self.propagate()
        }
    }

    /// Applies a sleeping rule from now on. It fails if the open row lacks what the rule speaks of.
    pub fn enforce(&mut self, index: usize) -> bool {
        let rule = &self.plan.rules[index];
        self.kinds[rule.level] & rule.kinds != 0 && {
            self.set_asleep(index, false);
            self.wake(index);
            self.propagate()
        }
    }

    /// Enforces a sum's share, which keeps a bound such as `sum n <= 2e5` at less cost than its rule.
    pub fn enforce_share(&mut self, sum: usize) -> bool {
        let plan = self.plan;
        for &rule in &plan.sums[sum].ceilings {
            self.set_asleep(rule, true);
        }
        self.enforce(sum)
    }

    /// Notes that a sum has all its rows.
    pub fn complete(&mut self, sum: usize) {
        self.tallies[sum].is_complete = true;
        self.trail.push(Undo::Completed(sum));
    }

    /// Applies again the rules that read a variable.
    pub fn review(&mut self, id: VariableId) -> bool {
        (self.plan.variables[id].watchers.iter()).for_each(|&rule| self.wake(rule));
        self.propagate()
    }

    fn is_open(&self, level: LevelId) -> bool {
        let family = |level: LevelId| self.plan.levels[level].family;
        let open = self.open.get(self.plan.shape.levels[level].depth);
        level == FILE || open.is_some_and(|&open| family(open) == family(level))
    }

    fn set_room(&mut self, id: VariableId, room: Interval) {
        let old = std::mem::replace(&mut self.rooms[id], room);
        if old != room {
            self.trail.push(Undo::Room(id, old));
            for &rule in &self.plan.variables[id].watchers {
                self.wake(rule);
            }
        }
    }

    fn keep_kinds(&mut self, level: LevelId, kinds: u64) {
        if self.kinds[level] & !kinds != 0 {
            self.trail.push(Undo::Kinds(level, self.kinds[level]));
            self.kinds[level] &= kinds;
        }
    }

    fn set_asleep(&mut self, rule: usize, asleep: bool) {
        let old = std::mem::replace(&mut self.asleep[rule], asleep);
        self.trail.push(Undo::Asleep(rule, old));
    }

    fn wake(&mut self, rule: usize) {
        if !self.asleep[rule] && !std::mem::replace(&mut self.is_queued[rule], true) {
            self.queue.push_back(rule);
        }
    }

    /// Applies the woken rules until nothing changes. Rooms that only creep are left as they are.
    fn propagate(&mut self) -> bool {
        let (mut holds, last) = (true, self.steps + 8 * self.plan.rules.len() as u64 + 32);
        while let Some(rule) = self.queue.pop_front() {
            self.is_queued[rule] = false;
            if holds && self.steps < last && !self.asleep[rule] {
                self.steps += 1;
                holds = self.apply(rule);
            }
        }
        holds
    }
}
