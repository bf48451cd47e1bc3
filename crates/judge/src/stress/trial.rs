//! Preparing the programs of a stress test, and running them on one input.

use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use castout_shape::Shape;

use crate::cause::{Cause, Sanitized};
use crate::helpers::{Generator, Measure, Reference, Reply, Validator};
use crate::messages::cause::caught;
use crate::problem::{self, Case, Problem};
use crate::wording::excerpt;
use crate::{
    Content, Error, Judge, Judgement, Limits, Options, PrepareError, Progress, Result, Run,
    Runnable, Verdict, interrupt,
};

/// A program under test, with the task's reference, generator and validator.
pub struct Stress<'a> {
    pub(super) judge: Judge<'a>,
    program: Runnable,
    /// The build with sanitizers, if every input is to be run on that too.
    sanitized: Option<Sanitized>,
    pub(super) reference: Option<Reference>,
    validator: Option<Validator>,
    pub(super) generator: Option<Generator>,
    /// The problem's shape with the user's further constraints, if there are any.
    pub(super) narrowed: Option<Shape>,
    pub(super) progress: Progress<'a>,
    /// The user's bound on shrinking, if there is one.
    pub shrink_time: Option<std::time::Duration>,
}

/// An input, and what the program made of it.
pub struct Trial {
    pub input: Arc<[u8]>,
    /// `None` if only crashes and limits were looked for.
    pub expected: Option<Vec<u8>>,
    pub run: Run,
    pub output: Vec<u8>,
}

/// A trial whose verdict is not `Accepted`.
pub struct Failure {
    pub(super) trial: Trial,
    /// Whether it exceeds the limit of time or memory by so little that another run may not.
    pub(super) is_marginal: bool,
}

impl<'a> Stress<'a> {
    /// Compiles the program and the task's own programs, side by side.
    pub fn new(
        problem: &'a Problem,
        options: &'a Options,
        path: &Path,
        narrowed: Option<Shape>,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let generator = || match &problem.generator {
            Some(problem::Generator::Program(path)) => Generator::prepare(path, options).map(Some),
            _ => Ok(None),
        };
        fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        }
        thread::scope(|scope| {
            let reference = scope.spawn(|| Reference::prepare(problem, options, 1));
            let validator = scope.spawn(|| Validator::prepare(problem, options));
            let judge = scope.spawn(|| Judge::new(problem, options));
            let generator = scope.spawn(generator);
            let program = Runnable::solution(path, options);
            Ok(Self {
                program: program.map_err(|failure| preparation_error(failure, problem, path))?,
                sanitized: None,
                shrink_time: None,
                judge: joined(judge)?,
                reference: joined(reference)?,
                validator: joined(validator)?,
                generator: joined(generator)?,
                narrowed,
                progress,
            })
        })
    }

    /// From now on, a fault that the checks catch is a runtime error, even if the output is right.
    pub fn sanitize(&mut self) -> Result {
        self.sanitized = Some(Sanitized::required(&self.program.path, self.judge.options)?);
        Ok(())
    }

    /// Why the trial `failed`. Without a failure, what would go wrong on Linux.
    pub fn cause(&self, failed: Option<&Trial>) -> Cause {
        let path = &self.program.path;
        let Some(Trial { input, run, .. }) = failed else {
            return Cause::of_success(self.judge.problem, path);
        };
        Cause::of_failure(&self.judge, path, &Content::Bytes(Arc::clone(input)), run)
    }

    /// How the trial failed, if it did.
    pub fn failure(&self, trial: Trial) -> Result<Option<Failure>> {
        let verdict = trial.verdict();
        let is_marginal = match with_margin(self.limits(), verdict) {
            Some(looser) => self.run(Arc::clone(&trial.input), None, looser)?.verdict() != verdict,
            None => false,
        };
        Ok((verdict != Verdict::Accepted).then_some(Failure { trial, is_marginal }))
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// How many numbers and letters an input has.
    pub fn size_of(&self, input: &[u8]) -> usize {
        let shape = self.judge.problem.shape.as_ref();
        let read = shape.and_then(|shape| shape.read(input).ok());
        read.map_or_else(|| Measure::of(input).size, |read| read.value.size())
    }

    pub(super) fn run(
        &self,
        input: Arc<[u8]>,
        expected: Option<Vec<u8>>,
        limits: Limits,
    ) -> Result<Trial> {
        let case = case(&input, expected.as_deref());
        let (mut run, output) = self.judge.run(&self.program, &case, limits)?;
        // Limits are judged on the usual build alone, and they come first.
        if let Some(sanitized) = &self.sanitized
            && with_margin(limits, run.judgement.verdict).is_none()
            && run.judgement.verdict != Verdict::WrongChannel
        {
            let fault = sanitized.fault(&self.judge, &case.input, &run);
            interrupt::check().map_err(|error| self.program.cannot_run(error))?;
            if fault.is_some_and(|fault| !fault.is_crash) {
                run.judgement = Judgement::failed(Verdict::RuntimeError, caught());
            }
        }
        Ok(Trial {
            input,
            expected,
            run,
            output,
        })
    }

    pub(super) fn ask(&self, input: &Arc<[u8]>) -> Result<Reply> {
        let content = Content::Bytes(Arc::clone(input));
        (self.reference.as_ref()).map_or(Ok(Reply::TooLarge), |reference| reference.ask(&content))
    }

    pub(super) fn rejection(&self, input: &Arc<[u8]>) -> Result<Option<String>> {
        let content = Content::Bytes(Arc::clone(input));
        (self.validator.as_ref()).map_or(Ok(None), |validator| validator.rejection(&content))
    }

    pub(super) fn shape(&self) -> Option<&Shape> {
        self.narrowed.as_ref().or(self.judge.problem.shape.as_ref())
    }

    pub(super) fn limits(&self) -> Limits {
        Limits {
            wants_peak: false,
            ..self.judge.limits_for(&self.program)
        }
    }
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.run.judgement.verdict
    }
}

fn preparation_error(failure: PrepareError, problem: &Problem, path: &Path) -> Error {
    let has_messages = matches!(failure, PrepareError::CompileError(_));
    let mut error = failure.into_error(&path.to_string_lossy());
    if has_messages && error.help.is_none() {
        let cause = Cause::of_compile_error(problem, path);
        error.help = cause.findings.first().map(|finding| finding.words().en);
    }
    error
}

pub fn case(input: &Arc<[u8]>, expected: Option<&[u8]>) -> Case {
    let shown = excerpt(input.trim_ascii_end(), 60);
    Case {
        name: format!("the input `{shown}`"),
        input: Content::Bytes(Arc::clone(input)),
        answer: expected.map(|answer| Content::Bytes(answer.into())),
        worth: problem::FULL_SCORE,
    }
}

/// Looser limits to shrink under, if the verdict is about time or memory. An input that only just
/// exceeds the real limit might not exceed it when it is replayed.
pub fn with_margin(mut limits: Limits, failure: Verdict) -> Option<Limits> {
    match failure {
        Verdict::TimeLimit => limits.time = limits.time.saturating_add(limits.time / 2),
        Verdict::MemoryLimit => limits.memory = limits.memory.saturating_add(limits.memory / 16),
        _ => return None,
    }
    Some(limits)
}
