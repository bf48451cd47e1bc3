//! Whole columns, drawn before their rows: arranged in a pattern, or ordered by the constraints.

use super::state::{Builder, Grip, Wishes};
use crate::generate::chain::Chain;
use crate::generate::pattern::Order;
use crate::generate::rule::Test;
use crate::generate::solver::Solver;
use crate::model::{Expr, Interval, LevelId, VariableId};

/// After so many tries at a row, the wishes that may give way are dropped.
const TRIES_WITH_WISHES: usize = 8;

impl Builder<'_> {
    /// Plans the columns of a table with `len` rows, and those of parallel tables that go with them.
    pub(super) fn make_wishes(&mut self, level: LevelId, len: usize) {
        let plan = self.plan;
        let is_kin = |id: &VariableId| plan.levels[plan.shape.variables[*id].level].family == level;
        if plan.levels[level].family == level {
            for id in (0..plan.variables.len()).filter(is_kin) {
                self.wishes[id] = Wishes::default();
            }
        }
        plan.graphs
            .iter()
            .for_each(|graph| self.wish_for_edges(graph, level, len));
        for chain in plan.chains.iter().filter(|chain| chain.level == level) {
            if chain.links.iter().all(|&(id, _)| self.is_unplanned(id)) {
                self.wish_for_chain(chain, len);
            }
        }
        for &rule in &plan.levels[level].distincts {
            let Test::Distinct(tuples) = plan.rules[rule].test else {
                continue;
            };
            for (_, tuple) in tuples
                .iter()
                .filter(|it| it.0 == level && level != plan.rules[rule].level)
            {
                self.wish_for_distinct(rule, tuples, tuple, len);
            }
        }
        for &id in &plan.shape.levels[level].variables {
            let order = self.moods[id].order;
            if self.is_unplanned(id) && order != Order::Shuffled && len > 1 {
                let window = self.window(id, self.solver.room(id));
                let mut values: Vec<_> = (0..len).map(|_| self.draw(id, window)).collect();
                order.arrange(&mut values, self.random);
                self.wishes[id].values = values;
            }
        }
    }

    pub(super) fn is_unplanned(&self, id: VariableId) -> bool {
        !self.plan.is_size(id) && !self.wishes[id].is_firm()
    }

    /// The wish for a row that has been drawn `tries` times in vain.
    pub(super) fn planned(
        &mut self,
        id: VariableId,
        row: usize,
        tries: usize,
    ) -> Option<(i128, Grip)> {
        let Wishes { values, grip } = &mut self.wishes[id];
        match grip {
            _ if row >= values.len() => return None,
            _ if tries == 0 => {}
            Grip::Exact if tries < TRIES_WITH_WISHES && row + 1 < values.len() => {
                let later = row + 1 + self.random.index(values.len() - row - 1);
                values.swap(row, later);
            }
            Grip::Near if tries < TRIES_WITH_WISHES || self.plan.is_edge_end(id) => {}
            _ => return None,
        }
        Some((values[row], *grip))
    }

    /// A constraint such as `a[n] <= k` shows only in its own row. One on a sum cannot be asked ahead.
    pub(super) fn room_in_row(&mut self, id: VariableId, level: LevelId, row: usize) -> Interval {
        let (whole, is_summed) = (self.solver.room(id), self.plan.is_summed(level));
        let room = |solver: &mut Solver| {
            (!is_summed && solver.open_row(level, row, u64::MAX)).then(|| solver.room(id))
        };
        self.solver.probe(room).unwrap_or(whole)
    }

    fn wish_for_chain(&mut self, chain: &Chain, len: usize) {
        let gap = |(id, gap): &(VariableId, Expr)| (*id, self.solver.range(gap).low.min(1 << 65));
        let links: Vec<_> = chain.links.iter().map(gap).collect();
        let rows = if chain.is_falling {
            [len - 1, 0]
        } else {
            [0, len - 1]
        };
        let foot = self.room_in_row(links[0].0, chain.level, rows[0]);
        let top = self.room_in_row(links[links.len() - 1].0, chain.level, rows[1]);
        let span = Interval::new(foot.low, top.high.max(foot.low));
        let values = self.rising(&links, len * links.len(), span);
        for (at, &(id, _)) in links.iter().enumerate() {
            let mut values: Vec<_> = values
                .iter()
                .copied()
                .skip(at)
                .step_by(links.len())
                .collect();
            if chain.is_falling {
                values.reverse();
            }
            self.wishes[id] = Wishes {
                values,
                grip: Grip::Near,
            };
        }
    }

    /// `len` values of `room` for the variables of `links` in turn, each with its gap to the next.
    pub(super) fn rising(
        &mut self,
        links: &[(VariableId, i128)],
        len: usize,
        room: Interval,
    ) -> Vec<i128> {
        let (plan, link) = (self.plan, |at: usize| links[at % links.len()]);
        let needed: i128 = (0..len - 1).map(|at| link(at).1).sum();
        let slack = self.random.pick(&[0, needed / 4, needed]);
        let window = widened(self.window(links[0].0, room), needed + slack, room);
        let starts = Interval::new(window.low, window.low.max(window.high - needed));
        let mut values: Vec<_> = (0..len).map(|_| self.draw(links[0].0, starts)).collect();
        values.sort_unstable();
        let next = |at, value, direction| {
            let sieve = &plan.variables[link(at).0].sieve;
            sieve.next(value, direction).unwrap_or(value)
        };
        let (mut gaps, mut least) = (0, room.low);
        for (at, value) in values.iter_mut().enumerate() {
            *value = next(at, least.max(*value + gaps), 1);
            (gaps, least) = (gaps + link(at).1, *value + link(at).1);
        }
        // What the sieves pushed past the top goes back down.
        let mut most = room.high;
        for (at, value) in values.iter_mut().enumerate().rev() {
            *value = next(at, most.min(*value), -1);
            most = *value - link(at + links.len() - 1).1;
        }
        values
    }
}

/// `window`, grown within `room` until its ends are `distance` apart.
pub fn widened(window: Interval, distance: i128, room: Interval) -> Interval {
    let missing = (distance - (window.high - window.low)).max(0);
    let low = room.low.max(window.low - missing / 2);
    let high = room.high.min(window.high.max(low + distance));
    Interval::new(room.low.max(low.min(high - distance)), high)
}
