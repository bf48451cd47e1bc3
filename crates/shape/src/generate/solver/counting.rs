//! Whether there are enough values for rows that must differ or rise.

use super::Solver;
use crate::generate::chain::Chain;
use crate::generate::rule::{Tuple, number, presence};
use crate::model::{Component, Expr, HUGE, Interval, LevelId, VariableId};

impl Solver<'_> {
    /// The fewest tuples that a row of `scope` has.
    pub fn tuples_needed(&self, scope: LevelId, tuples: &[Tuple]) -> i128 {
        let shape = self.plan.shape;
        let rows = |(level, tuple): &Tuple| {
            let numbers: Vec<_> = tuple.iter().map(|it| number(shape, it)).collect();
            let (kinds, needs) = presence(shape, *level, &Vec::from_iter(&numbers));
            let is_sure = needs.is_empty() && self.kinds[*level] & !kinds == 0;
            let levels = shape.ancestors(*level).take_while(|&level| level != scope);
            levels.fold(i128::from(is_sure), |rows, level| {
                let Interval { low, .. } = self.count(level);
                let is_held =
                    self.kinds[shape.levels[level].parent] & !shape.levels[level].held_by == 0;
                rows.saturating_mul(if is_held { low } else { 0 })
            })
        };
        tuples.iter().map(rows).fold(0, i128::saturating_add)
    }

    /// The most different tuples that there can be.
    pub(super) fn tuples_possible(&self, tuples: &[Tuple]) -> i128 {
        let shape = self.plan.shape;
        let choices = |component: &Component, range: Interval| match *component {
            Component::Number(Expr::Variable(id)) if tuples.len() == 1 => {
                self.plan.variables[id].filter.count(range)
            }
            Component::Number(_) => range.high - range.low + 1,
            Component::Word(_) if tuples.len() > 1 || range.high > 64 => HUGE,
            Component::Word(level) => {
                let id = shape.levels[level].variables[0];
                let letters = self.plan.variables[id].filter.count(self.domains[id]);
                let words = (range.low..=range.high).map(|it| letters.saturating_pow(it as u32));
                words.fold(0, i128::saturating_add)
            }
        };
        let at = |(at, component): (usize, &Component)| {
            let ranges = tuples
                .iter()
                .map(|(_, it)| self.range(&number(shape, &it[at])));
            let hull = ranges.reduce(Interval::hull);
            hull.map_or(0, |hull| choices(component, hull))
        };
        let components = tuples[0].1.iter().enumerate();
        components.map(at).fold(1, i128::saturating_mul)
    }

    /// Whether a chain has room for all its rows.
    pub(super) fn fits(&self, chain: &Chain) -> bool {
        let gap = |(_, gap): &(VariableId, Expr)| self.range(gap).low;
        let (first, last) = (&chain.links[0], &chain.links[chain.links.len() - 1]);
        let rows = self.count(chain.level).low;
        let per_row = chain.links.iter().map(gap).fold(0, i128::saturating_add);
        let span = Interval::new(self.domains[first.0].low, self.domains[last.0].high);
        let is_in_every_row = chain.links.iter().all(|link| self.is_sure_to_have(link.0));
        let has_values = || match chain.links[..] {
            [(id, _)] if per_row > 0 => rows <= self.plan.variables[id].filter.count(span),
            _ => true,
        };
        !is_in_every_row
            || rows == 0
            || (rows.saturating_mul(per_row) - gap(last) <= span.high - span.low && has_values())
    }
}
