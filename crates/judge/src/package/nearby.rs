//! Finding the tests beside a task file. Its folder may be a user's whole home, so only the
//! subfolders that are likely to hold tests are read.

use std::path::{Path, PathBuf};

use super::descriptors::marks_package;
use super::formats::read_package;
use super::pairs::{self, Half, Side};
use super::{kilonova, layouts, plain};
use crate::disk::listing::{
    File, Listing, TEST_FOLDERS, folder_of, split_folder, stem, task_files_in,
};
use crate::disk::unzip::Archives;
use crate::error::Result;
use crate::problem::{Problem, Settings};

pub struct NearbyTests {
    name: String,
    /// The other tasks of the folder, in lower case.
    others: Vec<String>,
    listing: Listing,
    /// The folder of the task's package, if it has one. Reading only its tests would lose its
    /// groups and limits.
    pub package: Option<PathBuf>,
}

impl NearbyTests {
    pub fn new(path: &Path) -> Result<Self> {
        let (folder, name) = (folder_of(path), stem(path));
        let own = name.to_ascii_lowercase();
        let tasks = task_files_in(folder)?.into_iter();
        let mut others: Vec<_> = tasks.map(|task| stem(&task).to_ascii_lowercase()).collect();
        others.retain(|other| *other != own);
        let mut listing = Listing::new(folder, |name| name == own || may_hold_tests(name))?;

        // A package more than one folder down belongs to another task.
        let marks = (listing.files.iter()).filter(|file| marks_package(file.base()));
        let package = (marks.clone())
            .find(|file| is_of(file, &own, &others) && file.lower.matches('/').count() <= 1)
            .map(|file| folder_of(&file.path).to_owned());
        let mut inner = Vec::from_iter(marks.map(|file| split_folder(&file.lower).0.to_owned()));
        inner.retain(|package| !package.is_empty());
        (listing.files).retain(|file| !inner.iter().any(|package| file.lower.starts_with(package)));
        Ok(Self {
            name,
            others,
            listing,
            package,
        })
    }

    pub fn read(self, given: &Settings, archives: &Archives) -> Result<Problem> {
        if let Some(package) = &self.package {
            return read_package(self.name, package, given, archives);
        }
        let (own, others) = (self.name.to_ascii_lowercase(), &self.others);
        let mut problem = Problem::new(self.name);
        if others.is_empty() && kilonova::is_archive(&self.listing) {
            kilonova::read(&mut problem, &self.listing, given)?;
            return Ok(problem);
        }
        let files = plain::candidates(&self.listing).into_iter();
        let (files, foreign): (Vec<_>, _) = files.partition(|file| is_of(file, &own, others));
        add_tests(&mut problem, &files, given)?;
        let is_unclaimed = |half: &&Half| {
            !half.is_doubtful && !others.iter().any(|other| mentions(half.file, other))
        };
        if let Some(half) = layouts::halves(&foreign).iter().find(is_unclaimed) {
            problem.notes.push(format!(
                "{} may be another task's, and is not used: name the folder of tests with `tests:`",
                half.file.path.display()
            ));
        }
        Ok(problem)
    }
}

/// Whether a file is this task's, and not one of the `others`'.
fn is_of(file: &File, task: &str, others: &[String]) -> bool {
    let mut longer = others.iter().filter(|other| other.len() > task.len());
    others.is_empty() || mentions(file, task) && !longer.any(|other| mentions(file, other))
}

fn may_hold_tests(folder: &str) -> bool {
    let unnumbered = folder.trim_end_matches(|c: char| !c.is_alphabetic());
    TEST_FOLDERS.contains(&folder)
        || layouts::side_of_folder(folder).is_some()
        || matches!(unnumbered, "subtask" | "group" | "attachments")
}

/// Unlike in a folder of tests, an input without an answer is only noted, and is no error.
fn add_tests(problem: &mut Problem, files: &[&File], given: &Settings) -> Result {
    let mut halves = layouts::halves(files);
    plain::drop_written(problem, &mut halves, given);
    let (pairs, unpaired) = pairs::pair(halves)?;
    if !pairs.is_empty() {
        plain::refuse_unsupported(files, given)?;
    }
    // Where no test is stored, a name such as `failing.in` is taken for what `stress --out` saved.
    let may_be_test = |name: &str| {
        let is_filed = name.contains(|c: char| c == '/' || c.is_numeric());
        !pairs.is_empty() || is_filed || pairs::names_example(name)
    };
    let mut inputs =
        (unpaired.iter()).filter(|half| half.side == Side::Input && may_be_test(&half.file.name));
    if let Some(first) = inputs.next() {
        let first = first.file.path.display();
        problem.notes.push(match inputs.count() {
            0 => format!("{first} has no answer, so it is no test"),
            more => format!("{first} and {more} more have no answer, so they are no tests"),
        });
    }
    plain::add_scored_tests(problem, &pairs, files, given)
}

/// Whether a file's path has this task's name, with no letter on either side.
fn mentions(file: &File, task: &str) -> bool {
    let path = file.lower.trim_end_matches(file.extension());
    path.match_indices(task).any(|(at, _)| {
        !path[..at].ends_with(char::is_alphabetic)
            && !path[at + task.len()..].starts_with(char::is_alphabetic)
    })
}
