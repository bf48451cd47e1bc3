//! Working out which level's rows a constraint applies to, and which level its `i` counts.

use super::parser::Parser;
use crate::model::{Expr, FILE, Form, LevelId};
use crate::text::Error;

/// The level of an `i` that is not yet tied to one.
pub const ANY_ROW: LevelId = usize::MAX;
/// The same placeholder for the `j` of `a_j`, and for the `i` of `a_i` when the layout has a
/// variable called `i`. Both just mean "each value", so they cannot be mixed with another
/// subscript.
pub const EACH_VALUE: [LevelId; 2] = [ANY_ROW - 1, ANY_ROW - 2];

impl Parser<'_, '_> {
    /// The level that `expressions` range over together. `snippet` is their text.
    pub fn place(&self, expressions: &mut [&mut Expr], snippet: &str) -> Result<LevelId, Error> {
        self.drop_each_value_subscripts(expressions, snippet)?;
        let levels = &self.shape.levels;
        let nodes: Vec<_> = expressions.iter().flat_map(|it| it.nodes()).collect();
        let subscripted = nodes.iter().filter_map(|node| self.subscripted_by_i(node));
        let by_depth = |&level: &LevelId| (levels[level].depth, level);
        let counted = subscripted.clone().max_by_key(by_depth);
        let holds_counted = |outer| {
            counted.is_some_and(|inner| inner != outer && self.shape.encloses(outer, inner))
        };
        if subscripted.clone().any(holds_counted) {
            let help = "write a row's value without a subscript, as in `a[i] <= k`";
            let problem = "`i` would count both the rows and the values in a row";
            return Err(self.source.error(snippet, problem).with_help(help));
        }
        let needed = nodes.iter().filter_map(|node| self.level_needed(node));
        let home = needed.chain(counted).max_by_key(by_depth).unwrap_or(FILE);

        // Without a subscript, `i` is the number of the row, or else of the value in its list.
        let ancestors = || self.shape.ancestors(home);
        let index = match counted {
            Some(counted) => ancestors().find(|&level| {
                levels[level].depth == levels[counted].depth
                    && (levels[level].form != Form::Cases
                        || self.shape.are_parallel(level, counted))
            }),
            None => [Form::Rows, Form::List]
                .into_iter()
                .find_map(|form| ancestors().find(|&level| levels[level].form == form)),
        };
        // The subscripts are shifted so that the last row named is the current one: `a[i] < a[i+1]`
        // becomes `a[i-1] < a`.
        let is_along = |id| self.shape.are_parallel(self.shape.level_of(id), home);
        let offsets = nodes.iter().filter_map(|node| match node {
            Expr::Variable(id) if is_along(*id) => Some(0),
            Expr::Item(id, subscript) if is_along(*id) => match subscript.split_offset() {
                (Expr::Index(ANY_ROW), offset) => Some(offset),
                _ => None,
            },
            _ => None,
        });
        let is_tied_to_row = |node: &&Expr| match **node {
            Expr::Slice(..) => true,
            Expr::Sum(level, _) => levels[level].depth > levels[home].depth,
            _ => false,
        };
        let can_shift = counted.is_some_and(|level| self.shape.are_parallel(level, home))
            && !nodes.iter().any(is_tied_to_row);
        let shift = offsets.max().filter(|_| can_shift).unwrap_or(0);
        for expression in expressions {
            self.tie(expression, home, index, shift, snippet)?;
        }
        Ok(home)
    }

    /// Turns `a_j` into `a`. Next to `a_i` it would mean all pairs, which the language cannot
    /// express, so that is an error.
    fn drop_each_value_subscripts(
        &self,
        expressions: &mut [&mut Expr],
        snippet: &str,
    ) -> Result<(), Error> {
        let picker = |node: &Expr| match *node {
            Expr::Index(level) => Some(level),
            Expr::Variable(id) | Expr::Slice(id, _) => {
                (!self.shape.is_scalar(id)).then_some(ANY_ROW)
            }
            _ => None,
        };
        let nodes = expressions.iter().flat_map(|it| it.nodes());
        let pickers: Vec<_> = nodes.filter_map(picker).collect();
        let Some(pasted) = pickers.iter().find(|it| EACH_VALUE.contains(it)) else {
            return Ok(());
        };
        if pickers.iter().any(|other| other != pasted) {
            let help = "write `distinct a` for all pairs, `a[i] < a[i+1]` for neighbours, or `a[k]` for the value at k";
            let problem = "it is not clear which values go together here";
            return Err(self.source.error(snippet, problem).with_help(help));
        }
        for expression in expressions {
            **expression = expression.rewritten(&|node| match node {
                Expr::Item(id, subscript) if *subscript == Expr::Index(*pasted) => {
                    Expr::Variable(id)
                }
                node => node,
            });
        }
        Ok(())
    }

    /// Replaces `i` by the row number of the level `index`, less `shift`. It fails if the
    /// expression reads a value that a row of `home` does not determine.
    pub fn tie(
        &self,
        expression: &mut Expr,
        home: LevelId,
        index: Option<LevelId>,
        shift: i128,
        snippet: &str,
    ) -> Result<(), Error> {
        self.drop_each_value_subscripts(&mut [expression], snippet)?;
        let shape = &*self.shape;
        let outer = || shape.ancestors(home);
        let is_out_of_reach = |level| !outer().any(|it| shape.are_parallel(level, it));
        for node in expression.nodes() {
            if *node == Expr::Index(ANY_ROW) && index.is_none() {
                let help = "`i` is the number of a row, or of a value in a list, as in `i <= a[i]`";
                let problem = "there is nothing here for `i` to count";
                return Err(self.source.error(snippet, problem).with_help(help));
            }
            if self.level_needed(node).is_some_and(is_out_of_reach) {
                let name = node
                    .variable()
                    .map_or("the sum", |id| &shape.variables[id].name);
                let problem = format!("it is not clear which value of `{name}` is meant here");
                let help = match self.is_in_layout {
                    true => {
                        "a count uses values of its own row or case, so indent this line if it repeats too"
                    }
                    false => {
                        "lists go together value by value only if they have the same range; otherwise subscript them, as in `a[i] <= b[i]`"
                    }
                };
                return Err(self.source.error(snippet, problem).with_help(help));
            }
        }
        let Some(index) = index else { return Ok(()) };
        let is_along = |id: usize| shape.are_parallel(shape.level_of(id), index);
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
        let has_i = subscript.nodes().contains(&&Expr::Index(ANY_ROW));
        has_i.then(|| self.shape.level_of(*id))
    }
}
