//! Running every program on every test that can still change its score.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use castout_core::Options;
use castout_tasks::{Group, Task, Test};

use super::parallel;
use super::score::{Grade, Outcome, TestResult};
use crate::error::Result;
use crate::interrupt;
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
struct Submission {
    program: Program,
    /// A place for each test.
    runs: Vec<OnceLock<Run>>,
    /// Why it could not be run.
    failure: OnceLock<crate::error::Error>,
}

/// A test's input and answer, which are made when first needed.
type TestFiles = OnceLock<(Vec<u8>, Vec<u8>)>;

impl Session<'_> {
    /// A grade for each path. Programs are finished in order, so an interruption leaves whole grades.
    pub fn grade(&self, paths: &[PathBuf]) -> Result<Vec<Grade>> {
        let tests = self.task.tests(self.seed);
        let files = vec![TestFiles::new(); tests.len()];
        let submissions: Vec<_> = paths.iter().map(|_| OnceLock::new()).collect();
        let prepare = |path: &PathBuf| {
            interrupt::check()?;
            Ok(Submission {
                program: Program::prepare(path, self.task, self.limits)?,
                runs: vec![OnceLock::new(); tests.len()],
                failure: OnceLock::new(),
            })
        };
        let work = |&(program, test): &(usize, Option<usize>)| match (
            submissions[program].get_or_init(|| prepare(&paths[program])),
            test,
        ) {
            (Ok(submission), Some(index)) => {
                self.run_test(&tests, index, &files[index], submission)
            }
            _ => Ok(()),
        };
        let jobs = self.jobs(paths.len(), &tests);
        parallel::map(&jobs, self.threads, work)
            .into_iter()
            .collect::<Result>()?;

        let submissions = submissions.into_iter().filter_map(OnceLock::into_inner);
        let grades = paths
            .iter()
            .zip(submissions)
            .map(|(path, submission)| Grade {
                task: self.task,
                program: path.display().to_string(),
                outcome: match submission {
                    Ok(submission) => self.outcome(&tests, submission),
                    Err(Unready::CompileError(messages)) => Outcome::CompileError(messages),
                    Err(Unready::Failed(error)) => Outcome::not_graded(error),
                },
            });
        Ok(grades.collect())
    }

    /// Each program with each test, or with none to compile it. Compiling runs a program a thread
    /// ahead, so that no thread waits for a compiler.
    fn jobs(&self, programs: usize, tests: &[Test]) -> Vec<(usize, Option<usize>)> {
        let (order, ahead) = (schedule(tests), self.threads.get().min(programs));
        let mut jobs: Vec<_> = (0..ahead).map(|program| (program, None)).collect();
        for program in 0..programs {
            jobs.extend((program + ahead < programs).then_some((program + ahead, None)));
            jobs.extend(order.iter().map(|&test| (program, Some(test))));
        }
        jobs
    }

    fn run_test(
        &self,
        tests: &[Test],
        index: usize,
        files: &TestFiles,
        submission: &Submission,
    ) -> Result {
        if submission.failure.get().is_some() || self.skips(tests, index, submission) {
            return Ok(());
        }
        let (input, expected) = match files.get() {
            Some(files) => files,
            None => {
                let input = tests[index].input();
                let expected = self.task.solve(&input, self.options)?;
                files.get_or_init(|| (input.to_bytes(), expected))
            }
        };
        match submission.program.judge(input, expected) {
            Ok(run) => {
                let output = Vec::new();
                submission.runs[index].get_or_init(|| Run { output, ..run });
            }
            Err(error) => drop(submission.failure.set(error)),
        }
        Ok(())
    }

    /// Whether the earlier tests that have ended make this one needless.
    fn skips(&self, tests: &[Test], index: usize, submission: &Submission) -> bool {
        let verdict = |earlier: usize| submission.runs[earlier].get().map(|run| &run.verdict);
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

    fn outcome(&self, tests: &[Test], mut submission: Submission) -> Outcome {
        if let Some(error) = submission.failure.take() {
            return Outcome::not_graded(error);
        }
        // A test that began before it became needless is skipped too, so threads change no report.
        let result = |(index, test): (usize, &Test)| TestResult {
            name: test.name.clone(),
            group: test.group,
            run: (submission.runs[index].get().cloned())
                .filter(|_| !self.skips(tests, index, &submission)),
        };
        Outcome::Ran {
            limits: submission.program.limits(),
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
