//! What the rows of one table share: the kinds, the sums, the room for sizes, and the witnesses.

use super::state::{Builder, Mode, Stuck};
use crate::generate::pattern::Spread;
use crate::generate::rule::Test;
use crate::generate::style::{Kinds, Pin};
use crate::model::{Condition, Form, Interval, LevelId, Operator};
use crate::random::Random;

/// A table that is being drawn.
pub struct Rows<'a> {
    pub level: LevelId,
    pub len: usize,
    kinds: Kinds,
    /// The kind that comes first, where they take turns.
    first_kind: usize,
    /// One in so many rows repeats an earlier one.
    repeats: Option<u64>,
    /// Each sum over it, and what that must come to.
    pub sums: Vec<(usize, Interval)>,
    witnesses: Vec<Witness<'a>>,
    /// What the rows share beyond the 1 that each has, and what each has in any case.
    spare_budget: i128,
    least_budget: i128,
    /// For each row, its weight and those of all after it. Empty if they weigh the same.
    weights_from: Vec<i128>,
}

/// An `exists` that no row has met yet.
struct Witness<'a> {
    rule: usize,
    /// The level of the row that must meet the conditions, which is the table's or lies within it.
    level: LevelId,
    conditions: &'a [Condition],
    /// From this row on, each is asked to meet it.
    row: usize,
}

impl Rows<'_> {
    /// Whether no row depends on those before it, but by the rules and the sums.
    pub fn is_plain(&self) -> bool {
        self.repeats.is_none() && self.witnesses.is_empty()
    }

    pub fn budget(&self, row: usize) -> i128 {
        self.least_budget + self.portion(self.spare_budget, row, 0)
    }

    /// A row's part of an amount that the rows from `first` on share.
    fn portion(&self, amount: i128, row: usize, first: usize) -> i128 {
        let from =
            |row: usize| (self.weights_from.get(row)).map_or((self.len - row) as i128, |&it| it);
        match amount {
            ..=0 => 0,
            _ => {
                let (weight, total) = (from(row) - from(row + 1), from(first));
                amount / total * weight + amount % total * weight / total
            }
        }
    }
}

