//! Judging a program on one input of a problem.

mod channel;
pub(crate) mod execution;

pub use execution::Setup;

use std::sync::OnceLock;
use std::time::Duration;

use castout_shape::internal::Verdict;

use crate::check::{self, Checker};
use crate::content::Content;
use crate::error::{Error, Result};
use crate::interrupt;
use crate::judgement::Judgement;
use crate::options::Options;
use crate::problem::{Case, Files, Problem};
use crate::process::{self, Limits};
use crate::program::Runnable;
use execution::Execution;

const USUAL_OUTPUT_LIMIT: u64 = 64 << 20;
/// How much of an output is kept, beyond the length of its answer.
const SPARE_OUTPUT: u64 = 4 << 10;

/// Runs programs on the inputs of one problem, from any number of threads at once.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    files: Files,
    checker: Option<Checker<'a>>,
    /// Each of the problem's tests, once it has been made.
    cases: Vec<OnceLock<Result<Case>>>,
}

/// What came of one input.
#[derive(Clone, Debug)]
pub struct Run {
    pub judgement: Judgement,
    /// The last lines of its standard error, which are not yet safe to print.
    pub stderr: String,
    /// CPU time.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl<'a> Judge<'a> {
    /// Compiles the checker, if there is one, and tries it on the first tests.
    pub fn new(problem: &'a Problem, options: &'a Options) -> Result<Self> {
        let judge = Self {
            problem,
            options,
            files: problem.files.clone().unwrap_or_default(),
            checker: Checker::prepare(problem, options)?,
            cases: vec![OnceLock::new(); problem.tests.len()],
        };
        if judge.checker.is_some() {
            let first = 0..problem.tests.len().min(check::TRIAL_CASES);
            let cases: Result<Vec<_>> = first.map(|index| judge.case(index).cloned()).collect();
            judge.try_checker(&cases?)?;
        }
        Ok(judge)
    }

    /// Fails unless the checker, if there is one, behaves on these cases as its kind should.
    pub(crate) fn try_checker(&self, cases: &[Case]) -> Result {
        (self.checker.as_ref()).map_or(Ok(()), |checker| checker.try_on(cases))
    }

    pub fn limits_for(&self, program: &Runnable) -> Limits {
        let (slowdown, runtime_memory) = program.allowance();
        let usual_time = self.problem.time.saturating_mul(slowdown);
        Limits {
            time: self.options.time_limit.unwrap_or(usual_time),
            memory: self.problem.memory.saturating_add(runtime_memory),
            output: self.options.output_limit.unwrap_or(USUAL_OUTPUT_LIMIT),
            wants_peak: true,
        }
    }

    /// The problem's test at `index`. One that has to be made is made once, and kept on disk.
    pub fn case(&self, index: usize) -> Result<&Case> {
        let made = self.cases[index].get_or_init(|| {
            let test = &self.problem.tests[index];
            let cannot_store =
                |error| Error::new(format!("cannot keep the test {}: {error}", test.name));
            let input = process::store(&test.input).map_err(cannot_store)?;
            let answer = self.problem.answer(test, &input)?;
            let answer = answer.as_ref().map(process::store).transpose();
            Ok(Case {
                name: test.name.clone(),
                input,
                answer: answer.map_err(cannot_store)?,
                worth: self.problem.worth(index),
            })
        });
        made.as_ref().map_err(Error::clone)
    }

    /// Runs `program` in an empty folder. Returns the run, and the start of the output if that is
    /// wrong.
    ///
    /// If the program uses the wrong channel on the first test, its failures get that verdict. This
    /// is only a guess, so it never costs points.
    pub fn run(
        &self,
        program: &Runnable,
        case: &Case,
        mut limits: Limits,
    ) -> Result<(Run, Vec<u8>)> {
        let answer_size = case.answer.as_ref().and_then(Content::size).unwrap_or(0);
        if self.options.output_limit.is_none() {
            limits.output = limits.output.max(2 * answer_size);
        }
        let cannot_run = |error| program.cannot_run(error);
        let execution = self.setup(program, &case.input, limits).execute()?;
        let mut judgement = self.judgement(&execution, case)?;
        let kept = match judgement.is_accepted() {
            true => 0,
            false => answer_size.min(USUAL_OUTPUT_LIMIT) + SPARE_OUTPUT,
        };
        let output = (execution.workspace.read(execution.channel, kept)).map_err(cannot_run)?;
        drop(execution.workspace);

        if judgement.share == 0.0
            && (judgement.verdict != Verdict::WrongLayout || output.is_empty())
        {
            // If the diagnosis itself fails, the verdict stays as it is.
            let diagnose = || {
                let first = match self.cases.is_empty() {
                    true => case,
                    false => self.case(0).ok()?,
                };
                let setup = self.setup(program, &first.input, self.limits_for(program));
                let has_the_values = |execution: &Execution| {
                    let verdict = self.judgement(execution, first)?.verdict;
                    Ok(matches!(verdict, Verdict::Accepted | Verdict::WrongLayout))
                };
                channel::wrong_channel(setup, self.problem.files.is_some(), has_the_values).ok()?
            };
            if let Some(mistake) = program.wrong_channel.get_or_init(diagnose) {
                judgement = Judgement::failed(Verdict::WrongChannel, mistake.clone());
            }
        }
        // A run that Ctrl-C may have stopped has no valid result.
        interrupt::check().map_err(cannot_run)?;
        let run = Run {
            judgement,
            stderr: execution.stderr,
            time: execution.ending.time,
            memory: execution.ending.memory,
        };
        Ok((run, output))
    }

    pub(crate) fn setup<'b>(
        &'b self,
        program: &'b Runnable,
        input: &'b Content,
        limits: Limits,
    ) -> Setup<'b> {
        Setup {
            program,
            arguments: &[],
            input,
            files: &self.files,
            limits,
        }
    }

    fn judgement(&self, execution: &Execution, case: &Case) -> Result<Judgement> {
        if let Some(failure) = &execution.failure {
            return Ok(failure.clone());
        }
        self.check(case, &execution.output())
    }

    /// Whether `output` is right.
    pub(crate) fn check(&self, case: &Case, output: &Content) -> Result<Judgement> {
        match (&case.answer, &self.checker) {
            (None, _) => Ok(Judgement::ACCEPTED),
            (Some(answer), Some(checker)) => checker.judge(case, answer, output),
            (Some(answer), None) => (answer.open())
                .and_then(|answer| check::compare(self.problem.comparison, answer, output.open()?))
                .map_err(|error| {
                    let name = &case.name;
                    Error::new(format!("cannot compare the output on {name}: {error}"))
                }),
        }
    }
}
