//! The range of an expression, by the variables' bounds.

use crate::model::{Expr, HUGE, Interval, LevelId, Operator, Relation, Shape, VariableId};

type Found = Vec<(VariableId, Interval)>;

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

    /// Adds to `found` the bounds on variables that follow if `leaf` lies in `target`. An upper
    /// bound on a sum bounds both its term and its number of rows.
    pub(super) fn record_leaf(&self, leaf: &Expr, target: Interval, found: &mut Found) {
        let (level, term) = match leaf {
            Expr::Variable(id) => return found.push((*id, target)),
            Expr::Sum(level, term) => (level, term),
            _ => return,
        };
        let (count, each) = (&self.levels[*level].count, self.range(term));
        if each.low < 0 || target.high == HUGE || !self.is_in_every_row(term, *level) {
            return;
        }
        let others = Operator::Multiply
            .apply(self.range(count).low.max(1) - 1, each.low)
            .unwrap_or(0);
        let most_rows = target.high.checked_div(each.low).unwrap_or(HUGE);
        let narrow = |part: &Expr, most: i128| {
            let (mut found, target) = (Vec::new(), Interval::at_most(most.max(-HUGE)));
            let leaf = |leaf: &Expr| self.range_of_leaf(leaf);
            part.narrow(target, &leaf, &mut |leaf, range| {
                self.record_leaf(leaf, range, &mut found)
            });
            found
        };
        // If there may be no rows, the term cannot bound a variable from outside them.
        let is_added = |&(id, _): &(VariableId, Interval)| {
            self.always_apply(&[&Expr::Index(*level)], Some(&Expr::Variable(id)))
        };
        let by_term = narrow(term, target.high - others);
        found.extend(by_term.into_iter().filter(is_added));
        found.extend(narrow(count, most_rows));
    }

    /// The most rows of a level. A constraint may bound its very count, as `n*m <= 1e6` does.
    pub(super) fn most_rows(&self, level: LevelId) -> i128 {
        let count = &self.levels[level].count;
        let (base, offset) = count.split_offset();
        let limits = self.comparisons().filter(|&(left, relation, right)| {
            left == base && relation != Relation::Unequal && self.always_apply(&right.nodes(), None)
        });
        let limits = limits.map(|(_, _, right)| self.range(right).plus(offset).high);
        limits.fold(self.range(count).high, i128::min)
    }
}
