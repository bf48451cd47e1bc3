//! Finding an input on which a program fails, and making it small.

mod reduce;
mod search;

use castout_judge::{Judge, Limits, Program, Run, Verdict};
use castout_tasks::{Input, Task};

use crate::error::Result;

pub use reduce::{Reduced, Shrinking};
pub use search::Effort;

/// A program, and what is needed to tell its right answers.
pub struct Stress<'a> {
    pub task: &'static Task,
    pub program: &'a Program,
    pub judge: &'a Judge<'a>,
}

/// An input, and what the program made of it.
pub struct Case {
    pub input: Input,
    pub expected: Vec<u8>,
    pub run: Run,
    pub output: Vec<u8>,
}

/// A case that was not accepted.
pub struct Failure {
    case: Case,
    /// Whether it passes a limit of time or memory by so little that another run may not.
    marginal: bool,
}

impl Stress<'_> {
    /// How the program fails on `input`, if it does.
    pub fn failure(&self, input: Input) -> Result<Option<Failure>> {
        let case = self.judge(input)?;
        if case.run.judgement.is_accepted() {
            return Ok(None);
        }
        let marginal = match with_margin(self.limits(), case.run.judgement.verdict) {
            Some(looser) => !same_kind(&case, &self.judge_within(case.input.clone(), looser)?),
            None => false,
        };
        Ok(Some(Failure { case, marginal }))
    }

    pub fn judge(&self, input: Input) -> Result<Case> {
        self.judge_within(input, self.limits())
    }

    fn limits(&self) -> Limits {
        self.judge.limits_for(self.program)
    }

    fn judge_within(&self, input: Input, limits: Limits) -> Result<Case> {
        let text = input.to_bytes();
        let expected = self.judge.answer(&text)?;
        let case = castout_judge::Case {
            name: "this input".to_owned(),
            input: text.into(),
            answer: expected.clone().into(),
            worth: 0.0,
        };
        let (run, output) = self.judge.run(self.program, &case, limits)?;
        Ok(Case {
            input,
            expected,
            run,
            output,
        })
    }
}

/// How many numbers the file of `input` has.
pub fn numbers_in(input: &Input) -> usize {
    input.fields().map(|(_, values)| values.len()).sum()
}

/// Looser limits to shrink under, where the failure is a measurement. An input that passed the real
/// limit by a hair would not do so when replayed.
fn with_margin(mut limits: Limits, failure: Verdict) -> Option<Limits> {
    match failure {
        Verdict::TimeLimit => limits.time = limits.time.saturating_add(limits.time / 2),
        Verdict::MemoryLimit => limits.memory = limits.memory.saturating_add(limits.memory / 16),
        _ => return None,
    }
    Some(limits)
}

fn same_kind(a: &Case, b: &Case) -> bool {
    a.run.judgement.verdict == b.run.judgement.verdict
}
