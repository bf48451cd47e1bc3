//! What is decided for all the rows of a table together: their kinds, their shares of each sum and
//! of the size budget, and which row meets each `exists`.

use super::state::{Builder, Failure, Mode};
use crate::generate::pattern::Distribution;
use crate::generate::rule::Check;
use crate::generate::style::Kinds::{self, Blocks, Even, InTurn, Mostly};
use crate::generate::style::Pin;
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
    /// The budget that is divided among the rows by weight, and the budget that each row gets on
    /// top of its part.
    spare_budget: i128,
    least_budget: i128,
    /// The suffix sums of the rows' weights. It is empty if they all weigh the same.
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
        for (index, sum) in (plan.sums.iter().enumerate()).filter(|it| it.1.level == level) {
            let each = self.solver.term(sum);
            let partial = &mut self.solver.partial_sums[index];
            (partial.each, partial.done) = (each, 0);
            sums.push((index, self.solver.target(index)));
        }
        let is_constructed =
            (plan.levels[level].order.iter()).any(|&id| self.proposals[id].is_constructed());
        let mut witnesses = Vec::new();
        for (rule, check) in plan.rules.iter().map(|rule| &rule.check).enumerate() {
            if let Check::Exists(of, inner, conditions) = *check
                && of == level
                && self.solver.is_awake(rule)
                && len > 0
            {
                // Constructed rows are forced to meet it only at the end, if none of them has by
                // itself.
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
        let is_uneven = match self.style.distribution {
            _ if len < 2 || self.mode == Mode::Estimate => false,
            _ if is_nesting => self.style.split.is_none(),
            Some(Distribution::Equal | Distribution::Most) => false,
            _ => !sums.is_empty(),
        };
        let is_free = self.has_few_rows(level);
        let random = &mut *self.random;
        let mostly = Mostly(random.index(kinds));
        let any_kinds = random.pick(&[Even, Even, InTurn, Blocks, mostly]);
        let copies_earlier = (self.style.copies_earlier).unwrap_or_else(|| random.one_in(3));
        let is_word = plan.shape.levels[level].form == Form::Word;
        let spare_budget = if is_nesting && !is_free {
            budget - len as i128
        } else {
            0
        };
        Rows {
            level,
            len,
            kinds: self.style.kinds.unwrap_or(any_kinds),
            first_kind: random.index(kinds),
            repeats: (copies_earlier && !is_constructed && !is_word).then(|| random.within(2..=4)),
            sums,
            witnesses,
            spare_budget,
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
    ) -> Result<(usize, Option<usize>), Failure> {
        let repeats =
            row > 0 && tries == 0 && rows.repeats.is_some_and(|it| self.random.one_in(it));
        let copied_row =
            repeats.then(|| row - 1 - self.random.log_uniform(row as i128 - 1) as usize);
        let kind = match copied_row {
            Some(copied_row) => self.open_table(rows.level).kind(copied_row),
            None => self.kind(rows, row, tries),
        };
        for &(sum, _) in &rows.sums {
            let after = Interval::only((rows.len - row - 1) as i128);
            let partial = &mut self.solver.partial_sums[sum];
            partial.rest = partial.each.apply(Operator::Multiply, after);
        }
        if !self.solver.open_row(rows.level, row, 1 << kind) {
            return Err(Failure::DeadEnd);
        }
        for witness in rows.witnesses.iter().filter(|witness| witness.row <= row) {
            let parts = match witness.level == rows.level {
                true => witness.conditions.len(),
                false => 1,
            };
            let mut parts = witness.rule + 1..=witness.rule + parts;
            let is_enforced = self
                .solver
                .attempt(|solver| parts.all(|part| solver.enforce(part)));
            if !is_enforced && row + 1 == rows.len {
                self.solver.blame = self.plan.rules[witness.rule].source;
                return Err(Failure::DeadEnd);
            }
        }
        if let Some(Pin::Once(id, value)) = self.style.pin
            && row == 0
            && self.plan.shape.level_of(id) == rows.level
        {
            self.solver
                .attempt(|solver| solver.restrict(id, Interval::only(value)));
        }
        if tries < 2 {
            rows.sums
                .iter()
                .for_each(|&(sum, target)| self.share(rows, row, sum, target));
        }
        Ok((kind, copied_row))
    }

    fn kind(&mut self, rows: &Rows, row: usize, tries: usize) -> usize {
        let kinds = self.plan.shape.levels[rows.level].kinds.len();
        let possible = self.solver.kinds(rows.level);
        let proposal = match rows.kinds {
            _ if kinds == 1 => return 0,
            _ if tries > 0 => self.random.index(kinds),
            InTurn => rows.first_kind + row,
            Even if row < kinds => rows.first_kind + row,
            Blocks => rows.first_kind + (row as u64 * kinds as u64 / rows.len as u64) as usize,
            Mostly(kind) if !self.random.one_in(rows.len.clamp(6, 50) as u64) => kind,
            _ => self.random.index(kinds),
        };
        let mut in_turn = (proposal..proposal + kinds).map(|kind| kind % kinds);
        in_turn.find(|kind| possible >> kind & 1 == 1).unwrap_or(0)
    }

    /// Limits a row to its share of a sum, so that the first rows do not use it all up.
    fn share(&mut self, rows: &Rows, row: usize, sum: usize, target: Interval) {
        let partial = &mut self.solver.partial_sums[sum];
        let (least, most) = (partial.each.low, partial.each.high);
        if least < 0 || target == Interval::ALL {
            return;
        }
        let spare = target
            .plus(-partial.done)
            .plus(-partial.rest.low)
            .plus(-least);
        let part = |amount| {
            least
                .saturating_add(rows.portion(amount, row, row))
                .min(most)
        };
        partial.share = Interval::new(part(spare.low), part(spare.high));
        self.solver.attempt(|solver| solver.enforce_share(sum));
    }

    /// Adds a finished row to the sums, and drops each `exists` that it meets.
    pub(super) fn close_row(&mut self, rows: &mut Rows) {
        let solver = &mut self.solver;
        for &(sum, _) in &rows.sums {
            let term = solver
                .input
                .evaluate(self.plan.sums[sum].term, &solver.path);
            let done = &mut solver.partial_sums[sum].done;
            *done = Operator::Add.apply(*done, term.unwrap_or(0)).unwrap_or(0);
        }
        let (input, row) = (&solver.input, (rows.level, &solver.path));
        (rows.witnesses)
            .retain(|witness| !input.has_witness(witness.level, witness.conditions, row));
    }
}

/// Suffix sums of weights for the rows. The weights are equal, random, falling or rising, or one
/// row has nearly all.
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
