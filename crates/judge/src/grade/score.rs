//! What a program has earned.

use std::time::Duration;

use castout_shape::internal::Verdict;

use crate::cause::Cause;
use crate::error::Error;
use crate::messages::{Message, verdict};
use crate::problem::{Group, Problem};
use crate::process::Limits;
use crate::run::Run;

/// Texts that mark the line with the cause of a compile error. Without one the last line is used,
/// as suits Python.
const ERROR_MARKS: [&str; 5] = [
    "error: ",
    "error[",
    "undefined reference",
    ") Error: ",
    ") Fatal: ",
];

pub struct Grade<'a> {
    pub problem: &'a Problem,
    /// Its path, which is not yet safe to print.
    pub program: String,
    pub outcome: Outcome,
    /// Empty until it is [looked for](super::cause).
    pub cause: Cause,
}

pub enum Outcome {
    Ran {
        limits: Limits,
        /// For each test, `None` if it was skipped.
        runs: Vec<Option<Run>>,
    },
    /// With the compiler's messages.
    CompileError(String),
    /// It could not be read, compiled, started or checked here, which may be no fault of its own.
    NotGraded(Error),
}

impl Grade<'_> {
    /// One for each test, or none if the program did not run.
    pub fn runs(&self) -> &[Option<Run>] {
        match &self.outcome {
            Outcome::Ran { runs, .. } => runs,
            Outcome::CompileError(_) | Outcome::NotGraded(_) => &[],
        }
    }

    pub fn is_graded(&self) -> bool {
        !matches!(self.outcome, Outcome::NotGraded(_))
    }

    pub fn score(&self) -> f64 {
        match self.outcome {
            Outcome::NotGraded(_) => 0.0,
            _ => self.problem.score(|test| self.share(test)),
        }
    }

    pub fn is_perfect(&self) -> bool {
        let full = self.problem.score(|_| 1.0);
        self.score() >= full && (full > 0.0 || self.verdict() == verdict::name(Verdict::Accepted))
    }

    pub fn group_score(&self, group: &Group) -> f64 {
        self.problem.group_score(group, |test| self.share(test))
    }

    /// The verdict of the first test that the program fails.
    pub fn verdict(&self) -> Message {
        self.verdict_on(0..self.runs().len())
    }

    pub fn group_verdict(&self, group: &Group) -> Message {
        self.verdict_on(self.unmet(group).chain(group.tests.iter().copied()))
    }

    /// The prerequisites that cost a group its points.
    pub fn unmet(&self, group: &Group) -> impl Iterator<Item = usize> + Clone {
        let prerequisites = group.prerequisites.iter().copied();
        prerequisites.filter(|&test| self.problem.blocks(self.share(test)))
    }

    /// The first of `tests` that was run and not accepted, by its name.
    pub fn first_failure(&self, mut tests: impl Iterator<Item = usize>) -> Option<(&str, &Run)> {
        tests.find_map(|test| {
            let run = self.runs().get(test)?.as_ref()?;
            (!run.judgement.is_accepted()).then_some((self.problem.tests[test].name.as_str(), run))
        })
    }

    /// The verdict's explanation, in one line that is not yet safe to print.
    pub fn detail(&self) -> Option<Message> {
        match &self.outcome {
            Outcome::Ran { runs, .. } => {
                let (test, run) = self.first_failure(0..runs.len())?;
                let detail = run.judgement.detail.clone()?;
                Some(match run.judgement.verdict {
                    Verdict::WrongChannel => detail,
                    _ => Message::from(test) + ": " + detail,
                })
            }
            Outcome::CompileError(messages) => {
                let is_cause = |line: &&str| ERROR_MARKS.iter().any(|mark| line.contains(mark));
                let cause = messages.lines().find(is_cause);
                cause.or(messages.lines().last()).map(Message::from)
            }
            Outcome::NotGraded(error) => Some(error.problem.as_str().into()),
        }
    }

    /// The greatest CPU time and peak memory of any test.
    pub fn usage(&self) -> Option<(Duration, u64)> {
        let runs = self.runs().iter().flatten();
        runs.map(|run| (run.time, run.memory))
            .reduce(|most, next| (most.0.max(next.0), most.1.max(next.1)))
    }

    fn share(&self, test: usize) -> f64 {
        let run = self.runs().get(test).and_then(Option::as_ref);
        run.map_or(0.0, |run| run.judgement.share)
    }

    fn verdict_on(&self, tests: impl Iterator<Item = usize> + Clone) -> Message {
        match (&self.outcome, self.first_failure(tests.clone())) {
            (Outcome::CompileError(_), _) => verdict::compile_error(),
            (Outcome::NotGraded(_), _) => verdict::not_graded(),
            (_, Some((_, run))) => verdict::name(run.judgement.verdict),
            _ if tests.clone().any(|test| self.share(test) == 0.0) => verdict::skipped(),
            _ => verdict::name(Verdict::Accepted),
        }
    }
}

/// Points as they are reported, to two decimals.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
