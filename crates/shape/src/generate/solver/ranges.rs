//! The range of an expression, from the values drawn so far and the domains of the rest.

use super::Solver;
use crate::generate::rule::Sum;
use crate::model::{Expr, Interval, LevelId, Operator, VariableId};

/// Where the value of an item is.
pub(super) enum Item {
    Known(i128),
    InOpenRow,
    Later,
}

impl Solver<'_> {
    pub fn range(&self, expression: &Expr) -> Interval {
        expression.range(&|leaf| self.leaf(leaf))
    }

    pub fn count(&self, level: LevelId) -> Interval {
        let count = self.range(&self.plan.shape.levels[level].count);
        Interval::new(count.low.max(0), count.high.max(0))
    }

    /// The fewest rows that a table of `level` has on average, which in a triangle is the middle
    /// one's.
    pub fn typical_count(&self, level: LevelId) -> i128 {
        let levels = &self.plan.shape.levels;
        let leaf = |leaf: &Expr| match *leaf {
            Expr::Index(outer) => {
                Interval::only(self.range(&levels[outer].first).low + self.count(outer).low / 2)
            }
            _ => self.leaf(leaf),
        };
        levels[level].count.range(&leaf).low.max(0)
    }

    pub(super) fn leaf(&self, leaf: &Expr) -> Interval {
        let shape = self.plan.shape;
        match *leaf {
            Expr::Variable(id) | Expr::Slice(id, _) => self.domains[id],
            Expr::Item(id, ref index) => {
                let fixed = self.plan.fixed.iter().find(|it| it.0 == leaf);
                match (self.item(id, index), fixed) {
                    (Some(Item::Known(value)), _) | (Some(Item::Later), Some(&(_, value))) => {
                        Interval::only(value)
                    }
                    (Some(Item::InOpenRow), _) => self.domains[id],
                    _ if self.is_open(shape.level_of(id)) => shape.variables[id].bounds,
                    _ => self.domains[id],
                }
            }
            Expr::Index(id) => {
                let level = &shape.levels[id];
                let first = self.range(&level.first);
                match self.is_open(id) {
                    true => first.plus(self.path[level.depth] as i128),
                    false => Interval::new(first.low, self.range(&level.last).high.max(first.low)),
                }
            }
            _ => self
                .sum_of(leaf)
                .map_or(Interval::ALL, |sum| self.total(sum)),
        }
    }

    /// `None` if the item may be absent, or if it is not yet known which one is meant.
    pub(super) fn item(&self, id: VariableId, index: &Expr) -> Option<Item> {
        let home = self.plan.shape.level_of(id);
        let level = &self.plan.shape.levels[home];
        let row = self.exactly(index)? - self.exactly(&level.first)?;
        if row < 0 || !self.is_open(level.parent) {
            return None;
        }
        let mut path = self.path;
        path[level.depth] = row.try_into().ok()?;
        match self.input.value(id, &path) {
            Some(value) => Some(Item::Known(value)),
            None if self.is_open(home) && path <= self.path => {
                let is_held = self.is_sure_to_have(id);
                (path == self.path && is_held).then_some(Item::InOpenRow)
            }
            None => (row < self.count(home).low).then_some(Item::Later),
        }
    }

    /// Whether every kind of row that is still possible has the variable.
    pub(super) fn is_sure_to_have(&self, id: VariableId) -> bool {
        let variable = &self.plan.shape.variables[id];
        self.kinds[variable.level] & !variable.held_by == 0
    }

    /// Whether these items and slices are sure to exist.
    pub(super) fn has(&self, needs: &[&Expr]) -> bool {
        needs.iter().all(|need| match need {
            Expr::Item(id, index) => self.item(*id, index).is_some(),
            Expr::Slice(id, ends) => {
                let index = self.leaf(&Expr::Index(self.plan.shape.level_of(*id)));
                self.range(&ends[0]).high <= index.low && index.high <= self.range(&ends[1]).low
            }
            _ => true,
        })
    }

    /// Its value, if only one is left.
    pub fn exactly(&self, expression: &Expr) -> Option<i128> {
        let range = self.range(expression);
        (range.low == range.high).then_some(range.low)
    }

    pub(super) fn sum_of(&self, leaf: &Expr) -> Option<usize> {
        (self.plan.sums.iter()).position(|sum| std::ptr::eq(sum.whole, leaf) || sum.whole == leaf)
    }

    /// Whether one of the sum's rows is open.
    pub(super) fn has_open_row(&self, sum: &Sum) -> bool {
        self.open.get(self.plan.shape.levels[sum.level].depth) == Some(&sum.level)
    }

    /// Whether the open row, or else every row, has the sum's term.
    pub(super) fn has_term(&self, sum: &Sum) -> bool {
        self.kinds[sum.level] & !sum.kinds == 0 && self.has(&sum.needs)
    }

    /// What the open row, or else any row, adds to a sum.
    pub fn term(&self, sum: &Sum) -> Interval {
        let term = self.range(sum.term);
        match self.has_term(sum) {
            true => term,
            false if self.has_open_row(sum) => Interval::only(0),
            false => term.hull(Interval::only(0)),
        }
    }

    fn total(&self, index: usize) -> Interval {
        let (sum, partial) = (&self.plan.sums[index], &self.partial_sums[index]);
        if partial.is_complete {
            Interval::only(partial.done)
        } else if self.has_open_row(sum) {
            self.term(sum)
                .apply(Operator::Add, partial.rest)
                .plus(partial.done)
        } else {
            self.count(sum.level)
                .apply(Operator::Multiply, self.term(sum))
        }
    }
}
