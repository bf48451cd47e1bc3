//! Constraint propagation: which values each variable can still have, as the values before it are
//! fixed.
//!
//! Each variable has a domain, which is an interval. A row is open while it is being drawn. While a
//! row of the variable's level or of a parallel one is open, the domain is that of its value in
//! this row. Otherwise the domain holds for every row. A change wakes the rules that read the
//! variable, and is recorded on a trail so that it can be undone.

mod counting;
mod ranges;
mod rules;
mod search;

use std::collections::VecDeque;

use super::plan::Plan;
use super::rule::{Check, Rule};
use crate::input::{Input, Table};
use crate::model::{Condition, FILE, Interval, LevelId, Path, VariableId};

pub struct Solver<'a> {
    plan: &'a Plan<'a>,
    /// The rows so far.
    pub input: Input,
    pub path: Path,
    /// The level of the open row at each depth.
    open: Vec<LevelId>,
    domains: Vec<Interval>,
    /// For each level, the kinds of rows that are still possible.
    kinds: Vec<u64>,
    /// For each rule, whether it can be skipped.
    asleep: Vec<bool>,
    pub partial_sums: Vec<PartialSum>,
    trail: Vec<Undo>,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// The ranges that the current rule has found. This is a field only to save allocations.
    found: Vec<(VariableId, Interval)>,
    /// The constraint that failed last, if any has.
    pub blame: Option<usize>,
    /// How many times a rule was applied.
    pub steps: u64,
}

/// The state of a sum while its rows are drawn.
#[derive(Clone, Copy)]
pub struct PartialSum {
    /// The total of the rows before the open one.
    pub done: i128,
    pub is_complete: bool,
    /// The range of what any one row adds, and of what all the rows after the open one add.
    pub each: Interval,
    pub rest: Interval,
    /// What the open row may add.
    pub share: Interval,
}

enum Undo {
    Domain(VariableId, Interval),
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
        let partial = PartialSum {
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
            domains: shape.variables.iter().map(|it| it.bounds).collect(),
            kinds: Vec::from_iter((0..shape.levels.len()).map(|level| shape.all_kinds(level))),
            asleep: plan.rules.iter().map(|rule| rule.is_on_demand).collect(),
            partial_sums: vec![partial; plan.sums.len()],
            trail: Vec::new(),
            queue: VecDeque::new(),
            is_queued: vec![false; plan.rules.len()],
            found: Vec::new(),
            blame: None,
            steps: 0,
        }
    }

    /// Applies every rule. Like every method that changes the state, it returns false if no valid
    /// input is left.
    pub fn start(&mut self) -> bool {
        (0..self.plan.rules.len()).for_each(|rule| self.wake(rule));
        self.propagate()
    }

    pub fn domain(&self, id: VariableId) -> Interval {
        self.domains[id]
    }

    pub fn kinds(&self, level: LevelId) -> u64 {
        self.kinds[level]
    }

    /// The conditions that may still forbid some value of a variable's domain, each with its level.
    pub fn conditions(&self, id: VariableId) -> impl Iterator<Item = (LevelId, &'a Condition)> {
        let watchers = self.plan.variables[id].watchers.iter();
        watchers.filter_map(|&index| match self.plan.rules[index] {
            Rule {
                level,
                check: Check::Holds(condition),
                ..
            } if !self.asleep[index] => Some((level, condition)),
            _ => None,
        })
    }

    pub fn is_awake(&self, rule: usize) -> bool {
        !self.asleep[rule]
    }

    pub fn is_constrained(&self, id: VariableId) -> bool {
        self.conditions(id).next().is_some()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub fn undo(&mut self, mark: Mark) {
        for undo in self.trail.drain(mark.0..).rev() {
            match undo {
                Undo::Domain(id, domain) => self.domains[id] = domain,
                Undo::Kinds(level, kinds) => self.kinds[level] = kinds,
                Undo::Asleep(rule, asleep) => self.asleep[rule] = asleep,
                Undo::Opened => drop(self.open.pop()),
                Undo::Completed(sum) => self.partial_sums[sum].is_complete = false,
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

    /// Makes a change, undoes it, and returns its result.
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
                self.set_domain(id, Interval::only(value));
            }
        }
        for &rule in &plan.levels[level].row_rules {
            self.wake(rule);
        }
        self.propagate()
    }

    pub fn restrict(&mut self, id: VariableId, range: Interval) -> bool {
        let domain = self.domains[id].intersect(range);
        !domain.is_empty() && {
            self.set_domain(id, domain);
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

    /// Limits the open row to its share of a sum. That implies a bound such as `sum n <= 2e5`,
    /// whose slower rule is put to sleep.
    pub fn enforce_share(&mut self, sum: usize) -> bool {
        let plan = self.plan;
        for &rule in &plan.sums[sum].ceilings {
            self.set_asleep(rule, true);
        }
        self.enforce(sum)
    }

    /// Notes that a sum has all its rows.
    pub fn complete(&mut self, sum: usize) {
        self.partial_sums[sum].is_complete = true;
        self.trail.push(Undo::Completed(sum));
    }

    /// Applies again the rules that read a variable.
    pub fn recheck(&mut self, id: VariableId) -> bool {
        (self.plan.variables[id].watchers.iter()).for_each(|&rule| self.wake(rule));
        self.propagate()
    }

    fn is_open(&self, level: LevelId) -> bool {
        let family = |level: LevelId| self.plan.levels[level].family;
        let open = self.open.get(self.plan.shape.levels[level].depth);
        level == FILE || open.is_some_and(|&open| family(open) == family(level))
    }

    fn set_domain(&mut self, id: VariableId, domain: Interval) {
        let old = std::mem::replace(&mut self.domains[id], domain);
        if old != domain {
            self.trail.push(Undo::Domain(id, old));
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

    /// Applies the woken rules until nothing changes. The steps are limited, since domains may keep
    /// shrinking by one for a very long time.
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
