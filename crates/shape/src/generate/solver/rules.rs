//! Applying one rule.

use super::Solver;
use super::ranges::Item;
use crate::generate::chain::Chain;
use crate::generate::rule::{Rule, Test, Tuple, number, presence};
use crate::input::is_prime;
use crate::model::{
    Component, Condition, Expr, FILE, HUGE, Interval, LevelId, Operator, Relation, VariableId,
};

type Found = Vec<(VariableId, Interval)>;

impl Solver<'_> {
    /// Narrows the rooms by a rule. If it cannot hold, its kinds of rows cannot be there.
    pub(super) fn apply(&mut self, index: usize) -> bool {
        let rule = &self.plan.rules[index];
        if self.kinds[rule.level] & rule.kinds == 0 || !self.has(&rule.needs) {
            return true;
        }
        if let Test::Holds(condition) = rule.test
            && self.is_sure(condition)
        {
            self.set_asleep(index, true);
            return true;
        }
        let mut found = std::mem::take(&mut self.found);
        let mut holds = self.test(rule, &mut found);
        for (id, range) in found.drain(..) {
            let room = self.rooms[id].intersect(range);
            holds &= !room.is_empty();
            if holds {
                self.set_room(id, room);
            }
        }
        self.found = found;
        if holds {
            return true;
        }
        self.blame = rule.source.unwrap_or(self.blame);
        self.keep_kinds(rule.level, !rule.kinds);
        if rule.level != FILE {
            // The rules of the counts follow those of the shares.
            self.wake(self.plan.sums.len() + rule.level - 1);
        }
        self.kinds[rule.level] != 0 || !self.is_open(rule.level)
    }

    fn test(&self, rule: &Rule, found: &mut Found) -> bool {
        let (plan, leaf) = (self.plan, |leaf: &Expr| self.leaf(leaf));
        let mut note = |leaf: &Expr, range| self.note(rule, leaf, range, found);
        let mut require = |value: &Expr, target: Interval| {
            value.narrow(target, &leaf, &mut note);
            !self.range(value).intersect(target).is_empty()
        };
        let count = |level: LevelId| &plan.shape.levels[level].count;
        match rule.test {
            Test::Holds(condition) | Test::Witness(condition) => {
                self.may_hold(condition, &mut note)
            }
            Test::Share(sum) => require(plan.sums[sum].term, self.tallies[sum].share),
            // The rest speak of whole tables, so they must not see the rooms of one row.
            _ if self.open.len() > plan.shape.levels[rule.level].depth + 1 => true,
            Test::Count(level) => {
                let most = if self.kinds[level] == 0 { 0 } else { HUGE };
                require(count(level), Interval::new(0, most))
            }
            Test::Exists(level, conditions) => {
                require(count(level), Interval::new(1, HUGE))
                    && (conditions.iter()).all(|it| self.may_hold(it, &mut |_, _| {}))
            }
            Test::Distinct(tuples) => self.demand(rule.level, tuples) <= self.supply(tuples),
            Test::Chain(chain) => self.fits(&plan.chains[chain]),
        }
    }

    fn may_hold(&self, condition: &Condition, found: &mut impl FnMut(&Expr, Interval)) -> bool {
        if let Condition::Prime(value) = condition
            && let Interval { low, high } = self.range(value)
            && low == high
        {
            return is_prime(low);
        }
        condition.narrow(&|leaf| self.leaf(leaf), found)
    }

    fn is_sure(&self, condition: &Condition) -> bool {
        let Condition::Compare(left, relation, right) = condition else {
            return false;
        };
        let (a, b) = (self.range(left), self.range(right));
        match relation {
            Relation::Less | Relation::AtMost => relation.holds(a.high, b.low),
            Relation::Equal => a.low == a.high && a == b,
            Relation::Unequal => a.intersect(b).is_empty(),
        }
    }

    /// Passes on what a rule found for a leaf, if the rule applies wherever that value exists.
    fn note(&self, rule: &Rule, leaf: &Expr, range: Interval, found: &mut Found) {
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
                let (sum, tally) = (&plan.sums[index], &self.tallies[index]);
                if self.is_adding(sum) && self.has_term(sum) {
                    let target = range.apply(Operator::Subtract, tally.rest.plus(tally.done));
                    (sum.term).narrow(target, &|leaf| self.leaf(leaf), &mut |leaf, range| {
                        self.note(rule, leaf, range, found);
                    });
                }
            }
            _ => {}
        }
    }

    /// The range that the constraints ask of a sum.
    pub fn target(&self, sum: usize) -> Interval {
        let mut target = Interval::ALL;
        for (rule, &asleep) in self.plan.rules.iter().zip(&self.asleep) {
            if let Test::Holds(condition) = rule.test
                && !asleep
                && self.is_open(rule.level)
            {
                condition.narrow(&|leaf| self.leaf(leaf), &mut |leaf, range| {
                    if leaf == self.plan.sums[sum].whole {
                        target = target.intersect(range);
                    }
                });
            }
        }
        target
    }

    /// The fewest tuples that a row of `scope` has.
    pub fn demand(&self, scope: LevelId, tuples: &[Tuple]) -> i128 {
        let shape = self.plan.shape;
        let rows = |(level, tuple): &Tuple| {
            let numbers: Vec<_> = tuple.iter().map(|it| number(shape, it)).collect();
            let (kinds, needs) = presence(shape, *level, &Vec::from_iter(&numbers));
            let is_sure = needs.is_empty() && self.kinds[*level] & !kinds == 0;
            let levels = shape.lineage(*level).take_while(|&level| level != scope);
            levels.fold(i128::from(is_sure), |rows, level| {
                let Interval { low, .. } = self.count(level);
                let is_held =
                    self.kinds[shape.levels[level].parent] & !shape.levels[level].held_by == 0;
                rows.saturating_mul(if is_held { low } else { 0 })
            })
        };
        tuples.iter().map(rows).fold(0, i128::saturating_add)
    }

    /// The most different tuples that there can be.
    fn supply(&self, tuples: &[Tuple]) -> i128 {
        let shape = self.plan.shape;
        let choices = |component: &Component, range: Interval| match *component {
            Component::Number(Expr::Variable(id)) if tuples.len() == 1 => {
                self.plan.variables[id].sieve.count(range)
            }
            Component::Number(_) => range.high - range.low + 1,
            Component::Word(_) if tuples.len() > 1 || range.high > 64 => HUGE,
            Component::Word(level) => {
                let id = shape.levels[level].variables[0];
                let letters = self.plan.variables[id].sieve.count(self.rooms[id]);
                let words = (range.low..=range.high).map(|it| letters.saturating_pow(it as u32));
                words.fold(0, i128::saturating_add)
            }
        };
        let at = |(at, component): (usize, &Component)| {
            let ranges = tuples
                .iter()
                .map(|(_, it)| self.range(&number(shape, &it[at])));
            let hull = ranges.reduce(|a, b| Interval::new(a.low.min(b.low), a.high.max(b.high)));
            hull.map_or(0, |hull| choices(component, hull))
        };
        tuples[0]
            .1
            .iter()
            .enumerate()
            .map(at)
            .fold(1, i128::saturating_mul)
    }

    fn fits(&self, chain: &Chain) -> bool {
        let gap = |(_, gap): &(VariableId, Expr)| self.range(gap).low;
        let (rows, last) = (
            self.count(chain.level).low,
            &chain.links[chain.links.len() - 1],
        );
        let per_row = chain.links.iter().map(gap).fold(0, i128::saturating_add);
        let span = Interval::new(self.rooms[chain.links[0].0].low, self.rooms[last.0].high);
        let is_in_every_row = chain.links.iter().all(|&(id, _)| {
            let variable = &self.plan.shape.variables[id];
            self.kinds[variable.level] & !variable.held_by == 0
        });
        let has_values = || match chain.links[..] {
            [(id, _)] if per_row > 0 => rows <= self.plan.variables[id].sieve.count(span),
            _ => true,
        };
        !is_in_every_row
            || rows == 0
            || (rows.saturating_mul(per_row) - gap(last) <= span.high - span.low && has_values())
    }
}
