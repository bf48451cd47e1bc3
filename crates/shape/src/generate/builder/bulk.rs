//! Writing a table a column at a time, which is many times faster than solving each row.

use super::rows::Rows;
use super::state::{Builder, Fallback};
use crate::generate::pattern::{Distribution, Order};
use crate::generate::rule::Tuple;
use crate::generate::style::Pin;
use crate::model::{Component, Condition, Expr, Interval, LevelId, VariableId};

/// Values can copy earlier ones only if the rows are drawn one by one. So a table shorter than this
/// is drawn that way, unless the input already has [`MANY`] rows.
const LONG: usize = 32;
const MANY: u64 = 2000;

impl<'a> Builder<'a> {
    /// Tries to write the whole table column by column. If a rule fails, it leaves the table empty
    /// and returns false.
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
            && (rows.sums.is_empty() || variables.iter().all(|&it| solver.recheck(it)));
        if !holds {
            solver.undo(mark);
            (rows.sums.iter()).for_each(|&(sum, _)| solver.partial_sums[sum].done = 0);
            self.truncate(id, 0);
        }
        holds
    }

    /// The conditions to check in each row once the columns are written, or `None` if the table
    /// must be drawn row by row.
    fn conditions_of_columns(&self, rows: &Rows) -> Option<Vec<&'a Condition>> {
        let (plan, id, len) = (self.plan, rows.level, rows.len);
        let level = &plan.shape.levels[id];
        let is_own =
            |term: &Expr| matches!(term, Expr::Variable(it) if level.variables.contains(it));
        if len < if self.kept < MANY { LONG } else { 1 }
            || !rows.is_plain()
            || level.kinds.len() + level.children.len() > 1
            || matches!(self.style.pin, Some(Pin::Once(it, _)) if level.variables.contains(&it))
            || !(rows.sums.iter()).all(|&(sum, _)| is_own(plan.sums[sum].term))
            || !(plan.levels[id].distincts.iter()).all(|&distinct| self.is_from_pool(distinct, id))
            || level.variables.iter().any(|&it| plan.is_size(it))
        {
            return None;
        }
        let mut conditions = Vec::new();
        for &variable in &level.variables {
            let proposals = &self.proposals[variable];
            let is_planned = proposals.is_constructed() && proposals.values.len() == len;
            for (home, condition) in self.solver.conditions(variable) {
                if !rows.sums.is_empty() && condition.has_sum() {
                    // The solver checks a condition on sums afterwards, but cannot if it is about
                    // single rows too.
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

    /// Whether a `distinct` is about just one column of this table, whose values come from a pool
    /// and so already differ.
    fn is_from_pool(&self, (rule, tuples): (usize, &[Tuple]), level: LevelId) -> bool {
        let is_pooled = |id: VariableId| self.proposals[id].fallback == Fallback::Swap;
        tuples.len() == 1
            && self.plan.rules[rule].level == self.plan.shape.levels[level].parent
            && matches!(tuples[0].1[..], [Component::Number(Expr::Variable(id))] if is_pooled(id))
    }

    /// Writes one column, and tells whether the variable may have all of its values.
    fn write_column(&mut self, rows: &Rows, id: VariableId) -> bool {
        let (plan, domain, len) = (self.plan, self.solver.domain(id), rows.len);
        let mut values = Vec::with_capacity(len);
        values.extend(&self.proposals[id].values);
        values.extend((values.len()..len).map(|_| self.propose_value(id, domain, 1)));
        let is_own = |&&(sum, _): &&(usize, _)| plan.sums[sum].term.mentions(id);
        if let Some(&(sum, target)) = rows.sums.iter().find(is_own) {
            let Some(total) = self.fit(id, &mut values, target) else {
                return false;
            };
            self.solver.partial_sums[sum].done = total;
            self.solver.complete(sum);
        }
        let filter = &plan.variables[id].filter;
        let holds = (values.iter()).all(|&value| domain.contains(value) && filter.admits(value));
        self.open_table(rows.level).columns[plan.shape.variables[id].slot] = values;
        holds
    }

    /// Scales values towards one end of their domain until their sum is in `target`, and gives the
    /// sum.
    fn fit(&mut self, id: VariableId, values: &mut [i128], target: Interval) -> Option<i128> {
        let (domain, pattern) = (self.solver.domain(id), self.patterns[id]);
        let (len, total) = (values.len() as i128, values.iter().sum());
        let (end, mut goal) = match () {
            () if target.contains(total) => return Some(total),
            () if self.proposals[id].is_constructed() => return None,
            () if total > target.high => (domain.low, target.high),
            () => (domain.high, target.low),
        };
        let even = goal - (goal - end * len) % len;
        if pattern.distribution == Distribution::Equal && target.contains(even) {
            goal = even;
        }
        // What rounding takes from one value is carried to the next, so the sum is exact.
        let (wanted, had, mut carry) = (goal - end * len, total - end * len, 0);
        for value in values.iter_mut() {
            carry = (*value - end).checked_mul(wanted)?.checked_add(carry)?;
            let part = carry.checked_div(had)?;
            (*value, carry) = (end + part, carry - part * had);
        }
        if pattern.order != Order::Shuffled && pattern.order.keeps_values() {
            pattern.order.arrange(values, self.random);
        }
        (carry == 0).then_some(goal)
    }
}
