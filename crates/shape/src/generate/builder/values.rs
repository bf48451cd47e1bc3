//! Choosing one value.

use super::state::{Builder, Failure, Fallback, Pattern};
use crate::generate::pattern::{Distribution, Order, divisor};
use crate::generate::purpose::Purpose;
use crate::model::{FILE, HUGE, Interval, LevelId, Role, VariableId};

/// Primes are slow to find, so only inputs with up to this many values have them by chance.
const FEW_VALUES: i128 = 1000;

impl Builder<'_> {
    /// Chooses new patterns for the variables within `level`.
    pub(super) fn choose_patterns(&mut self, level: LevelId) {
        let is_small = self.budget() <= FEW_VALUES;
        let (plan, style, random) = (self.plan, self.style, &mut *self.random);
        let shared_salt = random.word();
        for (id, variable) in plan.shape.variables.iter().enumerate() {
            if plan.is_size(id) || !plan.shape.encloses(level, variable.level) {
                continue;
            }
            let end_in = |ends: &[VariableId; 2]| ends.iter().position(|&end| end == id);
            let end = plan.ranges.iter().find_map(end_in);
            let distribution = end.zip(style.ranges).map(|(end, both)| both[end]);
            let is_largest = style.is_full && style.length == u64::MAX;
            let distribution = distribution
                .or((is_largest && plan.variables[id].is_limit).then_some(Distribution::Most));
            let is_text = variable.role == Role::Letter;
            let any = match (is_small || variable.level == FILE) && !is_text && random.one_in(12) {
                true => random.pick(&[Distribution::Primes, Distribution::Smooth]),
                false => Distribution::any(random),
            };
            self.patterns[id] = Pattern {
                distribution: distribution.or(style.distribution).unwrap_or(any),
                order: style.order.unwrap_or_else(|| Order::any(is_text, random)),
                salt: if style.distribution.is_some() {
                    shared_salt
                } else {
                    random.word()
                },
                copies_earlier: style
                    .copies_earlier
                    .unwrap_or_else(|| !is_text && random.one_in(3)),
            };
        }
    }

    /// Gives a variable its value in the open row. If possible, it is the one in `copied_row`.
    pub(super) fn choose(
        &mut self,
        id: VariableId,
        budget: i128,
        copied_row: Option<usize>,
        tries: usize,
    ) -> Result<(), Failure> {
        let (plan, domain) = (self.plan, self.solver.domain(id));
        let variable = &plan.shape.variables[id];
        let row = self.solver.path[plan.shape.depth_of(id)];
        let (proposal, fallback) = match self.planned(id, row, tries) {
            _ if plan.is_size(id) => (self.size(id, budget), Fallback::Nearest),
            Some((proposal, fallback))
                if fallback != Fallback::Redraw || domain.contains(proposal) =>
            {
                (proposal, fallback)
            }
            _ => match copied_row
                .map(|row| self.open_table(variable.level).columns[variable.slot][row])
            {
                Some(proposal) if domain.contains(proposal) => (proposal, Fallback::Nearest),
                _ => (self.propose_value(id, domain, budget), Fallback::Redraw),
            },
        };
        let proposal = match fallback {
            Fallback::Swap => proposal,
            _ => plan.variables[id].filter.snap(proposal, domain),
        };
        if !self.solver.assign(id, proposal) {
            let nearest = (fallback != Fallback::Swap).then(|| self.solver.nearest(id, proposal));
            let nearest = nearest.flatten().ok_or(Failure::DeadEnd)?;
            // If the proposal was too small, as when later values must fit below it, the nearest
            // value would leave them no choice. So a random value beyond that is tried first.
            let gap = (nearest - proposal).max(0);
            let beyond = Interval::new(nearest, domain.high.min(nearest + gap));
            let again = (fallback == Fallback::Redraw).then(|| self.draw(id, beyond));
            let mut values = again.into_iter().chain([nearest]);
            if !values.any(|value| self.solver.assign(id, value)) {
                return Err(Failure::DeadEnd);
            }
        }
        if plan.is_size(id) {
            self.longest = self.longest.max(self.solver.domain(id).low);
        }
        Ok(())
    }

    pub(super) fn propose_value(&mut self, id: VariableId, domain: Interval, budget: i128) -> i128 {
        let window = self.window(id, domain);
        if let Some(multiple) = self.plan.variables[id].multiple
            && let Some(multiple) = self.solver.exactly(multiple).filter(|&it| it != 0)
            && !self.patterns[id].distribution.is_at_a_bound()
        {
            return divisor(multiple.abs(), self.random);
        }
        if self.patterns[id].copies_earlier
            && self.random.one_in(2)
            && let Some(value) = self.earlier_value(id).filter(|&it| window.contains(it))
        {
            return value;
        }
        let value = self.draw(id, window);
        match self.plan.variables[id].purpose {
            Purpose::Ceiling if self.patterns[id].distribution != Distribution::Least => {
                value.max(budget.min(self.style.length.into()))
            }
            _ => value,
        }
    }

    /// An earlier value of a variable like this one, or a neighbour of it.
    fn earlier_value(&mut self, id: VariableId) -> Option<i128> {
        let peer = self.random.pick(&self.plan.variables[id].peers);
        let (variable, domain) = (&self.plan.shape.variables[peer], self.solver.domain(peer));
        let value = if domain.low == domain.high {
            domain.low
        } else {
            let table = self.solver.input.table(variable.level, &self.solver.path)?;
            let last = table.len.checked_sub(1)?;
            let row = match self.random.one_in(2) {
                true => last - self.random.log_uniform(last as i128) as usize,
                false => self.random.index(table.len),
            };
            (table.is_of(row, variable.held_by)).then(|| table.columns[variable.slot][row])?
        };
        Some(value + self.random.pick(&[0, 0, 0, 0, -1, 1]))
    }

    /// The part of a domain that the style's magnitude allows.
    pub(super) fn window(&self, id: VariableId, domain: Interval) -> Interval {
        let (variable, plan) = (&self.plan.shape.variables[id], &self.plan.variables[id]);
        let mut reach = i128::from(self.style.magnitude);
        if self.style.magnitude == u64::MAX || variable.role == Role::Letter {
            return domain;
        } else if plan.purpose == Purpose::Position {
            // A position must reach all of its list. This covers an index of a pair too, but not a
            // bound such as `n * 1e9`.
            reach = reach.max(self.longest.min(1 << 40).pow(2) * 2);
        }
        if self.retries > 1 {
            reach = (reach + 1) << (self.retries / 3).min(40);
        }
        let around = |range: Interval| {
            let origin = plan.filter.snap(0, range);
            Interval::new(origin - reach, (origin + reach).min(HUGE)).intersect(domain)
        };
        match around(variable.bounds) {
            window if window.is_empty() => around(domain),
            window => window,
        }
    }

    /// A value of `window` from the variable's distribution. The more often the open rows have
    /// failed, the closer that is to uniform.
    pub(super) fn draw(&mut self, id: VariableId, window: Interval) -> i128 {
        use Distribution::{Special, Uniform};
        let (pattern, random) = (self.patterns[id], &mut *self.random);
        let (own, salt) = (pattern.distribution, pattern.salt);
        let distribution = match self.retries {
            0 => own,
            1 | 2 => own.varied(),
            3..12 => random.pick(&[Uniform, Uniform, Special, own]),
            _ => Uniform,
        };
        let filter = &self.plan.variables[id].filter;
        match filter.members(window) {
            Some(members @ [_, ..]) => {
                let ranks = Interval::new(0, members.len() as i128 - 1);
                members[distribution.draw(ranks, salt, random) as usize]
            }
            _ => filter.snap(distribution.draw(window, salt, random), window),
        }
    }
}
