//! Writing a table a column at a time, which is many times faster than solving each row.

use super::rows::Rows;
use super::state::{Builder, Grip};
use crate::generate::pattern::{Order, Spread};
use crate::generate::rule::Test;
use crate::generate::style::Pin;
use crate::model::{Component, Condition, Expr, Interval, LevelId, VariableId};

/// Only rows that are drawn in turn echo each other, so a shorter table is drawn that way, unless
/// the input already has [`MANY`] rows.
const LONG: usize = 32;
const MANY: u64 = 2000;

impl<'a> Builder<'a> {
    /// Writes the table, if its columns are free or planned and the rules hold as they are.
    pub(super) fn write_columns(&mut self, rows: &Rows) -> bool {
        let (plan, id, len) = (self.plan, rows.level, rows.len);
        let Some(conditions) = self.conditions_of_columns(rows) else {
            return false;
        };
        let (mark, variables) = (self.solver.mark(), &plan.shape.levels[id].variables);
        let mut holds = variables.iter().all(|&it| self.write_column(rows, it));
        self.open_table(id).len = len;
        let solver = &mut self.solver;
        let is_met =
            |path| (conditions.iter()).all(|it| solver.input.meets(it, &path) != Ok(false));
        holds = holds
            && solver.input.rows(id, &solver.path).all(is_met)
            && (rows.sums.is_empty() || variables.iter().all(|&it| solver.review(it)));
        if !holds {
            solver.undo(mark);
            (rows.sums.iter()).for_each(|&(sum, _)| solver.tallies[sum].done = 0);
            self.truncate(id, 0);
        }
        holds
    }

    /// What each row must meet once the columns are written. `None` if they cannot be.
    fn conditions_of_columns(&self, rows: &Rows) -> Option<Vec<&'a Condition>> {
        let (plan, id, len) = (self.plan, rows.level, rows.len);
        let level = &plan.shape.levels[id];
        let is_own = |expression: &Expr| matches!(*expression, Expr::Variable(it) if level.variables.contains(&it));
        if len < if self.kept < MANY { LONG } else { 1 }
            || !rows.is_plain()
            || level.kinds.len() + level.children.len() > 1
            || matches!(self.style.pin, Some(Pin::Once(it, _)) if level.variables.contains(&it))
            || !(rows.sums.iter()).all(|&(sum, _)| is_own(plan.sums[sum].term))
            || !(plan.levels[id].distincts.iter()).all(|&rule| self.is_dealt(rule, id))
            || level.variables.iter().any(|&it| plan.is_size(it))
        {
            return None;
        }
        let mut conditions = Vec::new();
        for &variable in &level.variables {
            let wishes = &self.wishes[variable];
            let is_planned = wishes.is_firm() && wishes.values.len() == len;
            for (home, condition) in self.solver.conditions(variable) {
                if !rows.sums.is_empty() && condition.has_sum() {
                    // The solver reviews it, unless it speaks of single rows too.
                    if home == id || condition.nodes().any(|it| it.variable() == Some(variable)) {
                        return None;
                    }
                } else if is_planned && home == id {
                    conditions.push(condition);
                } else {
                    return None;
                }
            }
        }
        conditions.dedup_by(|a, b| std::ptr::eq(*a, *b));
        Some(conditions)
    }

    /// Whether a `distinct` is of one column of this table alone, which a pool has filled.
    fn is_dealt(&self, rule: usize, level: LevelId) -> bool {
        let rule = &self.plan.rules[rule];
        match rule.test {
            Test::Distinct([(_, tuple)]) if rule.level == self.plan.shape.levels[level].parent => {
                matches!(tuple[..], [Component::Number(Expr::Variable(id))] if self.wishes[id].grip == Grip::Exact)
            }
            _ => false,
        }
    }

    /// Tells whether each value is one that the variable may have.
    fn write_column(&mut self, rows: &Rows, id: VariableId) -> bool {
        let (plan, room, len) = (self.plan, self.solver.room(id), rows.len);
        let mut values = Vec::with_capacity(len);
        values.extend(&self.wishes[id].values);
        values.extend((values.len()..len).map(|_| self.wish(id, room, 1)));
        let is_own = |&&(sum, _): &&(usize, _)| plan.sums[sum].term.mentions(id);
        if let Some(&(sum, target)) = rows.sums.iter().find(is_own) {
            let Some(total) = self.fit(id, &mut values, target) else {
                return false;
            };
            self.solver.tallies[sum].done = total;
            self.solver.complete(sum);
        }
        let sieve = &plan.variables[id].sieve;
        let holds = (values.iter()).all(|&value| room.contains(value) && sieve.admits(value));
        self.open_table(rows.level).columns[plan.shape.variables[id].slot] = values;
        holds
    }

    /// Scales values towards an end of their room until their sum is in `target`, and gives the sum.
    fn fit(&mut self, id: VariableId, values: &mut [i128], target: Interval) -> Option<i128> {
        let (room, mood, len) = (self.solver.room(id), self.moods[id], values.len() as i128);
        let total: i128 = values.iter().sum();
        let (end, mut goal) = match () {
            () if target.contains(total) => return Some(total),
            () if self.wishes[id].is_firm() => return None,
            () if total > target.high => (room.low, target.high),
            () => (room.high, target.low),
        };
        let even = goal - (goal - end * len) % len;
        if mood.spread == Spread::Equal && target.contains(even) {
            goal = even;
        }
        // What rounding takes from one value is carried to the next, so the sum is exact.
        let (wanted, had, mut carry) = (goal - end * len, total - end * len, 0);
        for value in values.iter_mut() {
            carry = (*value - end).checked_mul(wanted)?.checked_add(carry)?;
            let part = carry.checked_div(had)?;
            (*value, carry) = (end + part, carry - part * had);
        }
        if mood.order != Order::Shuffled && mood.order.keeps_values() {
            mood.order.arrange(values, self.random);
        }
        (carry == 0).then_some(goal)
    }
}
