//! A folder that holds tests, and at most their points.

use super::descriptors::marks_package;
use super::layouts;
use super::pairs::{self, Half, Pair, Side};
use super::points::{self, Ids};
use crate::disk::listing::{File, Listing};
use crate::error::{Error, Result};
use crate::problem::{Problem, Settings};

/// Folders of Kilonova's and Polygon's whose files only look like tests.
const NOT_TEST_FOLDERS: [&str; 3] = ["attachments/", "submissions/", "files/tests/"];

pub fn read(problem: &mut Problem, listing: &Listing, given: &Settings) -> Result {
    let is_inner_task = |file: &&File| {
        file.lower.contains('/') && (marks_package(file.base()) || file.extension() == "task")
    };
    if let Some(file) = listing.files.iter().find(is_inner_task) {
        let error = Error::in_file(&file.path, "this belongs to a task inside the folder");
        return Err(error.with_help("name that task's own folder"));
    }
    let files = candidates(listing);
    refuse_unsupported(&files, given)?;
    let mut halves = layouts::halves(&files);
    // Among other tests, the files that programs use are left from a run by hand.
    let input = given.files.as_ref().and_then(|files| files.input.as_ref());
    let is_read = |half: &Half| input.is_some_and(|name| half.file.name.eq_ignore_ascii_case(name));
    if (halves.iter()).any(|half| half.side == Side::Input && !is_read(half)) {
        drop_written(problem, &mut halves, given);
        for half in &mut halves {
            half.is_doubtful |= is_read(half);
        }
    }
    let pairs = pairs::pair_all(halves)?;
    add_scored_tests(problem, &pairs, &files, given)?;
    if let Some(file) = listing.get("task.yaml") {
        let path = file.path.display();
        (problem.notes).push(format!("the limits and points in {path} are not read"));
    }
    Ok(())
}

/// Fails if a source's name shows that tests alone cannot judge a program.
pub fn refuse_unsupported(files: &[&File], given: &Settings) -> Result {
    for file in files.iter().filter(|file| file.is_source()) {
        let error = |what| Error::unsupported(&file.path, what);
        match (file.stem(), file.extension()) {
            ("interactor", _) => return Err(error("an interactive task")),
            ("grader", "c" | "cpp" | "java" | "pas") if given.checker.is_none() => {
                return Err(error("a task whose programs are compiled with a grader")
                    .with_help("if it is a checker, name it with `--checker KIND FILE`"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Removes the file that programs write, which is left from a run by hand and is no answer.
pub fn drop_written(problem: &mut Problem, halves: &mut Vec<Half>, given: &Settings) {
    let output = given.files.as_ref().and_then(|files| files.output.as_ref());
    let is_written =
        |half: &mut Half| output.is_some_and(|name| half.file.name.eq_ignore_ascii_case(name));
    for half in halves.extract_if(.., is_written) {
        problem.notes.push(format!(
            "{} is the file that programs write, so it is not taken for an answer",
            half.file.path.display()
        ));
    }
}

/// The files that may be tests.
pub fn candidates(listing: &Listing) -> Vec<&File> {
    let is_candidate = |file: &&File| !NOT_TEST_FOLDERS.iter().any(|it| file.lower.starts_with(it));
    listing.files.iter().filter(is_candidate).collect()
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
    let numbers = problem.tests.iter().map(|it| points::number_in(&it.name));
    let ids = Ids::new(numbers);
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
    let found = (files.iter().filter(is_checker)).min_by_key(|file| !file.is_source());
    if let (Some(file), None, None) = (found, &given.checker, &problem.checker) {
        problem.notes.push(format!(
            "{} looks like a checker, and is not used: name it with `--checker KIND FILE`",
            file.path.display()
        ));
    }
}
