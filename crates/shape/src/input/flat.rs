//! For the built-in tasks, whose layouts are flat: each variable is a number, or a list of its own.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::table::{Input, Table};
use crate::model::{
    Expr, FILE, Form, Interval, Part, Path, Remarks, Role, Shape, Variable, VariableId,
};

/// A number or a list of a flat layout.
pub struct FlatField {
    /// The statement's name for it.
    pub name: &'static str,
    /// The earlier number that counts it, if it is a list.
    pub length: Option<VariableId>,
    /// Whether a number shares the line of the one before it, or a list's values share theirs.
    pub shares_line: bool,
    /// The values that the statement allows.
    pub bounds: RangeInclusive<u64>,
}

impl Shape {
    /// The shape with these fields and no constraint but their bounds. Parsing it from a task file
    /// instead would make a small `solve` do half as much work again.
    #[doc(hidden)]
    pub fn flat(fields: impl IntoIterator<Item = FlatField>) -> Self {
        let mut shape = Self::empty();
        for field in fields {
            let mut level = FILE;
            if let Some(length) = field.length {
                let form = if field.shares_line {
                    Form::List
                } else {
                    Form::Rows
                };
                level = shape.add_level(FILE, form, [Expr::Constant(1), Expr::Variable(length)]);
            } else if field.shares_line {
                // This removes the end of the line before.
                shape.last_kind(FILE).parts.pop();
            }
            let (low, high) = field.bounds.into_inner();
            let bounds = Interval::new(low.into(), high.into());
            shape.add_variable(level, field.name.to_owned(), Role::Number, bounds);
            let line = if field.shares_line { FILE } else { level };
            shape.last_kind(line).parts.push(Part::LineEnd);
        }
        shape
    }

    /// Gives each variable in turn its remarks.
    #[doc(hidden)]
    pub fn set_remarks(&mut self, remarks: impl IntoIterator<Item = Remarks>) {
        for (variable, remarks) in Arc::make_mut(&mut self.variables).iter_mut().zip(remarks) {
            variable.remarks = Some(remarks);
        }
    }
}

impl Input {
    /// The input of a flat shape with these values for each variable in turn. Nothing is checked.
    #[doc(hidden)]
    pub fn from_columns(shape: &Shape, columns: &[Vec<u64>]) -> Self {
        let mut root = Table::new(shape, FILE);
        root.len = 1;
        for (variable, values) in shape.variables.iter().zip(columns) {
            let column = values.iter().map(|&value| value.into()).collect();
            match variable.level {
                FILE => root.columns[variable.slot] = column,
                level => root.children[shape.levels[level].slot].push(Table {
                    len: values.len(),
                    columns: vec![column],
                    ..Table::default()
                }),
            }
        }
        let shape = shape.clone();
        Self { shape, root }
    }

    /// The values of each variable of a flat shape whose values are not negative.
    #[doc(hidden)]
    pub fn to_columns(&self) -> Vec<Vec<u64>> {
        let column = |variable: &Variable| {
            let table = self.table(variable.level, &Path::default());
            let values = table.map_or(&[][..], |table| &table.columns[variable.slot]);
            values.iter().map(|&value| value as u64).collect()
        };
        self.shape.variables.iter().map(column).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flat_shape_is_what_the_parser_makes_of_its_layout() {
        let field = |(name, length, shares_line)| FlatField {
            name,
            length,
            shares_line,
            bounds: 1..=9,
        };
        let fields = [
            ("n", None, false),
            ("q", None, true),
            ("a", Some(0), true),
            ("x", Some(1), false),
            ("k", None, false),
        ];
        let text = "n q\na[1..n]\nq lines: x\nk\nwhere\n1 <= n, q, a, x, k <= 9";
        let [flat, parsed] = [Shape::flat(fields.map(field)), text.parse().unwrap()]
            .map(|shape| format!("{:?}", (shape.levels, shape.variables)));
        assert_eq!(flat, parsed);
    }
}
