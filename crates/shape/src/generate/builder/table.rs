//! Drawing a table row by row, and drawing a row again when it fails.

use super::rows::Rows;
use super::state::{Builder, Failure, Mode};
use crate::generate::rule::Check;
use crate::generate::solver::Solver;
use crate::generate::style::Pin;
use crate::input::Table;
use crate::model::{FILE, Form, Interval, LevelId, MAX_VALUES, VariableId};

/// How often a row is drawn before its table is given up.
const TRIES: usize = 12;
/// The last of many distinct rows is hard to find by chance, so a row that repeats an earlier one
/// gets up to this many more tries.
const TRIES_FOR_A_NEW_ROW: usize = 50_000;

impl Builder<'_> {
    /// Draws the input, which is then in the solver, and tells about how many values it has.
    pub fn build(&mut self) -> Result<i128, Failure> {
        if !self.solver.start() {
            return Err(Failure::Contradiction);
        }
        if let Some(Pin::Always(id, proposal)) = self.style.pin {
            self.solver.attempt(|solver| solver.pin(id, proposal));
        }
        self.table(FILE, self.budget())
    }

    fn table(&mut self, level: LevelId, budget: i128) -> Result<i128, Failure> {
        let (solver, count) = (&self.solver, &self.plan.shape.levels[level].count);
        let len = (solver.input.evaluate(count, &solver.path).ok()).filter(|&len| len >= 0);
        let len = len.ok_or(Failure::DeadEnd)?;
        self.most_rows[level] = self.most_rows[level].max(len);
        if self.mode != Mode::Estimate && level != FILE && len > 0 {
            let least = self.least_values(level).saturating_mul(len);
            if least > MAX_VALUES || i128::from(self.kept) > 2 * MAX_VALUES {
                return Err(Failure::TooLarge(level));
            }
            self.propose_columns(level, len as usize);
        }
        let mut rows = self.plan_rows(level, len as usize, budget);
        if self.mode != Mode::Estimate && self.write_columns(&rows) {
            (self.drawn, self.kept) = (self.drawn + len as u64, self.kept + len as u64);
            return Ok(len * self.least_values(level));
        }
        let drawn = match self.mode {
            Mode::Estimate => rows.len.min(self.plan.shape.levels[level].kinds.len()),
            _ => rows.len,
        };
        let mut size = 0i128;
        for row in 0..drawn {
            size = size.saturating_add(self.row_with_retries(&mut rows, row)?);
        }
        if self.mode == Mode::Estimate {
            return Ok(size.saturating_mul(self.solver.typical_count(level)) / drawn.max(1) as i128);
        }
        rows.sums
            .iter()
            .for_each(|&(sum, _)| self.solver.complete(sum));
        Ok(size)
    }

    /// Draws a row until it is valid. It gives up if too many tries fail, for this row or for the
    /// rows kept so far.
    fn row_with_retries(&mut self, rows: &mut Rows, row: usize) -> Result<i128, Failure> {
        let (retries, kept) = (self.retries, self.kept);
        let mut tries = 0;
        loop {
            self.drawn += 1;
            self.retries = retries + tries;
            let mark = self.solver.mark();
            let result = self.row(rows, row, tries);
            self.solver.undo(mark);
            self.retries = retries;
            let most = match result {
                Ok(size) => {
                    self.kept += 1;
                    self.close_row(rows);
                    return Ok(size);
                }
                Err(Failure::DeadEnd) => TRIES,
                Err(Failure::Repeated) => 4 * TRIES + TRIES_FOR_A_NEW_ROW.min(16 * row),
                Err(_) => return result,
            };
            (tries, self.kept) = (tries + 1, kept);
            if tries >= most || self.drawn > 2000 + 24 * kept {
                return Err(Failure::DeadEnd);
            }
            self.truncate(rows.level, row);
        }
    }

    fn row(&mut self, rows: &mut Rows, row: usize, tries: usize) -> Result<i128, Failure> {
        let (plan, id) = (self.plan, rows.level);
        let level = &plan.shape.levels[id];
        if level.form.is_case() {
            self.start_case(id, row == 0 || tries > 0);
        }
        let (kind, copied_row) = self.open_row(rows, row, tries)?;
        let budget = rows.budget(row);
        let holds = |kinds: u64| kinds >> kind & 1 == 1;
        let mut size = i128::from(level.kinds[kind].tag.is_some());
        for &variable in &plan.levels[id].order {
            if holds(plan.shape.variables[variable].held_by) {
                self.choose(variable, budget, copied_row, tries)?;
                size += 1;
            }
        }
        self.write_row(id, kind);
        for &child in &level.children {
            if holds(plan.shape.levels[child].held_by) {
                // A word's length was counted, but is not written.
                size -= i128::from(plan.shape.levels[child].form == Form::Word);
                size = size.saturating_add(self.table(child, budget)?);
            }
        }
        if self.mode == Mode::Careful && level.form == Form::Cases {
            self.check_case(id)?;
        }
        self.check_distinct(id)?;
        if self.mode == Mode::Estimate && self.retries == 0 {
            let is_held = |&&id: &&VariableId| holds(plan.shape.variables[id].held_by);
            for &id in level.variables.iter().filter(is_held) {
                let value = Interval::only(self.solver.domain(id).low);
                self.reached[id] = Some(self.reached[id].unwrap_or(value).hull(value));
            }
        }
        Ok(size)
    }

    fn start_case(&mut self, level: LevelId, is_fresh: bool) {
        for (index, rule) in self.plan.rules.iter().enumerate() {
            if rule.level == level && matches!(rule.check, Check::Distinct(_)) {
                (self.pools[index], self.seen[index]) = <_>::default();
            }
        }
        if is_fresh || self.random.one_in(2) {
            self.choose_patterns(level);
        }
    }

    pub(super) fn open_table(&mut self, level: LevelId) -> &mut Table {
        let Solver { input, path, .. } = &mut self.solver;
        (input.table_mut(level, path)).expect("a row is written before its tables")
    }

    pub(super) fn truncate(&mut self, level: LevelId, len: usize) {
        let table = self.open_table(level);
        table.len = len;
        table.kinds.truncate(len);
        table.columns.iter_mut().for_each(|it| it.truncate(len));
        table.children.iter_mut().for_each(|it| it.truncate(len));
    }

    fn write_row(&mut self, id: LevelId, kind: usize) {
        let (shape, level) = (self.plan.shape, &self.plan.shape.levels[id]);
        let mut columns = std::mem::take(&mut self.open_table(id).columns);
        for (column, &id) in columns.iter_mut().zip(&level.variables) {
            let is_held = shape.variables[id].held_by >> kind & 1 == 1;
            let value = self.solver.domain(id).low;
            column.push(if is_held { value } else { 0 });
        }
        let table = self.open_table(id);
        (table.columns, table.len) = (columns, table.len + 1);
        table
            .kinds
            .extend((level.kinds.len() > 1).then_some(kind as u8));
        for (tables, &child) in table.children.iter_mut().zip(&level.children) {
            tables.push(Table::new(shape, child));
        }
    }

    fn check_case(&mut self, case: LevelId) -> Result<(), Failure> {
        let shape = self.plan.shape;
        let Solver {
            input, path, blame, ..
        } = &mut self.solver;
        for (index, constraint) in shape.constraints.iter().enumerate() {
            let mut check = |path: &_| input.check_at(constraint, path);
            if shape.encloses(case, constraint.level)
                && (input.try_rows_within(constraint.level, (case, path), &mut check)).is_err()
            {
                *blame = Some(index);
                return Err(Failure::DeadEnd);
            }
        }
        Ok(())
    }
}