impl<'a> Builder<'a> {
    pub(super) fn plan_rows(&mut self, level: LevelId, len: usize, budget: i128) -> Rows<'a> {
        let (plan, kinds) = (self.plan, self.plan.shape.levels[level].kinds.len());
        let mut sums = Vec::new();
        for (index, sum) in plan
            .sums
            .iter()
            .enumerate()
            .filter(|(_, sum)| sum.level == level)
        {
            let each = self.solver.term(sum);
            (
                self.solver.tallies[index].each,
                self.solver.tallies[index].done,
            ) = (each, 0);
            sums.push((index, self.solver.target(index)));
        }
        let is_constructed = (plan.levels[level].order.iter()).any(|&id| self.wishes[id].is_firm());
        let mut witnesses = Vec::new();
        for (rule, test) in plan.rules.iter().map(|rule| &rule.test).enumerate() {
            if let Test::Exists(of, inner, conditions) = *test
                && of == level
                && self.solver.is_awake(rule)
                && len > 0
            {
                // A construction is disturbed only if it has no witness of its own.
                let row = match is_constructed && self.mode == Mode::Quick {
                    true => len - 1,
                    false => [0, len - 1, self.random.index(len)][self.random.index(3)],
                };
                witnesses.push(Witness {
                    rule,
                    level: inner,
                    conditions,
                    row,
                });
            }
        }
        let is_nesting = !plan.levels[level].nested.is_empty();
        let is_uneven = match self.style.spread {
            _ if len < 2 || self.mode == Mode::Sketch => false,
            _ if is_nesting => self.style.split.is_none(),
            Some(Spread::Equal | Spread::Most) => false,
            _ => !sums.is_empty(),
        };
        let is_free = self.is_few_rows(level);
        let random = &mut *self.random;
        let mostly = Kinds::Mostly(random.index(kinds));
        let any_kinds = random.pick(&[
            Kinds::Even,
            Kinds::Even,
            Kinds::InTurn,
            Kinds::Blocks,
            mostly,
        ]);
        let echoes = self.style.echoes.unwrap_or_else(|| random.one_in(3));
        Rows {
            level,
            len,
            kinds: self.style.kinds.unwrap_or(any_kinds),
            first_kind: random.index(kinds),
            repeats: (echoes && !is_constructed && plan.shape.levels[level].form != Form::Word)
                .then(|| random.within(2..=4)),
            sums,
            witnesses,
            spare_budget: if is_nesting && !is_free {
                budget - len as i128
            } else {
                0
            },
            least_budget: if is_free { budget } else { 1 },
            weights_from: if is_uneven {
                weights_from(len, random)
            } else {
                Vec::new()
            },
        }
    }

    /// Opens a row. Gives its kind, and the earlier row that it is to repeat.
    pub(super) fn open_row(
        &mut self,
        rows: &Rows,
        row: usize,
        tries: usize,
    ) -> Result<(usize, Option<usize>), Stuck> {
        let repeats =
            row > 0 && tries == 0 && rows.repeats.is_some_and(|it| self.random.one_in(it));
        let model = repeats.then(|| row - 1 - self.random.scattered(row as i128 - 1) as usize);
        let kind = match model {
            Some(model) => self.open_table(rows.level).kind(model),
            None => self.kind(rows, row, tries),
        };
        for &(sum, _) in &rows.sums {
            let (tally, after) = (&mut self.solver.tallies[sum], (rows.len - row - 1) as i128);
            tally.rest = tally.each.apply(Operator::Multiply, Interval::only(after));
        }
        if !self.solver.open_row(rows.level, row, 1 << kind) {
            return Err(Stuck::DeadEnd);
        }
        for witness in rows.witnesses.iter().filter(|witness| witness.row <= row) {
            let parts = match witness.level == rows.level {
                true => witness.conditions.len(),
                false => 1,
            };
            let mut parts = witness.rule + 1..=witness.rule + parts;
            let is_planted = self
                .solver
                .attempt(|solver| parts.all(|part| solver.enforce(part)));
            if !is_planted && row + 1 == rows.len {
                self.solver.blame = self.plan.rules[witness.rule].source.unwrap_or_default();
                return Err(Stuck::DeadEnd);
            }
        }
        if let Some(Pin::Once(id, value)) = self.style.pin
            && row == 0
            && self.plan.shape.variables[id].level == rows.level
        {
            self.solver
                .attempt(|solver| solver.restrict(id, Interval::only(value)));
        }
        if tries < 2 {
            rows.sums
                .iter()
                .for_each(|&(sum, target)| self.share(rows, row, sum, target));
        }
        Ok((kind, model))
    }

    fn kind(&mut self, rows: &Rows, row: usize, tries: usize) -> usize {
        let (kinds, possible) = (
            self.plan.shape.levels[rows.level].kinds.len(),
            self.solver.kinds(rows.level),
        );
        let wish = match rows.kinds {
            _ if kinds == 1 => return 0,
            _ if tries > 0 => self.random.index(kinds),
            Kinds::InTurn => rows.first_kind + row,
            Kinds::Even if row < kinds => rows.first_kind + row,
            Kinds::Blocks => {
                rows.first_kind + (row as u64 * kinds as u64 / rows.len as u64) as usize
            }
            Kinds::Mostly(kind) if !self.random.one_in(rows.len.clamp(6, 50) as u64) => kind,
            _ => self.random.index(kinds),
        };
        let mut in_turn = (wish..wish + kinds).map(|kind| kind % kinds);
        in_turn.find(|kind| possible >> kind & 1 == 1).unwrap_or(0)
    }

    /// Keeps a row to its part of a sum, so that the first rows do not take it all.
    fn share(&mut self, rows: &Rows, row: usize, sum: usize, target: Interval) {
        let tally = &mut self.solver.tallies[sum];
        let (least, most) = (tally.each.low, tally.each.high);
        if least < 0 || target == Interval::ALL {
            return;
        }
        let spare = target.plus(-tally.done).plus(-tally.rest.low).plus(-least);
        let part = |amount| {
            least
                .saturating_add(rows.portion(amount, row, row))
                .min(most)
        };
        tally.share = Interval::new(part(spare.low), part(spare.high));
        self.solver.attempt(|solver| solver.enforce_share(sum));
    }

    /// Adds a finished row to the sums, and sees whether it is a witness.
    pub(super) fn close_row(&mut self, rows: &mut Rows) {
        let solver = &mut self.solver;
        for &(sum, _) in &rows.sums {
            let term = solver
                .input
                .evaluate(self.plan.sums[sum].term, &solver.path);
            let done = &mut solver.tallies[sum].done;
            *done = Operator::Add.apply(*done, term.unwrap_or(0)).unwrap_or(0);
        }
        let (input, row) = (&solver.input, (rows.level, &solver.path));
        (rows.witnesses)
            .retain(|witness| !input.has_witness(witness.level, witness.conditions, row));
    }
}

/// Rows that are equal, random, falling or rising, or one that takes nearly all.
fn weights_from(len: usize, random: &mut Random) -> Vec<i128> {
    let (pattern, all) = (random.within(0..=5), len as i128);
    let giant = [0, len - 1, random.index(len)][random.index(3)];
    let mut weights = vec![0; len + 1];
    for row in (0..len).rev() {
        let weight = match pattern {
            0 => 1,
            1 => all - row as i128,
            2 => 1 + row as i128,
            3 if row == giant => 8 * all,
            3 => 1,
            _ => random.between(1, 100),
        };
        weights[row] = weights[row + 1] + weight;
    }
    weights
}
