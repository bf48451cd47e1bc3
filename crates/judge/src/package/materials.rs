//! The statements and the programs that lie beside a task. Only `export` reads them, so a folder
//! that cannot be listed is no error.

use std::path::{Path, PathBuf};

use crate::disk::listing::children;
use crate::problem::{Expected, Problem, Solution, Statement};
use crate::{Verdict, is_source};

const STATEMENT_NAMES: [&str; 4] = ["statement", "problem", "enunt", "enunț"];
const STATEMENT_FOLDERS: [&str; 4] = [
    "statement",
    "statements",
    "problem_statement",
    "attachments",
];
const PROGRAM_FOLDERS: [&str; 3] = ["solutions", "submissions", "solutii"];

/// Adds the statements and solutions in `folder` to `problem`. `name` is the task's, in lower case.
/// If the task `is_alone` in the folder, everything there is its own. Otherwise only what has its
/// name is.
pub fn find(problem: &mut Problem, folder: &Path, name: &str, is_alone: bool) {
    let entries = listed(folder);
    let own = entries.iter().filter(|entry| lower_name(entry) == name);
    let mut own: Vec<_> = own.flat_map(|folder| listed(folder)).collect();
    if is_alone {
        own.splice(..0, entries.iter().cloned());
    }
    let inside = |folders: &[&str]| -> Vec<PathBuf> {
        let found = (own.iter()).filter(|entry| folders.contains(&&*lower_name(entry)));
        found.flat_map(|folder| listed(folder)).collect()
    };

    let texts = [own.clone(), inside(&STATEMENT_FOLDERS)].concat();
    let usual = STATEMENT_NAMES.iter().filter(|&&usual| usual != name);
    let usual = usual.flat_map(|usual| texts.iter().filter_map(|path| statement(path, usual)));
    let others = if is_alone { &[][..] } else { &entries };
    let named = (others.iter().chain(&texts)).filter_map(|path| statement(path, name));
    let statements: Vec<_> = usual.chain(named).collect();
    // These replace any statements that came with the package of its tests.
    if !statements.is_empty() {
        problem.statements = statements;
    }

    let mut solutions = Vec::new();
    for entry in inside(&PROGRAM_FOLDERS) {
        let (files, expected) = match entry.is_dir() {
            true => (listed(&entry), expected(&lower_name(&entry))),
            false => (vec![entry], None),
        };
        let sources = (files.into_iter()).filter(|file| is_source(file) && file.is_file());
        solutions.extend(sources.map(|path| Solution::at(path, expected)));
    }
    if !solutions.is_empty() {
        problem.solutions = solutions;
    }
}

/// The statement at `path`, if that is called `NAME.md`, `NAME-ro.md`, `NAME.ro.md` or
/// `NAME_ro.md`.
fn statement(path: &Path, name: &str) -> Option<(String, Statement)> {
    let file = lower_name(path);
    let language = match file.strip_prefix(name)?.strip_suffix(".md")? {
        "" if name.starts_with("enun") => "ro",
        "" => "en",
        ending => ending.strip_prefix(['-', '.', '_'])?,
    };
    let is_code = language.len() == 2 && language.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_code && path.is_file()).then(|| (language.to_owned(), Statement::File(path.to_owned())))
}

/// What the ICPC format's name for a folder says of its programs.
fn expected(folder: &str) -> Option<Expected> {
    let verdict = match folder {
        "accepted" => Verdict::Accepted,
        "partially_accepted" => Verdict::PartiallyAccepted,
        "wrong_answer" => Verdict::WrongAnswer,
        "time_limit_exceeded" => Verdict::TimeLimit,
        "run_time_error" => Verdict::RuntimeError,
        _ => return None,
    };
    Some(Expected {
        verdict,
        has_points: folder.ends_with("accepted"),
        is_sure: false,
    })
}

fn listed(folder: &Path) -> Vec<PathBuf> {
    children(folder).unwrap_or_default()
}

fn lower_name(path: &Path) -> String {
    (path.file_name().unwrap_or_default().to_string_lossy()).to_lowercase()
}
