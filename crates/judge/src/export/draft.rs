//! A package while it is being put together.

use super::archive::Archive;
use crate::{Content, Options, Problem, Progress};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Kilonova,
    /// The ICPC package, with points.
    IcpcScoring,
    /// The ICPC package, where a program must pass every test.
    IcpcPassFail,
}

pub struct Draft<'a> {
    pub problem: &'a Problem,
    pub format: Format,
    pub options: &'a Options,
    pub progress: Progress<'a>,
    /// The problem's name, as one line.
    pub name: String,
    /// One for each of the problem's tests.
    pub tests: Vec<TestFiles>,
    pub archive: Archive,
    pub notes: Vec<String>,
}

/// A test with its two files.
pub struct TestFiles {
    /// It starts with the test's number, from 1, and is safe in a path.
    pub name: String,
    pub input: Content,
    pub answer: Content,
}

impl Draft<'_> {
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.archive.add(path.into(), bytes.into().into());
    }

    /// Adds a test's input and answer to `folder`. `extension` is that of the answer.
    pub fn add_test(&mut self, folder: &str, test: usize, extension: &str) {
        let test = &self.tests[test];
        for (extension, content) in [("in", &test.input), (extension, &test.answer)] {
            let path = format!("{folder}/{}.{extension}", test.name);
            self.archive.add(path, content.clone());
        }
    }
}
