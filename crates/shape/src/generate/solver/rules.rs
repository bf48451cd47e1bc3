//! Applying one rule.

use super::Solver;
use super::ranges::Item;
use crate::generate::rule::{Check, Rule};
use crate::model::{
    Condition, Expr, FILE, HUGE, Interval, LevelId, Operator, VariableId, is_prime,
};

type Found = Vec<(VariableId, Interval)>;

impl Solver<'_> {
    /// Narrows the domains by a rule. If the rule cannot hold, the kinds of rows that it applies to
    /// are ruled out.
    pub(super) fn apply(&mut self, index: usize) -> bool {
        let rule = &self.plan.rules[index];
        if self.kinds[rule.level] & rule.kinds == 0 || !self.has(&rule.needs) {
            return true;
        }
        if self.is_sure(&rule.check) {
            self.set_asleep(index, true);
            return true;
        }
        let mut found = std::mem::take(&mut self.found);
        let mut holds = self.check(rule, &mut found);
        for (id, range) in found.drain(..) {
            let domain = self.domains[id].intersect(range);
            holds &= !domain.is_empty();
            if holds {
                self.set_domain(id, domain);
            }
        }
        self.found = found;
        if holds {
            return true;
        }
        self.blame = rule.source.or(self.blame);
        self.keep_kinds(rule.level, !rule.kinds);
        if rule.level != FILE {
            // The rules of the counts follow those of the shares.
            self.wake(self.plan.sums.len() + rule.level - 1);
        }
        self.kinds[rule.level] != 0 || !self.is_open(rule.level)
    }

    fn check(&self, rule: &Rule, found: &mut Found) -> bool {
        let (plan, leaf) = (self.plan, |leaf: &Expr| self.leaf(leaf));
        let mut record = |leaf: &Expr, range| self.record(rule, leaf, range, found);
        let mut require = |value: &Expr, target: Interval| {
            value.narrow(target, &leaf, &mut record);
            !self.range(value).intersect(target).is_empty()
        };
        let count = |level: LevelId| &plan.shape.levels[level].count;
        match rule.check {
            Check::Holds(condition) | Check::Witness(condition) => {
                self.may_hold(condition, &mut record)
            }
            Check::Share(sum) => require(plan.sums[sum].term, self.partial_sums[sum].share),
            // The other checks are about whole tables, so they are skipped while the domains are
            // those of one row.
            _ if self.open.len() > plan.shape.levels[rule.level].depth + 1 => true,
            Check::Count(level) => {
                let most = if self.kinds[level] == 0 { 0 } else { HUGE };
                require(count(level), Interval::new(0, most))
            }
            Check::Exists(level, _, conditions) => {
                require(count(level), Interval::at_least(1))
                    && (conditions.iter()).all(|it| self.may_hold(it, &mut |_, _| {}))
            }
            Check::Distinct(tuples) => {
                self.tuples_needed(rule.level, tuples) <= self.tuples_possible(tuples)
            }
            Check::Chain(chain) => self.fits(&plan.chains[chain]),
        }
    }

    fn may_hold(&self, condition: &Condition, found: &mut impl FnMut(&Expr, Interval)) -> bool {
        if let Condition::Prime(value) = condition
            && let Some(value) = self.exactly(value)
        {
            return is_prime(value);
        }
        condition.narrow(&|leaf| self.leaf(leaf), found)
    }

    /// Whether a test holds whatever the values turn out to be.
    fn is_sure(&self, check: &Check) -> bool {
        match *check {
            Check::Holds(Condition::Compare(left, relation, right)) => {
                relation.always_holds(self.range(left), self.range(right))
            }
            Check::Share(sum) => {
                let term = self.range(self.plan.sums[sum].term);
                term.intersect(self.partial_sums[sum].share) == term
            }
            _ => false,
        }
    }

    /// Turns the range that a rule found for a leaf into ranges for variables. It does so only if
    /// the rule applies to every value that the variable's domain stands for.
    fn record(&self, rule: &Rule, leaf: &Expr, range: Interval, found: &mut Found) {
        let (plan, exempt) = (self.plan, self.kinds[rule.level] & !rule.kinds);
        let applies = exempt == 0 && self.is_open(rule.level);
        match *leaf {
            Expr::Variable(id) | Expr::Slice(id, _) => {
                let variable = &plan.shape.variables[id];
                let [own, rules] = [variable.level, rule.level].map(|it| plan.levels[it].family);
                if (variable.level == rule.level && exempt & variable.held_by == 0)
                    || (own == rules && exempt == 0)
                    || (applies && self.is_open(variable.level))
                {
                    found.push((id, range));
                }
            }
            Expr::Item(id, ref index) if applies => {
                if let Some(Item::InOpenRow) = self.item(id, index) {
                    found.push((id, range));
                }
            }
            Expr::Sum(..) if applies => {
                let Some(index) = self.sum_of(leaf) else {
                    return;
                };
                let (sum, partial) = (&plan.sums[index], &self.partial_sums[index]);
                let target = match self.has_open_row(sum) {
                    _ if partial.is_complete || !self.is_open(sum.level) || !self.has_term(sum) => {
                        return;
                    }
                    true => range.apply(Operator::Subtract, partial.rest.plus(partial.done)),
                    // The row of a parallel level must leave each row of the sum an equal part.
                    false => range.apply(Operator::Divide, self.count(sum.level)),
                };
                (sum.term).narrow(target, &|leaf| self.leaf(leaf), &mut |leaf, range| {
                    self.record(rule, leaf, range, found);
                });
            }
            _ => {}
        }
    }

    /// The range that the constraints ask of a sum.
    pub fn target(&self, sum: usize) -> Interval {
        let mut target = Interval::ALL;
        let leaf = |leaf: &Expr| self.leaf(leaf);
        let mut record = |leaf: &Expr, range| {
            if leaf == self.plan.sums[sum].whole {
                target = target.intersect(range);
            }
        };
        for (rule, &asleep) in self.plan.rules.iter().zip(&self.asleep) {
            match rule.check {
                _ if asleep || !self.is_open(rule.level) => {}
                Check::Holds(condition) => drop(condition.narrow(&leaf, &mut record)),
                // A row of a matrix has a share of the sum of all.
                Check::Share(outer) if outer != sum => {
                    let share = self.partial_sums[outer].share;
                    (self.plan.sums[outer].term).narrow(share, &leaf, &mut record);
                }
                _ => {}
            }
        }
        target
    }
}
