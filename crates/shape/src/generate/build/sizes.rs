//! Choosing counts, so that levels within each other share the room that an input has.
//!
//! A row's load is the number of cells in the largest table within it, counting nested ones. Each
//! row has a budget for that, and a count may grow as far as the budget and the constraints allow.

use super::state::Builder;
use crate::generate::pattern::Spread;
use crate::generate::style::{Density, Split};
use crate::model::{Expr, HUGE, Interval, LevelId, Role, VariableId, bisect};

/// Up to this length, nested counts need not share: a 6 by 6 grid is still small.
const SMALL: i128 = 6;
/// A fixed number of rows up to this is like so many lists, each with a budget of its own.
const FEW_ROWS: i128 = 4;

impl Builder<'_> {
    /// The budget of the file.
    pub(super) fn budget(&self) -> i128 {
        let length = i128::from(self.style.length);
        length
            .max(length.min(SMALL).pow(2))
            .min(self.style.capacity)
    }

    pub(super) fn is_few_rows(&self, level: LevelId) -> bool {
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
            match self.is_few_rows(child) {
                true => row,
                false => row.saturating_mul(self.solver.typical_count(child)),
            }
        };
        self.plan.levels[level]
            .nested
            .iter()
            .map(table)
            .fold(1, i128::max)
    }

    /// The count to wish for.
    pub(super) fn size(&mut self, id: VariableId, budget: i128) -> i128 {
        let least = self.solver.room(id).low;
        let limit = self.density_limit(id, budget).min(self.style.length.into());
        let most = self.largest(id, limit, budget);
        let random = &mut *self.random;
        let wish = match random.within(0..=9) {
            _ if self.style.is_full && self.looseness < 2 => most,
            0..=3 => most,
            4 | 5 => random.between(most - (most - least) / 4, most),
            6 | 7 => random.between(least, most),
            _ => Spread::Special.draw(Interval::new(least, most), 0, random),
        };
        // Words that must differ may need to be longer than their budget.
        wish + random.between(0, self.looseness.min(60) as i128 / 3)
    }

    /// The most vertices of a dense graph, or the most edges of a sparse one.
    fn density_limit(&mut self, id: VariableId, budget: i128) -> i128 {
        let mut limit = HUGE;
        for graph in self.plan.graphs.iter().filter(|graph| !graph.is_tree) {
            let edges = self
                .solver
                .count(graph.edges)
                .high
                .min(budget)
                .min(self.style.length.into());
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
                (None, 1) if is_vertices => complete + random.scattered(edges),
                (None, 0) => vertices + random.between(-1, 2),
                _ => HUGE,
            });
        }
        limit
    }

    /// How large a count can be, once the counts that are drawn after it have had their claim.
    fn largest(&mut self, id: VariableId, limit: i128, budget: i128) -> i128 {
        let (plan, room) = (self.plan, self.solver.room(id));
        let (shape, level) = (plan.shape, plan.shape.variables[id].level);
        if limit.min(room.high) <= room.low {
            return room.low;
        }
        let is_rival = |&other: &VariableId| {
            let home = shape.variables[other].level;
            plan.is_size(other) && shape.encloses(level, home) && (home != level || other >= id)
        };
        let rivals: Vec<_> = (0..shape.variables.len()).filter(is_rival).collect();
        let budget = budget.max(self.load(level));
        if rivals.len() == 1 {
            return self.reach(&rivals, limit, level, budget);
        }
        let most = budget.min(self.style.length.into());
        let splits = [Split::Tall, Split::Square, Split::Square, Split::Wide];
        let claim = match self.style.split.unwrap_or(self.random.pick(&splits)) {
            _ if self.style.split.is_none() && self.random.one_in(4) => {
                Some(self.random.scattered(most))
            }
            Split::Tall => Some(1),
            Split::Square => None,
            Split::Wide => Some(most),
        };
        // Where this count bounds the others, as in `k <= n`, they gain nothing if it gives way.
        let mut largest = room.low;
        for claim in [claim, None] {
            let claim = claim.unwrap_or_else(|| self.reach(&rivals, most, level, budget));
            let mark = self.solver.mark();
            // No claim may leave this count's table empty.
            let others = rivals.iter().filter(|&&it| it != id).map(|&it| (it, claim));
            for (id, claim) in [(id, 1)].into_iter().chain(others) {
                let least = Interval::new(self.reach(&[id], claim, level, budget), HUGE);
                self.solver.attempt(|solver| solver.restrict(id, least));
            }
            largest = self.reach(&[id], limit, level, budget);
            let keeps_claims = self.solver.restrict(id, Interval::new(-HUGE, largest));
            self.solver.undo(mark);
            if keeps_claims {
                break;
            }
        }
        largest.min(limit).max(room.low)
    }

    /// The most, up to `limit`, that all these counts can be raised to within a row's budget.
    fn reach(&mut self, ids: &[VariableId], limit: i128, level: LevelId, budget: i128) -> i128 {
        let rooms = ids.iter().map(|&id| self.solver.room(id));
        let Interval { low, high } = rooms.fold(Interval::new(HUGE, -HUGE), Interval::hull);
        let mut fits = |least: i128| {
            let (mark, solver) = (self.solver.mark(), &mut self.solver);
            let tops: Vec<_> = ids.iter().map(|&id| solver.room(id).high).collect();
            let raise =
                |(&id, top): (_, i128)| solver.restrict(id, Interval::new(least.min(top), HUGE));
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
