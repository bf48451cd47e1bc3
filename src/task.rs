//! The task that a command works on, which is built in or is read from a path.

use std::path::{Path, PathBuf};

use castout_core::Options;
use castout_judge::package;
use castout_judge::problem::{Problem, Settings};
use castout_tasks::Task;

use crate::builtin;
use crate::error::Result;

#[derive(Clone)]
pub enum AnyTask {
    BuiltIn(&'static Task),
    Path(PathBuf),
}

impl AnyTask {
    pub fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Path(path) => Some(path),
        }
    }

    /// Loads the task with its stored tests. `flags` override its settings.
    pub fn load(&self, flags: &Settings, seed: u64, options: &Options) -> Result<Problem> {
        Ok(match self {
            Self::Path(path) => package::load(path, flags)?,
            Self::BuiltIn(task) => {
                let mut problem = builtin::problem(task, seed, options);
                if let Some(folder) = &flags.tests {
                    problem.take_tests(package::load(folder, &Settings::default())?);
                }
                problem.apply(flags);
                problem
            }
        })
    }

    /// The same, but stored tests that cannot be loaded are left out, and are not an error.
    pub fn declaration(&self, flags: &Settings, seed: u64, options: &Options) -> Result<Problem> {
        match self {
            Self::Path(path) => Ok(package::load_declaration(path, flags)?),
            Self::BuiltIn(_) => self.load(flags, seed, options),
        }
    }
}

/// The files and folders that `problem` was loaded from, which no output may replace. Each comes
/// with what a message calls it.
pub fn files_of(problem: &Problem) -> impl Iterator<Item = (&'static str, &Path)> {
    let task_file = problem.file.as_deref().map(Path::new);
    let task = task_file.into_iter().chain(problem.stored_in.as_deref());
    let tests = (problem.tests.iter()).flat_map(|test| test.answer.iter().chain([&test.input]));
    (task.map(|path| ("the task", path)))
        .chain(problem.helper_programs())
        .chain(tests.filter_map(|content| Some(("part of a stored test", content.path()?))))
}
