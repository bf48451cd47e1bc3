//! Finding an input on which a program fails, and making it small.

mod reduce;
mod search;

use castout_core::Options;
use castout_tasks::{Input, Task};

use super::{Limits, Program, Run};
use crate::error::Result;

pub use reduce::{Reduced, Shrinking};
pub use search::Effort;

/// A program, and what is needed to tell its right answers.
pub struct Stress<'a> {
    pub task: &'static Task,
    pub program: &'a Program,
    pub options: &'a Options,
}

/// An input, and what the program made of it.
pub struct Case {
    pub input: Input,
    pub expected: Vec<u8>,
    pub run: Run,
}

impl Stress<'_> {
    pub fn judge(&self, input: Input) -> Result<Case> {
        self.judge_within(input, self.program.limits())
    }

    fn judge_within(&self, input: Input, limits: Limits) -> Result<Case> {
        let expected = self.task.solve(&input, self.options)?;
        let run = (self.program).judge_within(&input.to_bytes(), &expected, limits)?;
        Ok(Case {
            input,
            expected,
            run,
        })
    }
}

/// How many numbers the file of `input` has.
pub fn numbers_in(input: &Input) -> usize {
    input.fields().map(|(_, values)| values.len()).sum()
}
