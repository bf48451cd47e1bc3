//! Generating a task's tests, and their answers.

use super::answers::{add_answers, prepare_reference, require_answered_tests};
use super::inputs::Inputs;
use super::subtasks::{score, share_points};
use crate::error::Result;
use crate::options::{Options, Progress};
use crate::problem::{Problem, Test};
use crate::program::compiling_ahead;

/// Replaces the problem's tests, but for its examples. Gives the subtask that each was made for.
pub fn generate(
    problem: &mut Problem,
    seed: u64,
    options: &Options,
    progress: Progress,
) -> Result<Vec<Option<usize>>> {
    problem.tests.retain(|test| test.is_example);
    problem.groups.clear();
    let helpers = problem.helper_programs().map(|(_, path)| path);
    let helpers = helpers.filter(|&path| Some(path) != problem.checker_path());
    let reference = compiling_ahead([], helpers, options, || prepare_reference(problem, options))?;
    let mut inputs = Inputs::new(problem, options)?;
    inputs.fill(seed, options, &|share| progress(share / 2.0))?;
    let Inputs {
        tests,
        last_error,
        missed,
        ..
    } = inputs;
    let is_missing = |subtask| !tests.iter().any(|test| test.fits.contains(&subtask));
    if let Some(last_error) =
        last_error.filter(|_| tests.is_empty() || (0..problem.subtasks.len()).any(is_missing))
    {
        return Err(last_error);
    }

    let examples = problem.tests.len();
    let (mut fits, mut subtasks) = (vec![Vec::new(); examples], vec![None; examples]);
    problem
        .tests
        .iter_mut()
        .for_each(|example| example.name = "example".to_owned());
    for generated in tests {
        problem.tests.push(Test {
            name: generated.name,
            input: generated.input,
            answer: None,
            points: None,
            is_example: false,
        });
        fits.push(generated.fits);
        subtasks.push(generated.subtask);
    }
    if let Some(reference) = &reference {
        add_answers(reference, &mut problem.tests, &|share| {
            progress(0.5 + share / 2.0)
        })?;
    }
    if let Some(last) = missed.last() {
        problem.notes.push(format!(
            "no valid input was found for {} of the planned tests, such as `{last}`; if such inputs exist, name a program that makes them with `generator:`",
            missed.len()
        ));
    }
    let digits = problem.tests.len().to_string().len().max(2);
    for (number, test) in (1..).zip(&mut problem.tests) {
        test.name = format!("{number:0digits$}-{}", test.name);
    }
    score(problem, &fits)?;
    if problem.groups.is_empty() {
        share_points(problem, &Vec::from_iter(examples..problem.tests.len()));
    }
    if reference.is_some() {
        require_answered_tests(problem);
    }
    Ok(subtasks)
}
