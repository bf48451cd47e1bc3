//! One run of a program on one input.

use std::ffi::OsString;
use std::{fs, io};

use castout_tasks::Task;

use super::compare::compare;
use super::limits::{Limits, show_size};
use super::process::{Ending, Exit, Stream, Workspace};
use super::program::Run;
use super::verdict::Verdict;

/// Enough to reach back to a sanitizer's summary.
const STDERR_SEARCHED: u64 = 8 << 10;
const STDERR_BYTES: usize = 2 << 10;
const STDERR_LINES: usize = 8;
/// What C++, Python and Rust say when one request is too large to be granted at all.
const OUT_OF_MEMORY: [&str; 3] = ["std::bad_alloc", "MemoryError", "memory allocation of"];

/// A run that has ended, with the files that it left.
pub struct Trial {
    pub workspace: Workspace,
    pub ending: Ending,
    /// Where the answer belongs.
    channel: Stream<'static>,
    limits: Limits,
}

impl Trial {
    /// Runs with the input where the statement puts it.
    pub fn as_stated(
        task: &Task,
        command: &[OsString],
        input: &[u8],
        limits: Limits,
        traced: bool,
    ) -> io::Result<Self> {
        match task.files {
            Some(files) => Self::run(task, command, b"", &[(files.input, input)], limits, traced),
            None => Self::run(task, command, input, &[], limits, traced),
        }
    }

    pub fn run(
        task: &Task,
        command: &[OsString],
        stdin: &[u8],
        files: &[(&str, &[u8])],
        limits: Limits,
        traced: bool,
    ) -> io::Result<Self> {
        let mut workspace = Workspace::new()?;
        workspace.traced = traced;
        for (name, contents) in files {
            fs::write(workspace.folder().join(name), contents)?;
        }
        Ok(Self {
            ending: workspace.run(command, stdin, limits)?,
            workspace,
            channel: task
                .files
                .map_or(Stream::Output, |files| Stream::File(files.output)),
            limits,
        })
    }

    /// Whether a traced run could tell more of why this one failed.
    pub fn may_lack_memory(&self, run: &Run) -> bool {
        self.ending.excess.is_none()
            && (matches!(self.ending.exit, Exit::Signal(_))
                || matches!(run.verdict, Verdict::MemoryLimit(_)))
    }

    /// Limits come first, since passing one often shows as a crash.
    pub fn judge(&self, expected: &[u8]) -> io::Result<Run> {
        let output = self.workspace.read(self.channel, self.limits.output)?;
        let stderr = last_words(&self.workspace.stderr_tail(STDERR_SEARCHED)?);
        let verdict = match (
            Verdict::of_limits(&self.ending, self.limits),
            self.ending.exit,
        ) {
            (Some(excess), _) => excess,
            (None, Exit::Code(0)) => compare(expected, &output),
            _ if OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign)) => {
                let limit = show_size(self.limits.memory);
                Verdict::MemoryLimit(format!("asked for far more than {limit} of memory"))
            }
            (None, exit) => Verdict::RuntimeError(exit.to_string()),
        };
        Ok(Run {
            verdict,
            output,
            stderr,
            time: self.ending.time,
            memory: self.ending.memory,
        })
    }
}

fn last_words(bytes: &[u8]) -> String {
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
