//! A program that is ready to be judged on a task.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use castout_tasks::Task;

use super::language::Language;
use super::limits::{LimitArgs, Limits};
use super::process::Shortage;
use super::trial::Trial;
use super::verdict::Verdict;
use super::{channel, compile, process, source};
use crate::error::{Error, Result};
use crate::interrupt;

/// Any number of threads may judge with it at once.
pub struct Program {
    task: &'static Task,
    command: Vec<OsString>,
    limits: Limits,
    naming: Naming,
    wrong_channel: OnceLock<Option<String>>,
}

/// Why a program cannot be run.
#[derive(Debug)]
pub enum Unready {
    /// The compiler's messages, which are not yet safe to print.
    CompileError(String),
    /// It cannot be read, or it is no program, or its compiler is missing.
    Failed(Error),
}

/// What came of one input.
#[derive(Clone, Debug)]
pub struct Run {
    pub verdict: Verdict,
    /// What the program wrote where the answer belongs.
    pub output: Vec<u8>,
    /// The last lines of its standard error, which are not yet safe to print.
    pub stderr: String,
    /// CPU time.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Run {
    /// Puts a crash down to the memory that the program did not get.
    fn blame(&mut self, shortage: Shortage, limits: Limits) {
        let (verdict, wanted) = Verdict::of_shortage(shortage, limits);
        self.verdict = verdict;
        self.memory = self.memory.max(wanted);
    }
}

impl Program {
    /// Compiles a source, or takes an executable as it is.
    pub fn prepare(path: &Path, task: &'static Task, limits: &LimitArgs) -> Result<Self, Unready> {
        process::check_support().map_err(Unready::Failed)?;
        let name = path.display().to_string();
        let unreadable = |error| Unready::Failed(Error::io("read", &name, &error));
        let metadata = path.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            path.read_dir().map_err(unreadable)?;
        }
        let language = Language::of(path).filter(|_| metadata.is_file());
        let naming = Naming {
            language,
            name: name.clone(),
        };
        let command = match language {
            Some(language) => {
                let text = source::read(path, language).map_err(unreadable)?;
                compile::build(language, &text, limits.for_compiler())
                    .map_err(|unready| naming.restore_in(unready))?
            }
            None if process::is_executable(&metadata) => vec![std::path::absolute(path)?.into()],
            None => {
                let error = Error::new(format!("{name} is neither a source nor an executable"));
                let help = "give a file that ends in .c, .cpp, .rs or .py, or an executable";
                return Err(Unready::Failed(error.with_help(help)));
            }
        };
        Ok(Self {
            task,
            command,
            limits: limits.for_program(task, language),
            naming,
            wrong_channel: OnceLock::new(),
        })
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Runs the program on `input` in a fresh folder, and compares its answer with `expected`.
    ///
    /// If the program takes the wrong channel on the statement's example, a failure is put down to
    /// that. It is only a guess, so it never turns a success into a failure.
    pub fn judge(&self, input: &[u8], expected: &[u8]) -> Result<Run> {
        self.judge_within(input, expected, self.limits)
    }

    /// [`judge`](Self::judge), under other limits.
    pub(super) fn judge_within(
        &self,
        input: &[u8],
        expected: &[u8],
        limits: Limits,
    ) -> Result<Run> {
        self.try_judge(input, expected, limits)
            // What was found while runs were being stopped cannot be trusted.
            .and_then(|run| interrupt::check().map(|()| run))
            .map_err(|error| Error::new(format!("cannot run {}: {error}", self.naming.name)))
    }

    fn try_judge(&self, input: &[u8], expected: &[u8], limits: Limits) -> io::Result<Run> {
        let trial = Trial::as_stated(self.task, &self.command, input, limits, false)?;
        let mut run = trial.judge(expected)?;
        if trial.may_lack_memory(&run) {
            let traced = Trial::as_stated(self.task, &self.command, input, limits, true)?;
            if let Some(shortage) = traced.ending.shortage {
                run.blame(shortage, limits);
            }
        }
        drop(trial);
        if !run.verdict.has_the_numbers() {
            // The verdict stands without its explanation.
            let diagnose =
                || channel::diagnose(self.task, &self.command, self.limits).unwrap_or(None);
            if let Some(mistake) = self.wrong_channel.get_or_init(diagnose) {
                run.verdict = Verdict::WrongChannel(mistake.clone());
            }
        }
        match (self.naming.language, self.command.as_slice()) {
            (Some(_), [_interpreter, script]) => {
                let script = script.to_string_lossy();
                run.stderr = run.stderr.replace(&*script, &self.naming.name);
            }
            // A failed assertion starts with the executable's name, which in the cache is a hash.
            (Some(language), [executable]) => {
                let name = Path::new(executable).file_name().unwrap_or_default();
                let file = language.recipe().file;
                run.stderr = run
                    .stderr
                    .replace(&format!("{}: {file}", name.display()), file);
            }
            _ => {}
        }
        run.stderr = self.naming.restore(&run.stderr);
        Ok(run)
    }
}

/// Puts the user's name for a source back in place of the one that it was compiled under.
struct Naming {
    language: Option<Language>,
    name: String,
}

impl Naming {
    fn restore(&self, text: &str) -> String {
        match self.language {
            Some(language) => text.replace(language.recipe().file, &self.name),
            None => text.to_owned(),
        }
    }

    fn restore_in(&self, unready: Unready) -> Unready {
        match unready {
            Unready::CompileError(messages) => Unready::CompileError(self.restore(&messages)),
            failed => failed,
        }
    }
}

impl From<io::Error> for Unready {
    fn from(error: io::Error) -> Self {
        Self::Failed(Error::new(format!("cannot prepare a program: {error}")))
    }
}
