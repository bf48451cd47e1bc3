//! Choosing counts, so that nested levels together stay within the size that is asked for.
//!
//! A row's load is the number of cells in the largest table within it, counting nested ones. Each
//! row has a budget for its load, and a count may grow as far as the budget and the constraints
//! allow.

use super::state::Builder;
use crate::generate::pattern::Distribution;
use crate::generate::style::{Density, Split};
use crate::model::{Expr, HUGE, Interval, LevelId, Role, VariableId, bisect};

/// Up to this length, each nested count may have the whole length, since a 6 by 6 grid is still
/// small.
const SMALL: i128 = 6;
/// A constant number of rows up to this is treated as separate lists, each with the whole budget.
const FEW_ROWS: i128 = 4;

impl Builder<'_> {
    /// The budget of the file.
    pub(super) fn budget(&self) -> i128 {
        let length = i128::from(self.style.length);
        length
            .max(length.min(SMALL).pow(2))
            .min(self.style.capacity)
    }

    pub(super) fn has_few_rows(&self, level: LevelId) -> bool {
        let is_far_from_capacity = self.budget() * FEW_ROWS <= self.style.capacity;
        match self.plan.shape.levels[level].count {
            Expr::Constant(rows) => rows <= 1 || (rows <= FEW_ROWS && is_far_from_capacity),
            _ => false,
        }
    }

    /// The fewest numbers that a row of `level` has of its own.
    fn width(&self, level: LevelId) -> i128 {
        let (shape, level) = (self.plan.shape, &self.plan.shape.levels[level]);
        let is_written = |&&id: &&VariableId| {
            let variable = &shape.variables[id];
            variable.role != Role::Length && variable.held_by == shape.all_kinds(variable.level)
        };
        level.variables.iter().filter(is_written).count() as i128
    }

    /// The fewest values that a row of `level` can have.
    pub(super) fn least_values(&self, level: LevelId) -> i128 {
        let shape = self.plan.shape;
        let children = shape.levels[level].children.iter();
        let sure = children.filter(|&&child| shape.levels[child].held_by == shape.all_kinds(level));
        sure.map(|&child| (self.solver.count(child).low).saturating_mul(self.least_values(child)))
            .fold(self.width(level), i128::saturating_add)
    }

    fn load(&self, level: LevelId) -> i128 {
        let table = |&child: &LevelId| {
            // Near the capacity, a wide row counts for all its values.
            let kinds = self.plan.shape.levels[child].kinds.iter();
            let width = kinds.map(|kind| kind.parts.len() - 1).max().unwrap_or(1) as i128;
            let row = self
                .load(child)
                .max(width * self.budget() / self.style.capacity);
            match self.has_few_rows(child) {
                true => row,
                false => row.saturating_mul(self.solver.typical_count(child)),
            }
        };
        let nested = &self.plan.levels[level].nested;
        nested.iter().map(table).fold(1, i128::max)
    }

    /// The value to propose for a count.
    pub(super) fn size(&mut self, id: VariableId, budget: i128) -> i128 {
        let least = self.solver.domain(id).low;
        let limit = self.density_limit(id, budget).min(self.style.length.into());
        let most = self.largest(id, limit, budget);
        let random = &mut *self.random;
        let proposal = match random.within(0..=9) {
            _ if self.style.is_full && self.retries < 2 => most,
            0..=3 => most,
            4 | 5 => random.between(most - (most - least) / 4, most),
            6 | 7 => random.between(least, most),
            _ => Distribution::Special.draw(Interval::new(least, most), 0, random),
        };
        // Words that must differ may need to be longer than their budget.
        proposal + random.between(0, self.retries.min(60) as i128 / 3)
    }

    /// The most vertices of a dense graph, or the most edges of a sparse one.
    fn density_limit(&mut self, id: VariableId, budget: i128) -> i128 {
        let mut limit = HUGE;
        for graph in self.plan.graphs.iter().filter(|graph| !graph.is_tree) {
            let most = budget.min(self.style.length.into());
            let edges = self.solver.count(graph.edges).high.min(most);
            let vertices = self.solver.range(&graph.vertices[1]).high.max(1);
            let (complete, random) = ((1 + (1 + 8 * edges).isqrt()) / 2, &mut *self.random);
            let is_vertices = graph.vertices[1].mentions(id);
            let is_edges = self.plan.shape.levels[graph.edges].count.mentions(id);
            limit = limit.min(match (self.style.density, random.within(0..=3)) {
                _ if is_vertices == is_edges => HUGE,
                (Some(Density::Dense), _) if is_vertices => complete,
                (Some(Density::Sparse), _) if is_edges => vertices,
                _ if self.style.is_full => HUGE,
                (None, 0) if is_vertices => complete,
                (None, 1) if is_vertices => complete + random.log_uniform(edges),
                (None, 0) => vertices + random.between(-1, 2),
                _ => HUGE,
            });
        }
        limit
    }

    /// How large a count can be, after some of the budget is reserved for the counts that are drawn
    /// later.
    fn largest(&mut self, id: VariableId, limit: i128, budget: i128) -> i128 {
        let (plan, domain) = (self.plan, self.solver.domain(id));
        let (shape, level) = (plan.shape, plan.shape.level_of(id));
        if limit.min(domain.high) <= domain.low {
            return domain.low;
        }
        let competes = |&other: &VariableId| {
            let home = shape.level_of(other);
            plan.is_size(other) && shape.encloses(level, home) && (home != level || other >= id)
        };
        let competing: Vec<_> = (0..shape.variables.len()).filter(competes).collect();
        let budget = budget.max(self.load(level));
        if competing.len() == 1 {
            return self.most_that_fits(&competing, limit, level, budget);
        }
        let most = budget.min(self.style.length.into());
        let splits = [Split::Tall, Split::Square, Split::Square, Split::Wide];
        let reserved = match self.style.split.unwrap_or(self.random.pick(&splits)) {
            _ if self.style.split.is_none() && self.random.one_in(4) => {
                Some(self.random.log_uniform(most))
            }
            Split::Tall => Some(1),
            Split::Square => None,
            Split::Wide => Some(most),
        };
        // The second round splits the budget evenly. It is needed where this count bounds the
        // others, as in `k <= n`, so that lowering it would not help them.
        let mut largest = domain.low;
        for reserved in [reserved, None] {
            let reserved =
                reserved.unwrap_or_else(|| self.most_that_fits(&competing, most, level, budget));
            let mark = self.solver.mark();
            // This count is raised to 1 first, so that no reservation leaves its table empty.
            let others = competing.iter().filter(|&&it| it != id);
            let others = others.map(|&it| (it, reserved));
            for (id, reserved) in [(id, 1)].into_iter().chain(others) {
                let least = Interval::at_least(self.most_that_fits(&[id], reserved, level, budget));
                self.solver.attempt(|solver| solver.restrict(id, least));
            }
            largest = self.most_that_fits(&[id], limit, level, budget);
            let keeps_reserved = self.solver.restrict(id, Interval::at_most(largest));
            self.solver.undo(mark);
            if keeps_reserved {
                break;
            }
        }
        largest.min(limit).max(domain.low)
    }

    /// The most, up to `limit`, that all these counts can be raised to within a row's budget.
    fn most_that_fits(
        &mut self,
        ids: &[VariableId],
        limit: i128,
        level: LevelId,
        budget: i128,
    ) -> i128 {
        let domains = ids.iter().map(|&id| self.solver.domain(id));
        let Interval { low, high } = domains.fold(Interval::new(HUGE, -HUGE), Interval::hull);
        let mut fits = |least: i128| {
            let (mark, solver) = (self.solver.mark(), &mut self.solver);
            let tops: Vec<_> = ids.iter().map(|&id| solver.domain(id).high).collect();
            let raise =
                |(&id, top): (_, i128)| solver.restrict(id, Interval::at_least(least.min(top)));
            let fits = ids.iter().zip(tops).all(raise) && self.load(level) <= budget;
            self.solver.undo(mark);
            fits
        };
        match limit.min(high) {
            top if top <= low => low,
            top if fits(top) => top,
            // A count seldom passes its budget, so the search starts there.
            top if (low + 1..top).contains(&(budget + 1)) && !fits(budget + 1) => {
                if fits(budget) {
                    budget
                } else {
                    bisect(low, budget, fits)
                }
            }
            top => bisect(low, top, fits),
        }
    }
}
