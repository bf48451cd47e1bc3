//! Whole columns, drawn before their rows: arranged, ordered, or distinct.

use super::Builder;
use crate::generate::chain::Chain;
use crate::generate::pattern::Order;
use crate::generate::rule::{Test, Tuple};
use crate::model::{Component, Expr, Interval, LevelId, VariableId};

/// After so many tries at a row, the wishes that may give way are dropped.
const TRIES_WITH_WISHES: usize = 8;

/// A variable's values, as they are planned for one table.
#[derive(Clone, Default)]
pub struct Wishes {
    pub values: Vec<i128>,
    pub grip: Grip,
}

/// What becomes of a wish that the constraints refuse.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Grip {
    /// Another value is drawn.
    #[default]
    Loose,
    /// The nearest value is taken.
    Near,
    /// It changes places with a later one, which keeps a column distinct.
    Exact,
}

impl Wishes {
    pub fn is_firm(&self) -> bool {
        self.grip != Grip::Loose
    }
}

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

    fn is_unplanned(&self, id: VariableId) -> bool {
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

    fn wish_for_chain(&mut self, chain: &Chain, len: usize) {
        let gap = |(id, gap): &(VariableId, Expr)| (*id, self.solver.range(gap).low.min(1 << 65));
        let links: Vec<_> = chain.links.iter().map(gap).collect();
        let rows = if chain.is_falling {
            [len - 1, 0]
        } else {
            [0, len - 1]
        };
        // A constraint such as `a[n] <= k` shows only in its own row.
        let mut room = |id: VariableId, row| {
            let whole = self.solver.room(id);
            let has_sum = self.plan.sums.iter().any(|sum| sum.level == chain.level);
            self.solver.probe(|solver| {
                match !has_sum && solver.open_row(chain.level, row, u64::MAX) {
                    true => solver.room(id),
                    false => whole,
                }
            })
        };
        let (foot, top) = (
            room(links[0].0, rows[0]),
            room(links[links.len() - 1].0, rows[1]),
        );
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
    fn rising(&mut self, links: &[(VariableId, i128)], len: usize, room: Interval) -> Vec<i128> {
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

    /// Deals a table its rows from a pool of distinct tuples, which all tables of the case share.
    fn wish_for_distinct(&mut self, rule: usize, all: &[Tuple], tuple: &[Component], len: usize) {
        let plain = |component: &Component| match *component {
            Component::Number(Expr::Variable(id)) if self.is_unplanned(id) => Some(id),
            _ => None,
        };
        let Some(ids) = tuple.iter().map(plain).collect::<Option<Vec<_>>>() else {
            return;
        };
        if self.pools[rule]
            .first()
            .is_none_or(|column| column.len() < len)
        {
            let demand = self.solver.demand(self.plan.rules[rule].level, all);
            let missing = demand.min(self.style.capacity) - self.seen[rule].len() as i128;
            self.pools[rule] = self.distinct(&ids, missing.max(len as i128) as usize);
        }
        let grip = if ids.len() == 1 {
            Grip::Exact
        } else {
            Grip::Loose
        };
        for (&id, column) in ids.iter().zip(&mut self.pools[rule]) {
            let mut values = column.split_off(column.len() - len);
            values.reverse();
            self.wishes[id] = Wishes { values, grip };
        }
    }

    /// Columns of `len` distinct tuples, the last first. None if chance will find them soon enough.
    fn distinct(&mut self, ids: &[VariableId], len: usize) -> Vec<Vec<i128>> {
        let order = Some(self.moods[ids[0]].order).filter(|order| order.keeps_values());
        let arranged = |mut values: Vec<i128>, builder: &mut Self| {
            order
                .unwrap_or(Order::Shuffled)
                .arrange(&mut values, builder.random);
            values.reverse();
            values
        };
        if let [id] = *ids {
            let values = self.rising(&[(id, 1)], len, self.solver.room(id));
            return vec![arranged(values, self)];
        }
        let rooms: Vec<_> = ids.iter().map(|&id| self.solver.room(id)).collect();
        let mut windows: Vec<_> = ids
            .iter()
            .zip(&rooms)
            .map(|(&id, &room)| self.window(id, room))
            .collect();
        let width = |window: &Interval| window.high - window.low + 1;
        let cells = |windows: &[Interval]| windows.iter().map(width).fold(1, i128::saturating_mul);
        while cells(&windows) < len as i128 && windows != rooms {
            for (window, &room) in windows.iter_mut().zip(&rooms) {
                *window = widened(*window, width(window) * 5 / 4, room);
            }
        }
        let mut cells = cells(&windows);
        if !(len as i128..=8 * len as i128).contains(&cells) {
            return Vec::new();
        }
        let codes = self.random.sample(len, cells);
        let codes = arranged(codes, self);
        let digits = |window: &Interval| {
            cells /= width(window);
            codes
                .iter()
                .map(|code| window.low + code / cells % width(window))
                .collect()
        };
        windows.iter().map(digits).collect()
    }
}

/// `window`, grown within `room` until its ends are `distance` apart.
fn widened(window: Interval, distance: i128, room: Interval) -> Interval {
    let missing = (distance - (window.high - window.low)).max(0);
    let low = room.low.max(window.low - missing / 2);
    let high = room.high.min(window.high.max(low + distance));
    Interval::new(room.low.max(low.min(high - distance)), high)
}
