//! Values and tuples that must differ. They are taken from a pool of distinct ones where possible,
//! and otherwise drawn again when they repeat.

use super::columns::widened;
use super::state::{Builder, Failure, Fallback, Proposals};
use crate::generate::pattern::Order;
use crate::generate::rule::Tuple;
use crate::input::Input;
use crate::model::{Component, Expr, Interval, LevelId, Path, VariableId};
use crate::random::Random;

impl Builder<'_> {
    /// Proposes a table's rows from a pool of distinct tuples, which all tables of the case share.
    pub(super) fn propose_distinct(
        &mut self,
        rule: usize,
        all: &[Tuple],
        tuple: &[Component],
        len: usize,
    ) {
        let plain = |component: &Component| match *component {
            Component::Number(Expr::Variable(id)) if self.is_unplanned(id) => Some(id),
            _ => None,
        };
        let Some(ids) = tuple.iter().map(plain).collect::<Option<Vec<_>>>() else {
            return;
        };
        if self.pools[rule].first().is_none_or(|it| it.len() < len) {
            let tuples_needed = self.solver.tuples_needed(self.plan.rules[rule].level, all);
            let missing = tuples_needed.min(self.style.capacity) - self.seen[rule].len() as i128;
            self.pools[rule] = self.distinct(&ids, missing.max(len as i128) as usize);
        }
        let fallback = if ids.len() == 1 {
            Fallback::Swap
        } else {
            Fallback::Redraw
        };
        for (&id, column) in ids.iter().zip(&mut self.pools[rule]) {
            let mut values = column.split_off(column.len() - len);
            values.reverse();
            self.proposals[id] = Proposals { values, fallback };
        }
    }

    /// Columns of `len` distinct tuples, in reverse order. The result is empty if there are too few
    /// tuples, or so many that random draws will seldom repeat.
    fn distinct(&mut self, ids: &[VariableId], len: usize) -> Vec<Vec<i128>> {
        let order = Some(self.patterns[ids[0]].order).filter(|order| order.keeps_values());
        let order = order.unwrap_or(Order::Shuffled);
        let arranged = |mut values: Vec<i128>, builder: &mut Self| {
            order.arrange(&mut values, builder.random);
            values.reverse();
            values
        };
        if let [id] = *ids {
            let values = self.rising(&[(id, 1)], len, self.solver.domain(id));
            return vec![arranged(values, self)];
        }
        let domains: Vec<_> = ids.iter().map(|&id| self.solver.domain(id)).collect();
        let window = |&id: &VariableId| self.window(id, self.solver.domain(id));
        let mut windows: Vec<_> = ids.iter().map(window).collect();
        let width = |window: &Interval| window.high - window.low + 1;
        let cells = |windows: &[Interval]| windows.iter().map(width).fold(1, i128::saturating_mul);
        while cells(&windows) < len as i128 && windows != domains {
            for (window, &domain) in windows.iter_mut().zip(&domains) {
                *window = widened(*window, width(window) * 5 / 4, domain);
            }
        }
        let cells = cells(&windows);
        if !(len as i128..=8 * len as i128).contains(&cells) {
            return Vec::new();
        }
        let digit = |code: i128, at: usize| {
            let below: i128 = windows[at + 1..].iter().map(width).product();
            windows[at].low + code / below % width(&windows[at])
        };
        // A constraint such as `x < y` leaves only some of the cells.
        let mut codes: Vec<_> = (0..cells).collect();
        let level = self.plan.shape.variables[ids[0]].level;
        if ids.iter().any(|&id| self.solver.is_constrained(id)) && !self.plan.is_summed(level) {
            self.solver.probe(|solver| {
                let tuple = |code| (0..ids.len()).map(move |at| (ids[at], digit(code, at)));
                if solver.open_row(level, 0, u64::MAX) {
                    codes.retain(|&code| solver.allows(tuple(code)));
                }
            });
        }
        if codes.len() < len {
            return Vec::new();
        }
        self.random.shuffle(&mut codes);
        codes.truncate(len);
        let codes = arranged(codes, self);
        let column = |at| codes.iter().map(|&code| digit(code, at)).collect();
        (0..ids.len()).map(column).collect()
    }

    /// Records the open row's tuples, or fails if one of them is already in use.
    pub(super) fn check_distinct(&mut self, level: LevelId) -> Result<(), Failure> {
        let mut noted = Vec::<(usize, u64)>::new();
        for (index, _, tuple) in self.plan.tuples(level) {
            let Some(hash) = hash(&self.solver.input, tuple, &self.solver.path) else {
                continue;
            };
            if !self.seen[index].insert(hash) {
                for (index, hash) in noted {
                    self.seen[index].remove(&hash);
                }
                self.solver.blame = self.plan.rules[index].source;
                return Err(Failure::Repeated);
            }
            noted.push((index, hash));
        }
        Ok(())
    }
}

/// A hash that is the same on every platform. A collision only causes a row to be drawn again.
fn hash(input: &Input, tuple: &[Component], path: &Path) -> Option<u64> {
    let (first, rest) = input.key(tuple, path)?;
    let mix = |hash: u64, number: i128| {
        Random::new(hash ^ number as u64, "").word() ^ (number >> 64) as u64
    };
    Some(rest.into_iter().fold(mix(0, first), mix))
}
