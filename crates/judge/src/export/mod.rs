//! Exporting a problem as an archive that an online judge imports.
//!
//! The judge should give each program the same score as castout does. Whatever the format cannot
//! express becomes an error or a note.

mod archive;
pub(crate) mod checker;
mod draft;
mod icpc;
mod kilonova;
mod names;
mod points;
mod programs;
mod statements;

pub use archive::Archive;
pub use draft::Format;
pub use statements::TEXT_WIDTH;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::{Error, Options, Problem, Progress, Result, interrupt};
use draft::{Draft, TestFiles};

/// The archive, and notes for the user.
pub fn export(
    problem: &Problem,
    format: Format,
    options: &Options,
    progress: Progress,
) -> Result<(Archive, Vec<String>)> {
    let mut draft = Draft {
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
        Format::Kilonova => kilonova::fill(&mut draft)?,
        Format::IcpcScoring | Format::IcpcPassFail => icpc::fill(&mut draft)?,
    }
    Ok((draft.archive, draft.notes))
}

fn solve(problem: &Problem, options: &Options, progress: Progress) -> Result<Vec<TestFiles>> {
    let (count, done) = (problem.tests.len(), AtomicUsize::new(0));
    let solve = |index: usize| {
        let test = &problem.tests[index];
        interrupt::check().map_err(|error| Error::unreadable_test(&test.name, &error))?;
        let answer = problem.answer(test, &test.input)?.ok_or_else(|| {
            let problem = format!("the reference is too slow for the test {}", test.name);
            Error::new(problem)
                .with_help("a package needs every answer: give --reference a faster program")
        })?;
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
        Ok(TestFiles {
            name: names::numbered(index + 1, count, &test.name),
            input: test.input.clone(),
            answer,
        })
    };
    // Collecting all results first makes the error that of the first test, whichever thread fails
    // first.
    let tests: Vec<_> =
        (options.pool()?).install(|| (0..count).into_par_iter().map(solve).collect());
    tests.into_iter().collect()
}
