//! The answers of generated tests, from a reference that may be too slow for some.

use super::inputs::GeneratedTest;
use crate::content::Content;
use crate::error::{Error, Result};
use crate::helpers::{Reference, Reply, SlowInputs};
use crate::options::Progress;
use crate::problem::{Group, Problem, Scoring};
use crate::process;

/// The smallest tests come first, so that a slow reference runs out of time on few.
pub fn answers(
    reference: Option<&Reference>,
    tests: &[GeneratedTest],
    progress: Progress,
) -> Result<Vec<Option<Content>>> {
    let (mut answers, mut slow_inputs) = (vec![None; tests.len()], SlowInputs::default());
    let Some(reference) = reference else {
        return Ok(answers);
    };
    let mut order: Vec<_> = (0..tests.len()).collect();
    order.sort_by_key(|&test| tests[test].measure.size);
    for (done, index) in order.into_iter().enumerate() {
        let test = &tests[index];
        progress(done as f64 / tests.len() as f64);
        if slow_inputs.rules_out(test.measure) {
            continue;
        }
        match reference.ask(&test.input)? {
            Reply::Answer(answer) => {
                let kept = process::store(&answer.into());
                answers[index] = Some(
                    kept.map_err(|error| Error::new(format!("cannot keep an answer: {error}")))?,
                );
            }
            Reply::TooLarge => slow_inputs.add(test.measure),
            Reply::Crashed(error) => {
                let help = format!(
                    "the test is `{}`; `castout stress` on the reference finds the smallest such input",
                    test.name
                );
                return Err(error.with_help(help));
            }
        }
    }
    Ok(answers)
}

/// A test without an answer checks only crashes and limits. So that a wrong program cannot earn
/// points from such tests, a group that has no others requires all the answered tests.
pub fn require_answered_tests(problem: &mut Problem) {
    let (answered, unanswered): (Vec<_>, Vec<_>) =
        (0..problem.tests.len()).partition(|&test| problem.tests[test].answer.is_some());
    let Some(&first) = unanswered.first() else {
        return;
    };
    problem.notes.push(format!(
        "the reference is too slow for {} of the tests, such as {}, so they have no answers",
        unanswered.len(),
        problem.tests[first].name
    ));
    if problem.groups.is_empty() {
        let name = Some("only crashes and limits are checked".to_owned());
        problem.groups.push(Group {
            name,
            tests: unanswered,
            prerequisites: Vec::new(),
            scoring: Scoring::Sum,
        });
    }
    for group in &mut problem.groups {
        if !group.tests.iter().any(|test| answered.contains(test)) {
            group.prerequisites.clone_from(&answered);
        }
    }
}
