//! Proposing whole columns before their rows are drawn, either in a pattern or in the order that
//! the constraints demand.

use super::state::{Builder, Fallback, Proposals};
use crate::generate::chain::Chain;
use crate::generate::pattern::Order;
use crate::generate::solver::Solver;
use crate::model::{Expr, Interval, LevelId, VariableId};

/// After this many tries at a row its proposals are ignored, except for the ends of edges.
const TRIES_WITH_PROPOSALS: usize = 8;

impl Builder<'_> {
    /// Plans the columns of a table with `len` rows, and those of parallel tables that go with
    /// them.
    pub(super) fn propose_columns(&mut self, level: LevelId, len: usize) {
        let plan = self.plan;
        let is_parallel = |id: &VariableId| plan.levels[plan.shape.level_of(*id)].family == level;
        if plan.levels[level].family == level {
            for id in (0..plan.variables.len()).filter(is_parallel) {
                self.proposals[id] = Proposals::default();
            }
        }
        plan.graphs
            .iter()
            .for_each(|graph| self.propose_edges(graph, level, len));
        for chain in plan.chains.iter().filter(|chain| chain.level == level) {
            if chain.links.iter().all(|&(id, _)| self.is_unplanned(id)) {
                self.propose_chain(chain, len);
            }
        }
        for (rule, all, tuple) in plan.tuples(level) {
            if plan.rules[rule].level != level {
                self.propose_distinct(rule, all, tuple, len);
            }
        }
        for &id in &plan.shape.levels[level].variables {
            let order = self.patterns[id].order;
            if self.is_unplanned(id) && order != Order::Shuffled && len > 1 {
                let window = self.window(id, self.solver.domain(id));
                let mut values: Vec<_> = (0..len).map(|_| self.draw(id, window)).collect();
                order.arrange(&mut values, self.random);
                self.proposals[id].values = values;
            }
        }
    }

    pub(super) fn is_unplanned(&self, id: VariableId) -> bool {
        !self.plan.is_size(id) && !self.proposals[id].is_constructed()
    }

    /// The proposal for a row that has already failed `tries` times, if there still is one.
    pub(super) fn planned(
        &mut self,
        id: VariableId,
        row: usize,
        tries: usize,
    ) -> Option<(i128, Fallback)> {
        let Proposals { values, fallback } = &mut self.proposals[id];
        match fallback {
            _ if row >= values.len() => return None,
            _ if tries == 0 => {}
            Fallback::Swap if tries < TRIES_WITH_PROPOSALS && row + 1 < values.len() => {
                let later = row + 1 + self.random.index(values.len() - row - 1);
                values.swap(row, later);
            }
            Fallback::Nearest if tries < TRIES_WITH_PROPOSALS || self.plan.is_edge_end(id) => {}
            _ => return None,
        }
        Some((values[row], *fallback))
    }

    /// A variable's domain in one particular row, which a constraint such as `a[n] <= k` may
    /// narrow. If the level is summed, that depends on the rows before it, so this gives the domain
    /// of all rows.
    pub(super) fn domain_in_row(&mut self, id: VariableId, level: LevelId, row: usize) -> Interval {
        let (whole, is_summed) = (self.solver.domain(id), self.plan.is_summed(level));
        let domain = |solver: &mut Solver| {
            (!is_summed && solver.open_row(level, row, u64::MAX)).then(|| solver.domain(id))
        };
        self.solver.probe(domain).unwrap_or(whole)
    }

    fn propose_chain(&mut self, chain: &Chain, len: usize) {
        let gap = |(id, gap): &(VariableId, Expr)| (*id, self.solver.range(gap).low.min(1 << 65));
        let links: Vec<_> = chain.links.iter().map(gap).collect();
        let rows = if chain.is_falling {
            [len - 1, 0]
        } else {
            [0, len - 1]
        };
        let bottom = self.domain_in_row(links[0].0, chain.level, rows[0]);
        let top = self.domain_in_row(links[links.len() - 1].0, chain.level, rows[1]);
        let span = Interval::new(bottom.low, top.high.max(bottom.low));
        let values = self.rising(&links, len * links.len(), span);
        for (at, &(id, _)) in links.iter().enumerate() {
            let own = values.iter().skip(at).step_by(links.len());
            let mut values: Vec<_> = own.copied().collect();
            if chain.is_falling {
                values.reverse();
            }
            self.proposals[id] = Proposals::nearest(values);
        }
    }

    /// `len` rising values from `domain`. They belong to the variables of `links` in turn, and each
    /// is below the next by at least its link's gap.
    pub(super) fn rising(
        &mut self,
        links: &[(VariableId, i128)],
        len: usize,
        domain: Interval,
    ) -> Vec<i128> {
        let (plan, link) = (self.plan, |at: usize| links[at % links.len()]);
        let needed: i128 = (0..len - 1).map(|at| link(at).1).sum();
        let slack = self.random.pick(&[0, needed / 4, needed]);
        let window = widened(self.window(links[0].0, domain), needed + slack, domain);
        let starts = Interval::new(window.low, window.low.max(window.high - needed));
        let mut values: Vec<_> = (0..len).map(|_| self.draw(links[0].0, starts)).collect();
        values.sort_unstable();
        let next = |at, value, direction| {
            let filter = &plan.variables[link(at).0].filter;
            filter.next(value, direction).unwrap_or(value)
        };
        let (mut gaps, mut least) = (0, domain.low);
        for (at, value) in values.iter_mut().enumerate() {
            *value = next(at, least.max(*value + gaps), 1);
            (gaps, least) = (gaps + link(at).1, *value + link(at).1);
        }
        // Skipping the values that the filters refuse may have passed the top of the domain, so
        // this moves those values back down.
        let mut most = domain.high;
        for (at, value) in values.iter_mut().enumerate().rev() {
            *value = next(at, most.min(*value), -1);
            most = *value - link(at + links.len() - 1).1;
        }
        values
    }
}

/// `window`, grown within `domain` until its ends are `distance` apart.
pub fn widened(window: Interval, distance: i128, domain: Interval) -> Interval {
    let missing = (distance - (window.high - window.low)).max(0);
    let low = domain.low.max(window.low - missing / 2);
    let high = domain.high.min(window.high.max(low + distance));
    Interval::new(domain.low.max(low.min(high - distance)), high)
}
