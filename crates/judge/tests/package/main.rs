//! Loading small packages that the tests write.

mod icpc;
mod kilonova;
mod plain;
mod polygon;
mod task_file;
mod zips;

use std::fs;
use std::path::PathBuf;

use castout_judge::package;
use castout_judge::problem::{Content, Problem, Scoring, Settings};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// Each of the files, which blanks part, holds its own name.
    fn of(names: &str) -> Self {
        let empty = Self(TempDir::new().unwrap());
        names
            .split_whitespace()
            .fold(empty, |folder, name| folder.with(name, name))
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn load(&self, name: &str) -> Problem {
        package::load(&self.path(name), &Settings::default()).unwrap()
    }

    /// The error as `FILE:LINE: PROBLEM`, with paths from the folder.
    fn error(&self, name: &str) -> String {
        let error = package::load(&self.path(name), &Settings::default()).err();
        let error = error.expect("the task should be refused");
        let line = error
            .place
            .map_or(String::new(), |place| format!(":{}", place.line));
        self.relative(&format!(
            "{}{line}: {}",
            error.origin.unwrap_or_default(),
            error.problem
        ))
    }

    fn notes(&self, problem: &Problem) -> Vec<String> {
        problem
            .notes
            .iter()
            .map(|note| self.relative(note))
            .collect()
    }

    fn relative(&self, text: &str) -> String {
        text.replace(self.path("").to_str().unwrap(), "")
            .replace('\\', "/")
    }
}

fn names(problem: &Problem) -> String {
    let names: Vec<_> = problem.tests.iter().map(|test| &*test.name).collect();
    names.join(" ")
}

/// Each test's points, or `-`.
fn points(problem: &Problem) -> String {
    let points = problem.tests.iter().map(|test| test.points);
    let shown = points.map(|points| points.map_or("-".into(), |points| points.to_string()));
    shown.collect::<Vec<_>>().join(" ")
}

/// Each group as `NAME WORTH TESTS after PREREQUISITES`.
fn groups(problem: &Problem) -> Vec<String> {
    let groups = problem.groups.iter().map(|group| {
        let name = group.name.as_deref().unwrap_or("-");
        let worth = match group.scoring {
            Scoring::Weakest(points) => points.to_string(),
            Scoring::Sum => "sum".into(),
        };
        let shown = format!(
            "{name} {worth} {:?} after {:?}",
            group.tests, group.prerequisites
        );
        shown.trim_end_matches(" after []").to_owned()
    });
    groups.collect()
}

/// What each test's input and answer hold.
fn contents(problem: &Problem) -> String {
    let read = |content: &Content| match content {
        Content::File(path) => fs::read_to_string(path).unwrap(),
        _ => panic!("a stored test should be a file with a complete path"),
    };
    let tests = problem.tests.iter();
    let shown = tests.map(|test| {
        format!(
            "{}>{}",
            read(&test.input),
            read(test.answer.as_ref().unwrap())
        )
    });
    shown.collect::<Vec<_>>().join(" ")
}
