//! Making a failing input as small as it can be, guided by its shape alone.
//!
//! Each pass proposes edits. [`Search`] repairs them, and keeps those that are smaller, valid and
//! still fail. Passes run from the cheap to the dear, until none of them finds anything.

mod arrange;
mod axis;
mod bulk;
mod edit;
mod escape;
mod forest;
mod joint;
mod line;
mod order;
mod plan;
mod remove;
mod repair;
mod search;
mod select;
mod single;

use crate::Input;
use plan::Plan;
use search::{Search, Step};

/// This many values after the simplest are each tried in every place.
const SMALL: i128 = 16;
/// Passes whose runs grow faster than the input wait until it has at most this many values.
const FEW: usize = 48;

type Pass = fn(&mut Search) -> Step;

/// A stage runs all its passes. If one of them succeeds, the first stage comes next.
const STAGES: &[&[Pass]] = &[
    &[remove::chunks, bulk::simplify],
    &[
        remove::chunks_otherwise,
        remove::rows_and_columns,
        remove::saturated,
    ],
    &[
        single::lower_scalars,
        arrange::sort,
        bulk::lower_chunks,
        single::lower_each,
    ],
    &[
        joint::lower_equal_values,
        joint::close_gaps,
        joint::divide,
        arrange::change_kinds,
    ],
    &[remove::every_chunk, single::try_simplest],
    &[escape::remove_two],
    &[escape::merge],
    &[escape::remove_and_change],
    &[arrange::swap, joint::transfer],
    &[joint::lower_pairs],
];

/// What [`Input::shrink`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shrunk {
    /// The last input that failed, which is the smallest.
    pub input: Input,
    /// Whether the search ran to its end. If so, none of these changes leaves a valid input that
    /// fails, though an unrelated, smaller one may exist:
    ///
    /// - removing one case, row, value of a list or letter, from every list that has the same
    ///   count, and lowering that count by 1;
    /// - removing a leaf of a tree, and lowering each greater vertex by 1;
    /// - replacing one number or letter by a simpler one, which is either a step nearer to 0 or to
    ///   the first letter, or among the 17 simplest that its bounds allow.
    pub minimal: bool,
}

impl Input {
    /// A small input that `fails`, found from this one, which must be valid and fail.
    ///
    /// `fails` sees each input at most once, and only valid ones that are smaller than every failure
    /// so far: of a lower [size](Self::size), or else with simpler values. A number is simpler if it
    /// is nearer to 0, and a letter if it comes earlier in its alphabet. `stop` is asked before each
    /// attempt, and ends the search early. The same answers always give the same result.
    ///
    /// A failure that rests on k of n values takes about k log n calls of `fails` to isolate, and
    /// up to a few hundred more to simplify.
    pub fn shrink(
        self,
        mut fails: impl FnMut(&Input) -> bool,
        mut stop: impl FnMut() -> bool,
    ) -> Shrunk {
        let plan = Plan::new(&self.shape);
        let mut search = Search::new(&plan, self, &mut fails, &mut stop);
        let minimal = run(&mut search).is_ok();
        Shrunk {
            input: search.best,
            minimal,
        }
    }
}

fn run(search: &mut Search) -> Step {
    let mut stalls = 0;
    loop {
        let (successes, size) = (search.successes, search.size());
        for stage in STAGES {
            stage.iter().try_for_each(|pass| pass(search))?;
            // Two values that hold each other up creep down for ever, unless later stages get a turn.
            if search.successes > successes && (stalls % 4 < 3 || search.size() < size) {
                break;
            }
        }
        if search.successes == successes {
            return Ok(());
        }
        stalls = if search.size() < size { 0 } else { stalls + 1 };
    }
}
