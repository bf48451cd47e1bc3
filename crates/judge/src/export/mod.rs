//! A problem as an archive that a judge imports.
//!
//! The judge is to give each program the score that castout gives it. What its format cannot say is
//! an error or a note.

mod archive;
mod checker;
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

use crate::error::{Error, Result};
use crate::interrupt;
use crate::options::{Options, Progress};
use crate::problem::{Problem, Reference};
use draft::{Draft, TestFiles};

/// The archive, and what the user should hear of it.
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
        let cannot_read = |error| Error::unreadable_test(&test.name, &error);
        interrupt::check().map_err(cannot_read)?;
        let answer = match (&test.answer, &problem.reference) {
            (Some(answer), _) => answer.clone(),
            (None, Some(Reference::Function(solve))) => {
                solve(&test.input.read().map_err(cannot_read)?)?.into()
            }
            (None, _) => {
                let problem = format!("the reference is too slow for the test {}", test.name);
                return Err(Error::new(problem)
                    .with_help("a package needs every answer: give --reference a faster program"));
            }
        };
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / count as f64);
        Ok(TestFiles {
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
