//! Making a failing input as small as it can be, guided by its shape alone.
//!
//! Each of the `passes` proposes edits. [`Search`] repairs them, and keeps those that are smaller,
//! valid and still fail. The cheap passes run before the costly ones, until none of them finds
//! anything.

mod axis;
mod edit;
mod forest;
mod limits;
mod order;
mod passes;
mod plan;
mod repair;
mod search;
mod select;
mod sequence;

use std::sync::Arc;

use crate::input::Input;
use crate::model::{Component, Constraint, Expr, FILE, Path, Requirement};
use crate::text::Place;
use plan::Plan;
use search::Search;

/// What [`Input::shrink`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shrunk {
    /// The last input that failed, which is the smallest.
    pub input: Input,
    /// Whether the search ran to its end. If so, none of these changes leaves a valid input that
    /// fails, though an unrelated, smaller one may exist:
    ///
    /// - removing one case, row, value of a list or letter, at the same place from all that share
    ///   a count such as `n` or `n-1`, and lowering `n` by 1, unless it counts a graph's vertices;
    /// - removing a leaf of a tree, with its edge and its values, and lowering each greater end of
    ///   an edge by 1;
    /// - replacing one number or letter by a simpler one, which is either a step nearer to 0 or to
    ///   the first letter, or among the 17 simplest that its bounds allow.
    pub minimal: bool,
}

impl Input {
    /// A small input that `fails`, found from this one, which must be valid and fail.
    ///
    /// `fails` sees each input at most once, and only valid ones that are smaller than every
    /// failure so far: of a lower [size](Self::size), or else with simpler values. A number is
    /// simpler if it is nearer to 0, and a letter if it comes earlier in its alphabet. `stop` is
    /// asked before each attempt, and ends the search early. The same answers always give the same
    /// result.
    ///
    /// A failure that rests on k of n values takes about k log n calls of `fails` to isolate, and
    /// up to a few hundred more to simplify.
    pub fn shrink(
        mut self,
        mut fails: impl FnMut(&Input) -> bool,
        mut stop: impl FnMut() -> bool,
    ) -> Shrunk {
        let shape = self.shape.clone();
        self.keep_distinct();
        let plan = Plan::new(&self.shape);
        let mut search = Search::new(&plan, self, &mut fails, &mut stop);
        let minimal = passes::run(&mut search).is_ok();
        let root = search.best.root;
        Shrunk {
            input: Self { shape, root },
            minimal,
        }
    }

    /// Adds a `distinct` for each list of a built-in task whose values should differ and do, so
    /// that shrinking keeps them distinct.
    fn keep_distinct(&mut self) {
        for (id, variable) in self.shape.variables.clone().iter().enumerate() {
            let values = vec![Component::Number(Expr::Variable(id))];
            let constraint = Constraint {
                level: FILE,
                requirement: Requirement::Distinct(vec![(variable.level, values)]),
                text: format!("distinct {}", variable.name),
                place: Box::new(Place::in_text(b"", 0..0)),
            };
            if variable.remarks.as_ref().is_some_and(|it| it.should_differ)
                && self.check_at(&constraint, &Path::default()).is_ok()
            {
                Arc::make_mut(&mut self.shape.constraints).push(constraint);
            }
        }
    }
}
