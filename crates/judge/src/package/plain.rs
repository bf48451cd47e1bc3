//! A folder that holds tests, and at most their points.

use super::listing::{File, Listing};
use super::pairs::{self, Pair};
use super::points::{self, Ids};
use super::{cannot_judge, error_in, layouts, marks_package};
use crate::Result;
use crate::problem::{Problem, Settings};

/// Folders of Kilonova's and Polygon's whose files only look like tests.
const DECOYS: [&str; 3] = ["attachments/", "submissions/", "files/tests/"];

pub fn read(problem: &mut Problem, listing: &Listing, given: &Settings) -> Result {
    let is_inner_task = |file: &&File| {
        file.lower.contains('/') && (marks_package(file.base()) || file.extension() == "task")
    };
    if let Some(file) = listing.files.iter().find(is_inner_task) {
        return Err(
            error_in(&file.path, "this belongs to a task inside the folder")
                .with_help("name that task's own folder"),
        );
    }
    let is_interactor = |file: &&File| file.is_source() && file.stem() == "interactor";
    if let Some(file) = listing.files.iter().find(is_interactor) {
        return Err(error_in(&file.path, cannot_judge("an interactive task")));
    }
    let files = candidates(listing);
    let pairs = pairs::pair_all(layouts::halves(&files))?;
    add_scored_tests(problem, &pairs, &files, given)?;
    if let Some(file) = listing.get("task.yaml") {
        let path = file.path.display();
        (problem.notes).push(format!("the limits and points in {path} are not read"));
    }
    Ok(())
}

/// The files that may be tests.
pub fn candidates(listing: &Listing) -> Vec<&File> {
    let is_decoy = |file: &File| DECOYS.iter().any(|folder| file.lower.starts_with(folder));
    listing
        .files
        .iter()
        .filter(|file| !is_decoy(file))
        .collect()
}

pub fn add_tests(problem: &mut Problem, pairs: &[Pair]) -> Result {
    problem.tests = pairs.iter().map(Pair::test).collect::<Result<_>>()?;
    pairs::shorten_names(&mut problem.tests);
    Ok(())
}

/// Adds the tests with the points that one of `files` may state.
pub fn add_scored_tests(
    problem: &mut Problem,
    pairs: &[Pair],
    files: &[&File],
    given: &Settings,
) -> Result {
    if pairs.is_empty() {
        return Ok(());
    }
    add_tests(problem, pairs)?;
    let ids = Ids::new(
        problem
            .tests
            .iter()
            .map(|test| points::number_in(&test.name)),
    );
    points::assign(problem, files, &ids)?;
    note_checker(problem, files, given);
    Ok(())
}

/// A checker of a wrongly guessed kind may pass everything, so none is guessed.
pub fn note_checker(problem: &mut Problem, files: &[&File], given: &Settings) {
    let is_checker = |file: &&&File| {
        let words = [
            "check",
            "chk",
            "verif",
            "eval",
            "compar",
            "correttore",
            "scorer",
        ];
        (file.is_source() || matches!(file.extension(), "" | "exe"))
            && words.iter().any(|word| file.stem().contains(word))
    };
    let found = files
        .iter()
        .filter(is_checker)
        .min_by_key(|file| !file.is_source());
    if let (Some(file), None, None) = (found, &given.checker, &problem.checker) {
        problem.notes.push(format!(
            "{} looks like a checker, and is not used: name it with `--checker KIND FILE`",
            file.path.display()
        ));
    }
}
