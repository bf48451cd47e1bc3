//! Running every program on every test that can still change its score.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use castout_core::Options;
use castout_tasks::{Group, Task, Test};

use super::parallel;
use super::score::{Grade, Outcome, TestResult};
use crate::error::Result;
use crate::judge::{LimitArgs, Program, Run, Unready, Verdict};

/// Where tests score alone, a program is given up if on this many first ones it times out, or takes
/// the wrong channel, which may hide a timeout.
const HOPELESS_AFTER: usize = 5;

pub struct Session<'a> {
    pub task: &'static Task,
    pub seed: u64,
    pub limits: &'a LimitArgs,
    /// Whether to skip no test.
    pub all_tests: bool,
    pub threads: NonZeroUsize,
    pub options: &'a Options,
}

/// A program that is being graded.
struct Entrant {
    program: Program,
    /// A place for each test.
    runs: Vec<OnceLock<Run>>,
    /// Why it could not be run.
    failure: OnceLock<crate::error::Error>,
}

impl Session<'_> {
    /// A grade for each path, in order. Each test is made once, and dropped before the next.
    pub fn grade(&self, paths: &[PathBuf]) -> Result<Vec<Grade>> {
        let tests = self.task.tests(self.seed);
        let entrants = parallel::map(paths, self.threads, |path| {
            Ok(Entrant {
                program: Program::prepare(path, self.task, self.limits)?,
                runs: vec![OnceLock::new(); tests.len()],
                failure: OnceLock::new(),
            })
        });
        let ready: Vec<_> = entrants.iter().flatten().collect();
        let run = |&index: &usize| self.run_test(&tests, index, &ready);
        let ran = parallel::map(&schedule(&tests), self.threads, run);
        ran.into_iter().collect::<Result>()?;

        let grades = paths.iter().zip(entrants).map(|(path, entrant)| Grade {
            task: self.task,
            program: path.display().to_string(),
            outcome: match entrant {
                Ok(entrant) => self.outcome(&tests, entrant),
                Err(Unready::CompileError(messages)) => Outcome::CompileError(messages),
                Err(Unready::Failed(error)) => Outcome::not_graded(error),
            },
        });
        Ok(grades.collect())
    }

    fn run_test(&self, tests: &[Test], index: usize, entrants: &[&Entrant]) -> Result {
        let mut waiting = entrants
            .iter()
            .filter(|entrant| entrant.failure.get().is_none())
            .filter(|entrant| !self.skips(tests, index, entrant))
            .peekable();
        if waiting.peek().is_none() {
            return Ok(());
        }
        let input = tests[index].input();
        let (expected, input) = (self.task.solve(&input, self.options)?, input.to_bytes());
        for entrant in waiting {
            match entrant.program.judge(&input, &expected) {
                Ok(run) => {
                    let output = Vec::new();
                    entrant.runs[index].get_or_init(|| Run { output, ..run });
                }
                Err(error) => drop(entrant.failure.set(error)),
            }
        }
        Ok(())
    }

    /// Whether the earlier tests that have ended make this one needless.
    fn skips(&self, tests: &[Test], index: usize, entrant: &Entrant) -> bool {
        let verdict = |earlier: usize| entrant.runs[earlier].get().map(|run| &run.verdict);
        match tests[index].group {
            _ if self.all_tests => false,
            Group::Examples => false,
            group @ Group::Subtask(_) => (0..index)
                .filter(|&earlier| tests[earlier].group == group)
                .any(|earlier| verdict(earlier).is_some_and(|verdict| !verdict.is_accepted())),
            Group::Alone { .. } => {
                let is_stuck = |earlier| {
                    matches!(
                        verdict(earlier),
                        Some(Verdict::TimeLimit(_) | Verdict::WrongChannel(_))
                    )
                };
                index >= HOPELESS_AFTER && (0..HOPELESS_AFTER).all(is_stuck)
            }
        }
    }

    fn outcome(&self, tests: &[Test], mut entrant: Entrant) -> Outcome {
        if let Some(error) = entrant.failure.take() {
            return Outcome::not_graded(error);
        }
        // A test that began before it became needless is skipped too, so threads change no report.
        let result = |(index, test): (usize, &Test)| TestResult {
            name: test.name.clone(),
            group: test.group,
            run: (entrant.runs[index].get().cloned())
                .filter(|_| !self.skips(tests, index, &entrant)),
        };
        Outcome::Ran {
            limits: entrant.program.limits(),
            tests: tests.iter().enumerate().map(result).collect(),
        }
    }
}

/// The first test of each group, then the second, and so on: threads then seldom work on one
/// subtask at once, where one's failure would waste the other's time.
fn schedule(tests: &[Test]) -> Vec<usize> {
    let mut order: Vec<_> = (0..tests.len()).collect();
    order.sort_by_key(|&index| {
        let is_sibling = |test: &&Test| test.group == tests[index].group;
        tests[..index].iter().filter(is_sibling).count()
    });
    order
}
