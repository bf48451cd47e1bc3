//! Making a [`Problem`] of a folder, a zip or a task file. No test's contents are read.

pub(crate) mod archive;
mod beside;
mod icpc;
mod kilonova;
mod layouts;
pub(crate) mod listing;
mod materials;
mod pairs;
mod plain;
mod points;
mod polygon;
mod task_file;
mod text;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::problem::{Problem, Settings};
use crate::{Error, Result};
use archive::Archives;
use listing::Listing;

/// The task at `path`, with `flags` applied last. It lacks tests only if a task file has none.
///
/// For Ctrl-C to remove what is unpacked, an [`interrupt::Hold`](crate::interrupt::Hold) must
/// outlive the problem.
pub fn load(path: &Path, flags: &Settings) -> Result<Problem> {
    load_with(path, flags, true)
}

/// The same, for work that can do without stored tests. A task file's are left out if they cannot be
/// loaded, as before `gen` has made their folder.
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

/// The limits, files and checker of the task's own `package` hold for other tests too.
fn read_other_tests(
    name: String,
    tests: &Path,
    package: Option<PathBuf>,
    given: &Settings,
    archives: &mut Archives,
) -> Result<Problem> {
    let mut tests = read_package(name.clone(), &open_tests(tests, archives)?, given, archives)?;
    let Some(package) = package else {
        return Ok(tests);
    };
    let mut problem = read_package(name, &package, given, archives)?;
    tests.notes.append(&mut problem.notes);
    problem.take_tests(tests);
    Ok(problem)
}

/// Where the contents of a folder or a zip are. `None` for any other file.
fn open(path: &Path, archives: &mut Archives) -> Result<Option<PathBuf>> {
    let metadata = path.metadata();
    let metadata = metadata.map_err(|error| Error::io("read", path, &error))?;
    if metadata.is_dir() {
        listing::unwrapped(path).map(Some)
    } else if !metadata.is_file() {
        Err(error_in(path, "it is neither a file nor a folder"))
    } else if archive::is_zip(path)? {
        listing::unwrapped(&archives.unpack(path)?).map(Some)
    } else {
        Ok(None)
    }
}

fn open_tests(path: &Path, archives: &mut Archives) -> Result<PathBuf> {
    open(path, archives)?.ok_or_else(|| error_in(path, "tests must be in a folder or a zip"))
}

/// `given` is what will be applied afterwards, and so needs no note.
fn read_package(
    name: String,
    folder: &Path,
    given: &Settings,
    archives: &Archives,
) -> Result<Problem> {
    let listing = Listing::new(folder, |_| true)?;
    let mut problem = Problem::new(name);
    if let Some(descriptor) = listing.get(polygon::DESCRIPTOR) {
        polygon::read(&mut problem, &listing, &descriptor.path)?;
    } else if icpc::is_package(&listing) {
        icpc::read(&mut problem, &listing, given, archives)?;
    } else if kilonova::is_archive(&listing) {
        kilonova::read(&mut problem, &listing, given)?;
    } else {
        plain::read(&mut problem, &listing, given)?;
    }
    let name = problem.name.to_lowercase();
    materials::find(&mut problem, folder, &name, true);
    if problem.tests.is_empty() {
        return Err(error_in(folder, "it has no tests")
            .with_help("a test is an input and its answer, such as 1.in and 1.out"));
    }
    Ok(problem)
}

fn is_package(folder: &Path) -> Result<bool> {
    let listing = Listing::new(folder, |name| name == "attachments")?;
    Ok(listing.get(polygon::DESCRIPTOR).is_some()
        || icpc::is_package(&listing)
        || kilonova::is_archive(&listing))
}

/// Whether a file of this name, in lower case, makes a package of its folder.
fn marks_package(name: &str) -> bool {
    [polygon::DESCRIPTOR, kilonova::PROPERTIES].contains(&name) || icpc::DESCRIPTORS.contains(&name)
}

/// The name of a folder or a zip, or of the folder around one such as `tests`.
pub fn name_of(path: &Path) -> String {
    let full = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let own = match full.is_dir() {
        true => full.file_name(),
        false => full.file_stem(),
    };
    let is_telling = |name: &&OsStr| {
        !(listing::TEST_FOLDERS.iter()).any(|usual| name.eq_ignore_ascii_case(usual))
    };
    let name = (own.filter(is_telling)).or_else(|| full.parent()?.file_name());
    name.map_or("task".into(), |name| name.to_string_lossy().into_owned())
}

/// A problem with a whole file or folder.
fn error_in(path: &Path, problem: impl Into<String>) -> Error {
    Error {
        origin: Some(path.display().to_string()),
        ..Error::new(problem)
    }
}

/// The words that refuse a kind of task.
fn cannot_judge(what: &str) -> String {
    format!("castout cannot judge {what}")
}
