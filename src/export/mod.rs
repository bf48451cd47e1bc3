//! A task as an archive that a judge imports.

mod archive;
mod icpc;
mod kilonova;
mod validator;

use castout_core::Options;
use castout_tasks::{Program, Task, Test, Verdict};

use self::archive::Archive;
use crate::error::{Error, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Kilonova's archive
    Kilonova,
    /// The ICPC problem package, for Kattis and DOMjudge
    Icpc,
}

impl Format {
    /// The bytes of the zip file.
    pub fn export(self, task: &'static Task, seed: u64, options: &Options) -> Result<Vec<u8>> {
        let solve = |test: Test| {
            let input = test.input();
            Ok(Solved {
                answer: task.solve(&input, options)?,
                input: input.to_bytes(),
                test,
            })
        };
        let tests = task.tests(seed).into_iter().map(solve);
        let tests = tests.collect::<Result<_>>()?;
        let archive = match self {
            Self::Kilonova => kilonova::archive(task, tests),
            Self::Icpc => icpc::archive(task, tests),
        };
        archive
            .zip()
            .map_err(|error| Error::new(format!("cannot pack the archive: {error}")))
    }
}

/// A test with its two files.
struct Solved {
    test: Test,
    input: Vec<u8>,
    answer: Vec<u8>,
}

/// Files a program under what it earns, by the ICPC format's names. Kilonova looks in any folder.
fn add_submission(archive: &mut Archive, task: &Task, program: &Program, source: String) {
    // Where each test scores alone, a mistake costs only the tests that show it.
    let scores = task.subtasks.is_empty() || program.verdicts.contains(&Verdict::Accepted);
    let mut verdicts = program.verdicts.iter();
    let folder = match verdicts.find(|&&verdict| verdict != Verdict::Accepted) {
        None => "accepted",
        Some(Verdict::WrongChannel) => "wrong_answer",
        Some(_) if scores => "partially_accepted",
        Some(Verdict::TimeLimit) => "time_limit_exceeded",
        // The format has no verdict for memory.
        Some(Verdict::RuntimeError | Verdict::MemoryLimit) => "run_time_error",
        Some(_) => "wrong_answer",
    };
    archive.add(
        format!("submissions/{folder}/{}", program.file_name()),
        source,
    );
}
