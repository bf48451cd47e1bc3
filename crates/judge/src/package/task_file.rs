//! A task file, and the tests that go with it.

use std::fs;
use std::path::{Path, PathBuf};

use castout_shape::internal::TaskFile;

use super::archive::{self, Archives};
use super::listing::{self, File, Listing, TEST_FOLDERS};
use super::pairs::{self, Half, Side};
use super::{error_in, kilonova, layouts, marks_package, open_tests, plain, read_package};
use crate::problem::{Problem, Settings};
use crate::{Error, Result};

/// The task file that makes a task of its folder.
pub fn only_one_in(folder: &Path) -> Result<Option<PathBuf>> {
    let mut files = all_in(folder)?;
    if files.len() > 1 {
        let names = files.iter().filter_map(|file| file.file_name());
        let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
        let problem = format!("it has several task files: {}", names.join(", "));
        return Err(error_in(folder, problem).with_help("name one of them"));
    }
    Ok(files.pop())
}

fn all_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = listing::children(folder)?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("task"))
            && file.is_file()
    });
    Ok(files)
}

pub fn load(path: &Path, flags: &Settings, archives: &mut Archives) -> Result<Problem> {
    let file = fs::File::open(path).map_err(|error| Error::io("read", path, &error))?;
    let task = TaskFile::read(file).map_err(|error| Error::in_text(path.display(), error))?;
    let mut settings = task.settings;
    resolve_paths(&mut settings, path, archives)?;
    let given = Settings {
        time: flags.time.or(settings.time),
        files: flags.files.clone().or(settings.files.clone()),
        checker: flags.checker.clone().or(settings.checker.clone()),
        ..Settings::default()
    };
    let mut problem = match flags.tests.as_ref().or(settings.tests.as_ref()) {
        Some(tests) => read_package(stem(path), &open_tests(tests, archives)?, &given, archives)?,
        None => read_beside(path, &given, archives)?,
    };
    problem.name = stem(path);
    problem.apply(&settings);
    Ok(problem)
}

/// Paths start at the file's folder, and those of a zipped file stay in its zip.
fn resolve_paths(settings: &mut Settings, file: &Path, archives: &Archives) -> Result {
    let folder = file.parent().unwrap_or(file);
    let paths = [
        settings.reference.as_mut(),
        settings.tests.as_mut(),
        settings.checker.as_mut().map(|checker| &mut checker.path),
        settings.validator.as_mut(),
        settings.generator.as_mut(),
    ];
    for path in paths.into_iter().flatten() {
        *path = match archives.root_of(file) {
            Some(root) => {
                archive::inside(root, folder, &path.to_string_lossy()).ok_or_else(|| {
                    error_in(file, format!("{} leads out of the zip", path.display()))
                })?
            }
            None => folder.join(&path),
        };
    }
    Ok(())
}

/// The folder may be anyone's, such as a home, so only its likely parts are looked at.
fn read_beside(path: &Path, given: &Settings, archives: &Archives) -> Result<Problem> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    let own = stem(path).to_ascii_lowercase();
    let tasks = all_in(folder)?.into_iter();
    let mut others: Vec<_> = tasks.map(|task| stem(&task).to_ascii_lowercase()).collect();
    others.retain(|other| *other != own);
    let listing = Listing::new(folder, |name| {
        let unnumbered = name.trim_end_matches(|c: char| !c.is_alphabetic());
        name == own
            || TEST_FOLDERS.contains(&name)
            || layouts::side_of_folder(name).is_some()
            || matches!(unnumbered, "subtask" | "group")
    })?;
    let is_package = listing.files.iter().any(|file| marks_package(&file.lower));
    if others.is_empty() && (is_package || kilonova::is_archive(&listing)) {
        return read_package(stem(path), folder, given, archives);
    }
    // A package in a subfolder has rules that its tests alone would lose.
    let mut packages = listing
        .files
        .iter()
        .filter(|file| file.lower.contains('/') && marks_package(file.base()));
    let is_ours = |file: &File| {
        let mut longer = others.iter().filter(|other| other.len() > own.len());
        others.is_empty() || mentions(file, &own) && !longer.any(|other| mentions(file, other))
    };
    if let Some(file) = packages.find(|file| is_ours(file)) {
        let folder = file.path.parent().unwrap_or(folder);
        return read_package(stem(path), folder, given, archives);
    }

    let mut problem = Problem::new(stem(path));
    let (files, foreign): (Vec<_>, _) = listing.files.iter().partition(|file| is_ours(file));
    let mut halves = layouts::halves(&files);
    drop_program_output(&mut halves, given);
    let (pairs, unpaired) = pairs::pair(halves)?;
    plain::add_scored_tests(&mut problem, &pairs, &files, given)?;
    let mut inputs = unpaired.iter().filter(|half| half.side == Side::Input);
    if let Some(first) = inputs.next() {
        let first = first.file.path.display();
        problem.notes.push(match inputs.count() {
            0 => format!("{first} has no answer, so it is no test"),
            more => format!("{first} and {more} more have no answer, so they are no tests"),
        });
    }
    let is_unclaimed =
        |half: &&Half| !half.is_doubtful && !others.iter().any(|other| mentions(half.file, other));
    if let Some(half) = layouts::halves(&foreign).iter().find(is_unclaimed) {
        problem.notes.push(format!(
            "{} may belong to another task file, and is not used: name the tests' folder with `tests:`",
            half.file.path.display()
        ));
    }
    Ok(problem)
}

/// What the user's own program last wrote beside the task file is no answer.
fn drop_program_output(halves: &mut Vec<Half>, given: &Settings) {
    if let Some(output) = given.files.as_ref().and_then(|files| files.output.as_ref()) {
        halves.retain(|half| !half.file.name.eq_ignore_ascii_case(output));
    }
}

/// Whether a file's path has this task's name, with no letter on either side.
fn mentions(file: &File, task: &str) -> bool {
    let path = file.lower.trim_end_matches(file.extension());
    path.match_indices(task).any(|(at, _)| {
        !path[..at].ends_with(char::is_alphabetic)
            && !path[at + task.len()..].starts_with(char::is_alphabetic)
    })
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
