//! Finding a value that the rules allow, when they refuse the proposed one.

use super::Solver;
use crate::model::{Expr, Interval, VariableId, bisect};

/// This many values are tried one by one, before the steps begin to double.
const NEIGHBOURS: usize = 12;

impl Solver<'_> {
    /// Gives a variable this value, if it may have it.
    pub fn assign(&mut self, id: VariableId, value: i128) -> bool {
        self.plan.variables[id].filter.admits(value)
            && self.attempt(|solver| solver.restrict(id, Interval::only(value)))
    }

    /// Whether these variables may have these values together.
    pub fn allows(&mut self, values: impl IntoIterator<Item = (VariableId, i128)>) -> bool {
        let mut values = values.into_iter();
        self.probe(|solver| values.all(|(id, value)| solver.assign(id, value)))
    }

    /// An allowed value, as near to `proposal` as can quickly be found.
    pub fn nearest(&mut self, id: VariableId, proposal: i128) -> Option<i128> {
        self.blame = self.plan.variables[id].filter.source.or(self.blame);
        let above = self.probe(|solver| solver.first_from(id, proposal, 1));
        if above.is_some_and(|above| above - proposal <= 1) {
            return above;
        }
        let below = self.probe(|solver| solver.first_from(id, proposal, -1));
        (above.into_iter().chain(below)).min_by_key(|value| (value - proposal).abs())
    }

    fn first_from(&mut self, id: VariableId, mut value: i128, direction: i128) -> Option<i128> {
        let filter = &self.plan.variables[id].filter;

        let ends = |Interval { low, high }| match direction {
            1 => (low, high),
            _ => (high, low),
        };
        for _ in 0..NEIGHBOURS {
            let ahead = match direction {
                1 => Interval::at_least(value),
                _ => Interval::at_most(value),
            };
            if !self.restrict(id, ahead) {
                return None;
            }
            value = filter.next(ends(self.domains[id]).0, direction)?;
            if self.allows([(id, value)]) {
                return Some(value);
            }
            value += direction;
        }
        let (domain, mut step) = (self.domains[id], direction);
        let mut bad = value - direction;
        while domain.contains(bad) && bad != ends(domain).1 {
            let next = (bad + step).clamp(domain.low, domain.high);
            let mut is_good = |value| self.allows([(id, filter.snap(value, domain))]);
            if is_good(next) {
                return Some(filter.snap(bisect(next, bad, is_good), domain));
            }
            (bad, step) = (next, step * 2);
        }
        None
    }

    /// Fixes a variable in every row to the allowed value nearest to `proposal`, and makes sure
    /// that there is such a row.
    pub fn pin(&mut self, id: VariableId, proposal: i128) -> bool {
        let shape = self.plan.shape;
        let mut kinds = shape.variables[id].held_by;
        for level in shape.ancestors(shape.level_of(id)) {
            self.keep_kinds(level, kinds);
            kinds = shape.levels[level].held_by;
            let mut found = Vec::new();
            let mut record = |leaf: &Expr, range| found.extend(leaf.variable().zip(Some(range)));
            let some = Interval::at_least(1);
            (shape.levels[level].count).narrow(some, &|leaf| self.leaf(leaf), &mut record);
            if !found.iter().all(|&(id, range)| self.restrict(id, range)) {
                return false;
            }
        }
        let plan = self.plan;
        let mut sizes = (0..id).filter(|&other| plan.is_size(other));
        // A position needs a list that is long enough, which leaves less for the other sizes.
        self.start()
            && (self.nearest(id, proposal)).is_some_and(|value| self.assign(id, value))
            && sizes.all(|size| {
                let least = self.nearest(size, self.domains[size].low);
                least.is_some_and(|least| self.restrict(size, Interval::at_least(least)))
            })
    }
}
