//! A problem as an archive that a judge imports.
//!
//! The judge is to give each program the score that castout gives it. What its format cannot say is
//! an error or a note.

mod archive;
mod checker;
mod icpc;
mod kilonova;
mod names;
mod points;
mod programs;
mod statements;

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use archive::Archive;
pub(crate) use checker::WORTH_FLAG;
use rayon::iter::{IntoParallelIterator, ParallelIterator};
pub use statements::TEXT_WIDTH;

use crate::problem::{Content, Problem, Reference};
use crate::{Error, Options, Progress, Result, interrupt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Kilonova,
    /// The ICPC package, with points.
    IcpcScoring,
    /// The ICPC package, where a program must pass every test.
    IcpcPassFail,
}

/// An archive in the making.
struct Export<'a> {
    problem: &'a Problem,
    format: Format,
    options: &'a Options,
    progress: Progress<'a>,
    /// The problem's name, as one line.
    name: String,
    /// One for each of the problem's tests.
    tests: Vec<Solved>,
    archive: Archive,
    notes: Vec<String>,
}

/// A test with its two files.
struct Solved {
    /// It starts with the test's number, from 1, and is safe in a path.
    name: String,
    input: Content,
    answer: Content,
}

/// The archive, and what the user should hear of it.
pub fn export(
    problem: &Problem,
    format: Format,
    options: &Options,
    progress: Progress,
) -> Result<(Archive, Vec<String>)> {
    let mut export = Export {
        problem,
        format,
        options,
        progress,
        name: names::one_line(&problem.name),
        tests: solve(problem, options, progress)?,
        archive: Archive::default(),
        notes: Vec::new(),
    };
    match format {
        Format::Kilonova => kilonova::fill(&mut export)?,
        Format::IcpcScoring | Format::IcpcPassFail => icpc::fill(&mut export)?,
    }
    Ok((export.archive, export.notes))
}

fn solve(problem: &Problem, options: &Options, progress: Progress) -> Result<Vec<Solved>> {
    let (count, done) = (problem.tests.len(), AtomicUsize::new(0));
    let solve = |index: usize| {
        let test = &problem.tests[index];
        let unread = |error| unread(&test.name, &error);
        interrupt::check().map_err(unread)?;
        let answer = match (&test.answer, &problem.reference) {
            (Some(answer), _) => answer.clone(),
            (None, Some(Reference::Function(solve))) => {
                solve(&test.input.read().map_err(unread)?)?.into()
            }
            (None, _) => {
                let problem = format!("the reference is too slow for the test {}", test.name);
                return Err(Error::new(problem)
                    .with_help("a package needs every answer: give --reference a faster program"));
            }
        };
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
        Ok(Solved {
            name: names::numbered(index + 1, count, &test.name),
            input: test.input.clone(),
            answer,
        })
    };
    // The error is the first test's, whichever thread meets one first.
    let tests: Vec<_> =
        (options.pool()?).install(|| (0..count).into_par_iter().map(solve).collect());
    tests.into_iter().collect()
}

fn unread(test: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read the test {test}: {error}"))
}

impl Export<'_> {
    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    fn input(&self, test: usize) -> Result<Vec<u8>> {
        let test = &self.problem.tests[test];
        (interrupt::check().and_then(|()| test.input.read()))
            .map_err(|error| unread(&test.name, &error))
    }

    /// `extension` is the answer's.
    fn add_test(&mut self, folder: &str, test: usize, extension: &str) {
        let test = &self.tests[test];
        for (extension, content) in [("in", &test.input), (extension, &test.answer)] {
            let path = format!("{folder}/{}.{extension}", test.name);
            self.archive.add_content(path, content.clone());
        }
    }
}
