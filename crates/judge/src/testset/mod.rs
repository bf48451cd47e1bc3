//! Giving a task its tests: stored ones are checked, missing ones are generated, and all are sorted
//! into subtasks.

mod answers;
mod generate;
mod subtasks;

use crate::helpers::Reference;
use crate::{Error, Options, Problem, Progress, Result};
use answers::{add_answers, prepare_reference, require_answered_tests};
use generate::generate;
use subtasks::{score, sort_stored};

/// Makes a problem ready to grade or export. Tests are generated if it stores none but examples.
pub fn complete(problem: &mut Problem, seed: u64, options: &Options, progress: Progress) -> Result {
    if problem.tests_grow {
        // Built-in tests store no answers, and a program in place of their solver must give them.
        if let Some(reference @ Reference::Program(_)) = prepare_reference(problem, options)? {
            add_answers(&reference, &mut problem.tests, progress)?;
            require_answered_tests(problem);
        }
        return Ok(());
    }
    let can_generate = problem.shape.is_some() || problem.generator.is_some();
    if can_generate
        && problem.reference.is_some()
        && problem.tests.iter().all(|test| test.is_example)
    {
        return generate(problem, seed, options, progress).map(drop);
    } else if problem.tests.is_empty() {
        let generating = match can_generate {
            true => {
                "give --reference a right program, or name one with `reference:` in the task file, so that tests can be generated; or "
            }
            false => "",
        };
        let help = format!(
            "{generating}put the tests beside the task file, or name their folder with --tests"
        );
        return Err(Error::new(format!("{} has no tests", problem.name)).with_help(help));
    }
    let fits = sort_stored(problem)?;
    score(problem, &fits)
}

/// Gives a problem the tests that `gen` writes, and returns the subtask of each. Built-in tests are
/// kept, unless the user names a reference, generator or validator.
pub fn regenerate(
    problem: &mut Problem,
    seed: u64,
    options: &Options,
    progress: Progress,
) -> Result<Vec<Option<usize>>> {
    if problem.tests_grow && problem.helper_programs().next().is_none() {
        let tests = 0..problem.tests.len();
        return Ok(tests.map(|test| problem.first_group(test)).collect());
    }
    generate(problem, seed, options, progress)
}
