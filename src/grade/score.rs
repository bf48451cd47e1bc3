//! What a program has earned.

use std::time::Duration;

use castout_tasks::{Group, Task};

use crate::error::Error;
use crate::judge::{Limits, Run, Verdict};
use crate::terminal::Diagnostic;

pub const FULL_SCORE: u32 = 100;
/// What sets apart the line that gives a compile error's cause. Python gives it last.
const ERROR_MARKS: [&str; 3] = ["error: ", "error[", "undefined reference"];

pub struct Grade {
    pub task: &'static Task,
    /// Its path, which is not yet safe to print.
    pub program: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    Ran {
        limits: Limits,
        tests: Vec<TestResult>,
    },
    /// With the compiler's messages.
    CompileError(String),
    /// It could not be read, compiled or started here, which may be no fault of its own.
    NotGraded(Diagnostic),
}

pub struct TestResult {
    pub name: String,
    pub group: Group,
    /// `None` if it was skipped.
    pub run: Option<Run>,
}

pub struct SubtaskResult {
    /// From 1.
    pub number: usize,
    pub points: u32,
    pub score: u32,
    pub verdict: &'static str,
}

impl Outcome {
    pub fn not_graded(error: Error) -> Self {
        Self::NotGraded(match error {
            Error::Failed(diagnostic) => diagnostic,
            _ => Diagnostic::default(),
        })
    }
}

impl TestResult {
    pub fn verdict(&self) -> &'static str {
        self.run
            .as_ref()
            .map_or("skipped", |run| run.verdict.name())
    }

    pub fn passed(&self) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| run.verdict.is_accepted())
    }

    /// What it is worth alone.
    pub fn points(&self) -> Option<u32> {
        match self.group {
            Group::Alone { points } => Some(points),
            Group::Examples | Group::Subtask(_) => None,
        }
    }
}

impl Grade {
    pub fn tests(&self) -> &[TestResult] {
        match &self.outcome {
            Outcome::Ran { tests, .. } => tests,
            Outcome::CompileError(_) | Outcome::NotGraded(_) => &[],
        }
    }

    pub fn is_graded(&self) -> bool {
        !matches!(self.outcome, Outcome::NotGraded(_))
    }

    pub fn score(&self) -> u32 {
        let passed = self.tests().iter().filter(|test| test.passed());
        let alone = passed.filter_map(TestResult::points);
        alone
            .chain(self.subtasks().map(|subtask| subtask.score))
            .sum()
    }

    pub fn is_perfect(&self) -> bool {
        self.score() == FULL_SCORE
    }

    pub fn subtasks(&self) -> impl Iterator<Item = SubtaskResult> {
        self.task
            .subtasks
            .iter()
            .enumerate()
            .map(|(index, subtask)| {
                let verdict = self.verdict_on(|test| test.group == Group::Subtask(index));
                let passed = verdict == Verdict::Accepted.name();
                SubtaskResult {
                    number: index + 1,
                    points: subtask.points,
                    score: if passed { subtask.points } else { 0 },
                    verdict,
                }
            })
    }

    /// That of the first test that it fails.
    pub fn verdict(&self) -> &'static str {
        self.verdict_on(|_| true)
    }

    pub fn first_failure(&self) -> Option<(&TestResult, &Run)> {
        let failed = self.tests().iter().find(|test| !test.passed())?;
        Some((failed, failed.run.as_ref()?))
    }

    /// The verdict's explanation, in one line that is not yet safe to print.
    pub fn detail(&self) -> Option<String> {
        match &self.outcome {
            Outcome::Ran { .. } => {
                let (test, run) = self.first_failure()?;
                Some(match &run.verdict {
                    Verdict::WrongChannel(mistake) => mistake.clone(),
                    verdict => format!("{}: {}", test.name, verdict.detail()?),
                })
            }
            Outcome::CompileError(messages) => {
                let error = messages
                    .lines()
                    .find(|line| ERROR_MARKS.iter().any(|mark| line.contains(mark)));
                error.or(messages.lines().last()).map(str::to_owned)
            }
            Outcome::NotGraded(diagnostic) => Some(diagnostic.problem.clone()),
        }
    }

    /// The greatest CPU time and peak memory of any test.
    pub fn usage(&self) -> Option<(Duration, u64)> {
        let runs = self.tests().iter().filter_map(|test| test.run.as_ref());
        runs.map(|run| (run.time, run.memory))
            .reduce(|most, next| (most.0.max(next.0), most.1.max(next.1)))
    }

    fn verdict_on(&self, counts: impl Fn(&TestResult) -> bool) -> &'static str {
        match &self.outcome {
            Outcome::Ran { tests, .. } => {
                let failed = tests.iter().find(|test| counts(test) && !test.passed());
                failed.map_or(Verdict::Accepted.name(), TestResult::verdict)
            }
            Outcome::CompileError(_) => "compile error",
            Outcome::NotGraded(_) => "not graded",
        }
    }
}

/// Rounded up, so that what passes a limit is never shown as equal to it.
pub fn mebibytes(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 10.0).ceil() / 10.0
}

pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
