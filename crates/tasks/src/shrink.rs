//! Shrinking a task's input, with the shrinker of `castout-shape`.

use crate::{Input, Task};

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
        stop: impl FnMut() -> bool,
    ) -> Shrunk {
        let shape = input.shape();
        let fails = |general: &_| fails(&Input::from_general(shape, general));
        let shrunk = input.to_general().shrink(fails, stop);
        Shrunk {
            input: Input::from_general(shape, &shrunk.input),
            minimal: shrunk.minimal,
        }
    }
}
