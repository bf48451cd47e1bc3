//! One run of a program on one input, before its output is looked at.

use std::io;

use castout_shape::internal::Verdict;

use crate::content::Content;
use crate::error::Result;
use crate::judgement::Judgement;
use crate::messages::verdict;
use crate::problem::Files;
use crate::process::{Ending, Exit, Limits, Stream, Workspace};
use crate::program::Runnable;
use crate::wording;

/// Enough to reach back to a sanitizer's summary.
const STDERR_SEARCHED: u64 = 8 << 10;
const STDERR_BYTES: usize = 2 << 10;
const STDERR_LINES: usize = 8;
/// What C++, Python, Rust and Java say when they cannot get memory.
const OUT_OF_MEMORY: [&str; 3] = ["std::bad_alloc", "MemoryError", "memory allocation of"];

/// A run that has ended, with the files that it left.
pub struct Execution<'a> {
    pub workspace: Workspace,
    pub ending: Ending,
    /// The file or stream that the task expects the answer in.
    pub channel: Stream<'a>,
    /// The last lines of its standard error.
    pub stderr: String,
    /// `None` if it ended well.
    pub failure: Option<Judgement>,
}

impl Execution<'_> {
    /// What it wrote where the task expects the answer.
    pub fn output(&self) -> Content {
        self.workspace.content(self.channel)
    }
}

/// What to run, and where its input goes.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub program: &'a Runnable,
    pub arguments: &'a [String],
    pub input: &'a Content,
    pub files: &'a Files,
    pub limits: Limits,
}

impl<'a> Setup<'a> {
    /// For a program that is not being judged: no arguments, standard streams and generous limits.
    pub fn helper(program: &'a Runnable, input: &'a Content) -> Self {
        Self {
            program,
            arguments: &[],
            input,
            files: &Files {
                input: None,
                output: None,
            },
            limits: Limits::TOOL,
        }
    }

    /// Runs with the input where the task puts it. A crash is run again, to see if it is for lack
    /// of memory.
    pub fn execute(self) -> Result<Execution<'a>> {
        let mut execution = self.launch(None, false)?;
        let lacks_memory = |failure: &Judgement| failure.verdict == Verdict::MemoryLimit;
        let ending = &mut execution.ending;
        if ending.excess.is_none()
            && (matches!(ending.exit, Exit::Signal(_))
                || execution.failure.as_ref().is_some_and(lacks_memory))
            && let Some(shortage) = self.launch(None, true)?.ending.shortage
        {
            let (failure, wanted) = Judgement::of_shortage(shortage, self.limits);
            execution.failure = Some(failure);
            ending.memory = ending.memory.max(wanted);
        }
        Ok(execution)
    }

    /// The same, but a crash is not run again.
    pub fn execute_once(self) -> Result<Execution<'a>> {
        self.launch(None, false)
    }

    /// Runs with the input on standard input, where the task puts it, and in each file of `names`.
    pub fn execute_offering(self, names: &[String]) -> Result<Execution<'a>> {
        self.launch(Some(names), false)
    }

    fn launch(self, offered: Option<&[String]>, traced: bool) -> Result<Execution<'a>> {
        let execution = self.try_launch(offered, traced);
        execution.map_err(|error| self.program.cannot_run(error))
    }

    fn try_launch(self, offered: Option<&[String]>, traced: bool) -> io::Result<Execution<'a>> {
        let mut workspace = Workspace::new()?;
        workspace.traced = traced;
        for name in self.files.input.iter().chain(offered.unwrap_or_default()) {
            self.input.write_to(&workspace.folder().join(name))?;
        }
        let stdin = match self.files.input.is_none() || offered.is_some() {
            true => self.input,
            false => &Content::empty(),
        };
        let mut command = self.program.command(self.limits);
        command.extend(self.arguments.iter().map(Into::into));
        let ending = workspace.run(&command, stdin, self.limits)?;
        let stderr = last_lines(&workspace.stderr_tail(STDERR_SEARCHED)?);
        Ok(Execution {
            failure: failure(&ending, &stderr, self.limits),
            stderr: self.program.with_own_name(&stderr),
            channel: (self.files.output.as_deref()).map_or(Stream::Output, Stream::File),
            workspace,
            ending,
        })
    }
}

/// Why the run failed, if it did. Limits are checked first, since exceeding one often shows as a
/// crash.
fn failure(ending: &Ending, stderr: &str, limits: Limits) -> Option<Judgement> {
    Judgement::of_limits(ending, limits).or_else(|| match ending.exit {
        Exit::Code(0) => None,
        _ if OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign)) => {
            let detail = verdict::asked_for_more(wording::size(limits.memory));
            Some(Judgement::failed(Verdict::MemoryLimit, detail))
        }
        exit => Some(Judgement::failed(Verdict::RuntimeError, exit.words())),
    })
}

pub fn last_lines(bytes: &[u8]) -> String {
    if let Some(summary) = sanitizer_summary(&String::from_utf8_lossy(bytes)) {
        return summary.to_owned();
    }
    let text = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(STDERR_BYTES)..]);
    let lines: Vec<_> = text.trim_end().trim_start_matches('\n').lines().collect();
    lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n")
}

/// The line of a sanitizer's report that names the fault and its place. A long dump follows it.
fn sanitizer_summary(stderr: &str) -> Option<&str> {
    let is_summary = |line: &&str| line.starts_with("SUMMARY: ") && line.contains("Sanitizer: ");
    stderr.lines().rfind(is_summary)
}
