//! A task file, whose settings override those of its tests' package.

use std::fs;
use std::path::{Path, PathBuf};

use castout_shape::internal::TaskFile;

use super::formats::{is_package, open_tests, read_other_tests};
use super::materials;
use super::nearby::NearbyTests;
use crate::disk::listing::{folder_of, stem, task_files_in};
use crate::disk::unzip::{self, Archives};
use crate::problem::{Problem, Settings};
use crate::{Error, Result, is_source};

/// The task file that makes a task of its folder.
pub fn only_one_in(folder: &Path) -> Result<Option<PathBuf>> {
    let mut files = task_files_in(folder)?;
    if files.len() > 1 {
        let names = files.iter().filter_map(|file| file.file_name());
        let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
        let problem = format!("it has several task files: {}", names.join(", "));
        return Err(Error::in_file(folder, problem).with_help("name one of them"));
    }
    Ok(files.pop())
}

pub fn load(
    path: &Path,
    flags: &Settings,
    needs_tests: bool,
    archives: &mut Archives,
) -> Result<Problem> {
    if is_source(path) {
        return Err(Error::in_file(path, "it is a program, and not a task")
            .with_help("name the task first: a task file, a folder of tests or a zip"));
    }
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
    let tests = flags.tests.as_ref().or(settings.tests.as_ref());
    let package = match (&flags.tests, &settings.tests) {
        (None, _) => None,
        (_, Some(own)) => {
            (open_tests(own, archives).ok()).filter(|folder| is_package(folder).unwrap_or(false))
        }
        (_, None) => NearbyTests::new(path).ok().and_then(|it| it.package),
    };
    let stored = match tests {
        Some(tests) => read_other_tests(stem(path), tests, package, &given, archives),
        None => NearbyTests::new(path).and_then(|nearby| nearby.read(&given, archives)),
    };
    let mut problem = Problem::new("");
    match stored {
        stored if needs_tests => problem = stored?,
        Ok(stored) => {
            problem = stored;
            problem.notes.clear();
        }
        Err(_) if tests.is_some_and(|tests| !tests.exists()) => {}
        Err(error) => {
            let origin = error.origin.map_or(String::new(), |origin| origin + ": ");
            let note = format!("the stored tests are left out: {origin}{}", error.problem);
            problem.notes.push(note);
        }
    }
    problem.file = Some(archives.as_packed(&path.to_string_lossy()));
    problem.stored_in.clone_from(&settings.tests);
    problem.name = stem(path);
    (problem.shape, problem.subtasks) = (task.shape, task.subtasks);
    let folder = folder_of(path);
    let is_alone = task_files_in(folder).is_ok_and(|files| files.len() <= 1);
    materials::find(&mut problem, folder, &stem(path).to_lowercase(), is_alone);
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
                unzip::inside(root, folder, &path.to_string_lossy()).ok_or_else(|| {
                    Error::in_file(file, format!("{} leads out of the zip", path.display()))
                })?
            }
            None => folder.join(&path),
        };
    }
    Ok(())
}
