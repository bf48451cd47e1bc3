//! Making a [`Problem`] of a folder, a zip or a task file. No test's contents are read.

mod descriptors;
mod formats;
mod icpc;
mod kilonova;
pub(crate) mod layouts;
mod materials;
mod nearby;
pub(crate) mod pairs;
mod plain;
mod points;
mod polygon;
mod task_file;
mod text;

use std::ffi::OsStr;
use std::path::Path;

use crate::disk::listing;
use crate::disk::unzip::Archives;
use crate::error::{Error, Result};
use crate::problem::{Problem, Settings};
use formats::{is_package, open, read_other_tests, read_package};

/// The task at `path`, with `flags` applied last. It lacks tests only if a task file has none.
///
/// For Ctrl-C to remove what is unpacked, an [`interrupt::Hold`](crate::interrupt::Hold) must
/// outlive the problem.
pub fn load(path: &Path, flags: &Settings) -> Result<Problem> {
    load_with(path, flags, true)
}

/// Like [`load`], for commands that need no stored tests. A task file's tests are left out if they
/// cannot be loaded, as before `gen` has made their folder.
pub fn load_declaration(path: &Path, flags: &Settings) -> Result<Problem> {
    load_with(path, flags, false)
}

fn load_with(path: &Path, flags: &Settings, needs_tests: bool) -> Result<Problem> {
    let mut archives = Archives::default();
    let mut problem = read(path, flags, needs_tests, &mut archives).map_err(|error| Error {
        origin: error.origin.map(|origin| archives.as_packed(&origin)),
        problem: archives.as_packed(&error.problem),
        ..error
    })?;
    problem.apply(flags);
    if let Some(checker) = &mut problem.checker
        && let Some(path) = archives.unpacked(&checker.path)
    {
        checker.path = path;
    }
    for note in &mut problem.notes {
        *note = archives.as_packed(note);
    }
    problem.unpacked = archives.into_folder();
    Ok(problem)
}

fn read(
    path: &Path,
    flags: &Settings,
    needs_tests: bool,
    archives: &mut Archives,
) -> Result<Problem> {
    let Some(folder) = open(path, archives)? else {
        return task_file::load(path, flags, needs_tests, archives);
    };
    if let Some(file) = task_file::only_one_in(&folder)? {
        return task_file::load(&file, flags, needs_tests, archives);
    }
    let Some(tests) = &flags.tests else {
        return read_package(name_of(path), &folder, flags, archives);
    };
    let package = is_package(&folder)?.then_some(folder);
    read_other_tests(name_of(path), tests, package, flags, archives)
}

/// The name of a folder or a zip, or of the folder around one such as `tests`.
pub fn name_of(path: &Path) -> String {
    let full = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let own = match full.is_dir() {
        true => full.file_name(),
        false => full.file_stem(),
    };
    let is_distinctive = |name: &&OsStr| !listing::is_any(Some(name), &listing::TEST_FOLDERS);
    let name = (own.filter(is_distinctive)).or_else(|| full.parent()?.file_name());
    name.map_or("task".into(), |name| name.to_string_lossy().into_owned())
}
