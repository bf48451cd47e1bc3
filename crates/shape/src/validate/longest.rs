//! How long a valid file can be.

use crate::model::{Constraint, Expr, Form, Kind, Level, MAX_VALUES, Part, Relation, Role, Shape};

impl Shape {
    /// No valid file has more bytes than this, so a validator needs just one byte more of any file.
    #[doc(hidden)]
    pub fn longest_file(&self) -> u64 {
        // The most rows that each level has in the whole file.
        let mut rows = Vec::<i128>::new();
        let (mut bytes, mut widest) = (0, 2);
        for level in self.levels.iter() {
            let tables = rows.get(level.parent).copied().unwrap_or(1);
            let most = tables * self.range(&level.count).high.clamp(0, MAX_VALUES);
            let sums = (self.constraints.iter()).filter_map(|sum| self.rows_by(sum, level, &rows));
            let most = sums.fold(most, i128::min).clamp(0, MAX_VALUES);
            let longest = level.kinds.iter().map(|kind| {
                let widths = self
                    .widths(kind)
                    .inspect(|&width| widest = widest.max(width));
                widths.sum::<i128>()
            });
            bytes += most * longest.max().unwrap_or(0);
            rows.push(most);
        }
        bytes.min(MAX_VALUES * widest) as u64
    }

    /// The most bytes of each piece of a row, with the blank after it. Inner levels are left out.
    fn widths(&self, kind: &Kind) -> impl Iterator<Item = i128> {
        let mut may_be_empty = kind.tag.is_none();
        let parts = kind.parts.iter().map(move |part| match *part {
            Part::Value(id) => {
                let variable = &self.variables[id];
                let ends = [variable.bounds.low, variable.bounds.high];
                let [low, high] = ends.map(|end| itoa::Buffer::new().format(end).len() as i128);
                may_be_empty = false;
                match variable.role {
                    Role::Number => low.max(high) + 1,
                    Role::Length | Role::Letter => 1,
                }
            }
            Part::Level(id) => {
                let level = &self.levels[id];
                may_be_empty &= level.form != Form::List || self.range(&level.count).low <= 0;
                0
            }
            Part::LineEnd => std::mem::replace(&mut may_be_empty, true).into(),
        });
        (kind.tag.iter().map(|tag| tag.len() as i128 + 1)).chain(parts)
    }

    /// The most rows that a level counted by n can have in the whole file, if the constraint is
    /// like `sum n <= 2e5`.
    fn rows_by(&self, constraint: &Constraint, level: &Level, rows: &[i128]) -> Option<i128> {
        let (
            Expr::Sum(over, term),
            Relation::Less | Relation::AtMost | Relation::Equal,
            Expr::Constant(most),
        ) = constraint.comparison()?
        else {
            return None;
        };
        let (base, offset) = level.count.split_offset();
        let is_count = *over == level.parent && **term == *base && offset <= 0;
        let sums = rows.get(self.levels[*over].parent)?;
        (is_count && self.range(term).low >= 0).then(|| sums.saturating_mul(*most))
    }
}
