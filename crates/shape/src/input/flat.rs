//! For the built-in tasks, whose layouts are flat: each variable is a number, or a list of its own.

use std::sync::Arc;

use super::{Input, Table};
use crate::Shape;
use crate::model::{FILE, Path, Remarks, Variable};

impl Shape {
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
