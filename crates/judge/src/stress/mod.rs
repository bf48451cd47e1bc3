//! Finding an input on which a program fails, and making it small.

mod outcome;
mod plan;
mod search;
mod shrink;
mod trust;

use std::path::Path;
use std::sync::Arc;
use std::thread;

use castout_shape::Shape;
pub use search::Effort;
pub use shrink::{Shrinking, Shrunk};

use crate::cause::{Cause, Checked};
use crate::messages::cause::caught;
use crate::problem::{self, Content, Problem};
use crate::tools::{Generator, Measure, Reference, Reply, Validator};
use crate::{
    Case, Error, Judge, Judgement, Limits, Options, Program, Progress, Result, Run, Unready,
    Verdict,
};

/// A program, and all that is needed to put it to the test.
pub struct Stress<'a> {
    judge: Judge<'a>,
    program: Program,
    /// The same with checks, if every input is to be run under those too.
    checked: Option<Checked>,
    reference: Option<Reference>,
    validator: Option<Validator>,
    generator: Option<Generator>,
    /// The problem's shape with the user's further constraints, if there are any.
    narrowed: Option<Shape>,
    progress: Progress<'a>,
}

/// An input, and what the program made of it.
pub struct Trial {
    pub input: Arc<[u8]>,
    /// `None` if only crashes and limits were looked for.
    pub expected: Option<Vec<u8>>,
    pub run: Run,
    pub output: Vec<u8>,
}

/// A trial that was not accepted.
pub struct Failure {
    trial: Trial,
    /// Whether it passes a limit of time or memory by so little that another run may not.
    is_marginal: bool,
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
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }
        thread::scope(|scope| {
            let reference = scope.spawn(|| Reference::prepare(problem, options, 1));
            let validator = scope.spawn(|| Validator::prepare(problem, options));
            let (judge, generator) = (
                scope.spawn(|| Judge::new(problem, options)),
                scope.spawn(generator),
            );
            let program = Program::solution(path, options);
            Ok(Self {
                program: program.map_err(|unready| unready_error(unready, problem, path))?,
                checked: None,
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
        self.checked = Some(Checked::required(&self.program.path, self.judge.options)?);
        Ok(())
    }

    /// Why a trial failed, or without one what would fail on Linux.
    pub fn cause(&self, failed: Option<&Trial>) -> Cause {
        let path = &self.program.path;
        let Some(Trial { input, run, .. }) = failed else {
            return Cause::of_success(self.judge.problem, path);
        };
        Cause::of_failure(&self.judge, path, &Content::Bytes(Arc::clone(input)), run)
    }

    /// Runs the program on an input of the user's, whose shape has been checked. A stored test
    /// keeps its answer, as it does in a search.
    pub fn replay(&self, input: Vec<u8>) -> Result<Trial> {
        let input: Arc<[u8]> = input.into();
        if let Some(rejection) = self.rejection(&input)? {
            return Err(Error::new(format!("the input is invalid: {rejection}")));
        }
        let expected = match self.stored_answer(&Content::Bytes(Arc::clone(&input)))? {
            None => self.answer(&input)?,
            stored => stored,
        };
        let case = case(&input, expected.as_deref());
        self.judge.try_checker(&[case])?;
        self.run(input, expected, self.limits())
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
        let read = self
            .judge
            .problem
            .shape
            .as_ref()
            .and_then(|shape| shape.read(input).ok());
        read.map_or_else(|| Measure::of(input).size, |read| read.value.size())
    }

    fn run(&self, input: Arc<[u8]>, expected: Option<Vec<u8>>, limits: Limits) -> Result<Trial> {
        let case = case(&input, expected.as_deref());
        let (mut run, output) = self.judge.run(&self.program, &case, limits)?;
        // Limits are judged on the usual build alone, and they come first.
        if let Some(checked) = &self.checked
            && with_margin(limits, run.judgement.verdict).is_none()
            && run.judgement.verdict != Verdict::WrongChannel
        {
            let fault = checked.fault(&self.judge, &case.input, &run);
            crate::interrupt::check()
                .map_err(|error| Error::io("run", &self.program.path, &error))?;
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

    fn ask(&self, input: &Arc<[u8]>) -> Result<Reply> {
        let content = Content::Bytes(Arc::clone(input));
        (self.reference.as_ref()).map_or(Ok(Reply::TooLarge), |reference| reference.ask(&content))
    }

    /// The reference's answer, if it can give one.
    fn answer(&self, input: &Arc<[u8]>) -> Result<Option<Vec<u8>>> {
        match self.ask(input)? {
            Reply::Answer(answer) => Ok(Some(answer)),
            Reply::TooLarge => Ok(None),
            Reply::Crashed(error) => Err(self.with_least_crash(error, input)),
        }
    }

    fn rejection(&self, input: &Arc<[u8]>) -> Result<Option<String>> {
        let content = Content::Bytes(Arc::clone(input));
        (self.validator.as_ref()).map_or(Ok(None), |validator| validator.rejection(&content))
    }

    fn shape(&self) -> Option<&Shape> {
        self.narrowed.as_ref().or(self.judge.problem.shape.as_ref())
    }

    fn limits(&self) -> Limits {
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

fn unready_error(unready: Unready, problem: &Problem, path: &Path) -> Error {
    let cause = match unready {
        Unready::CompileError(_) => Cause::of_compile_error(problem, path),
        Unready::Failed(_) => Cause::default(),
    };
    let error = unready.into_error(&path.to_string_lossy());
    let help = cause.findings.first().map(|finding| finding.words().en);
    Error {
        help: error.help.or(help),
        ..error
    }
}

fn case(input: &Arc<[u8]>, expected: Option<&[u8]>) -> Case {
    let shown = crate::wording::excerpt(input.trim_ascii_end(), 60);
    Case {
        name: format!("the input `{shown}`"),
        input: Content::Bytes(Arc::clone(input)),
        answer: expected.map(|answer| Content::Bytes(answer.into())),
        worth: problem::FULL_SCORE,
    }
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
