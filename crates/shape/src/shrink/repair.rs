//! Making an edited input valid again: cutting what is too long, and clamping what is out of range.

use super::edit::{Cell, WHOLE_FILE};
use super::limits::FEW;
use super::order::Scale;
use crate::input::Input;
use crate::model::{Condition, Constraint, Expr, Interval, LevelId, Missing, Path, Relation};

/// How far to look for a value that intervals cannot find, as for `n % 2 = 0`.
const REACH: i128 = 64;
/// No two neighbouring primes of 64 bits are farther apart.
const PRIME_GAP: i128 = 1550;

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    /// Only makes values simpler, from the last row to the first: a lower `n` lowers `r`, which
    /// lowers `l`.
    Simplify,
    /// Changes the later value in either direction, from the first row to the last: `1 1 1` becomes
    /// `1 2 3`.
    ChangeLater,
}

impl Input {
    /// Repairs the input, and tells whether it is now valid. A valid input stays as it is.
    pub(super) fn repair(&mut self, scales: &[Scale]) -> bool {
        self.truncate();
        if self.check().is_ok() {
            return true;
        }
        // Simplifying runs twice, since a row may lower a value outside it on which other rows
        // depend.
        use Strategy::{ChangeLater, Simplify};
        for strategy in [Simplify, Simplify, ChangeLater] {
            let mut has_changed = false;
            for level in 0..self.shape.levels.len() {
                has_changed |= self.repair_level(level, strategy, scales);
            }
            self.truncate();
            if has_changed && self.check().is_ok() {
                return true;
            }
        }
        false
    }

    /// Changes one value in `expression` so that it comes to `target`, if that can be done.
    pub(super) fn solve(&mut self, expression: &Expr, path: &Path, target: i128) -> bool {
        let goal = Condition::Compare(expression.clone(), Relation::Equal, Expr::Constant(target));
        if self.meets(&goal, path) == Ok(true) {
            return true;
        }
        let fix = self.fixes(&goal, path).pop();
        fix.inspect(|(cell, value)| cell.set(self, *value))
            .is_some()
    }

    /// Cuts each table that is longer than its count.
    fn truncate(&mut self) {
        for level in 1..self.shape.levels.len() {
            for path in self.tables(level, WHOLE_FILE) {
                if let Ok(count) = self.evaluate(&self.shape.levels[level].count, &path)
                    && let Some(table) = self.table_mut(level, &path)
                    && (0..table.len as i128).contains(&count)
                {
                    table.pick(&Vec::from_iter(0..count as usize));
                }
            }
        }
    }

    fn repair_level(&mut self, level: LevelId, strategy: Strategy, scales: &[Scale]) -> bool {
        let (shape, mut has_changed) = (self.shape.clone(), false);
        let own = shape.constraints.iter().filter(|it| it.level == level);
        let mut conditions: Vec<_> = own.filter_map(Constraint::condition).collect();
        let mut paths = self.paths(level, WHOLE_FILE);
        // To add up a sum again in each row would take quadratic time.
        conditions.retain(|condition| paths.len() <= FEW || !condition.has_sum());
        if strategy == Strategy::Simplify {
            paths.reverse();
        }
        for path in paths {
            // A chain of comparisons takes a round for each link.
            for _ in 0..conditions.len().min(8) {
                let repair_condition = |condition: &&&Condition| {
                    self.repair_condition(condition, &path, strategy, scales)
                };
                if conditions.iter().filter(repair_condition).count() == 0 {
                    break;
                }
                has_changed = true;
            }
        }
        has_changed
    }

    fn repair_condition(
        &mut self,
        condition: &Condition,
        path: &Path,
        strategy: Strategy,
        scales: &[Scale],
    ) -> bool {
        if matches!(self.meets(condition, path), Ok(true) | Err(Missing::Absent)) {
            return false;
        }
        let fix = (self.fixes(condition, path).into_iter()).rfind(|(cell, new)| {
            let scale = &scales[cell.variable];
            let is_simpler = |old| scale.rank(*new) < scale.rank(old);
            strategy == Strategy::ChangeLater || cell.get(self).is_some_and(is_simpler)
        });
        fix.inspect(|(cell, value)| cell.set(self, *value))
            .is_some()
    }

    /// The changes to one value that make a condition hold, in the order of the file.
    fn fixes(&mut self, condition: &Condition, path: &Path) -> Vec<(Cell, i128)> {
        let mut fixes = Vec::new();
        for leaf in condition.nodes() {
            if let Ok((variable, at)) = self.locate(leaf, path) {
                let cell = Cell { variable, path: at };
                let value = self.nearest(condition, path, leaf, cell);
                fixes.extend(value.map(|value| (cell, value)));
            }
        }
        let level = |cell: &Cell| self.shape.level_of(cell.variable);
        fixes.sort_by_key(|(cell, _)| (level(cell), cell.path, cell.variable));
        fixes
    }

    /// The nearest value for `leaf`, which reads `cell`, that meets a condition. Values towards 0
    /// are tried first.
    fn nearest(
        &mut self,
        condition: &Condition,
        path: &Path,
        leaf: &Expr,
        cell: Cell,
    ) -> Option<i128> {
        let (old, bounds) = (cell.get(self)?, self.shape.variables[cell.variable].bounds);
        let range = |node: &Expr| match node == leaf {
            true => bounds,
            false => (self.evaluate(node, path)).map_or(Interval::ALL, Interval::only),
        };
        let mut room = bounds;
        let can_hold = condition.narrow(&range, &mut |node, range| {
            if node == leaf {
                room = room.intersect(range);
            }
        });
        if !can_hold || room.is_empty() {
            return None;
        }
        let start = old.clamp(room.low, room.high);
        let outwards = if start < 0 { -1 } else { 1 };
        let reach = match condition {
            Condition::Prime(_) => PRIME_GAP,
            _ => REACH,
        };
        let walk = |step: i128| {
            let values = (0..=reach).map(move |steps| start + steps * step);
            values.take_while(move |&value| room.contains(value))
        };
        let found = walk(-outwards).chain(walk(outwards)).find(|&value| {
            cell.set(self, value);
            self.meets(condition, path) == Ok(true)
        });
        cell.set(self, old);
        found
    }
}
