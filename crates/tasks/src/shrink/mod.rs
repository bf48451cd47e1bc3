//! Making a failing input as small as it can be, guided by the task's declaration alone.
//!
//! Each move proposes inputs, and [`Search`] keeps those that are smaller, valid and still fail.
//! Moves run from the cheap to the dear, and any success starts again with the cheapest.

mod bulk;
mod joint;
mod search;
mod single;

use crate::{Input, Task};
use search::{Search, Step};

/// Every lower value is tried for a value up to this.
const SMALL: u64 = 16;

/// Moves whose runs grow faster than the input wait until it has at most this many values.
const FEW: usize = 24;

const MOVES: &[fn(&mut Search) -> Step] = &[
    bulk::trim_lists,
    bulk::simplify_lists,
    joint::lower_modulus,
    single::lower_numbers,
    bulk::remove_chunks,
    bulk::lower_chunks,
    single::lower_each,
    joint::lower_equal_values,
    joint::divide,
    joint::remove_and_lower,
    joint::lower_pairs,
    joint::lower_modulus_and_aim,
];

/// What [`Task::shrink`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shrunk {
    /// The last input that failed, which is the smallest.
    pub input: Input,
    /// Whether the search ran to its end. If so, the input stops failing, or being valid, when any
    /// one value is removed, lowered by 1, or lowered to anything up to 16.
    pub minimal: bool,
}

impl Task {
    /// A small input that `fails`, found from a valid one that does.
    ///
    /// `fails` sees each input at most once, and only those that are within the statement's bounds
    /// and smaller than every failure so far: with fewer values, or else lower ones. A list that
    /// should be [distinct](field@crate::Field::distinct), and is, stays so. `stop` is asked before each
    /// attempt, and ends the search early.
    ///
    /// A failure that rests on k of n values takes about k log n calls of `fails` to isolate, and
    /// up to a few hundred more to lower.
    ///
    /// ```
    /// use castout_tasks::{COSULETE, Input};
    ///
    /// let start = Input::new(&COSULETE.shape, [vec![700, 91, 5000, 91], vec![13, 40]]).unwrap();
    /// let balls = COSULETE.shape.find("A").unwrap();
    /// let has_twins = |input: &Input| {
    ///     let balls = input.values(balls);
    ///     (1..balls.len()).any(|i| balls[..i].contains(&balls[i]))
    /// };
    /// let shrunk = COSULETE.shrink(start, has_twins, || false);
    /// assert_eq!(shrunk.input.to_string(), "2 1\n1 1\n1\n");
    /// assert!(shrunk.minimal);
    /// ```
    pub fn shrink(
        &self,
        input: Input,
        mut fails: impl FnMut(&Input) -> bool,
        mut stop: impl FnMut() -> bool,
    ) -> Shrunk {
        let mut search = Search::new(self, input, &mut fails, &mut stop);
        let minimal = run(&mut search).is_ok();
        Shrunk {
            input: search.best,
            minimal,
        }
    }
}

fn run(search: &mut Search) -> Step {
    let mut next = 0;
    while let Some(attempt) = MOVES.get(next) {
        let before = search.successes;
        attempt(search)?;
        next = if search.successes > before {
            0
        } else {
            next + 1
        };
    }
    Ok(())
}
