//! The tests beside a task file. Its folder may be a home, so only the likely parts are looked at.

use std::path::Path;

use super::archive::Archives;
use super::listing::{File, Listing, TEST_FOLDERS, split_folder};
use super::pairs::{self, Half, Side};
use super::task_file::{all_in, folder_of, stem};
use super::{kilonova, layouts, marks_package, plain, read_package};
use crate::Result;
use crate::problem::{Problem, Settings};

pub fn read(path: &Path, given: &Settings, archives: &Archives) -> Result<Problem> {
    let folder = folder_of(path);
    let own = stem(path).to_ascii_lowercase();
    let tasks = all_in(folder)?.into_iter();
    let mut others: Vec<_> = tasks.map(|task| stem(&task).to_ascii_lowercase()).collect();
    others.retain(|other| *other != own);
    let is_ours = |file: &File| {
        let mut longer = others.iter().filter(|other| other.len() > own.len());
        others.is_empty() || mentions(file, &own) && !longer.any(|other| mentions(file, other))
    };
    let mut listing = Listing::new(folder, |name| name == own || may_hold_tests(name))?;

    // A package has rules that its tests alone would lose. One that lies deep is some other task.
    let mut packages = Vec::new();
    for file in listing
        .files
        .iter()
        .filter(|file| marks_package(file.base()))
    {
        if is_ours(file) && file.lower.matches('/').count() <= 1 {
            let folder = file.path.parent().unwrap_or(folder);
            return read_package(stem(path), folder, given, archives);
        }
        packages.push(split_folder(&file.lower).0.to_owned());
    }
    packages.retain(|package| !package.is_empty());
    (listing.files).retain(|file| {
        !packages
            .iter()
            .any(|package| file.lower.starts_with(package))
    });

    let mut problem = Problem::new(stem(path));
    if others.is_empty() && kilonova::is_archive(&listing) {
        kilonova::read(&mut problem, &listing, given)?;
        return Ok(problem);
    }
    let files = plain::candidates(&listing).into_iter();
    let (files, foreign): (Vec<_>, _) = files.partition(|file| is_ours(file));
    add_tests(&mut problem, &files, given)?;
    let is_unclaimed =
        |half: &&Half| !half.is_doubtful && !others.iter().any(|other| mentions(half.file, other));
    if let Some(half) = layouts::halves(&foreign).iter().find(is_unclaimed) {
        problem.notes.push(format!(
            "{} may be another task's, and is not used: name the folder of tests with `tests:`",
            half.file.path.display()
        ));
    }
    Ok(problem)
}

fn may_hold_tests(folder: &str) -> bool {
    let unnumbered = folder.trim_end_matches(|c: char| !c.is_alphabetic());
    TEST_FOLDERS.contains(&folder)
        || layouts::side_of_folder(folder).is_some()
        || matches!(unnumbered, "subtask" | "group" | "attachments")
}

/// Files without their other half are no error here.
fn add_tests(problem: &mut Problem, files: &[&File], given: &Settings) -> Result {
    let mut halves = layouts::halves(files);
    plain::drop_written(problem, &mut halves, given);
    let (pairs, unpaired) = pairs::pair(halves)?;
    if !pairs.is_empty() {
        plain::refuse_unfit(files, given)?;
    }
    let mut inputs = unpaired.iter().filter(|half| half.side == Side::Input);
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
