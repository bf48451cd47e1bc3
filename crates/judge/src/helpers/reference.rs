//! The reference solution, which gives the right answer to any input that it is fast enough for.

use std::time::Duration;

use castout_shape::internal::Verdict;

use crate::content::Content;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::problem::{self, Files, Problem, Solver};
use crate::process::Stream;
use crate::program::Runnable;
use crate::run::Setup;

/// The least time that a reference gets, whatever the task's.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub enum Reference {
    Function(Solver),
    Program(Box<ReferenceProgram>),
}

pub struct ReferenceProgram {
    runnable: Runnable,
    files: Files,
    /// The files that it may read its input from, besides the task's.
    names: Vec<String>,
    time: Duration,
}

pub enum Reply {
    Answer(Vec<u8>),
    /// It exceeded its time or memory, as a brute force does on a large input.
    TooLarge,
    Crashed(Error),
}

impl Reference {
    /// The problem's reference, if it has one. A program gets `time_factor` times the task's time,
    /// or its language's factor if that is greater.
    pub fn prepare(problem: &Problem, options: &Options, time_factor: u32) -> Result<Option<Self>> {
        let path = match &problem.reference {
            None => return Ok(None),
            Some(problem::Reference::Function(solve)) => {
                return Ok(Some(Self::Function(solve.clone())));
            }
            Some(problem::Reference::Program(path)) => path,
        };
        let runnable = Runnable::helper(path, "reference", options)?;
        let factor = time_factor.max(runnable.allowance().0);
        Ok(Some(Self::Program(Box::new(ReferenceProgram {
            files: problem.files.clone().unwrap_or_default(),
            names: runnable.input_names(),
            time: problem.time.max(LEAST_TIME).saturating_mul(factor),
            runnable,
        }))))
    }

    /// A reference is not being judged, so it may use files or standard streams as it likes.
    pub fn ask(&self, input: &Content) -> Result<Reply> {
        let program = match self {
            Self::Function(solve) => {
                let unreadable = |error| Error::new(format!("cannot read a test: {error}"));
                return solve(&input.read().map_err(unreadable)?).map(Reply::Answer);
            }
            Self::Program(program) => program,
        };
        let (runnable, files, names) = (&program.runnable, &program.files, &program.names);
        let cannot_run = |error| runnable.cannot_run(error);
        let mut setup = Setup::helper(runnable, input);
        (setup.files, setup.limits.time) = (files, program.time);
        let execution = setup.execute_offering(names)?;
        match execution.failure {
            Some(failure) if failure.verdict == Verdict::RuntimeError => {
                let (path, how) = (runnable.path.display(), failure.detail.unwrap_or_default());
                let problem = format!("the reference {path} crashed: {}", how.en);
                return Ok(Reply::Crashed(Error {
                    messages: Some(execution.stderr),
                    ..Error::new(problem)
                }));
            }
            Some(_) => return Ok(Reply::TooLarge),
            None => {}
        }
        let mut written = execution.workspace.file_names().map_err(cannot_run)?;
        written.retain(|name| !names.contains(name) && files.input.as_ref() != Some(name));
        let places = [execution.channel, Stream::Output].into_iter();
        let mut places = places.chain(written.iter().map(|name| Stream::File(name)));
        let place = places.find(|&place| execution.workspace.size(place) > 0);
        let answer = execution.workspace.content(place.unwrap_or(Stream::Output));
        answer.read().map(Reply::Answer).map_err(cannot_run)
    }
}

/// An estimate of an input's cost to a brute force, whose time grows either with the number of
/// values or with the greatest one.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    /// How many numbers and letters it has.
    pub size: usize,
    greatest: u64,
}

impl Measure {
    pub fn of(text: &[u8]) -> Self {
        let mut measure = Self::default();
        for word in text.split(u8::is_ascii_whitespace) {
            let digits = str::from_utf8(word.strip_prefix(b"-").unwrap_or(word));
            let number = digits.ok().and_then(|digits| digits.parse().ok());
            measure.size += if number.is_some() { 1 } else { word.len() };
            measure.greatest = measure.greatest.max(number.unwrap_or(0));
        }
        measure
    }
}

/// The inputs that were too large for a reference. It is not asked about one that is larger in both
/// ways.
#[derive(Default)]
pub struct SlowInputs(Vec<Measure>);

impl SlowInputs {
    pub fn add(&mut self, measure: Measure) {
        self.0.push(measure);
    }

    pub fn rules_out(&self, measure: Measure) -> bool {
        (self.0.iter())
            .any(|known| known.size <= measure.size && known.greatest <= measure.greatest)
    }
}
