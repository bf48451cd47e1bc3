//! Choosing one value.

use super::state::{Builder, Grip, Mood, Stuck};
use crate::generate::pattern::{Order, Spread, divisor};
use crate::generate::purpose::Purpose;
use crate::model::{FILE, HUGE, Interval, LevelId, Role, VariableId};

/// Primes are slow to find, so only inputs with up to so many values have them by chance.
const FEW_VALUES: i128 = 1000;

impl Builder<'_> {
    /// Gives new moods to the variables within `level`.
    pub(super) fn change_moods(&mut self, level: LevelId) {
        let is_small = self.budget() <= FEW_VALUES;
        let (plan, style, random) = (self.plan, self.style, &mut *self.random);
        let shared_salt = random.word();
        for (id, variable) in plan.shape.variables.iter().enumerate() {
            if plan.is_size(id) || !plan.shape.encloses(level, variable.level) {
                continue;
            }
            let end = plan
                .ranges
                .iter()
                .find_map(|ends| ends.iter().position(|&end| end == id));
            let spread = end.zip(style.ranges).map(|(end, spreads)| spreads[end]);
            let is_largest = style.is_full && style.length == u64::MAX;
            let spread =
                spread.or((is_largest && plan.variables[id].is_limit).then_some(Spread::Most));
            let is_text = variable.role == Role::Letter;
            let any = match (is_small || variable.level == FILE) && !is_text && random.one_in(12) {
                true => random.pick(&[Spread::Primes, Spread::Smooth]),
                false => Spread::any(random),
            };
            self.moods[id] = Mood {
                spread: spread.or(style.spread).unwrap_or(any),
                order: style.order.unwrap_or_else(|| Order::any(is_text, random)),
                salt: if style.spread.is_some() {
                    shared_salt
                } else {
                    random.word()
                },
                echoes: style.echoes.unwrap_or_else(|| !is_text && random.one_in(3)),
            };
        }
    }

    /// Gives a variable its value in the open row, which may be modelled on an earlier one.
    pub(super) fn choose(
        &mut self,
        id: VariableId,
        budget: i128,
        model: Option<usize>,
        tries: usize,
    ) -> Result<(), Stuck> {
        let (plan, room) = (self.plan, self.solver.room(id));
        let variable = &plan.shape.variables[id];
        let row = self.solver.path[plan.shape.depth_of(id)];
        let (wish, grip) = match self.planned(id, row, tries) {
            _ if plan.is_size(id) => (self.size(id, budget), Grip::Near),
            Some((wish, grip)) if grip != Grip::Loose || room.contains(wish) => (wish, grip),
            _ => match model.map(|row| self.open_table(variable.level).columns[variable.slot][row])
            {
                Some(wish) if room.contains(wish) => (wish, Grip::Near),
                _ => (self.wish(id, room, budget), Grip::Loose),
            },
        };
        let wish = match grip {
            Grip::Exact => wish,
            _ => plan.variables[id].sieve.snap(wish, room),
        };
        if !self.solver.assign(id, wish) {
            let nearest = (grip != Grip::Exact).then(|| self.solver.nearest(id, wish));
            let nearest = nearest.flatten().ok_or(Stuck::DeadEnd)?;
            // A value that had to grow, to make room for others, should not always leave them none.
            let beyond = Interval::new(nearest, room.high.min(nearest + (nearest - wish).max(0)));
            let again = (grip == Grip::Loose).then(|| self.draw(id, beyond));
            if !again
                .into_iter()
                .chain([nearest])
                .any(|value| self.solver.assign(id, value))
            {
                return Err(Stuck::DeadEnd);
            }
        }
        if plan.is_size(id) {
            self.longest = self.longest.max(self.solver.room(id).low);
        }
        Ok(())
    }

    pub(super) fn wish(&mut self, id: VariableId, room: Interval, budget: i128) -> i128 {
        let window = self.window(id, room);
        if let Some(multiple) = self.plan.variables[id]
            .multiple
            .map(|it| self.solver.range(it))
            && multiple.low == multiple.high
            && multiple.low != 0
            && !matches!(self.moods[id].spread, Spread::Least | Spread::Most)
        {
            return divisor(multiple.low.abs(), self.random);
        }
        if self.moods[id].echoes
            && self.random.one_in(2)
            && let Some(echo) = self.echo(id).filter(|&echo| window.contains(echo))
        {
            return echo;
        }
        let value = self.draw(id, window);
        match self.plan.variables[id].purpose {
            Purpose::Ceiling if self.moods[id].spread != Spread::Least => {
                value.max(budget.min(self.style.length.into()))
            }
            _ => value,
        }
    }

    /// An earlier value of a variable like this one, or a neighbour of it.
    fn echo(&mut self, id: VariableId) -> Option<i128> {
        let peer = self.random.pick(&self.plan.variables[id].peers);
        let (variable, room) = (&self.plan.shape.variables[peer], self.solver.room(peer));
        let value = if room.low == room.high {
            room.low
        } else {
            let table = self.solver.input.table(variable.level, &self.solver.path)?;
            let last = table.len.checked_sub(1)?;
            let row = match self.random.one_in(2) {
                true => last - self.random.scattered(last as i128) as usize,
                false => self.random.index(table.len),
            };
            (table.is_of(row, variable.held_by)).then(|| table.columns[variable.slot][row])?
        };
        Some(value + self.random.pick(&[0, 0, 0, 0, -1, 1]))
    }

    /// The part of a room that the magnitude allows.
    pub(super) fn window(&self, id: VariableId, room: Interval) -> Interval {
        let (variable, plan) = (&self.plan.shape.variables[id], &self.plan.variables[id]);
        let mut reach = i128::from(self.style.magnitude);
        if self.style.magnitude == u64::MAX || variable.role == Role::Letter {
            return room;
        } else if plan.purpose == Purpose::Position {
            // That covers positions among pairs too, but not a bound such as `n * 1e9`.
            reach = reach.max(self.longest.min(1 << 40).pow(2) * 2);
        }
        if self.looseness > 1 {
            reach = (reach + 1) << (self.looseness / 3).min(40);
        }
        let around = |range: Interval| {
            let origin = plan.sieve.snap(0, range);
            Interval::new(origin - reach, (origin + reach).min(HUGE)).intersect(room)
        };
        match around(variable.bounds) {
            window if window.is_empty() => around(room),
            window => window,
        }
    }

    /// A value of `window` in the variable's mood, which fades as the open rows are drawn again.
    pub(super) fn draw(&mut self, id: VariableId, window: Interval) -> i128 {
        let (Mood { spread, salt, .. }, random) = (self.moods[id], &mut *self.random);
        let spread = match self.looseness {
            0 => spread,
            1 | 2 => spread.blurred(),
            3..12 => random.pick(&[Spread::Uniform, Spread::Uniform, Spread::Special, spread]),
            _ => Spread::Uniform,
        };
        let sieve = &self.plan.variables[id].sieve;
        match sieve.members(window) {
            Some(members @ [_, ..]) => {
                let ranks = Interval::new(0, members.len() as i128 - 1);
                members[spread.draw(ranks, salt, random) as usize]
            }
            _ => sieve.snap(spread.draw(window, salt, random), window),
        }
    }
}
