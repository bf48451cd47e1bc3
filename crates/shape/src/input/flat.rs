//! For the built-in tasks, whose layouts are flat: each variable is a number, or a list of its own.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Input, Table};
use crate::Shape;
use crate::model::{
    Expr, FILE, Form, Interval, Kind, Level, Part, Path, Remarks, Role, Variable, VariableId,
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
    /// would add half to the work of a small `solve`.
    #[doc(hidden)]
    pub fn flat(fields: impl IntoIterator<Item = FlatField>) -> Self {
        let level = |form, depth, slot, count: Expr| Level {
            form,
            parent: FILE,
            depth,
            slot,
            held_by: 1,
            first: Expr::Constant(1),
            last: count.clone(),
            count,
            kinds: vec![Kind::default()],
            variables: Vec::new(),
            children: Vec::new(),
        };
        let mut levels = vec![level(Form::File, 0, 0, Expr::Constant(1))];
        let mut variables = Vec::new();
        for (id, field) in fields.into_iter().enumerate() {
            let mut home = FILE;
            if let Some(length) = field.length {
                let form = if field.shares_line {
                    Form::List
                } else {
                    Form::Rows
                };
                home = levels.len();
                levels.push(level(form, 1, home - 1, Expr::Variable(length)));
                levels[FILE].children.push(home);
                levels[FILE].kinds[0].parts.push(Part::Level(home));
            } else if field.shares_line {
                levels[FILE].kinds[0].parts.pop();
            }
            let (low, high) = field.bounds.into_inner();
            variables.push(Variable {
                name: field.name.to_owned(),
                role: Role::Number,
                level: home,
                slot: levels[home].variables.len(),
                held_by: 1,
                bounds: Interval::new(low.into(), high.into()),
                choices: None,
                remarks: None,
            });
            levels[home].variables.push(id);
            levels[home].kinds[0].parts.push(Part::Value(id));
            let line = if field.shares_line { FILE } else { home };
            levels[line].kinds[0].parts.push(Part::LineEnd);
        }
        Self {
            levels: Arc::new(levels),
            variables: Arc::new(variables),
            constraints: Arc::default(),
            implied: Arc::default(),
        }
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
