//! Finding the level in whose rows some expressions are taken, and what `i` counts there.

use super::Parser;
use crate::Error;
use crate::model::{Expr, FILE, Form, LevelId};

/// The level of an `i` that is not yet tied to one.
pub const ANY_ROW: LevelId = usize::MAX;

impl Parser<'_, '_> {
    /// The level that `expressions` range over together. `spelt` is their text.
    pub fn place(&self, expressions: &mut [&mut Expr], spelt: &str) -> Result<LevelId, Error> {
        let levels = &self.shape.levels;
        let nodes: Vec<_> = expressions
            .iter()
            .flat_map(|expression| expression.nodes())
            .collect();
        let subscripted = nodes.iter().filter_map(|node| self.subscripted_by_i(node));
        let counted = subscripted.max_by_key(|&level| (levels[level].depth, level));
        let needed = nodes.iter().filter_map(|node| self.level_needed(node));
        let home = needed
            .chain(counted)
            .max_by_key(|&level| (levels[level].depth, level))
            .unwrap_or(FILE);

        // Without a subscript, `i` is the number of the row, or else of the value in its list.
        let lineage = || self.shape.lineage(home);
        let index = match counted {
            Some(counted) => lineage().find(|&level| levels[level].depth == levels[counted].depth),
            None => [Form::Rows, Form::List]
                .into_iter()
                .find_map(|form| lineage().find(|&level| levels[level].form == form)),
        };
        // The latest of the neighbours becomes the current row: `a[i] < a[i+1]` is `a[i-1] < a`.
        let offsets = nodes.iter().filter_map(|node| match node {
            Expr::Variable(id)
                if levels[self.shape.variables[*id].level].depth == levels[home].depth =>
            {
                Some(0)
            }
            Expr::Item(_, subscript) if subscript.split_offset().0 == &Expr::Index(ANY_ROW) => {
                Some(subscript.split_offset().1)
            }
            _ => None,
        });
        let can_shift = counted.is_some_and(|level| self.shape.are_parallel(level, home))
            && !nodes.iter().any(|node| matches!(node, Expr::Slice(..)));
        let shift = offsets.max().filter(|_| can_shift).unwrap_or(0);
        for expression in expressions {
            self.tie(expression, home, index, shift, spelt)?;
        }
        Ok(home)
    }

    /// Ties `i` to the level `index`, taken `shift` rows back, and checks that all is in reach of `home`.
    pub fn tie(
        &self,
        expression: &mut Expr,
        home: LevelId,
        index: Option<LevelId>,
        shift: i128,
        spelt: &str,
    ) -> Result<(), Error> {
        let shape = &*self.shape;
        let is_in_reach = |level| {
            shape
                .lineage(home)
                .any(|outer| shape.are_parallel(level, outer))
        };
        for node in expression.nodes() {
            if *node == Expr::Index(ANY_ROW) && index.is_none() {
                let help = "`i` is the number of a row, or of a value in a list, as in `i <= a[i]`";
                return Err(self
                    .source
                    .error(spelt, "there is nothing here for `i` to count")
                    .with_help(help));
            }
            if self
                .level_needed(node)
                .is_some_and(|level| !is_in_reach(level))
            {
                let name = node
                    .variable()
                    .map_or("the sum", |id| &shape.variables[id].name);
                let problem = format!("it is not clear which value of `{name}` is meant here");
                let help = "lists go together value by value only if they have the same range; otherwise subscript them, as in `a[i] <= b[i]`";
                return Err(self.source.error(spelt, problem).with_help(help));
            }
        }
        let Some(index) = index else { return Ok(()) };
        let is_along = |id: usize| shape.are_parallel(shape.variables[id].level, index);
        let row = Expr::Index(index);
        *expression = expression.rewritten(&|node| match node {
            Expr::Index(ANY_ROW) => row.clone().plus(-shift),
            Expr::Variable(id) if shift != 0 && is_along(id) => {
                Expr::Item(id, Box::new(row.clone().plus(-shift)))
            }
            Expr::Item(id, subscript) if *subscript == row && is_along(id) => Expr::Variable(id),
            node => node,
        });
        Ok(())
    }

    /// The level that must have a current row for `node` to have a value.
    fn level_needed(&self, node: &Expr) -> Option<LevelId> {
        let (variables, levels) = (&self.shape.variables, &self.shape.levels);
        match *node {
            Expr::Variable(id) | Expr::Slice(id, _) => Some(variables[id].level),
            Expr::Item(id, _) => Some(levels[variables[id].level].parent),
            Expr::Sum(level, _) => Some(levels[level].parent),
            _ => None,
        }
    }

    fn subscripted_by_i(&self, node: &Expr) -> Option<LevelId> {
        let Expr::Item(id, subscript) = node else {
            return None;
        };
        subscript
            .nodes()
            .contains(&&Expr::Index(ANY_ROW))
            .then(|| self.shape.variables[*id].level)
    }
}
