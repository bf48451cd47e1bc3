//! Telling the format of a folder or a zip, and handing it to that format's reader.

use std::path::{Path, PathBuf};

use super::{descriptors, icpc, kilonova, materials, plain, polygon};
use crate::disk::listing::{self, Listing};
use crate::disk::unzip::{self, Archives};
use crate::error::{Error, Result};
use crate::problem::{Problem, Settings};

/// Reads the package in `folder`. `given` holds the settings that will be applied afterwards, so no
/// note asks the user for one of them.
pub fn read_package(
    name: String,
    folder: &Path,
    given: &Settings,
    archives: &Archives,
) -> Result<Problem> {
    let listing = Listing::new(folder, |_| true)?;
    let mut problem = Problem::new(name);
    if let Some(descriptor) = listing.get(descriptors::POLYGON) {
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
        return Err(Error::in_file(folder, "it has no tests")
            .with_help("a test is an input and its answer, such as 1.in and 1.out"));
    }
    Ok(problem)
}

pub fn is_package(folder: &Path) -> Result<bool> {
    let listing = Listing::new(folder, |name| name == "attachments")?;
    Ok(listing.get(descriptors::POLYGON).is_some()
        || icpc::is_package(&listing)
        || kilonova::is_archive(&listing))
}

/// Reads the tests at `tests`. If the task has its own `package`, its limits, files and checker
/// still apply.
pub fn read_other_tests(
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
pub fn open(path: &Path, archives: &mut Archives) -> Result<Option<PathBuf>> {
    let metadata = path.metadata();
    let metadata = metadata.map_err(|error| Error::io("read", path, &error))?;
    if metadata.is_dir() {
        listing::unwrapped(path).map(Some)
    } else if !metadata.is_file() {
        Err(Error::in_file(path, "it is neither a file nor a folder"))
    } else if unzip::is_zip(path)? {
        listing::unwrapped(&archives.unpack(path)?).map(Some)
    } else {
        Ok(None)
    }
}

pub fn open_tests(path: &Path, archives: &mut Archives) -> Result<PathBuf> {
    open(path, archives)?.ok_or_else(|| Error::in_file(path, "tests must be in a folder or a zip"))
}
